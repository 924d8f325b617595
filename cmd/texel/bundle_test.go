package main

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"testing"

	"github.com/texel/texel/gpgpu/arrayio"
	. "github.com/texel/texel/internal/test/testgl"
)

func TestBundle(t *testing.T) {
	const lib = "#ifdef WRONG\nint wrong = missing;\n#endif\nint twice(int x) { return 2 * x; }"
	within(t, map[string]string{
		"src/k/k.glsl": "#include \"../lib.glsl\"\n#include <random.glsl>\nout int b; void main() { b = twice(N + cellIndex); }",
		"src/k/n.frag": "#version 130\n#include \"../lib.glsl\"\nout int b; void main() { b = twice(N + int(gl_FragCoord.x)); }",
		"src/lib.glsl": lib,
	})
	texel(t, "bundle src/k/k.glsl -o k.bundle", exitFailed, "src/k/k.glsl:3: ")
	texel(t, "bundle src/k/k.glsl", exitUsage, "-o FILE")
	texel(t, "bundle src/k/k.glsl -D N=-4 -o src/lib.glsl", exitFailed, "its source")
	texel(t, "bundle src/k/k.glsl -D N=-4 -o k.bundle", 0)
	texel(t, "bundle src/k/n.frag -D N=-4 -o n.bundle", 0)
	Must(t, os.RemoveAll("src"))
	texel(t, "bundle k.bundle -o again.bundle", 0)
	for _, name := range []string{"k.bundle", "n.bundle", "again.bundle"} {
		texel(t, "run "+name+" --out b=b.npy --size 3", 0)
		holds(t, "b.npy", arrayio.Int32, []int32{-8, -6, -4})
		texel(t, "check -D WRONG=1 "+name, exitFailed, "../lib.glsl:2: ")
	}
	texel(t, "unbundle k.bundle -o parts", 0, "texel-v1-fragment-0", "texel-v1-compute-0")
	got, err := os.ReadFile("parts/texel-v1-source-1")
	Must(t, err)
	Same(t, got, []byte(lib))
}

// foreign returns a bundle of one entry, as another program would write it.
func foreign(id, content string) string {
	head := []byte("__CLANG_OFFLOAD_BUNDLE__")
	for _, n := range []int{1, len(head) + 32 + len(id), len(content), len(id)} {
		head = binary.LittleEndian.AppendUint64(head, uint64(n))
	}
	return string(head) + id + content
}

func TestUnbundleStaysInItsFolder(t *testing.T) {
	within(t, map[string]string{
		"up.o": foreign("../victim", "\x00\xff"), "dots.o": foreign("..", "x"), "link.o": foreign("link", "x"), "self.o": foreign("self.o", "x"), "victim": "safe",
	})
	texel(t, "unbundle up.o -o out", 0, "..%2Fvictim")
	texel(t, "unbundle dots.o -o out", exitFailed, "cannot be a file")
	texel(t, "unbundle self.o -o .", exitFailed, "cannot be a file")
	Must(t, os.Symlink(filepath.Join("..", "victim"), "out/link"))
	texel(t, "unbundle link.o -o out", exitFailed, "link")
	texel(t, "unbundle victim -o out", exitFailed, "victim: this is not")
	texel(t, "run up.o", exitFailed, "no Texel kernel")
	for name, want := range map[string]string{"out/..%2Fvictim": "\x00\xff", "victim": "safe"} {
		got, err := os.ReadFile(name)
		Must(t, err)
		Same(t, got, []byte(want))
	}
}
