package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/texel/texel/gpgpu/arrayio"
	"github.com/texel/texel/internal/export"
	. "github.com/texel/texel/internal/test/testgl"
)

func TestExport(t *testing.T) {
	within(t, map[string]string{
		`src/a"b.glsl`: "#include \"lib.spv\"\nout int b; uniform int n = twice; void main() { b = n + cellIndex; }",
		"src/lib.spv":  "const int twice = 2 * N;",
		"src/lib.glsl": "#include \"lib.spv\"\nout int b; void main() { b = twice; }",
		"wide.glsl":    "out double b; void main() { b = 0.1lf; }",
	})
	t.Setenv("TEXEL_DEVICE", "none such")
	texel(t, "export wide.glsl -o out", exitUsage, "--target")
	texel(t, "export wide.glsl --target hlsl", exitUsage, "-o DIR")
	texel(t, "export wide.glsl --target wgsl -o out", exitUsage, "hlsl, spirv, msl, essl")
	texel(t, "export wide.glsl --target hlsl --type b=half -o out", exitUsage, "float16")
	for _, group := range []string{"0", "16x16", "2,2,2,2"} {
		texel(t, "export wide.glsl --target hlsl -o out --group-size "+group, exitUsage, "positive numbers, as in 64 or 16,16")
	}
	texel(t, "export none.glsl --target hlsl -o out", exitFailed, "none.glsl")
	texel(t, "export wide.glsl --target spirv,msl -o out", exitFailed, "wide.glsl:1: ", "no doubles")
	texel(t, "export src/lib.glsl -D N=1 --target spirv -o src", exitFailed, "its source")
	hasFiles(t, ".", "src", "wide.glsl")

	Must(t, os.MkdirAll("blocked/wide.spirv.json", 0o777))
	texel(t, "export wide.glsl --target spirv -o blocked", exitFailed, "wide.spirv.json")
	hasFiles(t, "blocked", "wide.spirv.json")

	texel(t, `export src/a"b.glsl --target spirv,msl -D N=-4 --type b=int8 --group-size 32 -o out/deep`, 0, `a"b.spv`)
	hasFiles(t, "out/deep", `a"b.metal`, `a"b.msl.json`, `a"b.spirv.json`, `a"b.spv`)
	var m export.Manifest
	Must(t, json.Unmarshal(contentOf(t, `out/deep/a"b.spirv.json`), &m))
	if m.Kernel != `a"b.glsl` || m.GroupSize != [3]int{32, 1, 1} || m.Images[0].Format != "r8i" || m.Block.Uniforms[0].Initial[0] != "-8" {
		t.Errorf("got %+v", m)
	}
}

func TestBundleCarriesExports(t *testing.T) {
	within(t, map[string]string{"k.glsl": "out int b; void main() { b = N + cellIndex; }"})
	texel(t, "bundle k.glsl -D N=3 --buffers -o k.bundle", exitUsage, "--target")
	texel(t, "bundle k.glsl -D N=3 --target spirv,msl -o k.bundle", 0)
	texel(t, "run k.bundle --out b=b.npy --size 3", 0)
	holds(t, "b.npy", arrayio.Int32, []int32{3, 4, 5})
	texel(t, "unbundle k.bundle -o parts", 0, "texel-v1-spirv-shader", "texel-v1-spirv-bindings")
	texel(t, "export k.bundle --target msl -o loose", 0)
	for entry, file := range map[string]string{"texel-v1-msl-shader": "k.metal", "texel-v1-msl-bindings": "k.msl.json"} {
		Same(t, contentOf(t, filepath.Join("parts", entry)), contentOf(t, filepath.Join("loose", file)))
	}
}
