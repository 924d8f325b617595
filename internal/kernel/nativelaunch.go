package kernel

import (
	"cmp"

	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/engine"
)

var errInvocationLoopLimit = errLoopLimit("an invocation's")

// launch runs the shader once, on the textures that j holds.
func (k *native) launch(j *Job) error {
	targets, err := k.drawBuffers(j)
	for _, t := range targets {
		defer k.Device.Textures.Release(t.Texture)
	}
	if err != nil {
		return err
	}
	k.Device.Textures.Use(k.program)
	k.copyCounters(j, true)
	k.bindUnits(j)
	region := j.Region
	if k.Native.Toy {
		region.Min.Y, region.Max.Y = targets[0].Size.Y-region.Max.Y, targets[0].Size.Y-region.Min.Y
	}
	k.Watch.Count(1)
	k.Watch.Start()
	cut := k.path.LaunchNative(engine.NativeLaunch{Targets: targets, Region: region, Groups: j.Groups, Watched: k.watched, ReportBinding: k.reportBinding})
	k.Watch.Stop()
	k.copyCounters(j, false)
	for i, p := range k.Parameters {
		if v := &j.args[i].view; v.linear || v.wrap {
			k.Device.Textures.Filter(p.unit, false, false)
		}
	}
	if cut {
		return cmp.Or(k.Device.Queue.Check(), errInvocationLoopLimit) // a draw that fails looks cut too
	}
	return nil
}

// drawBuffers holds a texture for each draw buffer, with spare ones where the outputs' locations skip
// one. A compute shader has none.
func (k *native) drawBuffers(j *Job) (targets []driver.Plane, err error) {
	for i, p := range k.Parameters {
		if p.Kind == Output {
			targets = append(targets, make([]driver.Plane, max(0, p.unit+1-len(targets)))...)
			targets[p.unit].Texture = j.held[i].Hold()
		}
	}
	for i, t := range targets {
		if t.Texture == nil && err == nil {
			targets[i].Texture, err = k.Device.NewTexture(targets[len(targets)-1].Spec)
		}
	}
	return targets, err
}

// copyCounters copies the counters' arguments to the places that the shader declares, or back.
func (k *native) copyCounters(j *Job, in bool) {
	for i, p := range k.Parameters {
		for n := 0; p.Kind == Counter && n < p.Count(); n++ {
			if mine, theirs := k.counters[p.unit], j.args[i].buffer.Memory(); in {
				k.Device.Textures.CopyBuffer(mine, p.offset+n*p.stride, theirs, 4*n, 4)
			} else {
				k.Device.Textures.CopyBuffer(theirs, 4*n, mine, p.offset+n*p.stride, 4)
			}
		}
	}
}

// bindUnits gives each parameter its argument in the current program.
func (k *native) bindUnits(j *Job) {
	store := k.Device.Textures
	for i, p := range k.Parameters {
		switch a := &j.args[i]; p.Kind {
		case Sampler:
			store.Sample(p.unit, j.held[i])
			store.Filter(p.unit, a.view.linear, a.view.wrap)
		case Image:
			store.BindImage(p.unit, j.held[i], a.view.unit, p.Writes)
		case Uniform:
			if k.Native.Toy && a.name == "" && !p.HasDefault {
				k.setToyInput(j, p)
			} else {
				j.setUniform(p.value, i)
			}
		case UniformBlock:
			store.WriteBuffer(p.scratch, a.bytes)
			store.BindUniforms(p.unit, p.scratch)
		case StorageBlock:
			bytes := a.buffer.Bytes() // which sets the length of an open array
			if _, open := p.block.Length(bytes); !open {
				bytes = min(max(bytes, p.block.Bytes), a.buffer.Memory().Bytes)
			}
			store.BindStorage(p.unit, a.buffer.Memory(), bytes, p.Writes)
		}
	}
	for binding, b := range k.counters {
		store.BindCounters(binding, b)
	}
}
