package graph

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/texel/texel/internal/graph/index"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
)

// fusion writes some nodes as GLSL. The text depends on the form of the formulas, and on the kind of their views.
//
// The struct S has an element of each node, as p0, p1 and so on, and Q a vector of four. PARTS(X) calls a macro with
// the number and the two types of each. The function loadAll(q, y, j) gives the Q from column 4q of row y in matrix
// j, and load(q, y) gives its p0. A kernel that only stores may instead have loadOne(), the S at its cell.
type fusion struct {
	graph  *Graph
	survey survey
	plan   *plan // takes the images and the uniforms

	head     strings.Builder // declarations
	included []string
	reader
	body   strings.Builder // of the function that computes an element from what was read
	values map[located]string
}

// located is a node as it is read at some index.
type located struct {
	*Node
	at *position
}

// fuse returns the code of a call's fused nodes, which survey.describe has numbered.
func fuse(g *Graph, c *Call, s survey, p *plan) string {
	f := &fusion{graph: g, survey: s, plan: p, values: map[located]string{}}
	// A cell at a time is as fast where no index is computed. It is faster for doubles, of which a texel has two,
	// and it lets llvmpipe give each cell all the turns of a loop.
	single := c.stores && (c.Kind == layout.Float64 || slices.ContainsFunc(s.fused, (*Node).loops) || direct(s, c.Columns))
	root := f.begin(f, c, single)
	results := make([]string, len(c.Fused))
	for i, n := range c.Fused {
		results[i] = f.value(n, root)
	}
	return f.assemble(c.Fused, results)
}

// direct reports whether a kernel reads each of its images at its own cell alone.
func direct(s survey, columns int) bool {
	return !slices.ContainsFunc(s.fused, func(n *Node) bool { return n.isView() && n.rule != (reshaped{}) }) &&
		!slices.ContainsFunc(s.leaves, func(n *Node) bool { return n.Image().Size.X != columns })
}

func (f *fusion) assemble(roots []*Node, results []string) string {
	var parts, parameters strings.Builder
	var arguments [4]strings.Builder
	for i, n := range roots {
		t := shader.ScalarFor(n.Kind)
		parts.WriteString(" X(" + strconv.Itoa(i) + ", " + t.String() + ", " + t.Vector(4).String() + ")")
	}
	for i, r := range f.reads {
		comma := map[bool]string{true: ", "}[i > 0]
		parameters.WriteString(comma + r.typ.String() + " " + r.name)
		for lane := range arguments {
			arguments[lane].WriteString(comma + r.name + map[bool]string{false: "." + "xyzw"[lane:lane+1]}[f.single])
		}
	}
	code := Flag("SINGLE", f.single) + "#define PARTS(X)" + parts.String() + "\n" + include("parts") + f.head.String() +
		"S element(" + parameters.String() + ") {\n" + f.body.String() + "return S(" + strings.Join(results, ", ") + ");\n}\n"
	if f.single {
		return code + "S loadOne() {\nint x = cell.x, y = cell.y;\n" + f.fetches.String() + "return element(" + arguments[0].String() + ");\n}\n"
	}
	return code + fmt.Sprintf("Q loadAll(int q, int y, int j) {\nint x = 4 * q;\n%sreturn joined(element(%s), element(%s), element(%s), element(%s));\n}\n",
		&f.fetches, &arguments[0], &arguments[1], &arguments[2], &arguments[3])
}

// uniform declares one, and returns its name.
func (f *fusion) uniform(c Scalar) string {
	name := "s" + strconv.Itoa(len(f.plan.scalars))
	f.head.WriteString("uniform " + c.Type.String() + " " + name + ";\n")
	f.plan.scalars = append(f.plan.scalars, c)
	return name
}

// image declares a stored node as an input, once, and returns its name.
func (f *fusion) image(n *Node) string {
	i := slices.IndexFunc(f.plan.images, func(leaf int) bool { return f.survey.leaves[leaf].storage == n.storage })
	if i < 0 {
		i, f.plan.images = len(f.plan.images), append(f.plan.images, n.mark.place)
		f.head.WriteString("in " + GLSLType(n.Kind) + " input" + strconv.Itoa(i) + ";\n")
	}
	return "input" + strconv.Itoa(i)
}

// value writes what computes an element of n, once, and returns the variable that holds it.
func (f *fusion) value(n *Node, at *position) string {
	n, at = f.follow(n, at)
	name, ok := f.values[located{n, at}]
	if ok {
		return name
	}
	switch r := n.rule.(type) {
	case nil:
		name = f.parameter(n.Kind, f.fetch(n, at))
	case constant:
		f.plan.constants = append(f.plan.constants, slot{len(f.plan.scalars), n.mark.place - len(f.survey.leaves)})
		name = f.uniform(ScalarOf(n.Kind, float64(r)))
	case counting:
		name = f.parameter(n.Kind, f.number(at.Index))
	case *Function:
		name = f.apply(r, n, at)
	}
	f.values[located{n, at}] = name
	return name
}

// follow returns where an element lies beneath all views.
func (f *fusion) follow(n *Node, at *position) (*Node, *position) {
	for ; n.isView(); n = n.inputs[0] {
		switch r := n.rule.(type) {
		case *border:
			at = f.position(r.place(&f.space, n.Shape, at.Index))
		case *view:
			var picked index.Index
			if len(n.inputs) > 1 {
				table, where := f.follow(n.inputs[1], at)
				picked = f.table(table, where, r.tableExtent)
			}
			at = f.position(r.place(&f.space, n.Shape, at.Index).Add(picked, r.tableStride))
		}
	}
	return n, at
}

func (f *fusion) apply(fn *Function, n *Node, at *position) string {
	operands := make([]string, len(n.inputs))
	for i, below := range n.inputs {
		operands[i] = f.value(below, at)
	}
	f.include(fn, n.inputs[0].Kind)
	name, code := "v"+strconv.Itoa(len(f.values)), fn.Name+"("+strings.Join(operands, ", ")+")"
	if n.Floating() {
		f.body.WriteString("PRECISE ")
		code = "ROUNDED(" + code + ")"
	}
	f.body.WriteString(GLSLType(n.Kind) + " " + name + " = " + Wrapped(n.Kind, code) + ";\n")
	return name
}

// include writes what defines a function, once.
func (f *fusion) include(fn *Function, kind layout.Element) {
	if key := fn.File + GLSLType(kind) + fn.Source; !slices.Contains(f.included, key) {
		f.included = append(f.included, key)
		f.head.WriteString(fn.Definition(kind))
	}
}

// Wrapped gives a narrow integer the value that storing it would.
func Wrapped(kind layout.Element, code string) string {
	spare := 32 - 8*kind.Bytes()
	if spare <= 0 || kind == layout.Float16 {
		return code
	}
	return fmt.Sprintf("((%s) << %d >> %[2]d)", code, spare)
}
