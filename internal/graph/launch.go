package graph

import (
	"fmt"
	"math"

	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/graph/index"
	"github.com/texel/texel/internal/kernel"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
)

// maxKernels is how many compiled kernels a device keeps.
const maxKernels = 512

// Call is a run of one of the kernels in shaders/array.
type Call struct {
	File    string
	Kind    layout.Element // the kernel's T
	Defines string         // GLSL that comes before the file
	Images  []*Node        // stored, in the order of the file's declarations
	Scalars []Scalar       // likewise
	Groups  int            // how many a tuned kernel runs; 0 for a portable one
	Work    int            // about how many elements it reads, if that is far more than it has

	// Fused are nodes of one size that the kernel takes in; see fusion. It sees them as Depth matrices, or one for 0, with these Columns.
	Fused          []*Node
	Columns, Depth int

	stores bool // all that it does is store Fused
}

// Scalar is a uniform's value.
type Scalar struct {
	Type  shader.Scalar
	Value float64 // which holds every element exactly
}

// ScalarOf returns an element as a Scalar.
func ScalarOf(kind layout.Element, v float64) Scalar { return Scalar{shader.ScalarFor(kind), v} }

// Ints returns a Scalar for each value.
func Ints(values ...int) []Scalar {
	scalars := make([]Scalar, len(values))
	for i, v := range values {
		scalars[i] = Scalar{shader.Int, float64(v)}
	}
	return scalars
}

// Divisor returns the last two arguments of divided, in base.glsl.
func (g *Graph) Divisor(d int) []Scalar { return Ints(index.Divisor(d, g.multiplies())) }

func (g *Graph) multiplies() bool { return g.Device.Caps.GLSL >= 400 }

func (c Scalar) encode(words []uint32) {
	switch c.Type {
	case shader.Float:
		words[0] = math.Float32bits(float32(c.Value))
	case shader.Double:
		bits := math.Float64bits(c.Value)
		words[0], words[1] = uint32(bits), uint32(bits>>32)
	default:
		words[0] = uint32(int64(c.Value))
	}
}

// Define returns a macro for Call.Defines.
func Define[T int | string](name string, value T) string {
	return fmt.Sprintf("#define %s %v\n", name, value)
}

// Flag returns a macro that is 1 or 0.
func Flag(name string, set bool) string {
	if set {
		return "#define " + name + " 1\n"
	}
	return "#define " + name + " 0\n"
}

// Functions returns GLSL that reads a file of functions for one type.
func Functions(file string, kind layout.Element) string {
	t := shader.ScalarFor(kind)
	literal := map[bool]string{false: "x", true: "x##lf"}[t == shader.Double]
	return "#define F " + t.String() + "\n#define K(x) " + literal + "\n" + Flag("WIDE", t == shader.Double) + Flag("REAL", t.Floating()) +
		include(file) + "#undef F\n#undef K\n#undef WIDE\n#undef REAL\n"
}

func include(file string) string { return `#include "array/` + file + ".glsl\"\n" }

// GLSLType returns the name of the type that computes an element.
func GLSLType(kind layout.Element) string { return shader.ScalarFor(kind).String() }

var special = [4]uint32{math.Float32bits(1), 0, math.Float32bits(float32(math.Inf(1))), math.Float32bits(float32(math.NaN()))}

// Run queues a call, after all that it needs.
func (g *Graph) Run(c Call) {
	f := fusion{graph: g}
	if c.Fused != nil {
		f.write(c)
	}
	images, scalars := append(f.images, c.Images...), append(f.scalars, c.Scalars...)
	for _, n := range images {
		g.needDoubles(n.Kind, g.operation)
		c.Work = max(c.Work, n.Size())
	}
	g.pace(c.Work)
	k := g.kernel(c, f.code)
	job := k.NewJob()
	job.Groups[0] = c.Groups
	for i, n := range images {
		if job.Images[i] = n.Image(); k.Parameters[i].Writes {
			job.Region = n.Image().Bounds()
		}
	}
	copy(job.Uniform(0), special[:])
	for i := range len(k.Portable.Uniforms) - 1 {
		scalars[i].encode(job.Uniform(i + 1))
	}
	g.submit(job)
}

func (g *Graph) needDoubles(kind layout.Element, operation string) {
	if kind == layout.Float64 && !g.Device.Caps.Doubles {
		g.operation = operation
		g.Must(kernel.ErrNoDoubles)
	}
}

func (g *Graph) kernel(c Call, fused string) *kernel.Kernel {
	return g.kernels.get(c.Kind.String()+c.File+c.Defines+fused, maxKernels, func() *kernel.Kernel {
		caps, t := &g.Device.Caps, shader.ScalarFor(c.Kind)
		source := Define("T", t.String()) + Define("V", t.Vector(4).String()) + Flag("FLOATING", t.Floating()) +
			Flag("WIDE_T", t == shader.Double) + Flag("REFINE", !caps.Software && caps.GLSL >= 400) +
			include("base") + fused + c.Defines + include(c.File)
		parsed, err := shader.Parse(shader.Source{Name: "an array operation", Text: []byte(source), Trusted: true, Grouped: c.Groups > 0}, kernel.Dialect(caps))
		g.Must(kernel.ExpressionError(err))
		var path engine.Passes = g.Device.Path()
		if c.Groups > 0 {
			path = g.Device.Compute.Tuned()
		}
		return kernel.New(g.Device, path, parsed)
	}, (*kernel.Kernel).Free)
}

// Kernels is how many are compiled.
func (g *Graph) Kernels() int { return len(g.kernels.entries) }
