package array

import (
	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/kernel"
)

// In a recorded step, an array's image that depends on a Load is on the step's tape. Work that reads
// such an image joins the tape, and puts what it writes there too. All other work runs at once, and once.

// Cells is an *image2d.GpuImage2D[T] or an *image3d.GpuImage3D[T].
type Cells[T Number] interface {
	gpgpu.Image
	CopyFromCPU(src []T) error
}

// Load is [FromImage] or [FromVolume] within a recorded step: the array has the cells that m holds at
// this point of each step. The operations on it become part of the step. Their results go to [Store], or
// as inputs to the recorder's Run. They cannot be read in Go, so a reduction is one along an axis, and
// Filter and the others whose size depends on the values are errors. Gather and ScatterAdd wait in each
// step to check their indices. [FromImage] would give the cells that m has while the step is recorded.
func Load[T Number](r *gpgpu.Recorder, m Cells[T]) Array[T] {
	recording := recordingOf(r)
	if recording == nil {
		return failed[T](errNoRecorder)
	}
	if inner, err := engine.ImageOf(m); err == nil && inner.Device != recording.Device {
		return failed[T](fault.Argumentf("array.Load: the %v belongs to another device", inner))
	}
	return snapshot[T](m, "Load", recording)
}

// Store has a recorded step give m the elements of a, in their order, at this point. The two must have
// as many. An error, also one that a carries, is that of Record.
func Store[T Number](r *gpgpu.Recorder, m Cells[T], a Array[T]) {
	recording := recordingOf(r)
	if recording == nil {
		panic(errNoRecorder) // there is nowhere to keep an error
	}
	recording.Fail(a.use("Store", func(s *scope, n *node) {
		target, err := engine.ImageOf(m)
		s.must(err)
		s.must(target.Usable())
		if target.Device != s.device || s.device != recording.Device {
			s.refusef("the array, the image and the step must belong to one device")
		}
		if count := target.Sides.Cells() * int(target.Channels); count != n.size() {
			s.refusef("a %v takes %d elements, and the shape %v has %d", target, count, n.shape, n.size())
		}
		source, err := kernel.Pin(recording, s.imageOf(n))
		s.must(err)
		if target.StoredLike(&source.Layout) {
			s.must(recording.Append(func() error { return target.Share(source) }, target))
			return
		}
		job, err := kernel.Join(target, source)
		s.must(err)
		s.must(recording.Append(func() error { return job.Steps(0, 1) }, target))
	}))
}

var errNoRecorder = fault.Argumentf("the Recorder is nil or did not come from Device.Record")

func recordingOf(r *gpgpu.Recorder) *kernel.Recording {
	if r == nil {
		return nil
	}
	return kernel.RecordingOf(r)
}

// live returns an image on the tape that has m's cells at this point of each step.
func (s *scope) live(tape engine.Tape, m *engine.Image) *engine.Image {
	twin := m.Twin()
	s.shareOn(tape, twin, m)
	return twin
}

// share gives a new image the cells of src, which is stored like it.
func (s *scope) share(m, src *engine.Image) {
	if src.Tape == nil {
		s.must(m.Assign(src))
	} else {
		s.shareOn(src.Tape, m, src)
	}
}

func (s *scope) shareOn(tape engine.Tape, m, src *engine.Image) {
	m.Tape = tape
	tape.Keep(m)
	s.must(tape.Append(func() error { return m.Share(src) }, m))
}

// submit queues a job, or records it if it reads what is on a tape.
func (s *scope) submit(job *kernel.Job) {
	for _, m := range job.Images {
		if m != nil && m.Tape != nil {
			s.must(job.Record(m.Tape))
			return
		}
	}
	s.must(job.Submit())
}

// untaped returns m, which may be nil, for Go to read.
func (s *scope) untaped(m *engine.Image) *engine.Image {
	if m != nil && m.Tape != nil {
		s.must(kernel.ErrTaped)
	}
	return m
}
