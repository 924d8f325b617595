//go:build mpi

package cluster

import (
	"fmt"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/format/npy"
	"github.com/texel/texel/internal/format/scalar"
)

// Representation is how a raw file stores numbers, under the name that MPI gives it.
type Representation string

// The representations.
const (
	Native     Representation = "native"     // as in this machine's memory
	External32 Representation = "external32" // big-endian, the same on any machine
)

// SaveRaw is Save for a file of the cells alone: row-major, with channels interleaved.
func (g *Grid[T]) SaveRaw(path string, r Representation) error {
	h, err := g.rawHeader(r)
	if err := g.share().enter(fmt.Sprintf("SaveRaw(%q, %s)", path, r), err); err != nil {
		return err
	}
	return g.inner.save(path, h, nil)
}

// LoadRaw sets the grid from a file like those of SaveRaw, which must have exactly the grid's
// bytes. It is collective.
func (g *Grid[T]) LoadRaw(path string, r Representation) error {
	h, err := g.rawHeader(r)
	if err == nil {
		err = checkRaw(path, h)
	}
	if err := g.share().enter(fmt.Sprintf("LoadRaw(%q, %s)", path, r), err); err != nil {
		return err
	}
	return g.inner.read(path, h)
}

// rawHeader describes a raw file. For these types external32 differs from memory in byte order
// alone, so the bytes are swapped here, in place, and MPI need not convert them.
func (g *Grid[T]) rawHeader(r Representation) (npy.Header, error) {
	h := g.header()
	if r != Native && r != External32 {
		return h, fault.Argumentf("unknown representation %q; give %q or %q", r, Native, External32)
	}
	h.BigEndian = r == External32 || scalar.BigEndian
	return h, nil
}

func checkRaw(path string, h npy.Header) error {
	f, size, err := openRegular(path)
	if err != nil {
		return err
	}
	if err = f.Close(); err == nil && size != h.End() {
		return fault.Argumentf("%s has %d bytes, but a grid of %v takes %d", path, size, h, h.End())
	}
	return err
}
