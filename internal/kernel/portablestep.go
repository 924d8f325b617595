package kernel

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/layout"
)

// step holds what is read, so that an output which is also read gets another texture, and installs the
// outputs only when all passes have run.
func (k *portable) step(j *Job) error {
	v, sides := &j.variant, j.grid().Sides
	v.Banding, v.Masked, v.Layered = j.Placement.Banding, false, k.path.Layered()
	if err := k.targetInPlace(j); err != nil {
		return err
	}
	for i, m := range j.Images {
		if v.Packings[i], v.Staggered[i] = (layout.Packing{}), false; m == nil {
			continue
		}
		declared := k.Portable.Images[i]
		v.Packings[i], v.Staggered[i] = m.Packing, declared.Near && m.Sides != sides
		v.Layered = v.Layered && (!declared.Stored() || k.Device.Caps.Stores(m.Format))
		partial := declared.Stored() && j.partial(m)
		if v.Masked = v.Masked || partial; partial || declared.Reads() {
			t, err := m.Texture()
			if err != nil {
				return err // it names its origin already
			}
			j.held[i] = t.Hold()
		}
	}
	passes, err := k.variant(j)
	if err != nil {
		return err
	}
	if k.Checker != nil {
		if err := k.check(j); err != nil {
			return err
		}
	}
	if j.counts() {
		j.watch().Count(1)
	}
	for n, p := range passes {
		if err := k.runPass(j, p, n); err != nil {
			_ = k.Device.Queue.Check() // so that the next command is not blamed, and a lost device is named as the cause
			return fmt.Errorf("%s: %w", j.origin(), cmp.Or(k.Device.Queue.Err(), err))
		}
	}
	for i, m := range j.Images {
		if err := j.install(i, m); err != nil {
			return fmt.Errorf("%s: %w", j.origin(), err)
		}
	}
	if err := k.Device.Queue.Check(); err != nil {
		return fmt.Errorf("%s: %w", j.origin(), err)
	}
	return nil
}

// targetInPlace gives each output of a tuned kernel that is also one of its inputs its own texture as the target.
// Such a kernel sees to it that no group reads what another writes.
func (k *portable) targetInPlace(j *Job) error {
	for i, m := range j.Images {
		if k.Portable.Grouped && k.Portable.Images[i].Stored() && slices.Contains(j.Images[:i], m) {
			t, err := m.Modify()
			if err != nil {
				return err
			}
			j.targets[i] = t.Hold()
		}
	}
	return nil
}

// partial reports whether the run leaves some cells of an output as they are.
func (j *Job) partial(m *engine.Image) bool {
	return !j.kernel.Portable.Grouped && (j.Region != m.Bounds() || j.inset != [2]int32{})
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
func (k *portable) runPass(j *Job, p *pass, n int) (err error) {
	if p.scatter >= 0 {
		return k.scatter(j, p)
	}
	var old []*driver.Texture
	for _, i := range p.outputs {
		if j.targets[i] == nil { // an earlier pass may have written some of its planes
			if j.targets[i], err = j.Images[i].Overwrite(); err != nil {
				return err
			}
		}
		if j.variant.Masked {
			old = append(old, j.held[i])
		}
	}
	grid := j.Images[p.outputs[0]]
	l := launch{engine.Launch{Targets: j.planes(p, j.targets), Box: j.box(grid), Grid: &grid.Layout}, old, engine.AllLanes}
	if k.Portable.Grouped {
		l.Box = image.Rect(0, 0, j.Groups[0], 1)
	}
	if j.Placement.Axis != "" && !j.variant.Masked {
		l.Box = grid.Cover(j.Placement.Wanted)
	}
	if cut, err := p.runInSlices(j, l); !cut {
		return err
	}
	if grid.Lanes() == 1 || k.Portable.Quads {
		return errCellLoopLimit
	}
	l.Box = j.box(grid)
	return k.runLanes(j, n, l)
}

// planes returns the targets of p among textures, which go by image. They last until the next call.
func (j *Job) planes(p *pass, textures []*driver.Texture) []driver.Plane {
	j.bound = j.bound[:0]
	for _, t := range p.targets {
		j.bound = append(j.bound, driver.Plane{Texture: textures[t.image], Layer: t.plane})
	}
	return j.bound
}

var errCellLoopLimit = errLoopLimit("a cell's")

// runLanes repeats a pass whose loops were cut, one lane at a time, so that each cell has the
// driver's whole budget of turns. The lanes gather by passing between targets and spare textures.
func (k *portable) runLanes(j *Job, n int, l launch) error {
	masked := j.variant.Masked
	j.variant.Masked = true
	passes, err := k.variant(j)
	if j.variant.Masked = masked; err != nil {
		return err
	}
	p, spare := passes[n], make([]*driver.Texture, len(j.targets))
	for _, i := range p.outputs {
		if spare[i], err = k.Device.NewTexture(j.targets[i].Spec); err != nil {
			return err
		}
		defer k.Device.Textures.Release(spare[i])
		if !masked {
			l.old = append(l.old, j.targets[i]) // any will do, since every cell is computed
		}
	}
	for lane := range l.Grid.Lanes() {
		to := [2][]*driver.Texture{spare, j.targets}[lane%2]
		l.Targets, l.lanes = j.planes(p, to), 1<<lane
		switch cut, err := p.run(j, l); {
		case cut:
			return errCellLoopLimit
		case err != nil:
			return err
		}
		for n, i := range p.outputs {
			l.old[n] = to[i]
		}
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
