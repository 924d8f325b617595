//go:build mpi

package cluster

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/texel/texel/image2d"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/format/npy"
	"github.com/texel/texel/internal/format/scalar"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/mpi"
)

// Load returns the grid in a .npy file, which holds T in C order and either byte order, and has the
// shape (H, W) or (H, W, C). It is collective.
func Load[T image2d.Element](w *World, path string) (*Grid[T], error) {
	g, _, err := load[T](w, path, false, false)
	return g, err
}

// Restart is Load for a file from [Grid.Checkpoint], and also returns the step that was given
// there. The job may have another number of ranks. If there is no file, the error is fs.ErrNotExist.
func Restart[T image2d.Element](w *World, path string) (g *Grid[T], step int, err error) {
	return load[T](w, path, true, false)
}

// LoadVolume is Load for a file of the shape (D, H, W) or (D, H, W, C).
func LoadVolume[T image2d.Element](w *World, path string) (*Grid[T], error) {
	g, _, err := load[T](w, path, false, true)
	return g, err
}

// RestartVolume is Restart for the checkpoint of a volume.
func RestartVolume[T image2d.Element](w *World, path string) (g *Grid[T], step int, err error) {
	return load[T](w, path, true, true)
}

func load[T image2d.Element](w *World, path string, restart, volume bool) (*Grid[T], int, error) {
	if err := w.usable(); err != nil {
		return nil, 0, err
	}
	h, step, err := inspect(path, scalar.Of[T](), restart, volume)
	if err := w.agree(fmt.Sprintf("loading %q, which holds %v at step %d", path, h, step), err); err != nil {
		return nil, 0, err
	}
	g, err := alloc[T](w, h.Sides(), h.Channels, nil)
	if err == nil {
		err = g.inner.read(path, h)
	}
	if err != nil {
		g.Free()
		return nil, 0, fmt.Errorf("%s: %w", path, err)
	}
	return g, step, nil
}

// inspect reads what surrounds a file's cells. Each rank does so, which shows that all can read it.
func inspect(path string, want scalar.Type, restart, volume bool) (h npy.Header, step int, err error) {
	f, size, err := openRegular(path)
	if err != nil {
		return h, 0, err
	}
	defer func() { _ = f.Close() }() // it was only read
	switch h, err = npy.Read(f, size, npy.Expected{Volume: volume, Channels: layout.MaxChannels}); {
	case err != nil:
	case h.Type != want:
		err = fault.Argumentf("it holds %v, but the grid is of %v", h.Type, want)
	case h.Fortran:
		err = fault.Unsupportedf("it is in Fortran order, so a band is not in one piece; save numpy.ascontiguousarray of it")
	case restart:
		step, err = readStep(f, h.End())
	}
	if err != nil {
		return h, 0, fmt.Errorf("%s: %w", path, err)
	}
	return h, step, nil
}

func openRegular(path string) (f *os.File, size int64, err error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, 0, err
	}
	if !info.Mode().IsRegular() {
		return nil, 0, fault.Argumentf("%s is not a regular file", path)
	}
	f, err = os.Open(path)
	return f, info.Size(), err
}

// open opens a file with the band as this rank's view.
func (s *share) open(path string, h npy.Header, writes bool) *mpi.File {
	if whole, err := filepath.Abs(path); err == nil {
		path = whole
	}
	return mpi.Open(path, writes, s.start(h))
}

// start returns where the band lies in a file.
func (s *share) start(h npy.Header) int64 { return h.Offset + int64(s.from)*int64(s.rowBytes()) }

// offset returns where a row lies in the view.
func (s *share) offset(row int) int64 { return int64(row-s.from) * int64(s.rowBytes()) }

// reorder turns numbers from this machine's byte order into the file's, or back.
func reorder(h npy.Header, data []byte) {
	if h.BigEndian != scalar.BigEndian {
		h.Type.Swap(data)
	}
}

// read sets the band from a file. A rank that fails still takes part in every call.
func (s *share) read(path string, h npy.Header) error {
	f := s.open(path, h, false)
	err := s.reset()
	for row, data := range s.pieces(false) {
		f.Read(data, s.offset(row))
		reorder(h, data)
		err = cmp.Or(err, s.upload(row, data))
	}
	f.Close()
	return s.enter("the end of a read", cmp.Or(err, s.image.Device.Queue.Do(s.image.Err)))
}
