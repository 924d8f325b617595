package graph

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/texel/texel/internal/graph/index"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
)

// reader writes the part of a fusion that finds and fetches elements, with as few fetches as the lanes allow.
type reader struct {
	owner     *fusion
	single    bool // it reads for one cell, and not for four
	space     index.Space
	indices   index.Writer
	positions map[string]*position
	root      *position
	columns   int
	size      int

	fetches strings.Builder
	fetched map[string]string // the variable for each piece of code
	reads   []read
}

// position is an index that is made once, so that it can be compared.
type position struct{ index.Index }

// read is a variable that the formulas take.
type read struct {
	typ  shader.Scalar
	name string
}

// begin returns the position of the kernel's own cell.
func (r *reader) begin(f *fusion, size, columns, depth int, single bool) *position {
	r.owner, r.single, r.columns, r.size = f, single, columns, size/depth
	r.positions, r.fetched = map[string]*position{}, map[string]string{}
	r.indices = index.Writer{Code: &r.fetches, Multiplies: f.graph.multiplies(), Uniform: func(n int) string { return f.uniform(Scalar{shader.Int, float64(n)}) }}
	x := r.space.Variable("x", columns, map[bool]index.Lanes{false: index.Aligned, true: index.Same}[single])
	y, j := r.space.Variable("y", r.size/columns, index.Same), r.space.Variable("j", depth, index.Same)
	r.root = r.position(x.Add(y, columns).Add(j, r.size))
	return r.root
}

func (r *reader) position(i index.Index) *position {
	key := i.Key()
	if r.positions[key] == nil {
		r.positions[key] = &position{i}
	}
	return r.positions[key]
}

// declare returns a variable with the value of some code, which is evaluated once.
func (r *reader) declare(t shader.Type, code string) string {
	if r.fetched[code] == "" {
		name := "f" + strconv.Itoa(len(r.fetched))
		r.fetched[code] = name
		r.fetches.WriteString(t.String() + " " + name + " = " + code + ";\n")
	}
	return r.fetched[code]
}

// parameter hands the formulas a value for each lane, and returns their name for it.
func (r *reader) parameter(kind layout.Element, code string) string {
	t, name := shader.ScalarFor(kind), "r"+strconv.Itoa(len(r.reads))
	lanes := t.Vector(map[bool]int{false: 4, true: 1}[r.single]).String()
	r.fetches.WriteString(lanes + " " + name + " = " + lanes + "(" + code + ");\n")
	r.reads = append(r.reads, read{t, name})
	return name
}

// number returns the code of an index in each lane.
func (r *reader) number(i index.Index) string {
	if i.Lanes() == index.Same {
		return r.indices.First(i)
	}
	return r.indices.All(i)
}

// table returns an element of n, which is below extent, as an index.
func (r *reader) table(n *Node, at *position, extent int) index.Index {
	t, lanes := shader.Int.Type(), index.Same
	if at.Lanes() != index.Same {
		t, lanes = shader.Int.Vector(4), index.Any
	}
	return r.space.Variable(r.declare(t, t.String()+"("+r.fetch(n, at)+")"), extent, lanes)
}

// fetch returns the code for the elements of a stored node: one for all lanes, or a vector. A lane that has no
// cell, or lies past an Arbitrary border, may have any index, so every read is clamped.
func (r *reader) fetch(n *Node, at *position) string {
	image, size, t := r.owner.image(n), n.Image().Size, shader.ScalarFor(n.Kind)
	if at == r.root && size.X == r.columns && n.Size() == r.size {
		return map[bool]string{false: "quad(" + image + ", q, y)", true: image}[r.single]
	}
	var row index.Index
	column := at.Index
	if size.Y > 1 {
		row, column = r.space.DivMod(at.Index, size.X)
	}
	first, stride, strided := column.Stride()
	if lanes := column.Lanes(); row.Lanes() != index.Same || lanes == index.Any && !strided {
		x, y := r.indices.All(column), r.indices.All(row)
		return r.declare(t.Vector(4), fmt.Sprintf("SCATTERED(%v, %s, %s, %s)", t.Vector(4), image, x, y))
	}
	x, y := r.indices.First(column), r.indices.First(row)
	quad := func(offset int) string {
		return r.declare(t.Vector(4), fmt.Sprintf("QUAD(%s, (%s >> 2) + %d, %s)", image, x, offset, y))
	}
	switch column.Lanes() {
	case index.Same:
		return r.declare(t.Type(), fmt.Sprintf("at(%s, %s, %s)", image, x, y))
	case index.Aligned:
		return quad(0)
	case index.Run:
		return fmt.Sprintf("shifted(%s, %s, %s & 3)", quad(0), quad(1), x)
	}
	// Views that interleave, as the channels of a picture do, share their quads.
	x = r.indices.First(column.Plus(-first))
	var picks [4]string
	for lane := range picks {
		place := first + lane*stride
		picks[lane] = quad(place>>2) + "." + "xyzw"[place&3:place&3+1]
	}
	return strings.Join(picks[:], ", ")
}
