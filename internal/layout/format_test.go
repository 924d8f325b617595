package layout

import (
	"fmt"
	"slices"
	"testing"

	"github.com/x448/float16"
)

func describes[T Value](t *testing.T, name string, signed, unsigned bool) {
	t.Helper()
	e, values := ElementOf[T](), []T{1, 2, 3}
	if e.String() != name || e.Signed() != signed || e.Unsigned() != unsigned || 3*e.Bytes() != len(Bytes(values)) {
		t.Errorf("%s is %v of %d bytes, signed %t and unsigned %t", name, e, e.Bytes(), e.Signed(), e.Unsigned())
	}
	if Values[T](Bytes(values))[2] = 7; !slices.Equal(values, []T{1, 2, 7}) {
		t.Errorf("a write through the bytes of %s left %v", name, values)
	}
}

func TestElements(t *testing.T) {
	describes[float16.Float16](t, "float16", false, false)
	describes[float32](t, "float32", false, false)
	describes[float64](t, "float64", false, false)
	describes[int8](t, "int8", true, false)
	describes[int16](t, "int16", true, false)
	describes[int32](t, "int32", true, false)
	describes[uint8](t, "uint8", false, true)
	describes[uint16](t, "uint16", false, true)
	describes[uint32](t, "uint32", false, true)
}

func TestFormats(t *testing.T) {
	for f, want := range map[Format]string{
		{Float32, 1, false, false}: "float32: 4 lanes, span 1, 4 bytes stored as 4, texels of 16 in float32",
		{Float32, 1, true, false}:  "float32: 1 lanes, span 1, 4 bytes stored as 4, texels of 4 in float32",
		{Int16, 2, false, false}:   "2-channel int16: 2 lanes, span 1, 4 bytes stored as 4, texels of 8 in int16",
		{Uint8, 3, false, false}:   "3-channel uint8: 1 lanes, span 1, 3 bytes stored as 4, texels of 4 in uint8",
		{Float16, 1, false, false}: "float16: 4 lanes, span 1, 2 bytes stored as 2, texels of 8 in uint16",
		{Float16, 1, true, false}:  "float16: 1 lanes, span 1, 2 bytes stored as 2, texels of 2 in float16",
		{Float64, 1, false, false}: "float64: 2 lanes, span 1, 8 bytes stored as 8, texels of 16 in uint32",
		{Float64, 3, false, false}: "3-channel float64: 1 lanes, span 2, 24 bytes stored as 32, texels of 16 in uint32",
	} {
		got := fmt.Sprintf("%v: %d lanes, span %d, %d bytes stored as %d, texels of %d in %v",
			f, f.Lanes(), f.Span(), f.CellBytes(), f.StoredBytes(), f.TexelBytes(), f.Word())
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestCellsFillTheirTexels(t *testing.T) {
	for _, f := range formats() {
		if f.Lanes()*f.StoredBytes() != f.Span()*f.TexelBytes() || f.WordBytes() != f.Word().Bytes() {
			t.Errorf("%v, plain %t: %d cells of %d bytes take %d texels of %d", f, f.Plain, f.Lanes(), f.StoredBytes(), f.Span(), f.TexelBytes())
		}
	}
}
