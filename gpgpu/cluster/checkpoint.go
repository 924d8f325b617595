//go:build mpi

package cluster

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/texel/texel/internal/fault"
)

// stepMark follows a checkpoint's cells, where readers of .npy do not look, and is followed by the
// step as 8 little-endian bytes. One file holds both, so one rename replaces both.
const stepMark = "TXL-STEP"

// Checkpoint is a file that is being written while the program goes on.
type Checkpoint struct {
	output *output
	path   string
	done   bool
	err    error
}

// Checkpoint copies the band to the host's memory and starts writing it, as Save does, along with a
// step from 0 up for [Restart] to return. The grid may then change or be freed. The file appears in
// [Checkpoint.Wait], and until then an earlier one at path stays whole. It is collective.
func (g *Grid[T]) Checkpoint(path string, step int) (*Checkpoint, error) {
	var err error
	if step < 0 {
		err = fault.Argumentf("a checkpoint's step is %d; it cannot be negative", step)
	}
	if err := g.share().enter(fmt.Sprintf("Checkpoint(%q, %d)", path, step), err); err != nil {
		return nil, err
	}
	h, w := g.header(), g.inner.world
	lead := h.Encode()
	o, err := g.inner.create(path, h, lead, binary.LittleEndian.AppendUint64([]byte(stepMark), uint64(step)))
	if err != nil {
		return nil, err
	}
	o.write(true)
	if w.agree("the start of a checkpoint", o.err) != nil {
		return nil, o.finish()
	}
	c := &Checkpoint{output: o, path: path}
	w.pending = append(w.pending, c)
	return c, nil
}

// Wait waits until every band is on the disk, and puts the file in place. It is collective. Later
// calls return the same result at once, and a nil Checkpoint has nothing to wait for.
func (c *Checkpoint) Wait() error {
	switch {
	case c == nil:
		return nil
	case c.output == nil:
		return fault.Argumentf("the checkpoint did not come from Grid.Checkpoint")
	case c.done:
		return c.err
	}
	w := c.output.share.world
	i := slices.Index(w.pending, c)
	if err := w.agree(fmt.Sprintf("Wait for checkpoint %d under way, %q", i+1, c.path), nil); err != nil {
		return err
	}
	w.pending = slices.Delete(w.pending, i, i+1)
	c.done, c.err = true, c.output.finish()
	return c.err
}

func readStep(r io.ReaderAt, at int64) (int, error) {
	var trail [len(stepMark) + 8]byte
	n, err := r.ReadAt(trail[:], at)
	if err != nil && !errors.Is(err, io.EOF) {
		return 0, err
	}
	step := binary.LittleEndian.Uint64(trail[len(stepMark):])
	if n < len(trail) || string(trail[:len(stepMark)]) != stepMark || step > math.MaxInt {
		return 0, fault.Argumentf("it records no step, so it is not a checkpoint; Load reads any .npy file")
	}
	return int(step), nil
}
