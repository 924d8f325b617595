//go:build mpi

package cluster

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/texel/texel/internal/format/atomicfile"
	"github.com/texel/texel/internal/format/npy"
	"github.com/texel/texel/internal/format/scalar"
	"github.com/texel/texel/internal/mpi"
)

// Save writes the grid to a .npy file of the shape (H, W), or (H, W, C) for several channels, and a
// volume with D before those. A file at path is replaced in one step, or stays as it was. It is collective.
func (g *Grid[T]) Save(path string) error {
	if err := g.share().enter(fmt.Sprintf("Save(%q)", path), nil); err != nil {
		return err
	}
	h := g.header()
	lead := h.Encode()
	return g.inner.save(path, h, lead)
}

func (g *Grid[T]) header() npy.Header {
	h := npy.Header{Type: scalar.Of[T](), BigEndian: scalar.BigEndian, Channels: g.Channels(), Axes: 2}
	if s := g.share(); s != nil {
		h.SetSides(s.size)
	}
	return h
}

func (s *share) save(path string, h npy.Header, lead []byte) error {
	o, err := s.create(path, h, lead, nil)
	if err != nil {
		return err
	}
	o.write(false)
	return o.finish()
}

// output is a hidden file that all ranks write, and that rank 0 then puts in place.
type output struct {
	share    *share
	header   npy.Header
	hidden   *atomicfile.File // on rank 0
	file     *mpi.File
	requests []*mpi.Request
	err      error // this rank's first
}

// create starts a file with the given bytes before and after its cells.
func (s *share) create(path string, h npy.Header, lead, trail []byte) (*output, error) {
	o := &output{share: s, header: h}
	var name string
	var err error
	if s.world.Rank() == 0 {
		if o.hidden, err = atomicfile.Create(path); err == nil {
			name = o.hidden.Name()
			_, leading := o.hidden.WriteAt(lead, 0)
			_, trailing := o.hidden.WriteAt(trail, h.End())
			err = cmp.Or(leading, trailing, o.hidden.Sync())
		}
	}
	if name = mpi.BroadcastString(name, 0); name != "" && err == nil {
		err = s.claim(name, h)
	}
	if err := s.world.agree("the start of a write", err); err != nil {
		o.abandon()
		return nil, fmt.Errorf("saving %s: %w", path, err)
	}
	o.file = s.open(name, h, true)
	return o, nil
}

// claim makes sure that this rank can write its band to a file.
func (s *share) claim(name string, h npy.Header) error {
	f, err := os.OpenFile(name, os.O_WRONLY, 0)
	if errors.Is(err, os.ErrNotExist) {
		return fmt.Errorf("all ranks must share the file system: %w", err)
	} else if err != nil {
		return err
	}
	return errors.Join(reserve(f, s.start(h), s.offset(s.to)), f.Close())
}

// write stores the band, or only starts to. A rank that fails still takes part in every call.
func (o *output) write(background bool) {
	s := o.share
	for row, data := range s.pieces(background) {
		if o.err = cmp.Or(o.err, s.download(row, data)); o.err != nil {
			data = nil
		}
		switch reorder(o.header, data); {
		case !background:
			o.file.Write(data, s.offset(row))
		case len(data) > 0:
			o.requests = append(o.requests, o.file.StartWrite(data, s.offset(row)))
		}
	}
}

// finish puts the file in place once every band is on the disk.
func (o *output) finish() error {
	defer o.abandon()
	for _, r := range o.requests {
		r.Wait()
	}
	o.requests = nil
	o.file.Close()
	w := o.share.world
	err := w.agree("the end of a write", o.err)
	if err != nil {
		return err
	}
	if o.hidden != nil {
		err = o.hidden.Commit()
	}
	return w.agree("the renaming of a file", err)
}

// abandon removes the hidden file, unless it has been put in place.
func (o *output) abandon() {
	if o.hidden != nil {
		_ = o.hidden.Close() // it follows a failure, which is the error to report
	}
}
