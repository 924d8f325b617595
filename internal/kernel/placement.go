package kernel

import (
	"image"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
)

// Placement places a job's images in a larger array. Package band works it out.
type Placement struct {
	shader.Banding
	Whole  image.Point // the array's size
	Origin int         // where in the array the images start, along the axis
	Halo   int         // how far from its cell a checked read may lie, along the axis
	// Wanted are the cells to compute, in the images' own coordinates. The others become arbitrary.
	Wanted image.Rectangle

	// For checked mode, which speaks of the array's cells even where an int cannot:

	Size  image.Point     // the array's size
	Own   image.Rectangle // those of Wanted that no other band owns
	Shift image.Point     // what takes Own to the array's coordinates
}

// global returns the array's cell that the images hold at p.
func (pl *Placement) global(p image.Point) image.Point {
	if pl.Axis == "" {
		return p
	}
	return p.Add(pl.Shift).Mod(image.Rectangle{Max: pl.Size})
}

// local returns where the images hold the array's cell p, if that is in Own.
func (pl *Placement) local(p image.Point) image.Point { return p.Sub(pl.Shift) }

func (pl *Placement) strayed(m *shader.Image) error {
	unit, remedy := "rows", "give a halo that covers every read"
	if pl.Axis == shader.Columns {
		unit = "cells"
	}
	if m.Access == shader.In && !m.Local() {
		remedy += ", or keep the image whole on the device"
	}
	if m.At && pl.Whole.X > layout.MaxCells/pl.Whole.Y {
		remedy += "; in an array this large, at takes a position and not an index"
	}
	return fault.Errorf(fault.ErrHalo, "a read of %q lies more than %d %s from its cell, past the halo; %s", m.Name, pl.Halo, unit, remedy)
}
