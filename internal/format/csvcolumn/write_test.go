package csvcolumn

import (
	"bytes"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/x448/float16"

	"github.com/texel/texel/internal/format/scalar"
	"github.com/texel/texel/internal/layout"
)

func write(t *testing.T, columns ...Column) string {
	t.Helper()
	var text strings.Builder
	if err := Write(&text, columns); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

// roundTrip checks that values read back from a file of their own, and from beside another column.
func roundTrip[T layout.Value](t *testing.T, name string, values []T) {
	t.Helper()
	widen := scalar.Widener[T]()
	for _, text := range []string{write(t, Of(name, values)), write(t, Of(name+"2", values), Of(name, values))} {
		got, err := read[T](text, name, 0)
		if err != nil || len(got) != len(values) {
			t.Fatalf("%.80q gives %d of %d values, %v", text, len(got), len(values), err)
		}
		for i, v := range values {
			bothNaN := math.IsNaN(widen(v)) && math.IsNaN(widen(got[i]))
			if !bothNaN && !bytes.Equal(layout.Bytes(got[i:i+1]), layout.Bytes(values[i:i+1])) {
				t.Fatalf("%v reads back as %v", v, got[i])
			}
		}
	}
}

func randomBits[T layout.Value]() []T {
	values := make([]T, 2000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(layout.Bytes(values)) // it never fails
	return values
}

func TestNumbersKeepTheirBits(t *testing.T) {
	roundTrip(t, "x", randomBits[float64]())
	roundTrip(t, "x", randomBits[float32]())
	roundTrip(t, "x", randomBits[float16.Float16]())
	roundTrip(t, "x", randomBits[int32]())
	roundTrip(t, "x", randomBits[uint32]())
	roundTrip(t, "x", []float64{math.NaN(), 1.234, math.NaN(), math.Copysign(0, -1), math.Inf(-1), math.NaN()})
	roundTrip(t, "x", []float64{1.234, 5.678})
	roundTrip(t, "x", []float64{math.NaN()})
}

var headers = map[string]string{
	"price": "price", "2-day mean": "2-day mean", "margin": "margin", "may": "may",
	"=1+1": "'=1+1", "+x": "'+x", "-x": "'-x", "@x": "'@x", "\t=x": "'=x", "'x": "''x",
	"007": "'007", "1e5": "'1e5", "1/2": "'1/2", "MARCH1": "'MARCH1", "true": "'true", "nan": "'nan",
	"a;=b": `"a;=b"`, `a,"b"`: `"a,""b"""`, "a\nb": "\"a\nb\"", "# a": `"# a"`, "sep=;": `"'sep=;"`,
	"Höhe": "\uFEFFHöhe",
}

func TestHeadersStayText(t *testing.T) {
	for name, want := range headers {
		if got := write(t, Of(name, []int8{1})); got != want+"\n1\n" {
			t.Errorf("%q is written as %q, want %q", name, got, want)
		}
	}
}

func FuzzHeader(f *testing.F) {
	for name := range headers {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		if values := []float32{float32(math.NaN()), 1.234}; Check([]Column{Of(name, values)}) == nil {
			roundTrip(t, name, values)
		}
	})
}
