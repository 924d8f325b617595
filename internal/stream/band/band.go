// Package band cuts an array into bands with halos, so that a kernel can run on one at a time and
// give what it would over the whole. A band with its halos, which is what the device holds, is a slab.
// The package makes no GL call.
package band

import (
	"image"
	"iter"
	"math"
	"slices"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/kernel"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
)

// Infer asks for the halo that the kernel's offsets show.
const Infer = -1

// Plan is how one kernel runs over one array in bands. A line is a slice of a volume, a row, or a cell of one long row.
type Plan struct {
	shader.Banding
	Whole  layout.Sides
	Halo   int // the lines on either side of a cell that a step reads
	Growth int // the lines by which each further step widens that

	stages  []kernel.Banded // nil unless the kernel is a recorded step
	reaches []bool          // by image
}

// NewPlan plans for the images of k that banded marks, which have the size whole. A halo that is given is that
// of each kernel in a recorded step, whose earlier kernels compute what the later ones read around the band.
func NewPlan(k *kernel.Kernel, verb string, banded []bool, whole layout.Sides, halo int) (*Plan, error) {
	stages, err := k.Stages(verb)
	if err != nil {
		return nil, err
	}
	p := &Plan{Banding: shader.Banding{Axis: shader.Rows}, Whole: whole, reaches: make([]bool, len(banded))}
	if whole.Volume() {
		p.Axis = shader.Slices
	} else if whole.Y == 1 {
		p.Axis = shader.Columns
	}
	for _, s := range slices.Backward(stages) {
		if err := p.check(s, banded); err != nil {
			return nil, err
		}
		b := p.addStage(s, banded, halo, k.Recorded())
		p.stages, p.Parts, p.Halo = append(p.stages, b), b.Parts, p.Halo+b.Halo
	}
	if slices.Reverse(p.stages); !k.Recorded() {
		p.stages = nil
		return p, nil
	}
	for i, m := range k.Portable.Images {
		if p.reaches[i] = banded[i] && m.Access&shader.In != 0 && m.Reads(); banded[i] && m.Access == shader.InOut {
			p.Growth = p.Halo
		}
	}
	return p, nil
}

// check returns an error if the array is too large for what a stage does.
func (p *Plan) check(s kernel.Stage, banded []bool) error {
	usesPositions := s.UsesCell
	for i, m := range s.Images {
		usesPositions = usesPositions || s.Slots[i] >= 0 && banded[s.Slots[i]] && (m.At || m.Measured)
	}
	switch whole := p.Whole; {
	case whole.X < 1 || whole.Y < 1:
		return fault.Argumentf("an array of %v cells: each side must be at least 1", whole)
	case whole.Exceeds(math.MaxInt64 / 8 / layout.MaxChannels):
		return fault.Argumentf("an array of %v cells is too large for the offsets of a file", whole)
	case s.UsesCellIndex && whole.Exceeds(layout.MaxCells):
		return fault.Argumentf("cellIndex is an int, which cannot count %v cells; use cell", whole)
	case usesPositions && p.Lines() > math.MaxInt32:
		return fault.Argumentf("cell, size and at work in ints, which cannot span %v cells; near can", whole)
	}
	return nil
}

// addStage plans a stage that comes before those so far. If tight, it takes no more halo than it can use.
func (p *Plan) addStage(s kernel.Stage, banded []bool, halo int, tight bool) kernel.Banded {
	b, axis := kernel.Banded{Parts: make([]shader.Part, len(s.Images)), Halo: max(halo, 0), Spare: p.Halo}, p.Axis.Number()
	inBand := func(i int) bool { return s.Slots[i] >= 0 && banded[s.Slots[i]] }
	for i, m := range s.Images {
		if inBand(i) && halo == Infer {
			b.Halo = max(b.Halo, m.Reach.Along(axis))
		}
	}
	farthest := 0
	for i, m := range s.Images {
		if !inBand(i) {
			continue
		}
		reach := m.Reach.Along(axis)
		if b.Parts[i] = shader.Proven; m.At || m.Guessed || reach > b.Halo {
			b.Parts[i], reach = shader.Checked, b.Halo
		}
		p.Cyclic = p.Cyclic || m.Borders[axis].Rule == shader.Wrap && reach > 0
		if farthest, p.reaches[s.Slots[i]] = max(farthest, reach), reach > 0; m.Access == shader.InOut && !tight {
			p.Growth = max(p.Growth, reach)
		}
	}
	if tight {
		b.Halo = farthest
	}
	return b
}

// Reaches reports whether a step may read the halo of the kernel's image i.
func (p *Plan) Reaches(i int) bool { return p.Halo > 0 && p.reaches[i] }

// Waits reports whether a step checks its reads against the halo, for which it waits for the device.
func (p *Plan) Waits() bool {
	return (&kernel.Placement{Banding: p.Banding, Stages: p.stages}).Checks()
}

// Lines is the array's length along the axis.
func (p *Plan) Lines() int { return layout.Point(p.Whole).Along(p.Axis.Number()) }

// LineCells is the number of cells in a line.
func (p *Plan) LineCells() int { return p.Whole.Cells() / p.Lines() }

// withLines returns the sides of an array like the whole with the given lines.
func (p *Plan) withLines(n int) layout.Sides {
	s := p.Whole
	*[...]*int{&s.X, &s.Y, &s.Z}[p.Axis.Number()] = n
	return s
}

// lineAt returns the column and row where a line starts.
func (p *Plan) lineAt(n int) image.Point {
	return [...]image.Point{{n, 0}, {0, n}, {0, n * p.Whole.Y}}[p.Axis.Number()]
}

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
	return image.Rectangle{b.plan.lineAt(from), b.plan.withLines(to).Rows()}
}

// Size is that of the images that hold the slab.
func (b Band) Size() layout.Sides { return b.plan.withLines(b.end - b.start) }

// Lines is how many are the band's own.
func (b Band) Lines() int { return b.to - b.from }

// Top is how many lines of the slab come before those.
func (b Band) Top() int { return b.from - b.start }

// Own is the band's own cells, in the slab's coordinates.
func (b Band) Own() image.Rectangle { return b.rect(b.from, b.to) }

// Index returns the row-major index in the array of the slab's cell at p. The cells that follow
// it in the slab follow it in the array too, and after the array's last comes its first.
func (b Band) Index(p image.Point) int {
	return (b.origin()*b.plan.LineCells() + p.Y*b.plan.Whole.X + p.X) % b.plan.Whole.Cells()
}

func (b Band) origin() int { return (b.start%b.plan.Lines() + b.plan.Lines()) % b.plan.Lines() }

// Placement places the slab in the array for one of the band's steps, counted from 0. Each step computes
// only what the later ones read.
func (b Band) Placement(step int) kernel.Placement {
	p := b.plan
	spare := (b.steps - 1 - step) * p.Growth
	placement := kernel.Placement{Banding: p.Banding, Whole: p.Whole, Origin: b.origin(), Halo: p.Halo, Wanted: b.rect(b.from-spare, b.to+spare)}
	placement.Size, placement.Own, placement.Shift, placement.Stages = p.Whole, b.Own(), p.lineAt(b.start), p.stages
	// In a longer array than an int spans, the kernel can tell only how near the ends are.
	if excess := p.Lines() - math.MaxInt32; excess > 0 {
		placement.Whole = p.withLines(math.MaxInt32)
		placement.Origin = max(placement.Origin-excess, min(placement.Origin, math.MaxInt32/2))
	}
	return placement
}
