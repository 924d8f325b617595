package conformance

import (
	"context"
	"fmt"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/texel/texel/gpgpu"
	. "github.com/texel/texel/internal/test/testgl"
)

// traced checks the values that k has traced, as text.
func traced(t *testing.T, k *gpgpu.Kernel, want ...string) {
	t.Helper()
	traces, dropped, err := k.Traces(t.Context())
	Must(t, err)
	if got := fmt.Sprint(traces); got != fmt.Sprint(want) || dropped != 0 {
		t.Errorf("got %s with %d dropped\nwant %s", got, dropped, want)
	}
}

func TestTrace(t *testing.T) {
	eachChecked(t, gpgpu.CheckOn, func(t *testing.T, dev *gpgpu.Device) {
		k := Kernel(t, dev, `inout int u; void main() {
			u += trace(-cell).x; trace(uint(u));
			trace(vec3(cell, 0.1)); trace(equal(cell, ivec2(6)));
			assert(iteration == 0);
			trace(u < 0); }`)
		args := gpgpu.Args{"u": Image[int32](t, dev, 7, 3, 1, nil)}
		Must(t, k.Run(args, gpgpu.Region(image.Rect(0, 0, 7, 1))))
		Must(t, k.TraceCell(image.Pt(6, 2)))
		Must(t, k.Run(args, gpgpu.Region(image.Rect(0, 0, 6, 3))))
		traced(t, k)
		Refused(t, k.Iterate(t.Context(), 5, args), gpgpu.ErrAssert)
		ended, cancel := context.WithCancel(t.Context())
		cancel()
		_, _, err := k.Traces(ended)
		Refused(t, err, context.Canceled)
		step := func(n int, u string) []string {
			at := func(line int, text string) string { return fmt.Sprintf("test.glsl:%d: step %d: %s", line, n, text) }
			return []string{
				at(2, "-cell = ivec2(-6, -2)"), at(2, "uint(u) = "+u),
				at(3, "vec3(cell, 0.1) = vec3(6, 2, 0.1)"), at(3, "equal(cell, ivec2(6)) = bvec2(true, false)"),
			}
		}
		traced(t, k, slices.Concat(step(0, "4294967290"), []string{"test.glsl:5: step 0: u < 0 = true"}, step(1, "4294967284"))...)
		traced(t, k)
		Refused(t, k.TraceCell(image.Pt(-1, 0)), gpgpu.ErrBadArgument, "(-1, 0)")

		WithDoubles(t, dev, func(t *testing.T) {
			k = Kernel(t, dev, "inout dvec3 d; void main() { trace(d); trace(d.y); }")
			Must(t, k.TraceCell(image.Pt(1, 0)))
			Must(t, k.Run(gpgpu.Args{"d": Image(t, dev, 2, 1, 3, []float64{0, 0, 0, math.Pi, -1e300, 3})}))
			traced(t, k, "test.glsl:1: step 0: d = dvec3(3.141592653589793, -1e+300, 3)", "test.glsl:1: step 0: d.y = -1e+300")
		})
	})
}

func TestTraceKeepsFloatsUpToItsLimit(t *testing.T) {
	const limit = 4096
	cells := Bits[float32](3, limit+10)
	copy(cells, []float32{0, 1, -2, math.MaxFloat32, 0x1p-126, float32(math.Inf(-1)), float32(math.NaN())})
	for i, v := range cells {
		if math.Abs(float64(v)) < 0x1p-126 { // a denormal may flush
			cells[i] = 0
		}
	}
	eachChecked(t, gpgpu.CheckOn, func(t *testing.T, dev *gpgpu.Device) {
		k := Kernel(t, dev, "in float a; out int b; void main() { for (int i = 0; i < size(a).x; i++) trace(at(a, i)); }")
		Must(t, k.TraceCell(image.Pt(0, 0)))
		Must(t, k.Run(gpgpu.Args{"a": Image(t, dev, len(cells), 1, 1, cells), "b": Image[int32](t, dev, 1, 1, 1, nil)}))
		traces, dropped, err := k.Traces(t.Context())
		Must(t, err)
		if len(traces) != limit || dropped != 10 {
			t.Fatalf("got %d values and %d dropped", len(traces), dropped)
		}
		for i, trace := range traces {
			if got := float32(trace.Value[0]); got != cells[i] && fmt.Sprint(got, cells[i]) != "NaN NaN" {
				t.Fatalf("value %d is %v, want %v", i, got, cells[i])
			}
		}
	})
}

func TestTraceNeedsCheckedMode(t *testing.T) {
	k := Kernel(t, Open(t, gpgpu.WithCheck(gpgpu.CheckOff)), "out int b; void main() { trace(b); }")
	Refused(t, k.TraceCell(image.Pt(0, 0)), gpgpu.ErrBadArgument, "WithCheck", "TEXEL_CHECK")
	_, _, err := (*gpgpu.Kernel)(nil).Traces(t.Context())
	Refused(t, err, gpgpu.ErrBadArgument, "nil")
}
