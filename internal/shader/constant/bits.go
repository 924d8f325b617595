package constant

import (
	"math"
	"strings"

	"github.com/x448/float16"

	"github.com/texel/texel/internal/shader/tree"
)

func word(x float64) uint32       { return uint32(int64(x)) }
func floatBits(x float64) float64 { return float64(math.Float32bits(float32(x))) }
func fromBits(x float64) float64  { return float64(math.Float32frombits(word(x))) }

// bitfield is bitfieldExtract for three arguments and bitfieldInsert for four. It gives NaN for bits outside the word.
func bitfield(x []float64) float64 {
	offset, count := int(x[len(x)-2]), int(x[len(x)-1])
	switch {
	case offset < 0 || count < 0 || offset+count > 32:
		return math.NaN()
	case len(x) == 4:
		mask := uint32(1<<count-1) << offset
		return float64(word(x[0])&^mask | word(x[1])<<offset&mask)
	}
	return float64(int64(x[0]) >> offset & (1<<count - 1))
}

// signed extends the sign of a number of the given bits.
func signed(x float64, bits int) float64 {
	if bits > 0 && x >= math.Ldexp(1, bits-1) {
		return x - math.Ldexp(1, bits)
	}
	return x
}

// packing computes a function such as packUnorm4x8 or unpackHalf2x16.
func packing(name string, x tree.Value) (v tree.Value) {
	switch name {
	case "packDouble2x32":
		return tree.Value{math.Float64frombits(uint64(x[1])<<32 | uint64(x[0]))}
	case "unpackDouble2x32":
		return tree.Value{float64(uint32(math.Float64bits(x[0]))), float64(math.Float64bits(x[0]) >> 32)}
	}
	bits := 16
	if strings.HasSuffix(name, "4x8") {
		bits = 8
	}
	mask := uint32(1)<<bits - 1
	encode := func(x float64) float64 { return math.RoundToEven(min(max(x, 0), 1) * float64(mask)) }
	decode := func(x float64) float64 { return x / float64(mask) }
	switch {
	case strings.Contains(name, "Snorm"):
		encode = func(x float64) float64 { return math.RoundToEven(min(max(x, -1), 1) * float64(mask/2)) }
		decode = func(x float64) float64 { return max(signed(x, bits)/float64(mask/2), -1) }
	case strings.Contains(name, "Half"):
		encode = func(x float64) float64 { return float64(float16.Fromfloat32(float32(x)).Bits()) }
		decode = func(x float64) float64 { return float64(float16.Frombits(uint16(x)).Float32()) }
	}
	if strings.HasPrefix(name, "un") {
		for shift := 0; shift < 32; shift += bits {
			v = append(v, decode(float64(word(x[0])>>shift&mask)))
		}
		return v
	}
	var packed uint32
	for i, part := range x {
		packed |= word(encode(part)) & mask << (i * bits)
	}
	return tree.Value{float64(packed)}
}
