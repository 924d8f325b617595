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
)

// Faulty reports whether the cell has a fault or was cut.
func (r Record) Faulty() bool { return r[0] != sound }

// Cut reports whether the driver ended a loop early, so that the record says nothing else.
func (r Record) Cut() bool { return r[0] == cutShort }

// Calls is how often the cell called trace, given the first record of a trace.
func (r Record) Calls() int { return int(r[3]) }

// Probe plans the probe for images of the given packings. If finite, it checks the outputs' values too.
func (k *Kernel) Probe(w Banding, packings []layout.Packing, finite bool) *Pass {
	// The accessors see a grid of one lane that no image is aligned with.
	p := k.newPass(w, packings, layout.Packing{Format: layout.Format{Element: layout.Float64, Channels: 4}}, false)
	p.Probing, p.Finite = true, finite
	records := &Image{Access: Out, Type: Uint.Vector(4)}
	p.Outputs = []Binding{{Image: records, Packing: layout.Packing{Format: RecordFormat}, Index: len(k.Images)}}
	return p
}

// MayFault reports whether a probe could find a fault.
func (k *Kernel) MayFault(finite bool) bool {
	return k.Asserts || slices.ContainsFunc(k.Images, func(m *Image) bool {
		return !m.HasBorder && (m.Near || m.At) || finite && m.Access&Out != 0 && m.Floating()
	})
}

// Floating reports whether the kernel sees the image as floats or doubles.
func (m *Image) Floating() bool { return m.Type.Scalar <= Double }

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
	s, x, y := k.sites[r[1]], int(int32(r[2])), int(int32(r[3]))
	name := k.Images[s.image].Name
	var place string
	switch r[0] {
	case asserted:
		return &Error{s.Position, fmt.Sprintf("assert(%s) fails", s.quote), fault.ErrAssert}
	case wroteNaN:
		return &Error{s.Position, fmt.Sprintf("a NaN is written to %q", name), fault.ErrNotFinite}
	case wroteInfinity:
		return &Error{s.Position, fmt.Sprintf("an infinity is written to %q", name), fault.ErrNotFinite}
	case outsideNear:
		place = fmt.Sprintf("(%d, %d)", cell.X+x, cell.Y+y)
	case outsideAt:
		place = fmt.Sprintf("(%d, %d)", x, y)
	case outsideIndex:
		place = fmt.Sprint("index ", x)
	case outsideLerp:
		place = fmt.Sprintf("(%v, %v)", math.Float32frombits(r[2]), math.Float32frombits(r[3]))
	}
	bounds := size(s.image)
	return &Error{s.Position, fmt.Sprintf("a read at %s is outside %q, which is %d×%d and declares no border rule such as layout(clamp)",
		place, name, bounds.X, bounds.Y), fault.ErrOutside}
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
	s := k.sites[head[1]]
	t := Traced{Position: s.Position, Expression: s.quote, Type: Scalar(head[2] >> 3).Vector(int(head[2] & 7))}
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
