package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/arrayio"
	. "github.com/texel/texel/internal/test/testgl"
)

// reference is an entry of testdata/reference/cases.json.
type reference struct {
	Name      string
	In        map[string]string // the file in inputs for each image
	Out       []string
	Flags     string
	Tolerance float64
	Doubles   bool
}

func TestReferenceResults(t *testing.T) {
	withinCopyOf(t, "reference")
	text, err := os.ReadFile("cases.json")
	Must(t, err)
	var references []reference
	Must(t, json.Unmarshal(text, &references))
	if kernels, _ := filepath.Glob("*/kernel.glsl"); len(kernels) != len(references) || kernels == nil {
		t.Fatalf("cases.json has %d cases for the kernels %q", len(references), kernels)
	}
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		for _, r := range references {
			t.Run(r.Name, func(t *testing.T) { r.reproduce(t, dev) })
		}
	})
}

func (r reference) reproduce(t *testing.T, dev *gpgpu.Device) {
	if r.Doubles {
		NeedDoubles(t, dev)
	}
	line := fmt.Sprintf("run %s/kernel.glsl --path %v %s", r.Name, dev.Path(), r.Flags)
	for name, file := range r.In {
		line += fmt.Sprintf(" --in %s=inputs/%s.npy", name, file)
	}
	for _, name := range r.Out {
		line += fmt.Sprintf(" --out %s=%[1]s.npy", name)
	}
	texel(t, line, 0)
	for _, name := range r.Out {
		gotType, got := loadWide(t, name+".npy")
		wantType, want := loadWide(t, filepath.Join(r.Name, name+".npy"))
		if gotType != wantType || got.Shape != want.Shape {
			t.Fatalf("%s is %+v of %s, want %+v of %s", name, got.Shape, gotType, want.Shape, wantType)
		}
		Close(t, got.Cells, want.Cells, r.Tolerance)
	}
}

// loadWide reads a file as float64, which holds every element type exactly.
func loadWide(t *testing.T, path string) (arrayio.Type, arrayio.Grid[float64]) {
	t.Helper()
	info, err := arrayio.Stat(path)
	Must(t, err)
	g, err := arrayio.Load[float64](path)
	Must(t, err)
	return info.Type, g
}
