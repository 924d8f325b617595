package stress

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"testing"
	"time"

	"github.com/texel/texel/gpgpu"
	. "github.com/texel/texel/internal/test/testgl"
)

// errWrong marks a value that differs from the model's. No fault excuses it.
var errWrong = errors.New("wrong value")

// unexcused joins those of errs that are of none of the kinds.
func unexcused(errs []error, kinds ...error) error {
	return errors.Join(slices.DeleteFunc(slices.Clone(errs), func(err error) bool {
		return slices.ContainsFunc(kinds, func(kind error) bool { return errors.Is(err, kind) })
	})...)
}

// repertoire is a few programs for images of two formats, so that a long session compiles little.
type repertoire struct {
	formats  [2]format
	programs []*program
}

func newRepertoire(d dice, info gpgpu.Info) repertoire {
	r := repertoire{formats: [2]format{randomFormat(d, info), randomFormat(d, info)}}
	for _, accesses := range [][]string{{"inout", "in"}, {"out", "in"}} {
		var parameters []parameter
		for i, access := range accesses {
			parameters = append(parameters, parameter{
				format: pick(d, r.formats[:]...), name: fmt.Sprint("m", i), access: access, border: pick(d, borders...), anySize: i > 0 && d.oneIn(2),
			})
		}
		r.programs = append(r.programs, newProgram(d, parameters, anywhere, tiny))
	}
	return r
}

// compile returns a kernel for each program.
func (r repertoire) compile(t *testing.T, dev *gpgpu.Device, path gpgpu.Path) (kernels []*gpgpu.Kernel) {
	for _, p := range r.programs {
		kernels = append(kernels, Kernel(t, dev, p.source, gpgpu.KernelPath(path)))
	}
	return kernels
}

// tracked is an image and its model.
type tracked struct {
	*grid
	image deviceImage
}

// session makes random calls on images of its own, and follows them in the model. A call that fails
// leaves the model alone, since it must change nothing or else leave its error in the image.
type session struct {
	dice
	repertoire
	dev     *gpgpu.Device
	kernels [][]*gpgpu.Kernel // by path, then by program
	sizes   []image.Point
	images  []tracked
}

const mostImages = 8

// act makes one random call.
func (s *session) act(ctx context.Context) error {
	if len(s.images) == 0 {
		_, err := s.allocate(pick(s.dice, s.formats[:]...), pick(s.dice, s.sizes...))
		return err
	}
	i := s.IntN(len(s.images))
	m := s.images[i]
	switch n := s.IntN(20); {
	case n < 2 || len(s.images) > mostImages:
		if s.images = slices.Delete(s.images, i, i+1); !s.oneIn(4) { // or else it is just dropped
			m.image.Free()
		}
		return nil
	case n < 6:
		return s.write(m, pick(s.dice, m.bounds(), randomRectangle(s.dice, m.size)))
	case n < 10:
		return m.compare(pick(s.dice, m.bounds(), randomRectangle(s.dice, m.size)))
	case n == 10:
		return s.fill(m)
	case n < 13:
		return s.copy(m)
	case n == 13:
		return m.image.Wait(ctx)
	}
	return s.run(ctx)
}

func (s *session) allocate(f format, size image.Point) (tracked, error) {
	m, err := f.alloc(s.dev, size, f.channels, f.storage(s.dice, size, s.dev.Info())...)
	if err != nil {
		return tracked{}, err
	}
	s.images = append(s.images, tracked{newGrid(f, size), m})
	return s.images[len(s.images)-1], nil
}

// find returns an image of the given format and size, mostly one that exists.
func (s *session) find(f format, size image.Point) (tracked, error) {
	fitting := slices.DeleteFunc(slices.Clone(s.images), func(m tracked) bool { return m.format != f || m.size != size })
	if len(fitting) == 0 || s.oneIn(6) {
		return s.allocate(f, size)
	}
	return pick(s.dice, fitting...), nil
}

func (s *session) write(m tracked, r image.Rectangle) error {
	codes := m.codes(s.dice, area(r))
	err := m.image.write(r, codes)
	if err == nil {
		m.write(r, codes)
	}
	return err
}

func (s *session) fill(m tracked) error {
	codes := pick(s.dice, m.codes(s.dice, 1), make([]int32, m.channels))
	err := m.image.fill(codes)
	if err == nil {
		m.cells = slices.Repeat(codes, area(m.bounds()))
	}
	return err
}

func (s *session) copy(from tracked) error {
	to, err := s.find(from.format, from.size)
	if err == nil {
		err = to.image.copyFrom(from.image)
	}
	if err == nil {
		copy(to.cells, from.cells)
	}
	return err
}

func (m tracked) compare(r image.Rectangle) error {
	wrong, err := m.image.compare(r, m.read(r))
	if wrong != "" {
		return fmt.Errorf("%w: %s", errWrong, wrong)
	}
	return err
}

// run launches a kernel. Now and then the context of an Iterate ends while it runs.
func (s *session) run(ctx context.Context) error {
	n, size := s.IntN(len(s.programs)), pick(s.dice, s.sizes...)
	p, l := s.programs[n], randomLaunch(s.dice, size)
	var grids []*grid
	var images []deviceImage
	for _, parameter := range p.parameters {
		if parameter.anySize {
			size = pick(s.dice, s.sizes...)
		}
		m, err := s.find(parameter.format, size)
		if err != nil {
			return err
		}
		grids, images = append(grids, m.grid), append(images, m.image)
	}
	if patience := time.Duration(s.IntN(2000)) * time.Microsecond; l.steps > 0 && s.oneIn(3) {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, patience)
		defer cancel()
		l.steps = 9
	}
	steps, err := max(1, l.steps), l.start(ctx, pick(s.dice, s.kernels...)[n], p.arguments(l, images))
	if stopped, ok := errors.AsType[*gpgpu.StoppedError](err); ok {
		steps, err = stopped.Steps, nil
	}
	if err == nil {
		p.model(l, steps, grids)
	}
	return err
}

// play makes so many calls, and then reads every image. It passes over errors of the excused kinds.
func (s *session) play(ctx context.Context, calls int, excused ...error) error {
	for call := range calls {
		if err := unexcused([]error{s.act(ctx)}, excused...); err != nil {
			return fmt.Errorf("call %d: %w", call, err)
		}
	}
	for _, m := range s.images {
		if err := unexcused([]error{m.compare(m.bounds())}, excused...); err != nil {
			return fmt.Errorf("after %d calls: %w", calls, err)
		}
	}
	return nil
}

func (s *session) free() {
	for _, m := range s.images {
		m.image.Free()
	}
	s.images = nil
}

// newSession returns a session that takes either path at each run.
func newSession(t *testing.T, d dice, dev *gpgpu.Device) *session {
	info := dev.Info()
	s := &session{dice: d, repertoire: newRepertoire(d, info), dev: dev, sizes: []image.Point{randomSize(d, info), randomSize(d, info)}}
	for _, path := range info.Paths {
		s.kernels = append(s.kernels, s.compile(t, dev, path))
	}
	t.Cleanup(s.free)
	return s
}

func TestRandomSequences(t *testing.T) {
	eachSeed(t, 1, func(t *testing.T, d dice) {
		Must(t, newSession(t, d, Devices(t)[0]).play(t.Context(), 200))
	})
}
