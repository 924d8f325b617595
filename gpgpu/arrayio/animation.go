package arrayio

import (
	"cmp"
	"errors"
	"os"
	"sync"

	"github.com/texel/texel/image2d"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/format/atomicfile"
	"github.com/texel/texel/internal/format/picturefile"
	"github.com/texel/texel/internal/format/scalar"
)

// Animation is a GIF or animated PNG file that is being written, and that repeats without end.
// Each frame is encoded as it is added, so memory does not grow with their number. Make one with
// [CreateAnimation]. It is safe from any goroutine.
type Animation struct {
	path     string
	format   Format
	options  *options
	draft    *atomicfile.File
	animator picturefile.Animator

	mutex   sync.Mutex
	closed  bool
	failure error   // of a frame that may be written in part
	canvas  *canvas // from the first frame on
	sides   pictureSides
	element scalar.Type
}

// CreateAnimation starts a file named .gif, .png or .apng, to be filled by [AddFrame] or
// [AddImageFrame]. Path stays as it is until [Animation.Commit]; [Animation.Close] without that
// abandons the new file.
//
// Its options are [FrameRate] and those of a PNG file in [Save]. All frames have one scale, so a
// [ColorMap] without a [Range] spans the values of the first; [OnClip] tells what later ones pass.
func CreateAnimation(path string, opts ...Option) (_ *Animation, err error) {
	defer blame(path, &err)
	a := &Animation{path: path, format: formatByName(path)}
	if a.format != GIF && a.format != PNG {
		return nil, fault.Unsupportedf("the name of an animation must end in .gif, .png or .apng")
	}
	if a.options, err = gather(opts); err != nil {
		return nil, err
	}
	if err := cmp.Or(a.options.allow("animating", a.format, animationOptions), a.options.checkDepth(a.format)); err != nil {
		return nil, err
	}
	rate, animate := cmp.Or(a.options.frameRate, 25), picturefile.AnimatePNG
	if a.format == GIF {
		if animate = picturefile.AnimateGIF; rate > 50 {
			return nil, fault.Argumentf("viewers show a GIF file at up to 50 frames a second, not %v; a PNG file may have more", rate)
		}
	}
	if a.draft, err = atomicfile.Create(path); err != nil {
		return nil, err
	}
	a.animator = animate(a.draft, rate)
	return a, nil
}

// hold calls do with a to itself, if a is open.
func (a *Animation) hold(do func() error) (err error) {
	if a == nil || a.draft == nil {
		return fault.Argumentf("the animation does not come from CreateAnimation")
	}
	defer blame(a.path, &err)
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if a.closed {
		return fault.Errorf(errors.Join(fault.ErrBadArgument, os.ErrClosed), "the animation is closed")
	}
	return do()
}

// AddFrame appends g to a, and does not keep g. Every frame has the size, channels and type of the
// first. A frame that is refused leaves a as it was, but after a failed write a can only be closed.
func AddFrame[T image2d.Element](a *Animation, g Grid[T]) error {
	return a.hold(func() (err error) {
		if err := cmp.Or(a.failure, g.check()); err != nil {
			return err
		}
		sides, t := g.onePage(), scalar.Of[T]()
		if a.canvas == nil {
			if a.canvas, err = newCanvas(a.format, sides, t, a.options); err != nil {
				return err
			}
			a.sides, a.element = sides, t
		}
		if sides != a.sides || t != a.element {
			return fault.Argumentf("a frame has %d×%d cells of %d %v, but the first has %d×%d of %d %v",
				g.Width, g.Height, g.Channels, t, a.sides.width, a.sides.height, a.sides.channels, a.element)
		}
		drawAll(a.canvas, g.Cells)
		if a.failure = a.animator.Add(&a.canvas.Raster); a.canvas.verbatim {
			a.canvas.Cells = nil
		}
		return a.failure
	})
}

// AddImageFrame is [AddFrame] from an image, once the work queued for it is done.
func AddImageFrame[T image2d.Element](a *Animation, m *image2d.GpuImage2D[T]) error {
	cells, err := m.ToSlice()
	if err != nil {
		return a.hold(func() error { return err })
	}
	return AddFrame(a, Grid[T]{Shape{Width: m.Size().X, Height: m.Size().Y, Channels: m.Channels()}, cells})
}

// Commit flushes the file to the disk, puts it at its path in one step and closes it. An animation
// without a frame is an error. If Commit fails, the path is as it was.
func (a *Animation) Commit() (err error) {
	if err := a.hold(func() error { a.closed = true; return nil }); err != nil {
		return err
	}
	defer blame(a.path, &err)
	switch {
	case a.canvas == nil:
		err = fault.Argumentf("the animation has no frame")
	case a.failure != nil:
		err = a.failure
	default:
		err = a.animator.Finish()
	}
	return a.canvas.finish(a.draft, err)
}

// Close abandons a unless it is committed. It is safe to call twice, on nil, and after [Animation.Commit].
func (a *Animation) Close() (err error) {
	if open := a.hold(func() error { a.closed = true; return nil }) == nil; open {
		err = a.draft.Close()
		blame(a.path, &err)
	}
	return err
}
