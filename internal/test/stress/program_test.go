package stress

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/texel/texel/gpgpu"
)

// parameter is an image that a program declares.
type parameter struct {
	format
	name, access string
	border       border
	anySize      bool // only at and lerpAt read it
}

func (p parameter) reads() bool  { return p.access != "out" }
func (p parameter) writes() bool { return p.access != "in" }

func (p parameter) declaration() string {
	var qualifiers []string
	if p.unorm {
		qualifiers = append(qualifiers, "unorm")
	}
	if p.border != "" && p.reads() {
		qualifiers = append(qualifiers, string(p.border))
	}
	text := fmt.Sprintf("%s %s %s;\n", p.access, p.glslType(), p.name)
	if qualifiers == nil {
		return text
	}
	return "layout(" + strings.Join(qualifiers, ", ") + ") " + text
}

// randomGrid returns cells for p in a run of the given size.
func (p parameter) randomGrid(d dice, size image.Point, info gpgpu.Info) *grid {
	if p.anySize {
		size = randomSize(d, info)
	}
	return &grid{p.format, size, p.codes(d, size.X*size.Y)}
}

// program is a random portable kernel, and the same in Go.
type program struct {
	parameters []parameter
	reach      reach
	source     string
	main       *statement
	slots      int
}

// defaultKnob is the initial value of each program's uniform.
const defaultKnob = 3

// invocation is the model's state while it computes one cell.
type invocation struct {
	old        []*grid // by parameter
	cell, size image.Point
	iteration  int32
	knob       int32
	memory     []int32 // four slots for each parameter, and then the scalars of every variable
	result     []int32 // of the function that last returned
	updated    []int32 // what the variable of a compound assignment held
	scratch    []int32 // the values of the present cell's expressions
	halo       int     // the least that covers every read so far
}

// fresh returns n zeros that last until the next cell. It spares the model an allocation for each operator.
func (v *invocation) fresh(n int) []int32 {
	start := len(v.scratch)
	v.scratch = slices.Grow(v.scratch, n)[:start+n]
	clear(v.scratch[start:])
	return v.scratch[start : start+n : start+n]
}

func (v *invocation) output(parameter int) []int32 { return v.memory[4*parameter:][:4] }

// extent is how much of a program there is.
type extent struct {
	declarations int  // about how many structs, macros and functions each, and twice as many globals
	operations   int  // the allowance of main
	terse        bool // it is nearly all branches, loops and jumps
	counted      bool // each loop takes a constant count of turns
}

var (
	tiny    = extent{operations: 1, terse: true}
	short   = extent{declarations: 1, operations: 30}
	steady  = extent{declarations: 1, operations: 30, counted: true}
	long    = extent{declarations: 3, operations: 400}
	tangled = extent{declarations: 1, operations: 250, terse: true}
)

// newProgram writes a program. The first parameter must be an output.
func newProgram(d dice, parameters []parameter, r reach, size extent) *program {
	w := &writer{dice: d, parameters: parameters, reach: r, terse: size.terse, steady: size.counted, scopes: make([][]*symbol, 1), slots: 4 * len(parameters)}
	some := func(least int) int { return d.between(min(least, size.declarations), size.declarations) }
	head, tail := "#include <integer.glsl>\n"+fixedMacros, ""
	for range some(0) {
		head += w.macroDefinition()
	}
	if d.oneIn(2) {
		head += w.selfNamingMacro()
	}
	head += w.images() + fmt.Sprintf("uniform int knob = %d;\n", defaultKnob)
	for range some(0) {
		head += w.structure()
	}
	total := w.declare(w.newSymbol(intType, readOnly))
	total.name, total.pinned = "total", true
	globals := inert("int total;\n")
	for range some(0) + some(1) {
		globals = sequential(globals, w.global())
	}
	head += globals.code
	for range some(1) {
		prototype, definition := w.functionDefinition(size.operations / 6)
		switch d.IntN(4) {
		case 0:
			head, tail = head+prototype, definition+tail
		case 1:
			head += prototype + definition
		default:
			head += definition
		}
	}
	main := w.mainBody(size.operations)
	return &program{parameters, r, indented(head + "void main() " + main.code + tail), sequential(globals, main), w.slots}
}

// images declares the parameters. An output of integers is also a variable like any other.
func (w *writer) images() (code string) {
	for i, p := range w.parameters {
		code += p.declaration()
		if k, ok := map[string]kind{"int": ints, "uint": uints}[p.scalar]; ok && p.writes() {
			s := w.declare(&symbol{name: p.name, typ: vectorType(k, p.channels), global: true, pinned: true})
			for channel := range p.channels {
				s.slots = append(s.slots, int32(4*i+channel))
			}
		}
	}
	return code
}

// global declares a constant, a uniform, or a variable that starts afresh for each cell.
func (w *writer) global() *statement {
	t := w.anyType(10)
	switch n := w.IntN(8); {
	case n < 3:
		return w.constantDeclaration()
	case n == 3 && t.shape != structShape && (t.shape != arrayShape || t.parts[0].shape != structShape):
		e := w.constantExpression(t, 1)
		s := w.declare(w.newSymbol(t, readOnly))
		s.known = w.evaluate(e)
		return inert(fmt.Sprintf("uniform %s = %s;\n", w.declarator(t, s.name), e.code))
	case n < 6:
		return inert(w.declarator(t, w.declare(w.newSymbol(t, mutable)).name) + ";\n")
	}
	return w.definition(w.newSymbol(t, mutable), w.constantExpression(t, 1))
}

// mainBody calls every function, and stores a hash of every variable.
func (w *writer) mainBody(allowance int) *statement {
	defer w.enter()()
	body := []*statement{w.begin(nil, false, allowance)}
	if !w.terse {
		body = append(body, w.declaration())
	}
	body = append(body, w.statements(allowance, 3))
	for _, f := range slices.Backward(w.functions) {
		if !f.called {
			body = append(body, w.callStatement(f))
		}
	}
	body = append(body, w.absorbScope())
	for _, s := range w.scopes[0] {
		if w.find(func(visible *symbol) bool { return visible == s }) != nil {
			body = append(body, evaluation(w.absorption(s.read())))
		}
	}
	for i, p := range w.parameters {
		for channel := range p.channels {
			if p.writes() && (i+channel == 0 || !w.oneIn(4)) {
				body = append(body, w.store(i, channel, mix(w.read(1), w.hashed(intType))))
			}
		}
	}
	return braced(sequential(body...))
}

// indented makes a source easier to read when its test has failed.
func indented(source string) string {
	var text strings.Builder
	depth := 0
	for line := range strings.Lines(source) {
		if line == "}\n" {
			depth--
		}
		text.WriteString(strings.Repeat("  ", depth) + line)
		if strings.HasSuffix(line, "{\n") {
			depth++
		}
	}
	return text.String()
}

// launch is one call of Run or Iterate.
type launch struct {
	knob   int32
	region image.Rectangle
	steps  int // 0 for Run
}

func randomLaunch(d dice, size image.Point) launch {
	l := launch{defaultKnob, image.Rectangle{Max: size}, pick(d, 0, 0, 1, 2, 3)}
	if d.oneIn(2) {
		l.knob = pick(d, int32(d.between(-9, 9)), pick(d, edgeValues...))
	}
	if d.oneIn(3) {
		l.region = randomRectangle(d, size)
	}
	return l
}

// arguments returns what the kernel needs for l, with an image for each parameter.
func (p *program) arguments(l launch, images []deviceImage) gpgpu.Args {
	args := gpgpu.Args{}
	if l.knob != defaultKnob {
		args["knob"] = l.knob
	}
	for i, m := range images {
		m.bind(args, p.parameters[i].name)
	}
	return args
}

// model does steps of l to a grid for each parameter, and returns the halo that its reads need.
// One grid may be both an input and an output.
func (p *program) model(l launch, steps int, grids []*grid) (halo int) {
	v := invocation{old: slices.Clone(grids), size: grids[0].size, knob: l.knob, memory: make([]int32, p.slots)}
	for v.iteration = range int32(steps) {
		for i, g := range grids {
			v.old[i] = g.clone()
		}
		for v.cell.Y = l.region.Min.Y; v.cell.Y < l.region.Max.Y; v.cell.Y++ {
			for v.cell.X = l.region.Min.X; v.cell.X < l.region.Max.X; v.cell.X++ {
				p.modelCell(&v, grids)
			}
		}
	}
	return v.halo
}

func (p *program) modelCell(v *invocation, grids []*grid) {
	index := v.cell.Y*v.size.X + v.cell.X
	clear(v.memory)
	v.scratch = v.scratch[:0]
	for i := range p.parameters {
		if m := &p.parameters[i]; m.access == "inout" {
			copy(v.output(i)[:m.channels], v.old[i].cells[index*m.channels:])
		}
	}
	p.main.run(v)
	for i := range p.parameters {
		if m := &p.parameters[i]; m.writes() {
			for channel := range m.channels {
				grids[i].cells[index*m.channels+channel] = m.stored(v.output(i)[channel])
			}
		}
	}
}
