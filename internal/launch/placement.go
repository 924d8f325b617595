package launch

import (
	"image"
	"slices"

	"github.com/texel/texel/internal/driver"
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
func (w *Placement) global(p image.Point) image.Point {
	if w.Axis == "" {
		return p
	}
	return p.Add(w.Shift).Mod(image.Rectangle{Max: w.Size})
}

// local returns where the images hold the array's cell p, if that is in Own.
func (w *Placement) local(p image.Point) image.Point { return p.Sub(w.Shift) }

// The values of txl_suspect that are no image.
const (
	allImages = -1
	noImage   = -2
)

// Clone returns a job with the same arguments.
func (j *Job) Clone() *Job {
	c := j.kernel.NewJob()
	copy(c.Images, j.Images)
	copy(c.Words, j.Words)
	copy(c.Given, j.Given)
	c.Region, c.Groups, c.Placement = j.Region, j.Groups, j.Placement
	return c
}

// Kernel returns the kernel that j runs.
func (j *Job) Kernel() *Kernel { return j.kernel }

// run launches the pass, and reports whether the driver cut a loop short. A pass has one signal
// for that and for a read past the halo, so after it more launches tell them apart.
func (p *pass) run(j *Job, targets, old []*driver.Texture, box image.Rectangle, lanes int32) (cut bool, err error) {
	signals := func(suspect int) bool {
		j.kernel.Watch.Start()
		cut := p.launch(j, targets, old, box, lanes, suspect)
		j.kernel.Watch.Stop()
		return cut
	}
	if !signals(allImages) {
		return false, nil
	}
	if cut = len(p.checked) == 0 || signals(noImage); !cut {
		err = j.Placement.strayed(j.kernel.Images[p.checked[max(0, slices.IndexFunc(p.checked, signals))]])
	}
	if failed := j.kernel.Device.Queue.Check(); failed != nil {
		return false, failed // a draw that fails gives the signal too
	}
	return cut, err
}

func (w *Placement) strayed(m *shader.Image) error {
	unit, remedy := "rows", "give a halo that covers every read"
	if w.Axis == shader.Columns {
		unit = "cells"
	}
	if m.Access == shader.In && !m.Local() {
		remedy += ", or keep the image whole on the device"
	}
	if m.At && w.Whole.X > layout.MaxCells/w.Whole.Y {
		remedy += "; in an array this large, at takes a position and not an index"
	}
	return fault.Errorf(fault.ErrHalo, "a read of %q lies more than %d %s from its cell, past the halo; %s", m.Name, w.Halo, unit, remedy)
}
