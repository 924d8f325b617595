package main

import (
	"strings"
	"testing"
	"time"

	. "github.com/texel/texel/internal/test/testgl"
)

func TestBench(t *testing.T) {
	within(t, map[string]string{
		"k.glsl":    "inout vec2 u; in int table; uniform float rate; void main() { u += rate * float(at(table, cell)); assert(false); }",
		"ramp.glsl": "out int n; void main() { n = cellIndex; }",
	})
	t.Setenv("TEXEL_CHECK", "1")
	save(t, "u.npy", 7, 3, 2, make([]float32, 42))
	parts := []string{"\nupload ", "\ndownload ", "dominate", "7×3", "steps: 2", "path took one step: "}
	for _, path := range Devices(t)[0].Info().Paths {
		parts = append(parts, "\n"+path.String()+" ")
	}
	texel(t, "bench k.glsl --in u=u.npy --set rate=1 --steps 2 --rounds 1", 0, parts...)
	if got := texel(t, "bench ramp.glsl --size 99 --rounds 2", 0, "99×1", "\ndownload "); strings.Contains(got, "upload") {
		t.Errorf("a kernel with no input has an upload:\n%s", got)
	}
	texel(t, "bench k.glsl", exitUsage, "--set rate")
	texel(t, "bench k.glsl --set rate=1 --in v=u.npy", exitUsage, "no such name")
	texel(t, "bench ramp.glsl --rounds 0", exitUsage, "--rounds")
	texel(t, "bench ramp.glsl --size 99999x99999", exitFailed, "GiB")
}

func TestBenchSaysWhatDominates(t *testing.T) {
	ms := func(name string, bytes int64, each ...time.Duration) stage {
		for i := range each {
			each[i] *= time.Millisecond
		}
		return stage{name, bytes, each, "4 steps"}
	}
	for compute, want := range map[time.Duration]string{
		1:  "Transfers dominate: 75% of the time on the compute path. Do more work on the device between them.\nThe fragment path takes 12.0 times",
		96: "The kernel dominates: 80% of the time on the fragment path.\nThe compute path takes 8.0 times",
	} {
		m := measurements{ms("upload", 4e6, 50, 1, 2), ms("download", 4e6, 1), []stage{ms("fragment", 0, 12), ms("compute", 0, compute)}}
		if got := m.report(1e6); !strings.Contains(got, want) || !strings.Contains(got, "2.000 ms      2.00 GB/s") {
			t.Errorf("got\n%s\nwant %q", got, want)
		}
	}
}
