package stress

import (
	"fmt"
	"image"
	"math"

	"github.com/x448/float16"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/image2d"
)

// The model sees each channel of a cell as an int32, its code. An element is how codes are kept in
// one type of image. No conversion rounds, unless Texel says how, so every driver gives the same bits.
type element struct {
	name, scalar, vector string // in Go and in GLSL
	unorm, interpolates  bool
	decode, encode       string            // GLSL from a channel to its code, and back
	encoded              func(int32) int32 // the code that encode leaves in an output's variable
	stored               func(int32) int32 // the code that storing that variable leaves in the image
	container
}

func unchanged(code int32) int32 { return code }

func integerElement[T int8 | int16 | int32 | uint8 | uint16 | uint32](scalar, vector string) *element {
	return &element{
		name: fmt.Sprintf("%T", T(0)), scalar: scalar, vector: vector, decode: "int(%s)", encode: scalar + "(%s)",
		encoded: unchanged, stored: func(code int32) int32 { return int32(T(code)) },
		container: containerOf(func(code int32) T { return T(code) }),
	}
}

// floatElement keeps quarters with the given number of bits, which leaves room for lerpAt to be exact.
func floatElement[T image2d.Element](scalar, vector string, bits int, stored func(int32) int32, value func(int32) T) *element {
	spare := 32 - bits
	return &element{
		name: fmt.Sprintf("%T", value(0)), scalar: scalar, vector: vector, interpolates: true,
		decode: "int(floor(%s * 4.0))", encode: fmt.Sprintf("(%s(%%s << %d >> %[2]d) * 0.25)", scalar, spare),
		encoded: func(code int32) int32 { return code << spare >> spare }, stored: stored, container: containerOf(value),
	}
}

// unormElement encodes values from -0.5 to 1.5, so that stores saturate.
func unormElement[T uint8 | uint16]() *element {
	top := int32(^T(0))
	return &element{
		name: fmt.Sprintf("unorm %T", T(0)), scalar: "float", vector: "vec", unorm: true,
		decode:    fmt.Sprintf("int(floor(%%s * %d.0 + 0.5))", top),
		encode:    fmt.Sprintf("(float((%%s & %d) - %d) / %d.0)", 2*top+1, top/2, top),
		encoded:   func(code int32) int32 { return code&(2*top+1) - top/2 },
		stored:    func(code int32) int32 { return min(max(code, 0), top) },
		container: containerOf(func(code int32) T { return T(code) }),
	}
}

func half(code int32) float16.Float16 { return float16.Fromfloat32(float32(code) / 4) }

var (
	int32s   = integerElement[int32]("int", "ivec")
	float32s = floatElement("float", "vec", 18, unchanged, func(code int32) float32 { return float32(code) / 4 })
	float64s = floatElement("double", "dvec", 30, unchanged, func(code int32) float64 { return float64(code) / 4 })

	narrowElements = []*element{
		int32s, integerElement[int8]("int", "ivec"), integerElement[int16]("int", "ivec"),
		integerElement[uint8]("uint", "uvec"), integerElement[uint16]("uint", "uvec"), integerElement[uint32]("uint", "uvec"),
		float32s, floatElement("float", "vec", 14, func(code int32) int32 { return int32(half(code).Float32() * 4) }, half),
		unormElement[uint8](), unormElement[uint16](),
	}
)

// format is all that a kernel's code depends on in an image.
type format struct {
	*element
	channels int
}

func (f format) String() string { return fmt.Sprintf("%d × %s", f.channels, f.name) }

func randomFormat(d dice, info gpgpu.Info) format {
	f := format{pick(d, narrowElements...), pick(d, 1, 1, 1, 2, 3, 4)}
	if d.oneIn(8) && info.Features.Doubles {
		f.element = float64s
	}
	return f
}

func (f format) glslType() string {
	if f.channels == 1 {
		return f.scalar
	}
	return fmt.Sprint(f.vector, f.channels)
}

// swizzle returns what selects a channel in GLSL.
func (f format) swizzle(channel int) string {
	if f.channels == 1 {
		return ""
	}
	return "." + "xyzw"[channel:channel+1]
}

// codes returns random codes for so many cells.
func (f format) codes(d dice, cells int) []int32 {
	codes := make([]int32, cells*f.channels)
	for i := range codes {
		codes[i] = f.stored(f.encoded(int32(d.Uint32())))
	}
	return codes
}

// storage returns Plain now and then, if an image of this format and size may be so.
func (f format) storage(d dice, size image.Point, info gpgpu.Info) []image2d.Option {
	if d.oneIn(5) && max(size.X, size.Y) <= info.Limits.TextureSize && (f.element != float64s || f.channels <= 2) {
		return []image2d.Option{image2d.Plain()}
	}
	return nil
}

// randomSize is mostly small. Some sizes are one cell thin, and some have a side that no texture has.
func randomSize(d dice, info gpgpu.Info) image.Point {
	long := info.Limits.TextureSize + d.between(1, 9)
	switch d.IntN(24) {
	case 0:
		return image.Pt(pick(d, long, 4*long), d.between(1, 2))
	case 1:
		return image.Pt(d.between(1, 20), long)
	case 2, 3, 4:
		return image.Pt(d.between(1, 700), 1)
	case 5, 6:
		return image.Pt(1, d.between(1, 70))
	case 7, 8, 9:
		return image.Pt(d.between(1, 5), d.between(1, 3))
	}
	return image.Pt(d.between(1, 70), d.between(2, 35))
}

// randomRectangle lies within size, and may be empty.
func randomRectangle(d dice, size image.Point) image.Rectangle {
	r := image.Rect(d.IntN(size.X), d.IntN(size.Y), d.IntN(size.X), d.IntN(size.Y))
	if r.Max = r.Max.Add(image.Pt(1, 1)); d.oneIn(20) {
		r.Max.X = r.Min.X
	}
	return r
}

func area(r image.Rectangle) int { return r.Dx() * r.Dy() }

// edgeValues are where integer arithmetic and narrow stores go wrong.
var edgeValues = []int32{0, 1, -1, 2, 3, -7, 127, -128, 255, 256, 32767, 65535, math.MaxInt32, math.MinInt32 + 1}
