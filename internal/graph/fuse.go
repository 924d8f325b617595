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

	head      strings.Builder // declarations
	included  []string
	phases    []*Node
	hoistings int
	lines     Shape // that those work on
	holds     bool
	held      []*Node // stored nodes that the phases find in registers
}

// section is the code of some nodes that are loaded together.
type section struct {
	*fusion
	reader
	body   strings.Builder // of the function that computes an element from what was read
	values map[located]string

	// A formula of a line's totals is computed once for the line, by a section of its own.
	hoists  bool
	hoisted []*Node
}

// located is a node as it is read at some index.
type located struct {
	*Node
	at *position
}

// fuse returns the code of a call's fused nodes, which survey.describe has numbered.
func fuse(g *Graph, c *Call, s survey, p *plan) string {
	f := &fusion{graph: g, survey: s, plan: p, phases: s.phases(), lines: c.lines, holds: c.holds}
	code := ""
	if c.lines != nil {
		p.scalars = slices.Clone(c.leading)
		f.head.WriteString(include("team"))
		code = f.folds()
	}
	if c.Second != nil {
		_, second := f.section([]*Node{c.Second}, c.SecondColumns, 1, false)
		code += renamed("Second", second)
	}
	// A cell at a time is as fast where no index is computed. It is faster for doubles, of which a texel has two,
	// and it lets llvmpipe give each cell all the turns of a loop.
	single := c.Over != nil || c.stores && (c.Kind == layout.Float64 || slices.ContainsFunc(s.fused, (*Node).loops) || direct(s, c.Columns))
	hoisted, own := f.section(c.Fused, c.Columns, max(1, c.Depth), single)
	code += hoisted + Flag("SINGLE", single) + own
	if c.lines != nil {
		code = f.holding() + code
	}
	if c.Monoid != nil {
		code += f.monoid(c.Monoid, c.Fused) + "#define width " + f.uniform(Ints(c.Columns)[0]) + "\n#define height " + f.uniform(Ints(c.Fused[0].Size() / c.Columns)[0]) + "\n"
	}
	return include("reads") + f.head.String() + code
}

// folds returns the code of each phase, and the macros that list them.
func (f *fusion) folds() string {
	var code, phases, gathers string
	for i, n := range f.phases {
		name := strconv.Itoa(i)
		hoisted, own := f.section(n.inputs, lineColumns(f.lines), 1, false)
		code += hoisted + renamed(name, own+f.monoid(n.rule.(*result).fold.Monoid, n.inputs)+include("phase"))
		phases, gathers = phases+" X(phase"+name+")", gathers+" X(gather"+name+")"
	}
	return code + "#define PHASES(X)" + phases + "\n#define GATHERS(X)" + gathers + "\n"
}

// holding returns the function hold, which loads a member's part of each held node. The third argument of loadAll then picks from that.
func (f *fusion) holding() string {
	if f.holds = false; f.held == nil {
		return "void hold() {}\n"
	}
	_, code := f.section(f.held, lineColumns(f.lines), 1, false)
	return renamed("Held", code+include("hold"))
}

// renamed gives the names that a section declares a suffix, so that a kernel can have several.
func renamed(suffix, code string) string {
	for _, name := range strings.Fields("S Q element loadAll loadWithin total partial phase gather hoist") {
		code = Define(name, name+suffix) + code + "#undef " + name + "\n"
	}
	return code + "#undef PARTS\n#undef COMBINE\n#undef IDENTITY\n"
}

func (f *fusion) monoid(m Monoid, states []*Node) string {
	return m.definition(states, func(i int) string { return f.uniform(ScalarOf(states[i].Kind, m[i].Identity)) })
}

// section returns the code of some nodes. In a kernel of lines, that has a function hoist, which must run before loadAll, and
// which calls the code that comes first.
func (f *fusion) section(roots []*Node, columns, depth int, single bool) (first, code string) {
	s := &section{fusion: f, values: map[located]string{}, hoists: f.lines != nil && roots[0].Size() == f.lines.Size()}
	root, results := s.begin(f, roots[0].Size(), columns, depth, single), make([]string, len(roots))
	for i, n := range roots {
		results[i] = s.value(n, root)
	}
	switch code = s.assemble(roots, results); {
	case !s.hoists:
		return "", code
	case s.hoisted == nil:
		return "", code + "void hoist() {}\n"
	}
	name := "Hoisted" + strconv.Itoa(f.hoistings)
	f.hoistings++
	_, first = f.section(s.hoisted, f.lines[2], 1, false)
	return renamed(name, first) + "Q" + name + " all" + name + ";\n", code + "void hoist() { all" + name + " = loadAll" + name + "(LINE_AT, 0); }\n"
}

// direct reports whether a kernel reads each of its images at its own cell alone.
func direct(s survey, columns int) bool {
	return !slices.ContainsFunc(s.fused, func(n *Node) bool { return n.isView() && n.rule != (reshaped{}) }) &&
		!slices.ContainsFunc(s.leaves, func(n *Node) bool { return n.Image().Size.X != columns })
}

func (f *section) assemble(roots []*Node, results []string) string {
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
	code := "#define PARTS(X)" + parts.String() + "\n" + include("parts") +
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
func (f *section) value(n *Node, at *position) string {
	n, at = f.follow(n, at)
	name, ok := f.values[located{n, at}]
	if ok {
		return name
	}
	switch r := n.rule.(type) {
	case nil:
		name = f.parameter(n.Kind, f.stored(n, at))
	case constant:
		f.plan.constants = append(f.plan.constants, slot{len(f.plan.scalars), n.mark.place - len(f.survey.leaves)})
		name = f.uniform(ScalarOf(n.Kind, float64(r)))
	case counting:
		name = f.parameter(n.Kind, f.number(at.Index))
	case *result:
		name = f.parameter(n.Kind, "total"+strconv.Itoa(phaseOf(f.phases, n))+".p"+strconv.Itoa(r.place))
	case *Function:
		if f.hoists && n.mark.folded && n.Size() < f.lines.Size() {
			name = f.parameter(n.Kind, "allHoisted"+strconv.Itoa(f.hoistings)+".p"+strconv.Itoa(len(f.hoisted)))
			f.hoisted = append(f.hoisted, n)
		} else {
			name = f.apply(r, n, at)
		}
	}
	f.values[located{n, at}] = name
	return name
}

// stored returns the code that finds the elements of a stored node.
func (f *section) stored(n *Node, at *position) string {
	if !f.holds || !f.hoists || at != f.root || n.Size() != f.lines.Size() {
		return f.fetch(n, at)
	}
	if !slices.Contains(f.held, n) {
		f.held = append(f.held, n)
	}
	return "held[j].p" + strconv.Itoa(slices.Index(f.held, n))
}

// follow returns where an element lies beneath all views.
func (f *section) follow(n *Node, at *position) (*Node, *position) {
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

func (f *section) apply(fn *Function, n *Node, at *position) string {
	operands := make([]string, len(n.inputs))
	for i, below := range n.inputs {
		operands[i] = f.value(below, at)
	}
	f.include(fn, n.inputs[0].Kind)
	name, code := "v"+strconv.Itoa(len(f.values)), fn.Name+"("+strings.Join(operands, ", ")+")"
	if n.Floating() && !fn.Picks {
		f.body.WriteString("PRECISE ")
		code = "ROUNDED(" + code + ")"
	}
	f.body.WriteString(GLSLType(n.Kind) + " " + name + " = " + wrapped(n.Kind, code) + ";\n")
	return name
}

// include writes what defines a function, once.
func (f *fusion) include(fn *Function, kind layout.Element) {
	if key := fn.File + GLSLType(kind) + fn.Source; !slices.Contains(f.included, key) {
		f.included = append(f.included, key)
		f.head.WriteString(fn.definition(kind))
	}
}
