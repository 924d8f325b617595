package conformance

import (
	"fmt"
	"image"
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/image3d"
	. "github.com/texel/texel/internal/test/testgl"
)

func TestStreamsOfVolumes(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		for i, rules := range axisRules {
			channels := []int{1, 3, 1, 2, 1}[i]
			k := Kernel(t, dev, fmt.Sprintf(`layout(volume, %s) inout %v u; layout(volume, %s) in int a; uniform int d = 1;
				void main() {
					u += 3 * near(u, -1, 1, -2) + 5 * near(u, 1, -1, 1) + 7 * near(a, 0, 2, d) + 11 * at(a, cell - d) + 13 * cellIndex + 17 * cell.z + size(a).z + iteration;
				}`, written(rules[:]), glslType[int32](channels), written(axisRules[(i+3)%5][:])))
			for _, c := range []struct{ w, h, d, steps, slices int }{{5, 3, 41, 1, 6}, {9, 2, 60, 5, 14}, {3, 4, 1, 2, 1}, {1, 1, 23, 2, 1}, {4, 1, 2, 3, 9}} {
				size := image3d.Pt(c.w, c.h, c.d)
				u, a, got := Bits[int32](1, count(size)*channels), Bits[int32](2, count(size)), make([]int32, count(size)*channels)
				whole, first := Volume(t, dev, size, channels, u), 40
				Must(t, k.StreamVolume(t.Context(), size, gpgpu.Args{"u": gpgpu.StreamInOut[int32](sourceOf(u), sinkOf(got)), "a": gpgpu.StreamIn[int32](sourceOf(a))},
					gpgpu.Steps(c.steps), gpgpu.FirstStep(first), gpgpu.Halo(2), gpgpu.BandBytes(c.slices*c.w*c.h*4*(channels+1)), gpgpu.ScratchDir(t.TempDir())))
				Must(t, k.Iterate(t.Context(), c.steps, gpgpu.Args{"u": whole, "a": Volume(t, dev, size, 1, a)}, gpgpu.StepCount(&first)))
				Same(t, got, Voxels(t, whole))
			}
			args := gpgpu.Args{"u": gpgpu.StreamInOut[int32](sourceOf([]int32{1}), sinkOf([]int32{1})), "a": gpgpu.StreamIn[int32](sourceOf([]int32{1}))}
			Refused(t, k.Stream(t.Context(), image.Pt(1, 1), args), gpgpu.ErrBadArgument, "StreamVolume")
		}
	})
}

func TestStreamsOfManyChannelsAndAxisRules(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		for _, rules := range axisRules[2:] {
			k := Kernel(t, dev, fmt.Sprintf(`layout(%s) inout int u[5]; layout(wrap_y) in int a[5];
				void main() { for (int i = 0; i < 5; i++) u[i] += near(u, i - 2, 2 - i)[4 - i] + near(a, 1, 1)[i]; }`, written(rules[:2])))
			streamsAsItRuns[int32](t, dev, k, image.Pt(7, 45), 5, 3, 140)
			streamsAsItRuns[int32](t, dev, k, image.Pt(201, 1), 5, 2, 40)
		}
	})
}

// The step has a temporary, which is left out of the stream, and its kernels differ in their rules.
func TestStreamsOfRecordedSteps(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		for _, rules := range [][2]string{{"clamp", "zero"}, {"wrap", "mirror"}, {"mirror", "wrap"}} {
			flux := Kernel(t, dev, "layout("+rules[0]+") in int u, a; out int flux; void main() { flux = near(u, 1, 2) - near(a, -1, -1) + iteration; }")
			smooth := Kernel(t, dev, "layout("+rules[1]+") inout int flux; void main() { flux += 3 * near(flux, -1, -1) + iteration; }")
			apply := Kernel(t, dev, "layout("+rules[1]+") in int flux; inout int u; void main() { u += near(flux, 1, 1) * cellIndex; }")
			step := recorded(t, dev, func(r *gpgpu.Recorder) {
				r.Run(flux, nil)
				r.Iterate(smooth, 2, nil)
				r.Run(apply, nil)
			})
			for _, c := range []struct{ w, h, steps, slab int }{{6, 90, 1, 100}, {5, 160, 5, 400}, {3, 4, 2, 1}, {301, 1, 3, 70}} {
				u, a, got := Bits[int32](1, c.w*c.h), Bits[int32](2, c.w*c.h), make([]int32, c.w*c.h)
				whole := Image(t, dev, c.w, c.h, 1, u)
				Must(t, step.Iterate(t.Context(), c.steps, gpgpu.Args{"u": whole, "a": Image(t, dev, c.w, c.h, 1, a), "flux": Image[int32](t, dev, c.w, c.h, 1, nil)}))
				Must(t, step.Stream(t.Context(), whole.Size(), gpgpu.Args{"u": gpgpu.StreamInOut[int32](sourceOf(u), sinkOf(got)), "a": gpgpu.StreamIn[int32](sourceOf(a))},
					gpgpu.Steps(c.steps), gpgpu.BandBytes(8*c.slab), gpgpu.ScratchDir(t.TempDir())))
				Same(t, got, Cells(t, whole))
			}
		}
		scatter := Kernel(t, dev, "in int a; layout(add) out int n; void main() { addAt(n, a, 1); }")
		Refused(t, scatter.Stream(t.Context(), image.Pt(2, 2), nil), gpgpu.ErrUnsupported, "scatters")
	})
}
