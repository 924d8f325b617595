// Package block compares the layout of a shader's uniform or storage block with that of a Go type.
// It makes no GL call.
package block

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/shader"
)

// Block is a block as the driver lays it out. Some drivers leave out the members that the shader
// does not use, so nothing may be concluded from a member's absence.
type Block struct {
	Name    string
	Bytes   int      // the least that may be bound to it
	Members []Member // by offset
	single  bool     // it declares one member
}

// Declare tells b what its source shows: its top-level members, and whether the last is an array
// that fills the rest of the buffer.
func (b *Block) Declare(v *shader.Variable) {
	b.single = len(v.Members) == 1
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
}

// Member is a scalar, vector or matrix in a block, or an array of them.
type Member struct {
	Name          string
	Type          shader.Type
	Offset        int
	Count, Stride int // Count is 0 for an array that fills the rest of the buffer
	MatrixStride  int
	RowMajor      bool

	OuterCount, OuterStride int // likewise, of the top-level array of structs that it lies in
}

func scalarBytes(s shader.Scalar) int { return 4 * s.Vector(1).Words() }

// offset returns where the member's kth scalar lies, counting in the order of memory.
func (m *Member) offset(k int) int {
	run := m.Type.Rows
	if m.RowMajor && m.Type.Columns > 1 {
		run = m.Type.Columns
	}
	within := k % m.Type.Components()
	return m.Offset + k/m.Type.Components()*m.Stride + within/run*m.MatrixStride + within%run*scalarBytes(m.Type.Scalar)
}

// scalars counts those of the member, where an open array has one element.
func (m *Member) scalars() int { return max(1, m.Count) * m.Type.Components() }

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
	if !b.single || len(b.Members) != 1 {
		return t, false
	}
	m := b.Members[0]
	return m.Type, m.OuterStride == 0 && !strings.Contains(m.Name, ".") && m.Type.Columns == 1 && m.Stride == 4*m.Type.Words()
}

// least returns the bytes that hold every member, with one element of an open array.
func (b *Block) least() (bytes int) {
	for _, m := range b.Members {
		bytes = max(bytes, m.offset(m.scalars()-1)+scalarBytes(m.Type.Scalar)+max(0, m.OuterCount-1)*m.OuterStride)
	}
	return bytes
}

// element returns the members of one element and the stride, if b is a single array.
func (b *Block) element() (members []Member, stride int) {
	if !b.single {
		return nil, 0
	}
	for _, m := range b.Members {
		_, rest, _ := strings.Cut(m.Name, "[")
		if m.OuterStride == 0 && strings.Contains(m.Name, ".") {
			return nil, 0 // the member is one struct
		} else if m.OuterStride == 0 {
			m.Count = 1
			return []Member{m}, m.Stride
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
	slices.SortStableFunc(members, func(a, b Member) int { return a.Offset - b.Offset })
	return match(members, t)
}

// match pairs members with fields by name, or else by order, and then compares every scalar.
func match(members []Member, t reflect.Type) error {
	fields := fieldsOf(t, "", 0)
	for i, m := range members {
		at := slices.IndexFunc(fields, func(f field) bool { return f.name != "" && fold(f.name) == fold(m.Name) })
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
		for k := range min(m.scalars(), 1<<12) {
			offset := m.offset(k)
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

func fold(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

func (f field) match(m *Member, whole reflect.Type) error {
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
	if m.offset(m.scalars()-1)+size <= f.offset+int(f.typ.Size()) {
		return nil
	}
	for k := range min(m.scalars(), int(f.typ.Size())/size) {
		if m.offset(k) != f.offset+k*size {
			return differs(fmt.Sprintf("number %d of ", k), f.offset+k*size, m.offset(k))
		}
	}
	return fault.Argumentf("field %s of %v is a %v, which does not hold the shader's %s: %d × %v", f.name, whole, f.typ, m.Name, m.scalars(), m.Type.Scalar)
}
