package shader

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/layout"
)

// A probe is the pass of checked mode. It runs the kernel for one cell a texel, stores none of the
// kernel's outputs, and writes a Record to a scratch texture instead. Its uniforms are
//
//	txl_probed  the cells, as left, top, right, bottom
//	txl_batch   the index among those of the first texel's cell, the count of texels, the texels in
//	            a row, and whether to trace
//
// When it traces, every texel runs the same cell, and each TraceRecords texels describe one call of trace.

// Record is a texel that a probe writes.
type Record [4]uint32

// RecordFormat is that of a probe's texture.
var RecordFormat = layout.Format{Element: layout.Uint32, Channels: 4, Plain: true}

// TraceRecords is how many records describe one call of trace.
const TraceRecords = 3

// What a record's first word says, as in probe.glsl. The second is the site.
const (
	sound = iota
	cutShort
	asserted
	outsideNear
	outsideAt
	outsideIndex
	outsideLerp
	wroteNaN
	wroteInfinity
	outsideArray
	zeroDivisor
	negativeOperand
	longShift
)

// Faulty reports whether the cell has a fault or was cut.
func (r Record) Faulty() bool { return r[0] != sound }

// Cut reports whether the driver ended a loop early, so that the record says nothing else.
func (r Record) Cut() bool { return r[0] == cutShort }

// Calls is how often the cell called trace, given the first record of a trace.
func (r Record) Calls() int { return int(r[3]) }

// Probe plans the probe for images of the given packings. If finite, it checks the outputs' values too.
func (k *Kernel) Probe(banding Banding, packings []layout.Packing, finite bool) *Pass {
	// The accessors see a grid of one lane that no image is aligned with.
	p := k.newPass(banding, packings, layout.Packing{Format: layout.Format{Element: layout.Float64, Channels: 4}}, false)
	p.Probing, p.Finite = true, finite
	records := &Image{Access: Out, Type: Uint.Vector(4)}
	p.Outputs = []Binding{{Image: records, Packing: layout.Packing{Format: RecordFormat}, Index: len(k.Images)}}
	return p
}

// MayFault reports whether a probe could find a fault.
func (k *Kernel) MayFault(finite bool) bool {
	return k.Asserts || k.probe().Guards || slices.ContainsFunc(k.Images, func(m *Image) bool {
		return !m.HasBorder && (m.Near || m.At) || finite && m.Access&Out != 0 && m.Floating()
	})
}

// Floating reports whether the kernel sees the image as floats or doubles.
func (m *Image) Floating() bool { return m.Type.Scalar.Floating() }

// Guarded lists the types of the operands that a probe may check, or nothing if it checks none.
func (p *Pass) Guarded() (all []Type) {
	for n := 1; n <= 4 && p.body().Guards; n++ {
		all = append(all, Int.Vector(n), Uint.Vector(n))
	}
	return all
}

// Traceable lists the types that trace takes.
func (p *Pass) Traceable() (all []Type) {
	for s := range Bool + 1 {
		for n := 1; n <= 4 && (s != Double || p.Dialect.Doubles); n++ {
			all = append(all, s.Vector(n))
		}
	}
	return all
}

// Explain describes the fault in r, which cell has. Size gives an image's size by its index.
func (k *Kernel) Explain(r Record, cell image.Point, size func(int) image.Point) *Error {
	s, x, y := k.probe().Sites[r[1]], int(int32(r[2])), int(int32(r[3]))
	name := k.Images[s.Image].Name
	var place string
	switch r[0] {
	case asserted:
		return s.Errorf(fault.ErrAssert, "assert(%s) fails", s.Quote)
	case wroteNaN:
		return s.Errorf(fault.ErrNotFinite, "a NaN is written to %q", name)
	case wroteInfinity:
		return s.Errorf(fault.ErrNotFinite, "an infinity is written to %q", name)
	case outsideArray:
		return s.Errorf(fault.ErrOutside, "index %d is outside %s, which has %d elements", x, s.Quote, y)
	case zeroDivisor:
		return s.Errorf(fault.ErrUndefined, "%s divides an integer by zero, which GLSL leaves undefined; intDiv and intRem of <integer.glsl> give 0", s.Quote)
	case negativeOperand:
		return s.Errorf(fault.ErrUndefined, "%s has the negative operand %d, which GLSL leaves undefined; use intRem of <integer.glsl>", s.Quote, x)
	case longShift:
		return s.Errorf(fault.ErrUndefined, "%s shifts by %d, and GLSL defines only 0 to 31; use shiftLeft or shiftRight of <integer.glsl>", s.Quote, x)
	case outsideNear:
		place = fmt.Sprintf("(%d, %d)", cell.X+x, cell.Y+y)
	case outsideAt:
		place = fmt.Sprintf("(%d, %d)", x, y)
	case outsideIndex:
		place = fmt.Sprint("index ", x)
	case outsideLerp:
		place = fmt.Sprintf("(%v, %v)", math.Float32frombits(r[2]), math.Float32frombits(r[3]))
	}
	bounds := size(s.Image)
	return s.Errorf(fault.ErrOutside, "a read at %s is outside %q, which is %d×%d and declares no border rule such as layout(clamp)",
		place, name, bounds.X, bounds.Y)
}

// Traced is one call of trace.
type Traced struct {
	Position
	Expression string
	Type       Type
	Value      []float64
}

// Traced decodes the first TraceRecords of records.
func (k *Kernel) Traced(records []Record) Traced {
	head, low, high := records[0], records[1], records[2]
	s := k.probe().Sites[head[1]]
	t := Traced{Position: s.Position, Expression: s.Quote, Type: Scalar(head[2] >> 3).Vector(int(head[2] & 7))}
	for i, word := range low[:t.Type.Rows] {
		v := float64(word)
		switch t.Type.Scalar {
		case Float:
			v = float64(math.Float32frombits(word))
		case Double:
			v = math.Float64frombits(uint64(high[i])<<32 | uint64(word))
		case Int:
			v = float64(int32(word))
		}
		t.Value = append(t.Value, v)
	}
	return t
}
