package main

import (
	"slices"
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/arrayio"
	"github.com/texel/texel/image3d"
	. "github.com/texel/texel/internal/test/testgl"
)

func TestRunOnVolumes(t *testing.T) {
	within(t, map[string]string{
		"start.glsl": "layout(volume) out int u[5]; void main() { u[1] = cellIndex; }",
		"roll.glsl":  "#include <difference.glsl>\nlayout(volume, wrap_z) inout int u[5]; void main() { u[1] = near(u, 0, 0, 1)[1]; u[4] += iteration; assert(trace(cell.z) < LIMIT); }",
		"cut.glsl":   "layout(volume) in int u[5]; out int cut; void main() { cut = at(u, cell.x, cell.y, 0)[1]; }",
	})
	texel(t, "run start.glsl --out u=u.npy --size 3x2", exitUsage, "WxHxD")
	texel(t, "run start.glsl --out u=u.png --size 3x2x4", exitFailed, ".npy")
	texel(t, "run start.glsl --out u=u.npy --size 3x2x4", 0)
	texel(t, "bundle roll.glsl -D LIMIT=9 -o roll.bundle", 0)
	var want []int32
	for i := range int32(24) {
		want = append(want, 0, (i+12)%24, 0, 0, 21)
	}
	for _, how := range []string{"", " --stream"} {
		texel(t, "run roll.bundle --in u=u.npy --out u=later.npy --steps 2 --first-step 10 --trace 1,1,3"+how, 0, "step 11: cell.z = 3")
		m, err := arrayio.LoadVolume[int32](Devices(t)[0], "later.npy")
		if Must(t, err); m.Size() != image3d.Pt(3, 2, 4) {
			t.Errorf("the size is %v", m.Size())
		}
		Same(t, Voxels(t, m), want)
	}
	texel(t, "run roll.bundle -D LIMIT=2 --in u=u.npy --out u=later.npy --check", exitFailed, "cell (0, 0, 2)")
	texel(t, "run cut.glsl --in u=later.npy --out cut=cut.npy --size 3x2", 0)
	holds(t, "cut.npy", arrayio.Int32, []int32{12, 13, 14, 15, 16, 17})
	texel(t, "run cut.glsl --in u=cut.npy --out cut=cut.npy --size 3x2", exitFailed, "cut.npy", "volume")
	texel(t, "bench roll.bundle --size 8x8x8 --rounds 1", 0, "8×8×8")
}

func TestRunAStepOfSeveralKernels(t *testing.T) {
	within(t, map[string]string{
		"half.glsl":  "in float u; out float change; uniform float part; void main() { change = part * u; }",
		"apply.glsl": "inout float u; in float change; void main() { u -= change; }",
		"top.glsl":   "in float u; layout(max) out float top; void main() { maxAt(top, 0, u); }",
	})
	save(t, "u.npy", 3, 1, 1, []float32{16, 64, 32})
	line := "run half.glsl apply.glsl:2 --in u=u.npy --out u=later.npy --set part=0.25 --steps 3"
	for _, how := range []string{"", " --stream"} {
		texel(t, line+how, 0)
		holds(t, "later.npy", arrayio.Float32, []float32{2, 8, 4})
	}
	texel(t, line+" top.glsl --until top=20", 0, "2 steps")
	holds(t, "later.npy", arrayio.Float32, []float32{4, 16, 8})
	texel(t, line+" top.glsl --until top=1", exitFailed, "not yet below 1")
	texel(t, line+" --set prat=1", exitUsage, "prat", "part")
}

func TestRunAScatter(t *testing.T) {
	within(t, map[string]string{
		"count.glsl": "in int bin; layout(add) out int n; void main() { addAt(n, bin, 1); }",
		"draw.glsl":  "layout(add) out int n; void main() { addAt(n, cell.x % 2, cell.x); }",
	})
	save(t, "bins.npy", 5, 1, 1, []int32{2, 0, 2, 9, 2})
	texel(t, "run count.glsl --in bin=bins.npy --out n=n.npy", exitUsage, "--size")
	texel(t, "bundle count.glsl -o count.bundle", 0)
	texel(t, "run count.bundle --in bin=bins.npy --out n=n.npy --size 3", 0)
	holds(t, "n.npy", arrayio.Int32, []int32{1, 0, 3})
	texel(t, "run draw.glsl --out n=n.npy --size 2", exitUsage, "--invocations")
	texel(t, "run draw.glsl --out n=n.npy --size 2 --invocations 5", 0)
	holds(t, "n.npy", arrayio.Int32, []int32{6, 4})
}

func TestRunShadersFromElsewhere(t *testing.T) {
	within(t, map[string]string{
		"toy.glsl": "void mainImage(out vec4 c, in vec2 p) { c = vec4(p.y > 1., iTime, texture(iChannel0, p / iResolution.xy).r, 0); }",
		"sum.glsl": "void mainImage(out vec4 c, in vec2 p) { c = texelFetch(iChannel0, ivec2(p), 0) + float(iFrame); }",
		"turn.comp": `#version 450
			layout(local_size_x = 1) in; layout(set = 0, binding = 0) buffer B { vec3 v[]; };
			layout(push_constant) uniform P { float gain; } p; layout(constant_id = 0) const int OFFSET = 0;
			void main() { v[gl_GlobalInvocationID.x] = p.gain * v[gl_GlobalInvocationID.x].yzx + OFFSET; }`,
	})
	save(t, "grey.png", 1, 2, 1, []uint8{10, 100})
	texel(t, "check toy.glsl", 0, "ok")
	texel(t, "bundle toy.glsl -o toy.bundle", 0)
	texel(t, "run toy.bundle --in iChannel0=grey.png --out fragColor=frame.png --set iTime=0.2", 0)
	holds(t, "frame.png", arrayio.Uint8, []uint8{255, 51, 10, 0, 51, 100})
	save(t, "sum.npy", 1, 2, 1, []float32{1, 2})
	texel(t, "run sum.glsl --in iChannel0=sum.npy --out iChannel0=later.npy --steps 4", 0)
	holds(t, "later.npy", arrayio.Float32, []float32{7, 8})
	if slices.Contains(Devices(t)[0].Info().Paths, gpgpu.Compute) {
		save(t, "v.npy", 3, 2, 1, []float32{1, 2, 3, 4, 5, 6})
		texel(t, "run turn.comp --in v=v.npy --out v=v.npy --set gain=10 -D OFFSET=1", 0)
		holds(t, "v.npy", arrayio.Float32, []float32{21, 31, 11, 51, 61, 41})
	}
}
