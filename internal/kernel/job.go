package kernel

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"time"

	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
)

// Job is a run of a kernel with arguments that have been checked. Texel's own callers may fill one
// themselves, in place of Prepare.
type Job struct {
	Images    []*engine.Image // by parameter; nil where it is no image, or one that is not needed
	Region    image.Rectangle // the cells of the outputs that change
	Groups    [3]int          // of a native dispatch; a tuned kernel has only the first
	Slices    int             // the launches that each pass is cut into, if more than one, so that no watchdog ends it
	Name      string          // of the array operation that it is a part of, if any
	Placement Placement       // zero unless the images hold a part of a larger array

	kernel *Kernel
	args   []argument     // by parameter
	words  []uint32       // the uniforms' values
	empty  bool           // its extent is nothing
	inset  [2]int32       // the rows at the top and the bottom of each slice that Region has and a box has not
	cells  *layout.Layout // of a run that no image gives its size
	parts  []*Job         // of a recorded step; nil for each that is no kernel

	// The rest belongs to the GL thread.
	step     int
	horizon  int       // how many steps are expected from here on, or 0
	length   int       // the most steps that may be asked for in a row
	deadline time.Time // of those steps, or zero
	begun    bool      // it has taken a pass
	untimed  bool
	held     []*driver.Texture // by image, during a step, so that nothing else overwrites them
	targets  []*driver.Texture // by image, held until they are installed
	bound    []driver.Plane    // the targets of the pass under way
	variant  shader.Variant
	standIns []*engine.Image // by image: what a native shader sees in place of one that needs converting
}

// argument is what a job holds for one parameter, besides an image or a uniform's words.
type argument struct {
	name   string // as given; "" if it was not
	bytes  []byte // of a uniform block
	buffer *engine.Buffer
	view   view
}

// NewJob returns a job with no arguments.
func (k *Kernel) NewJob() *Job {
	if j, ok := k.jobs.Get().(*Job); ok {
		j.kernel = k
		return j
	}
	n := k.images
	return &Job{
		Images: make([]*engine.Image, n), kernel: k, args: make([]argument, len(k.Parameters)), words: make([]uint32, k.words),
		held: make([]*driver.Texture, n), targets: make([]*driver.Texture, n),
		variant: shader.Variant{Packings: make([]layout.Packing, n), Staggered: make([]bool, n)},
	}
}

// Kernel returns the kernel that j runs.
func (j *Job) Kernel() *Kernel { return j.kernel }

// Clone returns a job with the same arguments.
func (j *Job) Clone() *Job {
	c := j.kernel.NewJob()
	copy(c.Images, j.Images)
	copy(c.args, j.args)
	copy(c.words, j.words)
	c.Region, c.Groups, c.Slices, c.Placement, c.empty = j.Region, j.Groups, j.Slices, j.Placement, j.empty
	c.inset, c.cells, c.parts = j.inset, j.cells, slices.Clone(j.parts)
	for i, part := range c.parts {
		if part != nil {
			c.parts[i] = part.Clone()
		}
	}
	return c
}

// Uniform returns the words of a portable kernel's nth uniform, which the caller must set.
func (j *Job) Uniform(n int) []uint32 {
	i := len(j.Images) + n
	p := j.kernel.Parameters[i]
	j.args[i].name = p.Name
	return j.words[p.Offset:]
}

// Submit queues one step, after which the job is recycled.
func (j *Job) Submit() error { return j.SubmitAs(0) }

// SubmitAs is Submit for the step with the given number.
func (j *Job) SubmitAs(step int) error {
	if err := j.kernel.CheckSteps(step, 1); err != nil {
		return fmt.Errorf("%s: %w", j.kernel.Name, err)
	}
	if j.empty {
		return nil
	}
	j.step = step
	return j.kernel.Device.Submit(j)
}

// Execute makes a Job a queue.Command.
func (j *Job) Execute(stopped error) {
	if stopped == nil {
		_ = j.Steps(j.step, 1) // the outputs keep the error
	}
	j.recycle()
}

func (j *Job) recycle() {
	k := j.kernel
	j.kernel = nil // or the pool would keep a dropped kernel alive
	j.Placement, j.Region, j.inset, j.cells, j.parts = Placement{}, image.Rectangle{}, [2]int32{}, nil, nil
	j.Name, j.horizon, j.length, j.deadline, j.begun = "", 0, 0, time.Time{}, false
	clear(j.Images)
	clear(j.args)
	k.jobs.Put(j)
}

// Steps runs count steps, numbered from first, or those up to one that fails. The error also stays
// with all that the kernel may write, and so reaches whatever reads that. GL thread.
func (j *Job) Steps(first, count int) error {
	_, err := j.passes(first, count, count)
	return err
}

// Advance is Steps for one pass, which takes from 1 to most steps, and returns how many. A Placement is that of the first.
func (j *Job) Advance(first, most int) (done int, err error) { return j.passes(first, 1, most) }

// Expect tells j how many steps are to come, which decides what is worth compiling. GL thread.
func (j *Job) Expect(steps int) { j.horizon = steps }

var errLone = errors.New("the steps are asked for one at a time")

// passes takes at least least steps, and at most most.
func (j *Job) passes(first, least, most int) (done int, err error) {
	k, why := j.kernel, errLone
	j.length = max(j.length, most)
	var c *chain
	var p *pace
	if j.length > 1 && !k.freed.Load() {
		if c, why = j.chain(); c != nil {
			p = k.paceFor(c, &j.Placement)
		}
	}
	for n := 1; done < least && err == nil; done += n {
		if p == nil {
			err = j.single(first + done)
		} else {
			n, why, err = p.advance(j, c, first+done, most-done)
		}
		if j.length > 1 || !j.begun {
			j.watch().NoteStride(!j.begun, n, why)
		}
		j.begun, j.horizon = true, max(0, j.horizon-n)
	}
	if p != nil {
		k.noteHabit(p.habit())
	}
	if j.freeStandIns(); err != nil {
		j.fail(err)
	}
	return done, err
}

// single takes one step in a pass of its own.
func (j *Job) single(step int) error {
	j.step = step
	err := j.kernel.form.step(j)
	if j.release(); err != nil {
		return err
	}
	return j.kernel.Device.Queue.Err()
}

// watch returns the stopwatch that j's launches count for, which may be nil.
func (j *Job) watch() *engine.Stopwatch {
	if j.untimed {
		return nil
	}
	return j.kernel.Watch
}

// origin names j in an error.
func (j *Job) origin() string {
	if j.Name != "" {
		return fault.Operation(j.Name)
	}
	return j.kernel.Name
}

// counts reports whether j's steps count as such. A cluster's preview of a step owns no cell.
func (j *Job) counts() bool { return j.Placement.Axis == "" || !j.Placement.Own.Empty() }

// release lets go of the textures of a step.
func (j *Job) release() {
	store := j.kernel.Device.Textures
	for i := range j.held {
		store.Release(j.held[i])
		store.Release(j.targets[i])
		j.held[i], j.targets[i] = nil, nil
	}
}

func (j *Job) freeStandIns() {
	for i, m := range j.standIns {
		if m != nil {
			m.Drop()
			j.standIns[i] = nil
		}
	}
}

func (j *Job) fail(err error) {
	j.written(func(m *engine.Image) { m.Fail(err) }, func(b *engine.Buffer) { b.Fail(err) })
}

// written visits all that j may write.
func (j *Job) written(image func(*engine.Image), buffer func(*engine.Buffer)) {
	if s, ok := j.kernel.form.(*sequence); ok {
		s.written(j, image, buffer)
	}
	for i, p := range j.kernel.Parameters {
		switch {
		case !p.Writes:
		case p.Kind > Output:
			buffer(j.args[i].buffer)
		case j.Images[i] != nil: // a stream supplies it only when its kernel's turn comes
			image(j.Images[i])
		}
	}
}

// setUniform gives u, which is parameter i in the current program, its argument or else its initial value.
func (j *Job) setUniform(u *driver.Uniform, i int) {
	if j.args[i].name == "" {
		u.Reset()
	} else {
		u.Set(j.words[j.kernel.Parameters[i].Offset:])
	}
}

// errLoopLimit returns the error for loops that the driver has cut short. Whose is a possessive.
func errLoopLimit(whose string) error {
	return fault.Errorf(fault.ErrLoopLimit, "%s loops ran past 65535 turns in all, where llvmpipe ends them; "+
		"split the work over several runs or steps of Iterate, or use a graphics card", whose)
}
