package kernel

import (
	"fmt"
	"image"

	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/layout"
)

const allLanes = 0b1111

// step holds what is read, so that an output which is also read gets another texture, and installs the
// outputs only when all passes have run.
func (k *portable) step(j *Job) error {
	masked := false
	for i, m := range j.Images {
		if j.packings[i] = (layout.Packing{}); m == nil {
			continue
		}
		j.packings[i] = m.Packing
		partial := k.Parameters[i].Writes && j.partial(m)
		if masked = masked || partial; partial || k.Portable.Images[i].Reads() {
			t, err := m.Texture()
			if err != nil {
				return err // it names its origin already
			}
			j.held[i] = t.Hold()
		}
	}
	passes, err := k.variant(j.Placement.Banding, j.packings, masked)
	if err != nil {
		return err
	}
	if k.Checker != nil {
		if err := k.check(j); err != nil {
			return err
		}
	}
	if j.Placement.Axis == "" || !j.Placement.Own.Empty() { // a cluster's preview of a step owns no cell
		k.Watch.CountStep()
	}
	for n, p := range passes {
		if err := k.runPass(j, p, n, masked); err != nil {
			_ = k.Device.Queue.Check() // so that the next command is not blamed
			return fmt.Errorf("%s: %w", k.Name, err)
		}
	}
	for i, m := range j.Images {
		if err := j.install(i, m); err != nil {
			return fmt.Errorf("%s: %w", k.Name, err)
		}
	}
	if err := k.Device.Queue.Check(); err != nil {
		return fmt.Errorf("%s: %w", k.Name, err)
	}
	return nil
}

// partial reports whether the run leaves some cells of an output as they are.
func (j *Job) partial(m *engine.Image) bool {
	return !j.kernel.Portable.Grouped && j.Region != m.Bounds()
}

// box returns the texels of an output that the run computes. A small region is computed aside and
// copied back; a large one is cheaper with its surroundings passed through.
func (j *Job) box(m *engine.Image) image.Rectangle {
	if j.partial(m) {
		if r := m.Cover(j.Region); 2*r.Dx()*r.Dy() < m.Spec.Size.X*m.Spec.Size.Y {
			return r
		}
	}
	return m.Spec.Bounds()
}

// runPass fills j.targets for the outputs of p, which is pass n of its variant.
func (k *portable) runPass(j *Job, p *pass, n int, masked bool) error {
	j.bound = j.bound[:0]
	for _, i := range p.outputs {
		t, err := j.Images[i].Overwrite()
		if err != nil {
			return err
		}
		j.targets[i], j.bound = t, append(j.bound, t)
	}
	for _, i := range p.outputs {
		if masked {
			j.bound = append(j.bound, j.held[i])
		}
	}
	grid := j.Images[p.outputs[0]]
	targets, old := j.bound[:len(p.outputs)], j.bound[len(p.outputs):]
	box := j.box(grid)
	if k.Portable.Grouped {
		box = image.Rect(0, 0, j.Groups[0], 1)
	}
	if j.Placement.Axis != "" && !masked {
		box = grid.Cover(j.Placement.Wanted)
	}
	if cut, err := p.run(j, targets, old, box, allLanes); !cut {
		return err
	}
	if grid.Lanes() == 1 || k.Portable.Quads {
		return errCellLoopLimit
	}
	return k.runLanes(j, n, targets, old, grid)
}

var errCellLoopLimit = errLoopLimit("a cell's")

// runLanes repeats a pass whose loops were cut, one lane at a time, so that each cell has the
// driver's whole budget of turns. The lanes gather by passing between targets and spare textures.
func (k *portable) runLanes(j *Job, n int, targets, old []*driver.Texture, grid *engine.Image) error {
	d := k.Device
	passes, err := k.variant(j.Placement.Banding, j.packings, true)
	if err != nil {
		return err
	}
	var spare []*driver.Texture
	for _, t := range targets {
		s, err := d.NewTexture(t.Spec)
		if err != nil {
			return err
		}
		defer d.Textures.Release(s)
		spare = append(spare, s)
	}
	if len(old) == 0 {
		old = targets // any will do, since every cell is computed
	}
	for lane := range grid.Lanes() {
		to := [2][]*driver.Texture{spare, targets}[lane%2]
		switch cut, err := passes[n].run(j, to, old, j.box(grid), 1<<lane); {
		case cut:
			return errCellLoopLimit
		case err != nil:
			return err
		}
		old = to
	}
	return nil
}

// install makes what was computed for image i its cells.
func (j *Job) install(i int, m *engine.Image) error {
	target, textures := j.targets[i], j.kernel.Device.Textures
	if target == nil {
		return nil
	}
	box := j.box(m)
	if box == m.Spec.Bounds() {
		j.targets[i] = nil
		m.Replace(target)
		return nil
	}
	for n, t := range j.held { // let go, or the image would be copied as a shared one
		textures.Release(t)
		j.held[n] = nil
	}
	t, err := m.Modify()
	if err == nil {
		textures.Copy(t, target, box)
	}
	return err
}
