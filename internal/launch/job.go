package launch

import (
	"fmt"
	"image"

	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
)

const allLanes = 0b1111

// Job is a run of a kernel with arguments that have been checked.
type Job struct {
	Images    []*engine.Image // one for each of the kernel's; nil where it is not needed
	Words     []uint32        // the uniforms' values
	Given     []bool          // which uniforms have one
	Region    image.Rectangle // not empty
	Groups    int             // how many a grouped kernel runs
	Placement Placement       // zero unless the images hold a part of a larger array

	// The rest belongs to the GL thread.
	kernel   *Kernel
	step     int
	packings []layout.Packing
	inputs   []*driver.Texture // by image, held during a step, so that nothing overwrites them
	targets  []*driver.Texture // by image, held until they are installed
	bound    []*driver.Texture
}

// NewJob returns a job with no arguments.
func (k *Kernel) NewJob() *Job {
	if j, ok := k.jobs.Get().(*Job); ok {
		j.kernel = k
		return j
	}
	n := len(k.Images)
	return &Job{
		Images: make([]*engine.Image, n), Words: make([]uint32, k.Words), Given: make([]bool, len(k.Uniforms)),
		kernel: k, packings: make([]layout.Packing, n), inputs: make([]*driver.Texture, n), targets: make([]*driver.Texture, n),
	}
}

// Submit queues one step, after which the job is recycled.
func (j *Job) Submit() error { return j.kernel.Device.Submit(j) }

// Execute makes a Job a queue.Command.
func (j *Job) Execute(stopped error) {
	if stopped == nil {
		_ = j.Steps(0, 1) // the outputs keep the error
	}
	k := j.kernel
	j.kernel = nil // or the pool would keep a dropped kernel alive
	j.Placement = Placement{}
	clear(j.Images)
	clear(j.Given)
	k.jobs.Put(j)
}

// Steps runs count steps, numbered from first. An error stays with the outputs too. GL thread.
func (j *Job) Steps(first, count int) error {
	k := j.kernel
	for j.step = first; j.step < first+count; j.step++ {
		err := j.runStep()
		for i := range j.Images {
			k.Device.Textures.Release(j.inputs[i])
			k.Device.Textures.Release(j.targets[i])
			j.inputs[i], j.targets[i] = nil, nil
			if err != nil && k.Images[i].Access&shader.Out != 0 {
				j.Images[i].Fail(err)
			}
		}
		if err != nil {
			return err
		}
		if err := k.Device.Queue.Err(); err != nil {
			return err
		}
	}
	return nil
}

func (j *Job) runStep() error {
	k := j.kernel
	masked := false
	for i, m := range j.Images {
		if j.packings[i] = (layout.Packing{}); m == nil {
			continue
		}
		j.packings[i] = m.Packing
		partial := k.Images[i].Access&shader.Out != 0 && j.partial(m)
		if masked = masked || partial; partial || k.Images[i].Reads() {
			t, err := m.Texture()
			if err != nil {
				return err // it names its origin already
			}
			j.inputs[i] = t.Hold()
		}
	}
	passes, err := k.variant(j.Placement.Banding, j.packings, masked)
	if err != nil {
		return err
	}
	if k.Checker != nil {
		if err := j.check(); err != nil {
			return err
		}
	}
	if j.Placement.Axis == "" || !j.Placement.Own.Empty() { // a cluster's preview of a step owns no cell
		k.Watch.CountStep()
	}
	for n, p := range passes {
		if err := j.runPass(p, n, masked); err != nil {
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
func (j *Job) partial(m *engine.Image) bool { return !j.kernel.Grouped && j.Region != m.Bounds() }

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
func (j *Job) runPass(p *pass, n int, masked bool) error {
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
			j.bound = append(j.bound, j.inputs[i])
		}
	}
	grid := j.Images[p.outputs[0]]
	targets, old := j.bound[:len(p.outputs)], j.bound[len(p.outputs):]
	box := j.box(grid)
	if j.kernel.Grouped {
		box = image.Rect(0, 0, j.Groups, 1)
	}
	if j.Placement.Axis != "" && !masked {
		box = grid.Cover(j.Placement.Wanted)
	}
	if cut, err := p.run(j, targets, old, box, allLanes); !cut {
		return err
	}
	if grid.Lanes() == 1 || j.kernel.Quads {
		return errLoopLimit
	}
	return j.runLanes(n, targets, old, grid)
}

var errLoopLimit = fault.Errorf(fault.ErrLoopLimit, "a cell's loops ran past 65535 turns in all, where llvmpipe ends them; "+
	"split the work over several runs or steps of Iterate, or use a graphics card")

// runLanes repeats a pass whose loops were cut, one lane at a time, so that each cell has the
// driver's whole budget of turns. The lanes gather by passing between targets and spare textures.
func (j *Job) runLanes(n int, targets, old []*driver.Texture, grid *engine.Image) error {
	d := j.kernel.Device
	passes, err := j.kernel.variant(j.Placement.Banding, j.packings, true)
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
			return errLoopLimit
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
	for n, t := range j.inputs { // let go, or the image would be copied as a shared one
		textures.Release(t)
		j.inputs[n] = nil
	}
	t, err := m.Modify()
	if err == nil {
		textures.Copy(t, target, box)
	}
	return err
}
