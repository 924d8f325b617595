package shader

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader/tree"
)

// A probe is the pass of checked mode. It runs the kernel for one cell a texel, stores none of the
// kernel's outputs, and writes a Record to a scratch texture instead. When the last number of txl_batch
// is 1 it traces: every texel runs the same cell, and each TraceRecords texels describe one call of trace.

// Record is a texel that a probe writes.
type Record [4]uint32

// RecordFormat is that of a probe's texture.
var RecordFormat = layout.Format{Element: layout.Uint32, Channels: 4, Plain: true}

// TraceRecords is how many records describe one call of trace.
const TraceRecords = 3

// What the low byte of a record's first word says, as in probe.glsl. The bytes above it are the site,
// and the other words a place.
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
func (k *Kernel) Probe(v Variant, finite bool) *Pass {
	v.Masked = false
	p := k.newPass(Pass{Variant: v, Grid: noGrid, Listed: true, Probing: true, Finite: finite})
	records := &Image{Access: Out, Type: Uint.Vector(4)}
	p.Outputs = []Binding{{Image: records, Packing: layout.Packing{Format: RecordFormat}, Index: len(k.Images)}}
	p.Stores = []Store{{Binding: p.Outputs[0]}}
	return p
}

// MayFault reports whether a probe could find a fault.
func (k *Kernel) MayFault(finite bool) bool {
	return k.Asserts || k.probe().Guards || slices.ContainsFunc(k.Images, func(m *Image) bool {
		return !m.Bordered() && (m.Near || m.At) || finite && m.Access&Out != 0 && m.Floating()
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
func (k *Kernel) Traceable() (all []Type) {
	for s := range Bool + 1 {
		for n := 1; n <= 4 && (s != Double || k.Dialect.Doubles); n++ {
			all = append(all, s.Vector(n))
		}
	}
	return all
}

// Explain describes the fault in r, which cell has. Sides gives an image's size by its index.
func (k *Kernel) Explain(r Record, cell layout.Point, sides func(int) layout.Sides) *Error {
	s, x, y, z := k.probe().Sites[r[0]>>8], int(int32(r[1])), int(int32(r[2])), int(int32(r[3]))
	name, volume := k.Images[s.Image].Name, k.Images[s.Image].Volume
	var place string
	switch r[0] & 0xff {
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
		place = layout.Point{X: cell.X + x, Y: cell.Y + y, Z: cell.Z + z}.Text(volume)
	case outsideAt:
		place = layout.Point{X: x, Y: y, Z: z}.Text(volume)
	case outsideIndex:
		place = fmt.Sprint("index ", x)
	case outsideLerp:
		var parts []string
		for _, word := range r[1 : 1+k.Images[s.Image].Axes()] {
			parts = append(parts, fmt.Sprint(math.Float32frombits(word)))
		}
		place = "(" + strings.Join(parts, ", ") + ")"
	}
	lack := "no border rule such as layout(clamp)"
	if slices.ContainsFunc(k.Images[s.Image].Borders[:], func(b tree.Border) bool { return b.Written }) {
		lack = "no border rule for that axis"
	}
	return s.Errorf(fault.ErrOutside, "a read at %s is outside %q, which is %v and declares %s", place, name, sides(s.Image), lack)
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
