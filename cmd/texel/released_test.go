package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/arrayio"
	. "github.com/texel/texel/internal/test/testgl"
)

// withinCopyOf moves the test to a copy of a folder of the project's testdata.
func withinCopyOf(t *testing.T, folder string) {
	dir := t.TempDir()
	Must(t, os.CopyFS(dir, os.DirFS(filepath.Join("..", "..", "testdata", folder))))
	t.Chdir(dir)
}

// Its kernel writes FACTOR × cellIndex + offset, which are 3 and 5, and includes a file more under NEGATE.
func TestFirstBundleRuns(t *testing.T) {
	withinCopyOf(t, "released")
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		line := "run texel-v1-first.bundle --out b=b.npy --size 3 --path " + dev.Path().String()
		texel(t, line, 0)
		holds(t, "b.npy", arrayio.Int32, []int32{5, 8, 11})
		texel(t, line+" -D NEGATE=true -D FACTOR=2 --set offset=1", 0)
		holds(t, "b.npy", arrayio.Int32, []int32{-1, -3, -5})
	})
}

// Its kernel writes FACTOR × near(a, 1, 0) - cellIndex % 4 + offset, where a wraps and the two
// numbers are 3 and 5. It includes a file of its own and one of the library.
func TestReleasedBundleRuns(t *testing.T) {
	withinCopyOf(t, "released")
	save(t, "a.npy", 3, 2, 1, []int32{10, 20, 30, 40, 50, 60})
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		line := "run texel-v1.bundle --in a=a.npy --out b=b.npy --path " + dev.Path().String()
		texel(t, line, 0)
		holds(t, "b.npy", arrayio.Int32, []int32{65, 94, 33, 152, 185, 124})
		texel(t, line+" -D FACTOR=-1 --set offset=0 --stream", 0)
		holds(t, "b.npy", arrayio.Int32, []int32{-20, -31, -12, -53, -60, -41})
	})
}

func TestReleasedBundleHasEveryEntry(t *testing.T) {
	withinCopyOf(t, "released")
	texel(t, "check texel-v1.bundle", 0, "ok")
	texel(t, "unbundle texel-v1.bundle -o parts", 0,
		"texel-v1-manifest", "texel-v1-source-0", "texel-v1-source-1", "texel-v1-fragment-0", "texel-v1-compute-0", "texel-v1-binary-")
	checksums, err := os.ReadFile("parts/texel-v1-checksums")
	Must(t, err)
	entries, err := os.ReadDir("parts")
	Must(t, err)
	if listed := strings.Count(string(checksums), "\n"); listed != len(entries)-1 {
		t.Errorf("there are %d checksums for %d other entries", listed, len(entries)-1)
	}
	for _, entry := range entries {
		content, err := os.ReadFile(filepath.Join("parts", entry.Name()))
		Must(t, err)
		line := fmt.Sprintf("%x  %s\n", sha256.Sum256(content), entry.Name())
		if entry.Name() != "texel-v1-checksums" && !strings.Contains(string(checksums), line) {
			t.Errorf("%s does not have the checksum that the bundle gives it", entry.Name())
		}
	}
}

// The command reads a cluster's checkpoint as any other .npy file, and passes over its trailer.
func TestReleasedCheckpointIsAnArray(t *testing.T) {
	const width, height, steps = 5, 7, 300
	withinCopyOf(t, "released")
	var want []int32
	for i := range int32(width * height) {
		want = append(want, steps*i, -i/width*steps*(steps-1)/2)
	}
	if shape := holds(t, "checkpoint.npy", arrayio.Int32, want); shape.Width != width || shape.Height != height || shape.Channels != 2 {
		t.Errorf("the checkpoint has the shape %+v", shape)
	}
	Must(t, os.WriteFile("copy.glsl", []byte("in ivec2 a; out ivec2 b; void main() { b = a; }"), 0o666))
	for _, how := range []string{"", " --stream"} {
		texel(t, "run copy.glsl --in a=checkpoint.npy --out b=b.npy"+how, 0)
		holds(t, "b.npy", arrayio.Int32, want)
	}
}
