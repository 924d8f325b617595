package main

import (
	"slices"
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/arrayio"
	. "github.com/texel/texel/internal/test/testgl"
)

func TestNativeFragmentShader(t *testing.T) {
	within(t, map[string]string{
		"k.frag": `#version 130
			uniform sampler2D photo, spare; uniform float gain, unused; in vec2 uv; out vec3 color;
			void main() { color = gain * texture(photo, uv).rgb; }`,
		"bad.frag": "#version 130\nout vec4 c;\nvoid main() { c = missing; }", "portable.glsl": "out float b; void main() {}",
	})
	texel(t, "check k.frag bad.frag", exitFailed, "k.frag: ok", "bad.frag:3: ")
	texel(t, "check --emit k.frag", 0, "native fragment shader", "#version 130")

	save(t, "grey.png", 2, 1, 1, []uint8{10, 100})
	texel(t, "run k.frag --in photo=grey.png --in spare=grey.png --out color=out.png --set gain=2 --set unused=1", 0)
	holds(t, "out.png", arrayio.Uint8, []uint8{20, 20, 20, 200, 200, 200})
	save(t, "levels.npy", 2, 1, 1, []uint8{0, 255})
	line := "run k.frag --in photo=levels.npy --out color=out.png --set gain=0.8 --size 4x1"
	texel(t, line+" --linear photo", 0)
	holds(t, "out.png", arrayio.Uint8, []uint8{0, 0, 0, 51, 0, 0, 153, 0, 0, 204, 0, 0})

	texel(t, "bench k.frag", exitFailed, "texel run --time")
	texel(t, line+" --steps 2", exitUsage, "both --in and --out")
	texel(t, line+" --check", exitUsage, "only portable")
	texel(t, line+" --stream", exitUsage, "cannot stream")
	texel(t, line+" --groups 1,2,3,4", exitUsage, "one to three")
	texel(t, "run k.frag --in photo=grey.png --out color=out.png", exitUsage, "--set gain=VALUE")
	texel(t, "run portable.glsl --out b=b.npy --size 1 --groups 1", exitUsage, "native shaders")
}

func TestNativeComputeShader(t *testing.T) {
	within(t, map[string]string{
		"invert.comp": `#version 430
			layout(local_size_x = 8, local_size_y = 8) in;
			layout(rgba8) uniform image2D img;
			void main() { ivec2 p = ivec2(gl_GlobalInvocationID); imageStore(img, p, vec4(1.0 - imageLoad(img, p).rgb, 1)); }`,
		"add.comp": `#version 430
			layout(local_size_x = 1) in;
			layout(std430) buffer X { vec2 x[]; };
			layout(std430) buffer Y { vec2 y[]; };
			void main() { y[gl_GlobalInvocationID.x] += x[gl_GlobalInvocationID.x].yx; }`,
		"count.comp": `#version 430
			layout(local_size_x = 3) in;
			layout(std430) buffer Bins { uint bins[2]; };
			void main() { atomicAdd(bins[gl_LocalInvocationID.x % 2u], 1u); }`,
		"block.comp": "#version 430\nlayout(local_size_x = 1) in; buffer B { int n; float v[]; }; void main() { v[0] = n; }",
	})
	if !slices.Contains(Devices(t)[0].Info().Paths, gpgpu.Compute) {
		texel(t, "check add.comp", exitFailed, "add.comp:1: ", "needs OpenGL 4.3")
		return
	}
	save(t, "in.png", 1, 2, 3, []uint8{1, 2, 3, 40, 50, 60})
	texel(t, "run invert.comp --in img=in.png --out img=out.npy --steps 3", 0)
	holds(t, "out.npy", arrayio.Uint8, []uint8{254, 253, 252, 255, 215, 205, 195, 255})
	texel(t, "run invert.comp --out img=out.npy --size 2x2", exitUsage, "--in img=FILE")

	save(t, "x.npy", 2, 3, 1, []float32{1, 2, 3, 4, 5, 6})
	texel(t, "run add.comp --in x=x.npy --in Y=x.npy --out Y=y.npy --steps 2", 0)
	holds(t, "y.npy", arrayio.Float32, []float32{5, 4, 11, 10, 17, 16})
	texel(t, "run count.comp --out bins=bins.npy --size 2", exitUsage, "--groups")
	texel(t, "run count.comp --out bins=bins.npy --size 2 --groups 2,5", 0)
	holds(t, "bins.npy", arrayio.Uint32, []uint32{20, 10})
	texel(t, "run block.comp --out B=b.npy --size 2", exitFailed, `storage block "B"`, "Go takes")
}
