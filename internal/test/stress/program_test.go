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

// program is a random portable kernel, and the same in Go.
type program struct {
	parameters []parameter
	source     string
	main       statement
}

// The variables of a program, as indices of invocation.variables. Loop counters follow them.
const (
	global = iota
	firstLocal
	secondLocal
	firstCounter
	variableCount = firstCounter + 2
)

var variableNames = [variableCount]string{"total", "p", "q", "i", "j"}

// defaultKnob is the initial value of each program's uniform.
const defaultKnob = 3

// invocation is the model's state while it computes one cell.
type invocation struct {
	old       []*grid // by parameter
	cell      image.Point
	width     int
	iteration int32
	knob      int32
	variables [variableCount]int32
	outputs   [][4]int32 // by parameter
}

// newProgram writes a program of about so many statements. The first parameter must be an output.
func newProgram(d dice, parameters []parameter, statements int) *program {
	w := &writer{dice: d, parameters: parameters}
	var source strings.Builder
	for _, p := range parameters {
		source.WriteString(p.declaration())
	}
	w.variables = firstLocal
	helper := w.expression(1)
	w.helper, w.variables = &helper, firstCounter
	body := []statement{w.block(statements, 2)}
	for i, p := range parameters {
		for channel := range p.channels {
			if p.writes() && !d.oneIn(4) {
				body = append(body, w.store(i, channel, mix(w.expression(1), variable(d.IntN(firstCounter)))))
			}
		}
	}
	main := sequential(body)
	fmt.Fprintf(&source, "#include <integer.glsl>\nuniform int knob = %d;\nint total;\nint helper() { return %s; }\n", defaultKnob, helper.code)
	fmt.Fprintf(&source, "void main() {\nint p = 0, q = 0;\n%s}\n", main.code)
	return &program{parameters, source.String(), main}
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

// model does steps of l to a grid for each parameter. One grid may be both an input and an output.
func (p *program) model(l launch, steps int, grids []*grid) {
	for step := range steps {
		v := invocation{old: slices.Clone(grids), width: grids[0].size.X, iteration: int32(step), knob: l.knob, outputs: make([][4]int32, len(grids))}
		for i, g := range grids {
			v.old[i] = g.clone()
		}
		for v.cell.Y = l.region.Min.Y; v.cell.Y < l.region.Max.Y; v.cell.Y++ {
			for v.cell.X = l.region.Min.X; v.cell.X < l.region.Max.X; v.cell.X++ {
				p.modelCell(&v, grids)
			}
		}
	}
}

func (p *program) modelCell(v *invocation, grids []*grid) {
	index := v.cell.Y*v.width + v.cell.X
	clear(v.variables[:])
	clear(v.outputs)
	for i := range p.parameters {
		if m := &p.parameters[i]; m.access == "inout" {
			copy(v.outputs[i][:m.channels], v.old[i].cells[index*m.channels:])
		}
	}
	p.main.run(v)
	for i := range p.parameters {
		if m := &p.parameters[i]; m.writes() {
			for channel := range m.channels {
				grids[i].cells[index*m.channels+channel] = m.stored(v.outputs[i][channel])
			}
		}
	}
}
