package kernel

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/shader"
)

// Renamed is an argument of a recorded run: the name under which the step's own run gives it.
type Renamed string

// taped is an array's image as an argument of a recorded run, which alone may take one with a Tape.
type taped struct{ engine.ImageHandle }

// ErrTaped is the error for using an array of a recorded step outside it.
var ErrTaped = fault.Argumentf("the array is part of a recorded step, and has values only while that runs; use array.Write to keep them in an image, and sparse.Multigrid in place of a solver")

// Recording gathers the parts of a step. It is an engine.Tape.
type Recording struct {
	Device *engine.Device

	mu    sync.Mutex
	parts []*part
	kept  []*engine.Image
	err   error
	ended bool
}

// RecordingHandle leads to a Recording from the public type that embeds it.
type RecordingHandle struct{ r *Recording }

// HasRecording is any type that embeds a RecordingHandle.
type HasRecording interface{ recording() *Recording }

func (h RecordingHandle) recording() *Recording { return h.r }

// Handle returns a handle on r.
func (r *Recording) Handle() RecordingHandle { return RecordingHandle{r} }

// RecordingOf returns the recording behind h, which must not be nil. A zero value has none.
func RecordingOf(h HasRecording) *Recording { return h.recording() }

var errEnded = fault.Argumentf("the recording has ended, and its arrays with it; use array.Write while it lasts")

// Fail makes the recording end with err, unless that is nil or there is an earlier one.
func (r *Recording) Fail(err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.err = cmp.Or(r.err, err)
}

func (r *Recording) add(p *part) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.ended {
		return errEnded
	}
	r.parts = append(r.parts, p)
	return nil
}

// Append implements engine.Tape.
func (r *Recording) Append(work func() error, writes ...*engine.Image) error {
	return r.add(&part{work: work, writes: writes})
}

// Keep implements engine.Tape.
func (r *Recording) Keep(m *engine.Image) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.kept = append(r.kept, m)
}

// Pin returns an image with the cells that m, which belongs to an array, has at this point of each step.
// It lasts as long as the step.
func Pin(tape engine.Tape, m *engine.Image) (*engine.Image, error) {
	switch m.Tape {
	case tape:
		return m, nil
	case nil:
		twin := m.Twin()
		tape.Keep(twin)
		return twin, twin.Assign(m)
	}
	return nil, fault.Argumentf("the arrays belong to different recorded steps")
}

// Record makes j, all of whose images belong to arrays, a part of a step, and what it writes the step's own.
func (j *Job) Record(tape engine.Tape) (err error) {
	var writes []*engine.Image
	for i, m := range j.Images {
		switch {
		case m == nil:
		case j.kernel.Parameters[i].Writes:
			m.Tape, writes = tape, append(writes, m)
			tape.Keep(m)
		default:
			if j.Images[i], err = Pin(tape, m); err != nil {
				return err
			}
		}
	}
	return tape.Append(func() error { return j.Steps(0, 1) }, writes...)
}

// Run adds some runs of k, with those of its arguments that never change.
func (r *Recording) Run(k *Kernel, times int, args map[string]any, o Options) error {
	if err := k.Usable(); err != nil {
		return err
	}
	p := &part{job: k.NewJob(), times: times, options: o, names: map[string]string{}}
	err := r.fix(p, args)
	switch {
	case k.Device != r.Device:
		err = fault.Argumentf("the kernel belongs to another device")
	case times < 0 || times > math.MaxInt32/k.repeats():
		err = fault.Argumentf("cannot repeat it %d times in a step; give 0 to %d", times, math.MaxInt32/k.repeats())
	}
	if err != nil {
		return fmt.Errorf("%s: %w", k.Name, err)
	}
	return r.add(p)
}

// fix gives p the arguments that never change, and the names by which it finds the others.
func (r *Recording) fix(p *part, args map[string]any) error {
	k, fixed := p.job.kernel, map[string]any{}
	if err := k.checkNames(args); err != nil && !p.options.Shared {
		return err
	}
	_, names := k.form.declared()
	for _, q := range k.Parameters {
		names = append(names, q.Name, cmp.Or(q.alias, q.Name))
	}
	for _, name := range names {
		p.names[name] = name
	}
	for _, name := range slices.Sorted(maps.Keys(args)) {
		if to, ok := args[name].(Renamed); ok {
			p.names[name] = string(to)
			continue
		}
		fixed[name] = args[name]
		delete(p.names, name)
		if i := k.index(name); i >= 0 {
			delete(p.names, k.Parameters[i].Name)
			delete(p.names, k.Parameters[i].alias)
		}
		if array, ok := args[name].(engine.HasSource); ok {
			writes, volume := k.takes(name)
			m, err := resolve(engine.SourceOf(array), writes, volume)
			if err == nil {
				m, err = Pin(r, m)
			}
			if err != nil {
				return fmt.Errorf("%q: %w", name, err)
			}
			fixed[name] = taped{m.Handle()}
		}
	}
	_, err := p.job.give(fixed, nil)
	return err
}

// takes reports whether k may write the image of the given name, and whether that is a volume.
func (k *Kernel) takes(name string) (writes, volume bool) {
	if i := k.index(name); i >= 0 {
		return k.Parameters[i].Writes, k.Parameters[i].Axes == 3
	}
	if k.Portable != nil {
		for _, m := range k.Portable.Images {
			if m.Name == name {
				return m.Access&shader.Out != 0, m.Volume
			}
		}
	}
	return false, false
}

// End returns the step, or the first error of its recording.
func (r *Recording) End() (*Kernel, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.ended = true
	if r.parts == nil {
		r.err = cmp.Or(r.err, fault.Argumentf("the step is empty; add kernels with the recorder's Run"))
	}
	var names []string
	for _, p := range r.parts {
		if p.job != nil && !slices.Contains(names, p.job.kernel.Name) {
			names = append(names, p.job.kernel.Name)
		}
	}
	s := newSequence(r.Device, "the step of "+cmp.Or(strings.Join(names, ", "), "array operations"), r.parts, r.kept)
	if r.err != nil {
		s.Free()
		return nil, r.err
	}
	return s.Kernel, nil
}
