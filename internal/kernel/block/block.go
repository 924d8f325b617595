// Package block compares the layout of a shader's uniform or storage block with that of a Go type.
// It makes no GL call.
package block

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/shader"
)

// Block is a block as the driver lays it out, with what its source adds. A member's Count or
// OuterCount is 0 exactly if that array fills the rest of the buffer.
type Block struct {
	driver.Block
	single bool // it declares one member
}

// New completes a driver's description from the declaration v, which shows the top-level members, and
// whether the last is an array that fills the rest of the buffer.
func New(reflected driver.Block, v *shader.Variable) Block {
	b := Block{reflected, len(v.Members) == 1}
	for i := range b.Members {
		m := &b.Members[i]
		top, _, _ := strings.Cut(m.Name, "[")
		m.Count, m.OuterCount = max(1, m.Count), max(1, m.OuterCount)
		switch {
		case !v.Open || top != v.Members[len(v.Members)-1]:
		case m.OuterStride > 0:
			m.OuterCount = 0
		default:
			m.Count = 0
		}
	}
	return b
}

func scalarBytes(s shader.Scalar) int { return 4 * s.Vector(1).Words() }

// offsetOf returns where the member's kth scalar lies, counting in the order of memory.
func offsetOf(m *driver.Member, k int) int {
	run := m.Type.Rows
	if m.RowMajor && m.Type.Columns > 1 {
		run = m.Type.Columns
	}
	within := k % m.Type.Components()
	return m.Offset + k/m.Type.Components()*m.Stride + within/run*m.MatrixStride + within%run*scalarBytes(m.Type.Scalar)
}

// scalarsIn counts those of the member, where an open array has one element.
func scalarsIn(m *driver.Member) int { return max(1, m.Count) * m.Type.Components() }

// open returns the first offset in the array that fills the rest of the buffer, and its stride,
// which is 0 if b has none.
func (b *Block) open() (offset, stride int) {
	for _, m := range b.Members {
		if m.OuterCount == 0 {
			return m.Offset, m.OuterStride
		}
		if m.Count == 0 {
			return m.Offset, m.Stride
		}
	}
	return 0, 0
}

// Length returns how many elements a buffer of the given size holds for the array that fills the
// rest of it, and whether b has such an array.
func (b *Block) Length(bytes int) (length int, open bool) {
	offset, stride := b.open()
	if stride == 0 {
		return 0, false
	}
	return (bytes - offset + stride - 1) / stride, true // the offset may lie within the first element
}

// Fits returns an error unless a buffer of the given size can back b.
func (b *Block) Fits(bytes int) error {
	if least := b.least(); bytes < least {
		return fault.Argumentf("the block takes at least %d bytes, and the buffer has %d", least, bytes)
	}
	if _, stride := b.open(); b.single && stride > 0 && bytes%stride != 0 {
		return fault.Argumentf("the block's elements take %d bytes each, which do not make the buffer's %d", stride, bytes)
	}
	return nil
}

// Numbers returns the type of b's elements, if it is one array of scalars or vectors with no gaps.
func (b *Block) Numbers() (t shader.Type, ok bool) {
	t, stride := b.vectors()
	return t, stride > 0 && stride == 4*t.Words()
}

// Padded reports whether b is one array of vectors that have three components and take the room of four.
func (b *Block) Padded() bool {
	t, stride := b.vectors()
	return t.Rows == 3 && stride == 4*scalarBytes(t.Scalar)
}

// vectors returns a stride of 0 unless b is one array of scalars or vectors.
func (b *Block) vectors() (t shader.Type, stride int) {
	if !b.single || len(b.Members) != 1 {
		return t, 0
	}
	if m := b.Members[0]; m.OuterStride == 0 && !strings.Contains(m.Name, ".") && m.Type.Columns == 1 {
		return m.Type, m.Stride
	}
	return t, 0
}

// least returns the bytes that hold every member, with one element of an open array.
func (b *Block) least() (bytes int) {
	for _, m := range b.Members {
		bytes = max(bytes, offsetOf(&m, scalarsIn(&m)-1)+scalarBytes(m.Type.Scalar)+max(0, m.OuterCount-1)*m.OuterStride)
	}
	return bytes
}

// element returns the members of one element and the stride, if b is a single array.
func (b *Block) element() (members []driver.Member, stride int) {
	if !b.single {
		return nil, 0
	}
	for _, m := range b.Members {
		_, rest, _ := strings.Cut(m.Name, "[")
		if m.OuterStride == 0 && strings.Contains(m.Name, ".") {
			return nil, 0 // the member is one struct
		} else if m.OuterStride == 0 {
			m.Count = 1
			return []driver.Member{m}, m.Stride
		}
		if rest, first := strings.CutPrefix(rest, "0]"); first {
			m.Name, m.OuterCount, m.OuterStride, stride = strings.TrimPrefix(rest, "."), 1, 0, m.OuterStride
			members = append(members, m)
		}
	}
	return members, stride
}

// MatchElements returns an error unless a slice of t has b's layout. If b is one array, t is its
// element, or its scalar where Numbers holds; otherwise t is the whole block or its scalar.
func (b *Block) MatchElements(t reflect.Type) error {
	members, stride := b.element()
	if stride == 0 {
		return b.Match(t)
	}
	_, numbers := b.Numbers()
	sized := int(t.Size()) == stride || isScalar(t) && numbers
	if sized || b.Members[0].OuterStride > 0 && t.Kind() == reflect.Struct { // a misplaced field says more than a size does
		if err := match(members, t); err != nil || sized {
			return err
		}
	}
	return fault.Argumentf("a %v takes %d bytes, so the second element is at offset %d in Go and at %d in the shader; give a type of %d bytes, padded with a field named _ if need be",
		t, t.Size(), t.Size(), stride, stride)
}

// Match returns an error unless t has the layout of the whole of b.
func (b *Block) Match(t reflect.Type) error {
	members := slices.Clone(b.Members)
	for _, m := range b.Members {
		if m.OuterStride > 0 && m.OuterCount != 1 { // the second element shows the stride
			m.Name, m.Offset = strings.Replace(m.Name, "[0]", "[1]", 1), m.Offset+m.OuterStride
			members = append(members, m)
		}
	}
	slices.SortStableFunc(members, func(a, b driver.Member) int { return a.Offset - b.Offset })
	return match(members, t)
}

// match pairs members with fields by name, or else by order, and then compares every scalar.
func match(members []driver.Member, t reflect.Type) error {
	fields := fieldsOf(t, "", 0)
	for i, m := range members {
		at := slices.IndexFunc(fields, func(f field) bool { return f.name != "" && Fold(f.name) == Fold(m.Name) })
		if at < 0 && len(fields) == len(members) {
			at = i
		}
		if at >= 0 && fields[at].name != "" {
			if err := fields[at].match(&m, t); err != nil {
				return err
			}
		}
	}
	for _, m := range members {
		for k := range min(scalarsIn(&m), 1<<12) {
			offset := offsetOf(&m, k)
			if offset >= int(t.Size()) && t.Kind() == reflect.Struct {
				return fault.Argumentf("the shader has %s at offset %d, but a %v ends at %d", m.Name, offset, t, t.Size())
			}
			if kind, where := scalarAt(t, offset%int(t.Size()), t.String()); where != blank && !slices.Contains(kinds[m.Type.Scalar], kind) {
				return fault.Argumentf("the shader has the %v %s at offset %d, where Go has %s; it takes %v", m.Type, m.Name, offset, where, kinds[m.Type.Scalar][0])
			}
		}
	}
	return nil
}

var kinds = map[shader.Scalar][]reflect.Kind{
	shader.Float: {reflect.Float32}, shader.Double: {reflect.Float64}, shader.Int: {reflect.Int32}, shader.Uint: {reflect.Uint32},
	shader.Bool: {reflect.Uint32, reflect.Int32},
}

// Fold returns a name in the form by which Go's fields are matched with GLSL's.
func Fold(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

func (f field) match(m *driver.Member, whole reflect.Type) error {
	differs := func(part string, inGo, inShader int) error {
		return fault.Argumentf("%sfield %s of %v is at offset %d in Go, but the shader has %s%s at offset %d; reorder the fields, or pad them with fields named _",
			part, f.name, whole, inGo, part, m.Name, inShader)
	}
	if f.offset != m.Offset {
		return differs("", f.offset, m.Offset)
	}
	size := scalarBytes(m.Type.Scalar)
	if f.typ.Kind() == reflect.Array && m.Stride > 0 && (m.Count == 0 || m.Count == f.typ.Len()) {
		step := int(f.typ.Elem().Size())
		if flat := step == size && m.Count == 0 && m.Stride == size*m.Type.Components(); step != m.Stride && !flat {
			return differs("element 1 of ", f.offset+step, m.Offset+m.Stride)
		}
	}
	if offsetOf(m, scalarsIn(m)-1)+size <= f.offset+int(f.typ.Size()) {
		return nil
	}
	for k := range min(scalarsIn(m), int(f.typ.Size())/size) {
		if offsetOf(m, k) != f.offset+k*size {
			return differs(fmt.Sprintf("number %d of ", k), f.offset+k*size, offsetOf(m, k))
		}
	}
	return fault.Argumentf("field %s of %v is a %v, which does not hold the shader's %s: %d × %v", f.name, whole, f.typ, m.Name, scalarsIn(m), m.Type.Scalar)
}
