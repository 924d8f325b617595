package conformance

import (
	"errors"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/x448/float16"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/image2d"
	"github.com/texel/texel/image3d"
	. "github.com/texel/texel/internal/test/testgl"
)

// solid is a volume in Go. The rule "outside" gives 7 on x, 8 on y and 9 on z.
type solid[T image2d.Element] struct {
	size     image3d.Point
	channels int
	rules    [3]string
	cells    []T
}

// axisRules give each axis each rule.
var axisRules = [][3]string{
	{"clamp", "wrap", "mirror"}, {"wrap", "mirror", "zero"}, {"mirror", "zero", "outside"}, {"zero", "outside", "clamp"}, {"outside", "clamp", "wrap"},
}

// written returns the rules as layout qualifiers, for as many axes as are given.
func written(rules []string) string {
	var words []string
	for axis, rule := range rules {
		if words = append(words, rule+"_"+"xyz"[axis:axis+1]); rule == "outside" {
			words[axis] += fmt.Sprintf(" = %d", 7+axis)
		}
	}
	return strings.Join(words, ", ")
}

func (s solid[T]) at(x, y, z int) []T {
	p := [3]int{x, y, z}
	for axis, n := range []int{s.size.X, s.size.Y, s.size.Z} {
		if p[axis] = place(s.rules[axis], p[axis], n); p[axis] < 0 && s.rules[axis] == "outside" {
			return slices.Repeat([]T{From[T](float64(7 + axis))}, s.channels)
		} else if p[axis] < 0 {
			return make([]T, s.channels)
		}
	}
	return s.cells[((p[2]*s.size.Y+p[1])*s.size.X+p[0])*s.channels:][:s.channels]
}

func tabulateVolume[T image2d.Element](size image3d.Point, f func(x, y, z int) []T) []T {
	return tabulate(image.Pt(size.X, size.Y*size.Z), func(x, row int) []T { return f(x, row%size.Y, row/size.Y) })
}

// cellType is the declared type of any count of channels.
func cellType[T image2d.Element](channels int) string {
	if channels > 4 {
		return fmt.Sprintf("%v[%d]", glslType[T](1), channels)
	}
	return glslType[T](channels).String()
}

func TestNearInVolumes(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		small := awkwardVolumes[:smallVolumes]
		for i, rules := range axisRules {
			nearInVolume[float32](t, dev, rules, 1, awkwardVolumes[:smallVolumes+2*(1-i%2)])
			nearInVolume[int16](t, dev, rules, 2+i%4, small)
		}
		nearInVolume[uint8](t, dev, axisRules[1], 3, awkwardVolumes)
		nearInVolume[float16.Float16](t, dev, axisRules[2], 1, small)
		WithDoubles(t, dev, func(t *testing.T) {
			for i, rules := range axisRules {
				nearInVolume[float64](t, dev, rules, 1+i, small)
			}
		})
	})
}

func nearInVolume[T image2d.Element](t *testing.T, dev *gpgpu.Device, rules [3]string, channels int, sizes []image3d.Point) {
	t.Run(fmt.Sprintf("%v/%T×%d", rules, T(0), channels), func(t *testing.T) {
		k := Kernel(t, dev, fmt.Sprintf(`layout(volume, %s) in %s a;
			layout(volume) out %[2]s o0, o1, o2, o3, o4;
			uniform ivec3 d;
			void main() { o0 = near(a, -1, 0, 0); o1 = near(a, 1, 1, 1); o2 = near(a, ivec3(0, 0, -1)); o3 = near(a, 5, -2, 2); o4 = near(a, d); }`,
			written(rules[:]), cellType[T](channels)))
		for n, size := range sizes {
			s := solid[T]{size, channels, rules, Whole[T](1, count(size)*channels, 100)}
			far := []image3d.Point{image3d.Pt(-7, 5, 1), image3d.Pt(0, math.MinInt32, math.MaxInt32), image3d.Pt(math.MaxInt32, -1, math.MinInt32), image3d.Pt(-1, -1, -3)}[n%4]
			offsets := []image3d.Point{image3d.Pt(-1, 0, 0), image3d.Pt(1, 1, 1), image3d.Pt(0, 0, -1), image3d.Pt(5, -2, 2), far}
			args := gpgpu.Args{"a": Volume(t, dev, size, channels, s.cells), "d": far}
			for i := range offsets {
				args[fmt.Sprint("o", i)] = Volume[T](t, dev, size, channels, nil)
			}
			Must(t, k.Run(args))
			for i, d := range offsets {
				want := tabulateVolume(size, func(x, y, z int) []T { return s.at(x+d.X, y+d.Y, z+d.Z) })
				if got := Voxels(t, args[fmt.Sprint("o", i)].(*image3d.GpuImage3D[T])); !slices.Equal(got, want) {
					t.Errorf("size %v, offset %v:", size, d)
					Same(t, got, want)
				}
			}
		}
	})
}

func TestShuffledNearInVolumes(t *testing.T) {
	withModelledShuffles(t, func(dev *gpgpu.Device) {
		for _, rules := range axisRules[:3] {
			nearInVolume[float32](t, dev, rules, 1, []image3d.Point{image3d.Pt(64, 5, 7), image3d.Pt(139, 3, 2), image3d.Pt(22, 128, 129)})
		}
	})
}

// The kernel's cells lie in a 2-D image, and it reads a volume anywhere.
func TestAtInVolumes(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		for i, rules := range axisRules {
			channels := 1 + i%3
			k := Kernel(t, dev, fmt.Sprintf(`layout(volume, %s) in %v a; in ivec3 p; out %[2]v byXYZ, byPoint, byIndex; out ivec3 sides;
				void main() { byXYZ = at(a, p.x, p.y, p.z); byPoint = at(a, p); byIndex = at(a, p.x * 5); sides = size(a); }`, written(rules[:]), glslType[uint32](channels)))
			for _, size := range awkwardVolumes[:smallVolumes+i%3] {
				s := solid[uint32]{size, channels, rules, Bits[uint32](1, count(size)*channels)}
				long := solid[uint32]{image3d.Pt(count(size), 1, 1), channels, rules, s.cells}
				run, r := image.Pt(23, 11), rand.New(rand.NewPCG(1, 2))
				around := func(n int) int32 { return int32(r.IntN(2*n+2) - n/2 - 1) }
				points := tabulate(run, func(int, int) []int32 { return []int32{around(size.X), around(size.Y), around(size.Z)} })
				out := func() *image2d.GpuImage2D[uint32] { return Image[uint32](t, dev, run.X, run.Y, channels, nil) }
				byXYZ, byPoint, byIndex, sides := out(), out(), out(), Image[int32](t, dev, run.X, run.Y, 3, nil)
				Must(t, k.Run(gpgpu.Args{
					"a": Volume(t, dev, size, channels, s.cells), "p": Image(t, dev, run.X, run.Y, 3, points),
					"byXYZ": byXYZ, "byPoint": byPoint, "byIndex": byIndex, "sides": sides,
				}))
				point := func(x, y, axis int) int { return int(points[(y*run.X+x)*3+axis]) }
				want := tabulate(run, func(x, y int) []uint32 { return s.at(point(x, y, 0), point(x, y, 1), point(x, y, 2)) })
				Same(t, Cells(t, byXYZ), want)
				Same(t, Cells(t, byPoint), want)
				Same(t, Cells(t, byIndex), tabulate(run, func(x, y int) []uint32 { return long.at(5*point(x, y, 0), 0, 0) }))
				Same(t, Cells(t, sides)[:3], []int32{int32(size.X), int32(size.Y), int32(size.Z)})
			}
		}
	})
}

func TestLerpAtInVolumes(t *testing.T) {
	size, d := image3d.Pt(7, 5, 4), [3]float64{1 + 1.0/4096, -1.25, 0.5}
	blend := func(s solid[float64]) []float64 {
		return tabulateVolume(size, func(x, y, z int) []float64 {
			sum := 0.0
			for corner := range 8 {
				p, weight := [3]int{x, y, z}, 1.0
				for axis := range p {
					far := corner >> axis & 1
					p[axis] += int(math.Floor(d[axis])) + far
					weight *= math.Abs(d[axis] - math.Floor(d[axis]) - float64(1-far))
				}
				sum += weight * s.at(p[0], p[1], p[2])[0]
			}
			return []float64{sum}
		})
	}
	const source = "layout(volume, %s) in %s a; layout(volume) out %[2]s b; uniform %s d; void main() { b = lerpAt(a, cell + d); }"
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		for _, rules := range axisRules[:3] {
			k, b := Kernel(t, dev, fmt.Sprintf(source, written(rules[:]), "float", "vec3")), Volume[float32](t, dev, size, 1, nil)
			Must(t, k.Run(gpgpu.Args{"a": Volume(t, dev, size, 1, Whole[float32](1, count(size), 9)), "b": b, "d": d}))
			Close(t, Voxels(t, b), blend(solid[float64]{size, 1, rules, Whole[float64](1, count(size), 9)}), 1e-6)
		}
		WithDoubles(t, dev, func(t *testing.T) {
			defer func(before float64) { d[1] = before }(d[1])
			d[1] = -1.1 // no float has this
			s := solid[float64]{size, 1, axisRules[4], Uniform[float64](1, count(size), -1, 1)}
			k, b := Kernel(t, dev, fmt.Sprintf(source, written(s.rules[:]), "double", "dvec3")), Volume[float64](t, dev, size, 1, nil)
			Must(t, k.Run(gpgpu.Args{"a": Volume(t, dev, size, 1, s.cells), "b": b, "d": d}))
			Close(t, Voxels(t, b), blend(s), 1e-14)
		})
	})
}

// Volumes with 4 cells a texel, with 2 and with planes meet in one kernel, with a 2-D image beside them.
func TestMixedVolumesInBoxes(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		k := Kernel(t, dev, `layout(volume) inout int a; layout(volume) inout ivec2 b; layout(volume) inout ivec3 c; in int ground;
			void main() {
				a += near(b, 1, 0, -1).y + near(c, 0, -1, 1).z + at(ground, cell.xy);
				b += ivec2(cellIndex, near(a, -1, 1, 0));
				c += cell * size(c) + iteration;
			}`)
		random, clamped := rand.New(rand.NewPCG(3, 4)), [3]string{"clamp", "clamp", "clamp"}
		for _, size := range awkwardVolumes {
			ground, args := Bits[int32](9, size.X*size.Y), gpgpu.Args{}
			args["ground"] = Image(t, dev, size.X, size.Y, 1, ground)
			var fields [3]solid[int32]
			for i, name := range []string{"a", "b", "c"} {
				fields[i] = solid[int32]{size, i + 1, clamped, Bits[int32](uint64(i), count(size)*(i+1))}
				args[name] = Volume(t, dev, size, i+1, fields[i].cells)
			}
			steps := 0
			for _, box := range []image3d.Box{{Max: size}, randomBox(random, size), {Min: image3d.Pt(size.X/4, size.Y/3, size.Z/2), Max: size}} {
				old := fields
				for i := range fields {
					fields[i].cells = slices.Clone(old[i].cells)
				}
				tabulateVolume(box.Size(), func(x, y, z int) []int32 {
					x, y, z = x+box.Min.X, y+box.Min.Y, z+box.Min.Z
					a, b, c := fields[0].at(x, y, z), fields[1].at(x, y, z), fields[2].at(x, y, z)
					a[0] += old[1].at(x+1, y, z-1)[1] + old[2].at(x, y-1, z+1)[2] + ground[y*size.X+x]
					b[0], b[1] = b[0]+int32((z*size.Y+y)*size.X+x), b[1]+old[0].at(x-1, y+1, z)[0]
					c[0], c[1], c[2] = c[0]+int32(x*size.X+steps), c[1]+int32(y*size.Y+steps), c[2]+int32(z*size.Z+steps)
					return nil
				})
				Must(t, k.Run(args, gpgpu.VolumeRegion(box), gpgpu.StepCount(&steps)))
				for i, name := range []string{"a", "b", "c"} {
					Same(t, Voxels(t, args[name].(*image3d.GpuImage3D[int32])), fields[i].cells)
				}
			}
		}
	})
}

func TestLongLoopsInVolumes(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		size := image3d.Pt(5, 3, 2)
		start := Bits[uint32](1, count(size))
		v := Volume(t, dev, size, 1, start)
		Must(t, Kernel(t, dev, "layout(volume) "+churn).Run(gpgpu.Args{"v": v, "turns": 30000}))
		Same(t, Voxels(t, v), each(start, func(x uint32) uint32 { return churned(x, 30000) }))
	})
}

func TestCheckedVolumes(t *testing.T) {
	eachChecked(t, gpgpu.CheckFinite, func(t *testing.T, dev *gpgpu.Device) {
		k := Kernel(t, dev, `layout(volume, wrap_x, wrap_y) inout float u; uniform int dz; uniform ivec3 bad = ivec3(-1); uniform float by = 1;
			void main() { u = near(u, 1, 1, dz);
				assert(trace(cell) != bad);
				if (cell == ivec3(1, 0, 1)) u = 1.0 / by; }`)
		size := image3d.Pt(5, 3, 4)
		fails := func(args gpgpu.Args, kind error, z int, says ...string) {
			t.Helper()
			args["u"] = Volume[float32](t, dev, size, 1, nil)
			err := k.Iterate(t.Context(), 1, args)
			Refused(t, err, kind, says...)
			if e, ok := errors.AsType[*gpgpu.CheckError](err); !ok || e.Z != z {
				t.Errorf("got %#v, want z = %d", e, z)
			}
		}
		fails(gpgpu.Args{"dz": 1}, gpgpu.ErrOutside, 3, "test.glsl:2: cell (0, 0, 3)", "5×3×4")
		fails(gpgpu.Args{"dz": 0, "bad": image3d.Pt(4, 1, 2)}, gpgpu.ErrAssert, 2, "test.glsl:3: cell (4, 1, 2)")
		fails(gpgpu.Args{"dz": 0, "by": 0}, gpgpu.ErrNotFinite, 1, "test.glsl:4: cell (1, 0, 1)")

		Must(t, k.TraceVolumeCell(image3d.Pt(3, 2, 1)))
		Must(t, k.Run(gpgpu.Args{"u": Volume[float32](t, dev, size, 1, nil), "dz": 0}))
		traced(t, k, "test.glsl:3: step 0: cell = ivec3(3, 2, 1)")
	})
}
