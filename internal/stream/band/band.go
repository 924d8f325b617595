// Package band cuts an array into bands with halos, so that a kernel can run on one at a time and
// give what it would over the whole. A band with its halos, which is what the device holds, is a slab.
// The package makes no GL call.
package band

import (
	"image"
	"iter"
	"math"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/kernel"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
)

// Infer asks for the halo that the kernel's offsets show.
const Infer = -1

// Plan is how one kernel runs over one array in bands. A line is a row, or a cell of one long row.
type Plan struct {
	shader.Banding
	Whole  image.Point
	Halo   int // the lines on either side of a cell that a step reads
	Growth int // the lines by which each further step widens that
}

// NewPlan plans for the images of k that banded marks, which have the size whole.
func NewPlan(k *shader.Kernel, banded []bool, whole image.Point, halo int) (*Plan, error) {
	p := &Plan{Banding: shader.Banding{Axis: shader.Rows, Parts: make([]shader.Part, len(k.Images))}, Whole: whole, Halo: max(halo, 0)}
	if whole.Y == 1 {
		p.Axis = shader.Columns
	}
	for i, m := range k.Images {
		if banded[i] && halo == Infer {
			p.Halo = max(p.Halo, p.reach(m))
		}
	}
	usesPositions := k.UsesCell
	for i, m := range k.Images {
		if !banded[i] {
			continue
		}
		usesPositions = usesPositions || m.At || m.Measured
		reach := p.reach(m)
		if p.Parts[i] = shader.Proven; m.At || m.Guessed || reach > p.Halo {
			p.Parts[i], reach = shader.Checked, p.Halo
		}
		p.Cyclic = p.Cyclic || m.Border == shader.Wrap && reach > 0
		if m.Access == shader.InOut {
			p.Growth = max(p.Growth, reach)
		}
	}
	switch {
	case whole.X < 1 || whole.Y < 1:
		return nil, fault.Argumentf("an array of %d×%d cells: each side must be at least 1", whole.X, whole.Y)
	case whole.X > math.MaxInt64/32/whole.Y:
		return nil, fault.Argumentf("an array of %d×%d cells is too large for the offsets of a file", whole.X, whole.Y)
	case k.UsesCellIndex && whole.X > layout.MaxCells/whole.Y:
		return nil, fault.Argumentf("cellIndex is an int, which cannot count %d×%d cells; use cell", whole.X, whole.Y)
	case usesPositions && p.Lines() > math.MaxInt32:
		return nil, fault.Argumentf("cell, size and at work in ints, which cannot span %d×%d cells; near can", whole.X, whole.Y)
	}
	return p, nil
}

// reach is the farthest of m's known offsets along the axis.
func (p *Plan) reach(m *shader.Image) (lines int) {
	for _, d := range m.Offsets {
		lines = max(lines, p.Axis.Of(d), -p.Axis.Of(d))
	}
	return lines
}

// Reaches reports whether k, the kernel of the plan, may read the halo of its image i.
func (p *Plan) Reaches(k *shader.Kernel, i int) bool {
	return p.Halo > 0 && (p.Parts[i] == shader.Checked || p.Parts[i] == shader.Proven && p.reach(k.Images[i]) > 0)
}

// Lines is the array's length along the axis.
func (p *Plan) Lines() int { return p.Axis.Of(p.Whole) }

// LineCells is the number of cells in a line.
func (p *Plan) LineCells() int { return p.Whole.X * p.Whole.Y / p.Lines() }

// Margin is the lines on either side of a band that the given steps depend on.
func (p *Plan) Margin(steps int) int {
	if steps == 0 {
		return 0
	}
	return p.Halo + (steps-1)*p.Growth
}

// fits reports whether a slab of the given lines needs no halo.
func (p *Plan) fits(lines int) bool { return !p.Cyclic && p.Lines() <= lines }

// Steps is how many steps are worth running at once in slabs of the given lines, whose halos
// would otherwise crowd out the bands.
func (p *Plan) Steps(lines int) int {
	if p.Growth == 0 || p.fits(lines) {
		return math.MaxInt32
	}
	return max(1, lines/8/p.Growth)
}

// Bands cuts the array, in order, into bands for the given steps. Their slabs have at most the
// given lines, or three margins if that is more.
func (p *Plan) Bands(lines, steps int) iter.Seq[Band] {
	own := max(lines-2*p.Margin(steps), p.Margin(steps), 1)
	if p.fits(lines) {
		own = p.Lines()
	}
	return func(yield func(Band) bool) {
		for from := 0; from < p.Lines(); from += own {
			if !yield(p.Band(from, min(from+own, p.Lines()), steps)) {
				return
			}
		}
	}
}

// Band is a range of lines. Its slab is those lines with the margins from which some steps compute them.
type Band struct {
	plan       *Plan
	steps      int
	from, to   int // the band's own lines
	start, end int // the slab's, which lie outside the array only if it is cyclic
}

// Band returns the band of the lines in [from, to) for the given steps.
func (p *Plan) Band(from, to, steps int) Band {
	b := Band{p, steps, from, to, from - p.Margin(steps), to + p.Margin(steps)}
	if !p.Cyclic {
		b.start, b.end = max(b.start, 0), min(b.end, p.Lines())
	}
	return b
}

// rect returns the slab's cells in the lines [from, to).
func (b Band) rect(from, to int) image.Rectangle {
	from, to = max(from, b.start)-b.start, min(to, b.end)-b.start
	if b.plan.Axis == shader.Columns {
		return image.Rect(from, 0, to, 1)
	}
	return image.Rect(0, from, b.plan.Whole.X, to)
}

// Size is that of the images that hold the slab.
func (b Band) Size() image.Point { return b.rect(b.start, b.end).Max }

// Own is the band's own cells, in the slab's coordinates.
func (b Band) Own() image.Rectangle { return b.rect(b.from, b.to) }

// Index returns the row-major index in the array of the slab's cell at p. The cells that follow
// it in the slab follow it in the array too, and after the array's last comes its first.
func (b Band) Index(p image.Point) int {
	return (b.origin()*b.plan.LineCells() + p.Y*b.plan.Whole.X + p.X) % (b.plan.Whole.X * b.plan.Whole.Y)
}

func (b Band) origin() int { return (b.start%b.plan.Lines() + b.plan.Lines()) % b.plan.Lines() }

// Placement places the slab in the array for one of the band's steps, counted from 0. Each step computes
// only what the later ones read.
func (b Band) Placement(step int) kernel.Placement {
	p := b.plan
	spare := (b.steps - 1 - step) * p.Growth
	placement := kernel.Placement{Banding: p.Banding, Whole: p.Whole, Origin: b.origin(), Halo: p.Halo, Wanted: b.rect(b.from-spare, b.to+spare)}
	placement.Size, placement.Own, placement.Shift = p.Whole, b.Own(), image.Pt(0, b.start)
	if p.Axis == shader.Columns {
		placement.Shift = image.Pt(b.start, 0)
	}
	// In a longer array than an int spans, the kernel can tell only how near the ends are.
	if excess := p.Lines() - math.MaxInt32; excess > 0 {
		placement.Whole = image.Pt(min(p.Whole.X, math.MaxInt32), min(p.Whole.Y, math.MaxInt32))
		placement.Origin = max(placement.Origin-excess, min(placement.Origin, math.MaxInt32/2))
	}
	return placement
}
