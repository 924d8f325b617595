package kernel

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/shader"
)

// pass is a compiled shader.Pass with the uniforms of its generated code.
type pass struct {
	path    engine.Passes
	program *driver.Program
	outputs []int // indices of images
	grid    int   // the output whose layout is the run's
	watched bool
	checked []int // the images whose reads are checked against the halo

	sampled []int // the image on each texture unit; the old outputs of a masked pass follow
	dims    []imageDims
	users   []*driver.Uniform

	box, size, step, region, lanes *driver.Uniform
	whole, wanted, suspect         *driver.Uniform
	probed, batch                  *driver.Uniform
}

type imageDims struct {
	image   int
	uniform *driver.Uniform
}

func checkUnits(plan *shader.Pass, c *driver.Caps) error {
	units := 0
	for _, b := range plan.Bound {
		units += int(bit(b.Reads()))
	}
	switch {
	case units > c.MaxInputs:
		return fault.Unsupportedf("the kernel reads %d images, and this device allows %d", units, c.MaxInputs)
	case plan.Masked && units+len(plan.Outputs) > c.MaxInputs:
		return fault.Unsupportedf("this run reads %d images, counting the outputs' old cells, and this device allows %d",
			units+len(plan.Outputs), c.MaxInputs)
	}
	return nil
}

// newPass needs linked to be the current program.
func newPass(path engine.Passes, plan *shader.Pass, linked *driver.Program) *pass {
	ints := func(name string, n int) *driver.Uniform { return linked.Uniform(name, shader.Int.Vector(n), 1) }
	p := &pass{
		path: path, program: linked, watched: plan.Watched(), checked: plan.Checked(),
		box: ints("txl_box", 4), size: ints("txl_run", 4), step: ints("txl_step", 1),
		region: ints("txl_region", 4), lanes: ints("txl_lanes", 1),
		whole: ints("txl_whole", 4), wanted: ints("txl_wanted", 4), suspect: ints("txl_suspect", 1),
		probed: ints("txl_probed", 4), batch: ints("txl_batch", 4), grid: plan.Outputs[0].Index,
	}
	if plan.Probing {
		p.grid = plan.Bound[slices.IndexFunc(plan.Bound, shader.Binding.Writes)].Index
	}
	linked.Uniform("txl_special", shader.Float.Vector(2), 1).Set([]uint32{
		math.Float32bits(float32(math.Inf(1))), math.Float32bits(float32(math.NaN())),
	})
	for _, b := range plan.Bound {
		if sampler := ints(fmt.Sprint("txl_sampler", b.Index), 1); sampler.Active() {
			sampler.SetInts(int32(len(p.sampled)))
			p.sampled = append(p.sampled, b.Index)
		}
		if dims := ints(fmt.Sprint("txl_dims", b.Index), 4); dims.Active() {
			p.dims = append(p.dims, imageDims{b.Index, dims})
		}
	}
	for i, b := range plan.Outputs {
		p.outputs = append(p.outputs, b.Index)
		ints(fmt.Sprint("txl_old", b.Index), 1).SetInts(int32(len(p.sampled) + i))
	}
	for _, u := range plan.Uniforms {
		p.users = append(p.users, linked.Declared(u))
	}
	return p
}

// The values of txl_suspect that are no image.
const (
	allImages = -1
	noImage   = -2
)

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
		err = j.Placement.strayed(j.kernel.Portable.Images[p.checked[max(0, slices.IndexFunc(p.checked, signals))]])
	}
	if failed := j.kernel.Device.Queue.Check(); failed != nil {
		return false, failed // a draw that fails gives the signal too
	}
	return cut, err
}

// launch runs the pass for the texels in box. A masked pass computes the given lanes, and takes
// the rest from old. It reports whether the driver cut a loop short, or a read of the suspect image
// left the halo.
func (p *pass) launch(j *Job, targets, old []*driver.Texture, box image.Rectangle, lanes int32, suspect int) (cut bool) {
	store := j.kernel.Device.Textures
	store.Use(p.program)
	for i, u := range p.users {
		j.setUniform(u, len(j.Images)+i)
	}
	for _, d := range p.dims {
		dims := j.Images[d.image].Dims()
		d.uniform.SetInts(dims[:]...)
	}
	run := j.Images[p.grid].Dims()
	p.size.SetInts(run[:]...)
	p.step.SetInts(int32(j.step))
	p.lanes.SetInts(lanes)
	setRectangle(p.box, box)
	setRectangle(p.region, j.Region)
	if pl := &j.Placement; pl.Axis != "" {
		p.whole.SetInts(int32(pl.Whole.X), int32(pl.Whole.Y), int32(pl.Origin), int32(pl.Halo))
		p.suspect.SetInts(int32(suspect))
		setRectangle(p.wanted, pl.Wanted)
	}
	for unit, i := range p.sampled {
		store.Sample(unit, j.held[i])
	}
	for i, t := range old {
		store.Sample(len(p.sampled)+i, t)
	}
	return p.path.Launch(targets, box, p.watched)
}

func setRectangle(u *driver.Uniform, r image.Rectangle) {
	u.SetInts(int32(r.Min.X), int32(r.Min.Y), int32(r.Max.X), int32(r.Max.Y))
}
