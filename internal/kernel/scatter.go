package kernel

import (
	"image"

	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
)

// scatter has the path total the values that p emits, and then merges the totals into their image.
// The image is untouched until all are there, so a pass that is repeated adds nothing twice.
func (k *portable) scatter(j *Job, p *pass) error {
	m, declared := j.Images[p.scatter], k.Portable.Images[p.scatter]
	element := (&shader.Image{Type: declared.Type}).DefaultFormat().Element
	totals, err := k.Device.NewImage(element, layout.Sides{X: m.Sides.Cells() * int(m.Channels), Y: 1}, 1, false)
	if err != nil {
		return err
	}
	defer totals.Drop()
	k.Watch.Start()
	defer k.Watch.Stop()
	cut, err := k.scatterPath.Scatter(engine.Scatter{
		Operation: declared.Scatter, Totals: totals, Grid: j.grid(), Cells: j.Region, Watched: p.watched, Uniform: p.uniform, Memo: &p.memo,
		Ready: func(box image.Rectangle, lanes int32) {
			p.ready(j, launch{Launch: engine.Launch{Box: box, Grid: j.grid()}, lanes: lanes}, allImages)
		},
	})
	switch {
	case cut:
		return errCellLoopLimit
	case err != nil:
		return err
	}
	return convert(m, totals, conversion{Move: join, Stride: int(m.Channels), Merge: declared.Scatter, Keep: declared.Access == shader.InOut})
}
