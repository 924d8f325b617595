package kernel

import (
	"image"
	"slices"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
)

// Placement places a job's images in a larger array. Package band works it out.
type Placement struct {
	shader.Banding
	Whole  layout.Sides // the array's size
	Origin int          // where in the array the images start, along the axis
	Halo   int          // how far from its cell a checked read may lie, along the axis
	// Wanted are the cells to compute, in the images' own coordinates. The others become arbitrary.
	Wanted image.Rectangle
	// Stages is nil unless the kernel is a recorded step, and then has one for each of Kernel.Stages.
	Stages []Banded

	// For checked mode, which speaks of the array's cells even where an int cannot:

	Size  layout.Sides    // the array's size
	Own   image.Rectangle // those of Wanted that no other band owns
	Shift image.Point     // what takes Own to the array's coordinates
}

// Banded is how one stage of a recorded step runs in a band.
type Banded struct {
	Parts []shader.Part
	Halo  int
	Spare int // how far around Wanted the later stages read its results
}

// Checks reports whether any read is checked against the halo, for which a step waits for the device.
func (pl *Placement) Checks() bool {
	checks := func(b Banded) bool { return slices.Contains(b.Parts, shader.Checked) }
	return checks(Banded{Parts: pl.Parts}) || slices.ContainsFunc(pl.Stages, checks)
}

// stage returns the placement for a stage, in images of the given sides.
func (pl Placement) stage(b Banded, slab layout.Sides) Placement {
	grown := [...]image.Point{{b.Spare, 0}, {0, b.Spare}, {0, b.Spare * slab.Y}}[pl.Axis.Number()]
	pl.Wanted = image.Rectangle{pl.Wanted.Min.Sub(grown), pl.Wanted.Max.Add(grown)}.Intersect(image.Rectangle{Max: slab.Rows()})
	pl.Parts, pl.Halo, pl.Stages = b.Parts, b.Halo, nil
	return pl
}

// global returns the array's column and row that the images hold at p.
func (pl *Placement) global(p image.Point) image.Point {
	if pl.Axis == "" {
		return p
	}
	return p.Add(pl.Shift).Mod(image.Rectangle{Max: pl.Size.Rows()})
}

func (pl *Placement) strayed(m *shader.Image) error {
	remedy := "give a halo that covers every read"
	if m.Access == shader.In && !m.Local() {
		remedy += ", or keep the image whole on the device"
	}
	if m.At && pl.Whole.Exceeds(layout.MaxCells) {
		remedy += "; in an array this large, at takes a position and not an index"
	}
	return fault.Errorf(fault.ErrHalo, "a read of %q lies more than %d %s from its cell, past the halo; %s", m.Name, pl.Halo, pl.Axis.Unit(), remedy)
}
