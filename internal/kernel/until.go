package kernel

import (
	"cmp"
	_ "embed"
	"fmt"
	"math"

	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
)

//go:embed until.glsl
var untilSource []byte

// Until ends an Iterate with the first step after which an image's one value is below a bound.
type Until struct {
	Value engine.HasImage
	Bound float64
}

// watcher looks at that value on the device after each step, and the CPU asks it once a batch. If the
// batch has gone too far, it is undone and run again up to the right step. The result so never depends
// on the size of a batch.
type watcher struct {
	look        *Job
	found, last *engine.Image
	diverged    bool // the value is NaN; GL thread
}

func newWatcher(j *Job, u Until) (*watcher, error) {
	d := j.kernel.Device
	m, err := engine.UsableImage(u.Value)
	if err != nil {
		return nil, fmt.Errorf("Until: %w", err)
	}
	written := false
	j.written(func(other *engine.Image) { written = written || other == m }, func(*engine.Buffer) {})
	scalar := shader.ScalarFor(m.Element)
	bound, possible := roundUp(u.Bound, scalar)
	switch {
	case m.Sides != layout.Sides{X: 1, Y: 1} || m.Channels != 1:
		return nil, fault.Argumentf("Until takes an image of one value, not a %v; reduce it with layout(max) or layout(add), or with array operations", m)
	case !written:
		return nil, fault.Argumentf("the image given to Until is none of those that a step writes, so its value would never change")
	case !possible:
		return nil, fault.Argumentf("no %v is below %v, the bound given to Until", m.Element, u.Bound)
	}
	k, err := builtIn(d, scalar, func() (shader.Source, error) {
		defines := []shader.Define{{Name: "T", Value: scalar.String()}, {Name: "FLOATING", Value: fmt.Sprint(bit(scalar.Floating()))}}
		return shader.Source{Name: "Until", Text: untilSource, Defines: defines}, nil
	})
	if err != nil {
		return nil, fault.Public(err)
	}
	w := &watcher{}
	if w.found, err = d.NewImage(layout.Int32, m.Sides, 1, false); err != nil {
		return nil, err
	}
	if w.last, err = d.NewImage(layout.Float32, m.Sides, 1, false); err == nil {
		w.look, err = k.Prepare(map[string]any{"value": m.Handle(), "found": w.found.Handle(), "last": w.last.Handle(), "bound": bound}, Options{})
	}
	return w, err
}

// roundUp returns the least value of a scalar that is not less than bound, and whether any is less.
func roundUp(bound float64, s shader.Scalar) (v float64, possible bool) {
	switch s {
	case shader.Int:
		return min(math.Ceil(bound), math.MaxInt32), bound > math.MinInt32
	case shader.Uint:
		return min(math.Ceil(bound), math.MaxUint32), bound > 0
	case shader.Float:
		if v = float64(float32(bound)); v < bound {
			v = float64(math.Nextafter32(float32(v), float32(math.Inf(1))))
		}
		return v, bound > math.Inf(-1)
	}
	return bound, bound > math.Inf(-1)
}

// steps runs at most count steps of j, and returns how many its images then hold. Its error is
// errReached if the last has brought the value below the bound. GL thread.
func (w *watcher) steps(j *Job, first, count int) (done int, err error) {
	if count > 1 && j.kernel.checked() { // a step that is undone would leave its traces
		for ; done < count && err == nil; done++ {
			_, err = w.steps(j, first+done, 1)
		}
		return done, err
	}
	var before snapshot
	defer before.release(j.kernel.Device)
	if count > 1 {
		if err := before.take(j); err != nil {
			return 0, err
		}
	}
	var failed error
	for ; done < count; done++ {
		if failed = j.Steps(first+done, 1); failed != nil {
			break
		}
		if err := w.look.Steps(done, 1); err != nil {
			return done, err
		}
	}
	var found int32
	if done > 0 {
		if found, err = engine.First[int32](w.found); err != nil {
			return done, cmp.Or(failed, err)
		}
	}
	if found == 0 {
		return done, failed
	}
	if done = int(max(found, -found)); done < count {
		before.restore(j.kernel.Device)
		err = j.Steps(first, done)
	}
	if w.diverged = err == nil && found < 0; w.diverged {
		return done, fault.Errorf(fault.ErrNotFinite, "%s: after step %d the value given to Until is NaN", j.kernel.Name, first+done-1)
	}
	return done, cmp.Or(err, errReached)
}
