package graph

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/texel/texel/internal/kernel"
	"github.com/texel/texel/internal/layout"
)

// Call is a run of one of the kernels in shaders/array.
type Call struct {
	File    string
	Kind    layout.Element // the kernel's T
	Defines string         // GLSL that comes before the file
	Images  []*Node        // stored, in the order of the file's declarations
	Scalars []Scalar       // likewise
	Groups  int            // how many a tuned kernel runs; 0 for a portable one
	Work    int            // about how many elements it reads, if that is far more than it has

	// Region, unless it is empty, is the cells of its outputs that a portable kernel changes. An output may then be an input too.
	// So may that of a tuned kernel, which changes it in place. Either is only for a node that a task has made for itself.
	Region image.Rectangle

	// Fused are nodes of one size that the kernel takes in; see fusion. It sees them as Depth matrices, or one for 0, with these Columns.
	Fused          []*Node
	Columns, Depth int

	// Second, unless it is nil, is one more node, whose loadAll is named loadAllSecond. The kernel sees it as a matrix with SecondColumns.
	Second        *Node
	SecondColumns int
	// Monoid, unless it is nil, works on Fused as in combine.glsl, whose width and height the call then sets.
	Monoid Monoid

	// Over, unless it is nil, is an image that a kernel which only scatters reads at its cell. Fused then has loadOne.
	Over *Node

	lines   Shape    // that its folds work on, or nil
	leading []Scalar // for team.glsl
	holds   bool     // each member keeps its part of a line in registers
	stores  bool     // all that it does is store Fused
}

var special = [4]uint32{math.Float32bits(1), 0, math.Float32bits(float32(math.Inf(1))), math.Float32bits(float32(math.NaN()))}

// Run queues a call, after all that it needs.
func (g *Graph) Run(c Call) {
	var s survey
	if c.Second != nil {
		s = g.prepare(false, append(slices.Clone(c.Fused), c.Second))
	} else if c.Fused != nil {
		s = g.prepare(c.stores, c.Fused)
	}
	g.launch(&c, s)
}

func (g *Graph) launch(c *Call, s survey) {
	for _, n := range s.fused {
		g.needDoubles(n.Kind, n.operation)
		n.uses++
	}
	for _, images := range [][]*Node{s.leaves, c.Images} {
		for _, n := range images {
			g.needDoubles(n.Kind, g.operation)
			c.Work = max(c.Work, n.Size())
		}
	}
	g.pace(c.Work)
	p := g.plan(c, s)
	job := p.kernel.NewJob()
	job.Groups[0], job.Slices = c.Groups, Blocks(c.Work, g.LaunchWork)
	for i, leaf := range p.images {
		job.Images[i] = s.leaves[leaf].Image()
	}
	for i, n := range c.Images {
		if i += len(p.images); p.kernel.Parameters[i].Writes {
			job.Region = cmp.Or(c.Region, n.Image().Bounds())
		}
		job.Images[i] = n.Image()
	}
	if c.Over != nil {
		job.Region = c.Over.Image().Bounds()
	}
	for _, slot := range p.constants {
		p.scalars[slot.scalar].Value = float64(s.fused[slot.node].rule.(constant))
	}
	copy(job.Uniform(0), special[:])
	for i, scalar := range p.scalars {
		scalar.encode(job.Uniform(1 + i))
	}
	for i, first := 0, 1+len(p.scalars); first+i < len(p.kernel.Portable.Uniforms); i++ {
		c.Scalars[i].encode(job.Uniform(first + i))
	}
	g.submit(job)
}

func (g *Graph) needDoubles(kind layout.Element, operation string) {
	if kind == layout.Float64 && !g.Device.Caps.Doubles {
		g.operation = operation
		g.Must(kernel.ErrNoDoubles)
	}
}
