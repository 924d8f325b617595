package scalar

import (
	"encoding/binary"
	"math"

	"github.com/x448/float16"
)

// Convert turns the numbers in src into those in dst. Both are in this machine's byte order, and
// need no alignment. It stops at the first number that does not fit, and returns how many it did.
//
// A number fits if dst's type holds it exactly. A float64 also fits a narrower float, rounded to
// nearest, unless it overflows.
func Convert(dst []byte, to Type, src []byte, from Type) int {
	if to == from {
		return copy(dst, src) / to.Bytes
	}
	var block [512]float64
	count := len(src) / from.Bytes
	for done := 0; done < count; done += len(block) {
		wide := block[:min(len(block), count-done)]
		exact := widen(wide, src[done*from.Bytes:], from)
		if n := narrow(dst[done*to.Bytes:], to, wide[:exact], from == Float64); n < len(wide) {
			return done + n
		}
	}
	return count
}

// widen fills dst from src. It stops at a 64-bit integer that a float64 cannot hold, and which
// therefore no element can, and returns how many it did.
func widen(dst []float64, src []byte, from Type) int {
	for i := range dst {
		switch bits := load(src[i*from.Bytes:], from.Bytes); from.Kind {
		case 'b':
			dst[i] = float64(min(bits, 1))
		case 'u':
			if dst[i] = float64(bits); dst[i] >= 1<<64 || uint64(dst[i]) != bits {
				return i
			}
		case 'i':
			spare := 64 - 8*from.Bytes
			whole := int64(bits) << spare >> spare
			if dst[i] = float64(whole); dst[i] >= 1<<63 || int64(dst[i]) != whole {
				return i
			}
		default:
			dst[i] = floatFrom(bits, from.Bytes)
		}
	}
	return len(dst)
}

// narrow stores src in dst up to the first number that does not fit, and returns how many it did.
func narrow(dst []byte, to Type, src []float64, round bool) int {
	low, end := 0.0, math.Ldexp(1, 8*to.Bytes)
	switch to.Kind {
	case 'i':
		low, end = -end/2, end/2
	case 'b':
		end = 2
	}
	for i, f := range src {
		var bits uint64
		switch {
		case to.Kind == 'f':
			bits = floatBits(f, to.Bytes)
			if back := floatFrom(bits, to.Bytes); back != f && !math.IsNaN(f) && (!round || math.IsInf(back, 0)) {
				return i
			}
		case f < low || f >= end || f != math.Trunc(f):
			return i
		case f < 0:
			bits = uint64(int64(f))
		default:
			bits = uint64(f)
		}
		store(dst[i*to.Bytes:], to.Bytes, bits)
	}
	return len(src)
}

func floatFrom(bits uint64, size int) float64 {
	switch size {
	case 2:
		return float64(float16.Frombits(uint16(bits)).Float32())
	case 4:
		return float64(math.Float32frombits(uint32(bits)))
	}
	return math.Float64frombits(bits)
}

// floatBits returns the float of the given size that is nearest to f.
func floatBits(f float64, size int) uint64 {
	if size == 8 {
		return math.Float64bits(f)
	}
	single := float32(f)
	bits := math.Float32bits(single)
	if size == 4 {
		return uint64(bits)
	}
	// Rounding to nearest twice can miss the nearest float16. Taking the odd neighbour first cannot.
	if wide := float64(single); bits&1 == 0 && math.Abs(wide) > math.Abs(f) {
		bits--
	} else if math.Abs(wide) < math.Abs(f) {
		bits |= 1
	}
	return uint64(float16.Fromfloat32(math.Float32frombits(bits)))
}

func load(b []byte, size int) uint64 {
	switch size {
	case 1:
		return uint64(b[0])
	case 2:
		return uint64(binary.NativeEndian.Uint16(b))
	case 4:
		return uint64(binary.NativeEndian.Uint32(b))
	}
	return binary.NativeEndian.Uint64(b)
}

func store(b []byte, size int, bits uint64) {
	switch size {
	case 1:
		b[0] = byte(bits)
	case 2:
		binary.NativeEndian.PutUint16(b, uint16(bits))
	case 4:
		binary.NativeEndian.PutUint32(b, uint32(bits))
	default:
		binary.NativeEndian.PutUint64(b, bits)
	}
}
