//go:build mpi

package cluster

import (
	"cmp"
	"fmt"
	"image"
	"iter"
	"math"

	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/stream/band"
)

// pieceBytes is about how much of a band passes through the host's memory, and MPI, in one call.
var pieceBytes = 64 << 20

// share is one rank's band of a grid, in a slab with room for halos. In a volume, what is called a row
// here is a whole slice.
type share struct {
	world    *World
	number   int
	size     layout.Sides // of the whole grid
	from, to int          // the band's rows

	image  *engine.Image // the slab; its rows outside the band mean nothing between calls
	top    int           // the row of image where the band starts
	margin int           // the halo that the slab has room for
	cyclic bool          // it has that room past the grid's ends too
}

func unitOf(size layout.Sides) string {
	return map[bool]string{false: "rows", true: "slices"}[size.Volume()]
}

// rowsOf returns how many rows a grid has, and how many of an image's each takes.
func rowsOf(size layout.Sides) (count, each int) {
	if size.Volume() {
		return size.Z, size.Y
	}
	return size.Y, 1
}

// withRows returns the sides of a grid like that of s with the given rows.
func (s *share) withRows(count int) layout.Sides {
	if s.size.Volume() {
		return layout.Sides{X: s.size.X, Y: s.size.Y, Z: count}
	}
	return layout.Sides{X: s.size.X, Y: count}
}

func newShare(w *World, element layout.Element, size layout.Sides, channels int) (*share, error) {
	count, _ := rowsOf(size)
	if fewest := max(2, w.Ranks()); size.X < 1 || count < fewest || count > math.MaxInt32 {
		return nil, fault.Argumentf("a grid of %v cells on %d ranks: it needs a column, and from %d to %d %s",
			size, w.Ranks(), fewest, math.MaxInt32, unitOf(size))
	}
	d, err := engine.DeviceOf(w.device)
	if err != nil {
		return nil, err
	}
	s := &share{world: w, size: size}
	s.from, s.to = w.rows(count)
	if s.image, err = d.NewImage(element, s.withRows(s.to-s.from), channels, false); err != nil {
		return nil, fmt.Errorf("a band of a %v grid on %d ranks: %w", size, w.Ranks(), err)
	}
	if s.rowBytes() > maxMessageBytes {
		return nil, fault.Argumentf("each of the grid's %s takes %d bytes, and the limit is %d", unitOf(size), s.rowBytes(), maxMessageBytes)
	}
	return s, s.image.Allocate()
}

func (s *share) String() string { return fmt.Sprint("grid ", s.number) }

func (s *share) free() {
	if s != nil {
		s.image.Free()
	}
}

// joined returns an error if s cannot even reach the other ranks.
func (s *share) joined() error {
	if s == nil {
		return fault.Argumentf("the grid is nil or did not come from cluster.Alloc, Load or Restart")
	}
	return s.world.usable()
}

func (s *share) usable() error {
	if err := s.joined(); err != nil {
		return err
	}
	if err := s.image.Device.Queue.Err(); err != nil || s.image.Usable() == nil {
		return err
	}
	return fault.Argumentf("the %v %v grid was freed", s.size, s.image.Format)
}

// enter starts a collective call on s, which fails if some rank has an objection.
func (s *share) enter(call string, objection error) error {
	if err := s.joined(); err != nil {
		return err
	}
	return s.world.agree(fmt.Sprintf("%s on %v", call, s), cmp.Or(objection, s.usable()))
}

func (s *share) rowBytes() int { return s.withRows(1).Cells() * s.image.CellBytes() }

// rect returns where the slab holds some rows of the grid, which in a halo may lie past its ends.
func (s *share) rect(row, count int) image.Rectangle {
	_, each := rowsOf(s.size)
	return image.Rect(0, 0, s.size.X, count*each).Add(image.Pt(0, (row-s.from+s.top)*each))
}

// upload sets whole rows, starting at the given one of the grid.
func (s *share) upload(row int, data []byte) error {
	if len(data) == 0 {
		return nil
	}
	r := s.rect(row, len(data)/s.rowBytes())
	return s.image.Upload(r, func(staged layout.View) { layout.Copy(staged, s.image.Host(r, data)) })
}

// reset drops any error that s holds, which an upload of the band alone would leave in its slab.
func (s *share) reset() error { return s.image.Fill(nil) }

// download is the reverse of upload.
func (s *share) download(row int, data []byte) error {
	if len(data) == 0 {
		return nil
	}
	r := s.rect(row, len(data)/s.rowBytes())
	return s.image.Download(r, func(staged layout.View) error {
		layout.Copy(s.image.Host(r, data), staged)
		return nil
	})
}

// pieces cuts the band into runs of rows, and yields the first row of each with a buffer for it,
// which is reused unless keep is set. All ranks get as many pieces, so the last may be empty.
func (s *share) pieces(keep bool) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		count, _ := rowsOf(s.size)
		tallest := (count + s.world.Ranks() - 1) / s.world.Ranks()
		rows := min(max(1, pieceBytes/s.rowBytes()), tallest)
		var buffer []byte
		for row := s.from; row < s.from+tallest; row += rows {
			if buffer == nil || keep {
				buffer = aligned(rows * s.rowBytes())
			}
			if !yield(row, buffer[:min(rows, s.to-row)*s.rowBytes()]) {
				return
			}
		}
	}
}

// aligned returns a buffer that can hold any element.
func aligned(size int) []byte { return layout.Bytes(make([]float64, size/8+1))[:size] }

// fit moves the band into the slab of b, whose plan is p. A failure leaves s as it was.
func (s *share) fit(p *band.Plan, b band.Band) error {
	moved := *s
	moved.top, moved.margin, moved.cyclic = b.Top(), p.Halo, p.Cyclic
	if old := s.image; moved.top != s.top || b.Size() != old.Sides {
		var err error
		if moved.image, err = old.Device.NewImage(old.Element, b.Size(), int(old.Channels), false); err != nil {
			return err
		}
		if err := moved.copyFrom(s); err != nil {
			moved.free()
			return err
		}
		old.Free()
	}
	*s = moved
	return nil
}

func (s *share) copyFrom(src *share) error {
	if err := s.image.Allocate(); err != nil {
		return err
	}
	if src.image.Device.Queue.Do(src.image.Err) != nil {
		// The error stands in for the cells, and moves like them: a kernel may yet overwrite it.
		return s.image.Assign(src.image)
	}
	for row, data := range s.pieces(false) {
		if err := src.download(row, data); err != nil {
			return err
		}
		if err := s.upload(row, data); err != nil {
			return err
		}
	}
	return s.image.Device.Queue.Do(s.image.Err)
}
