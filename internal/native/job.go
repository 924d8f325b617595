package native

import (
	"fmt"
	"image"

	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
)

// Job is a run of a kernel. Set its arguments, then call Plan.
type Job struct {
	Empty bool // it has nothing to do

	kernel         *Kernel
	args           []argument
	groups         [3]uint32
	bounds, region image.Rectangle // of a fragment shader's outputs

	// The rest belongs to the GL thread, and has an entry for each parameter.
	standIns []*engine.Image   // what the shader sees in place of an image that needs converting
	textures []*driver.Texture // held during a step
}

// NewJob returns a job with no arguments.
func (k *Kernel) NewJob() *Job {
	n := len(k.Parameters)
	return &Job{kernel: k, args: make([]argument, n), standIns: make([]*engine.Image, n), textures: make([]*driver.Texture, n)}
}

// Execute makes a Job a queue.Command that runs one step.
func (j *Job) Execute(stopped error) {
	if stopped == nil {
		_ = j.Steps(0, 1) // the outputs keep the error
	}
}

// Steps runs count steps. An error also stays with all that the shader may write. GL thread.
func (j *Job) Steps(_, count int) (err error) {
	for ; count > 0 && err == nil; count-- {
		if err = j.step(); err == nil {
			err = j.kernel.Device.Queue.Err()
		}
		j.release()
	}
	for i, p := range j.kernel.Parameters {
		if m := j.standIns[i]; m != nil {
			m.Replace(nil) // at once, since Free waits behind all queued runs
			m.Free()
			j.standIns[i] = nil
		}
		switch a := &j.args[i]; {
		case err == nil || !p.Writes:
		case a.image != nil:
			a.image.Fail(err)
		default:
			a.buffer.err = err
		}
	}
	return err
}

func (j *Job) release() {
	for i, t := range j.textures {
		j.kernel.Device.Textures.Release(t)
		j.textures[i] = nil
	}
}

func (j *Job) step() error {
	k := j.kernel
	if k.owner == nil {
		return fault.Argumentf("%s: the kernel was freed", k.Name)
	}
	// What is read is held first, so that an image that is also written gets another texture.
	for _, writes := range []bool{false, true} {
		for i, p := range k.Parameters {
			if a := &j.args[i]; a.buffer != nil && a.buffer.err != nil {
				return a.buffer.err // it names its origin already
			}
			if p.Kind <= Output && p.Writes == writes {
				if err := j.acquire(i, p); err != nil {
					return err
				}
			}
		}
	}
	err := j.launch()
	if glErr := k.Device.Queue.Check(); glErr != nil {
		err = glErr
	}
	if err != nil {
		return fmt.Errorf("%s: %w", k.Name, err)
	}
	j.release()
	for i, p := range k.Parameters {
		if p.Writes && j.standIns[i] != nil {
			if err := k.converter.convert(j.args[i].image, j.standIns[i], false); err != nil {
				return err
			}
		}
	}
	return nil
}

// storedAs reports whether m's texture is the one that it would have in a plain format. Four
// channels fill a texel, so most such images need no converting.
func storedAs(m *engine.Image, plain layout.Format) bool {
	return m.Format == plain || m.Channels == 4 && m.Element == plain.Element && m.Word() == plain.Element && !m.Folded && m.Spec.Size == m.Size
}

// acquire holds the texture that the shader uses for parameter i.
func (j *Job) acquire(i int, p *Parameter) (err error) {
	k, a := j.kernel, &j.args[i]
	m := a.image
	covered := p.Kind == Output && j.region == j.bounds && !k.Shader.Mentions("discard")
	// A filter is part of a texture, which another sampler might share.
	if !storedAs(m, a.seen) || a.linear || a.wrap {
		if j.standIns[i] == nil {
			if j.standIns[i], err = k.Device.NewImage(a.seen.Element, m.Size.X, m.Size.Y, int(a.seen.Channels), true); err != nil {
				return err
			}
		}
		if m = j.standIns[i]; !covered {
			if err := k.converter.convert(m, a.image, p.Type.Scalar == shader.Float); err != nil {
				return err
			}
		}
	}
	var t *driver.Texture
	switch {
	case covered:
		if t, err = m.Overwrite(); err == nil {
			m.Replace(t)
		}
	case p.Writes:
		t, err = m.Modify()
	default:
		t, err = m.Texture()
	}
	if err == nil {
		j.textures[i] = t.Hold()
	}
	return err
}
