package native

import (
	"cmp"
	"slices"

	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/fault"
)

var errLoopLimit = fault.Errorf(fault.ErrLoopLimit, "an invocation's loops ran past 65535 turns in all, where llvmpipe ends them; "+
	"split the work over several runs or steps of Iterate, or use a graphics card")

// launch runs the shader once, on the textures that the job holds.
func (j *Job) launch() error {
	k := j.kernel
	var targets []*driver.Texture
	if !k.Shader.Compute {
		var err error
		targets, err = j.targets()
		for _, t := range targets {
			defer k.Device.Textures.Release(t)
		}
		if err != nil {
			return err
		}
	}
	k.Device.Textures.Use(k.program)
	j.copyCounters(true)
	j.bind()
	var cut bool
	k.Watch.CountStep()
	k.Watch.Start()
	if k.Shader.Compute {
		cut = j.dispatch()
	} else {
		cut = j.draw(targets)
	}
	k.Watch.Stop()
	j.copyCounters(false)
	for i, p := range k.Parameters {
		if a := &j.args[i]; a.linear || a.wrap {
			k.Device.Textures.Filter(p.unit, false, false)
		}
	}
	if cut {
		return cmp.Or(k.Device.Queue.Check(), errLoopLimit) // a draw that fails looks cut too
	}
	return nil
}

// targets holds a texture for each draw buffer, with spare ones where the outputs' locations skip one.
func (j *Job) targets() (targets []*driver.Texture, err error) {
	for i, p := range j.kernel.Parameters {
		if p.Kind == Output {
			targets = append(targets, make([]*driver.Texture, max(0, p.unit+1-len(targets)))...)
			targets[p.unit] = j.textures[i].Hold()
		}
	}
	for i, t := range targets {
		if t == nil && err == nil {
			targets[i], err = j.kernel.Device.NewTexture(targets[len(targets)-1].Spec)
		}
	}
	return targets, err
}

// copyCounters copies the counters' arguments to the places that the shader declares, or back.
func (j *Job) copyCounters(in bool) {
	k := j.kernel
	for i, p := range k.Parameters {
		for n := 0; p.Kind == Counter && n < p.Count(); n++ {
			if mine, theirs := k.counters[p.unit], j.args[i].buffer.memory; in {
				k.Device.Textures.CopyBuffer(mine, p.offset+n*p.stride, theirs, 4*n, 4)
			} else {
				k.Device.Textures.CopyBuffer(theirs, 4*n, mine, p.offset+n*p.stride, 4)
			}
		}
	}
}

func (j *Job) bind() {
	k, store := j.kernel, j.kernel.Device.Textures
	for i, p := range k.Parameters {
		switch a := &j.args[i]; p.Kind {
		case Sampler:
			store.Sample(p.unit, j.textures[i])
			store.Filter(p.unit, a.linear, a.wrap)
		case Image:
			store.BindImage(p.unit, j.textures[i], a.internal, p.Writes)
		case Uniform:
			if a.words != nil {
				p.value.Set(a.words)
			} else {
				p.value.Reset()
			}
		case UniformBlock:
			store.WriteBuffer(p.scratch, a.bytes)
			store.BindUniforms(p.unit, p.scratch)
		case StorageBlock:
			bytes := a.buffer.bytes() // which sets the length of an open array
			if _, open := p.block.Length(bytes); !open {
				bytes = min(max(bytes, p.block.Bytes), a.buffer.memory.Bytes)
			}
			store.BindStorage(p.unit, a.buffer.memory, bytes, p.Writes)
		}
	}
	for binding, b := range k.counters {
		store.BindCounters(binding, b)
	}
}

// dispatch reports whether the driver cut a loop short.
func (j *Job) dispatch() (cut bool) {
	k, store := j.kernel, j.kernel.Device.Textures
	var word [4]byte
	if k.report != nil {
		store.WriteBuffer(k.report, word[:])
		store.BindStorage(k.reportAt, k.report, k.report.Bytes, true)
	}
	store.DispatchBound(int(j.groups[0]), int(j.groups[1]), int(j.groups[2]))
	if k.report != nil {
		store.ReadBuffer(k.report, word[:])
	}
	return slices.Max(word[:]) != 0
}

// draw reports whether the driver cut a loop short.
func (j *Job) draw(targets []*driver.Texture) (cut bool) {
	k, store, r := j.kernel, j.kernel.Device.Textures, j.region
	if k.watched && k.counter == nil {
		k.counter = driver.NewFragmentCounter()
	}
	store.DrawBound(targets, r, k.counter)
	return k.watched && k.counter.Count() != r.Dx()*r.Dy()
}
