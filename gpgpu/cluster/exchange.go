//go:build mpi

package cluster

import (
	"cmp"

	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/mpi"
	"github.com/texel/texel/internal/stream/band"
)

// maxMessageBytes is the most that a row may take, and a halo.
const maxMessageBytes = 1 << 30

// direction is the way a message travels, and its tag: on two ranks or one, both neighbours are the same.
type direction int

const (
	up direction = iota
	down
)

// exchange carries the edges of bands into the neighbours' halos.
type exchange struct {
	rows  int // in a halo
	links []*link
	in    *engine.Transfer // the halos that have arrived
}

// link is one side of the band that has a neighbour.
type link struct {
	rank       int
	toward     direction
	edge, halo int              // the first rows of what is sent and of what is received
	out        *engine.Transfer // the edges
	parcels    []parcel
}

// parcel is one grid's share of a link.
type parcel struct {
	edge, halo   []layout.View // in the transfers
	sent, landed message
}

// message is rows as MPI carries them.
type message struct {
	data []byte
	view layout.View
}

func (s *share) newMessage(row, count int) message {
	data := aligned(count * s.rowBytes())
	return message{data, s.image.Host(s.rect(row, count), data)}
}

func newExchange(w *World, d *engine.Device, p *band.Plan, rows int) (x *exchange, err error) {
	x = &exchange{rows: rows}
	if x.in, err = d.NewTransfer(); err != nil {
		return nil, err
	}
	from, to := w.rows(p.Lines())
	for _, l := range []*link{
		{rank: w.Rank() - 1, toward: up, edge: from, halo: from - rows},
		{rank: w.Rank() + 1, toward: down, edge: to - rows, halo: to},
	} {
		if !p.Cyclic && (l.rank < 0 || l.rank == w.Ranks()) {
			continue
		}
		if l.out, err = d.NewTransfer(); err != nil {
			x.free()
			return nil, err
		}
		l.rank, x.links = (l.rank+w.Ranks())%w.Ranks(), append(x.links, l)
	}
	return x, nil
}

// checkHalo returns an error unless one message can hold a halo of s.
func (s *share) checkHalo(rows int) error {
	if rows > maxMessageBytes/s.rowBytes() {
		return fault.Argumentf("a halo of %d rows takes %d bytes, and the limit is %d", rows, rows*s.rowBytes(), maxMessageBytes)
	}
	return nil
}

// load sets the grids that x carries. After an error x can still trade, but nothing of worth.
func (x *exchange) load(grids []*share) (err error) {
	x.in.Clear()
	for _, l := range x.links {
		l.out.Clear()
		l.parcels = nil
		for _, s := range grids {
			edge, sending := l.out.Add(s.image, s.rect(l.edge, x.rows))
			halo, receiving := x.in.Add(s.image, s.rect(l.halo, x.rows))
			err = cmp.Or(err, sending, receiving)
			l.parcels = append(l.parcels, parcel{edge, halo, s.newMessage(l.edge, x.rows), s.newMessage(l.halo, x.rows)})
		}
	}
	return err
}

// download fills the link's transfer from the grids, by the next fence. GL thread.
func (l *link) download() error {
	defer l.out.Publish()
	return l.out.Download()
}

// trade sends the downloaded edges, and fills x.in with the neighbours'.
func (x *exchange) trade() {
	var requests []*mpi.Request
	for _, l := range x.links {
		for _, p := range l.parcels {
			requests = append(requests, mpi.Receive(p.landed.data, l.rank, int(down-l.toward)))
			for _, v := range p.edge {
				layout.Copy(p.sent.view, v)
			}
			requests = append(requests, mpi.Send(p.sent.data, l.rank, int(l.toward)))
		}
	}
	for _, r := range requests {
		r.Wait()
	}
	for _, l := range x.links {
		for _, p := range l.parcels {
			for _, v := range p.halo {
				layout.Copy(v, p.landed.view)
			}
		}
	}
}

// free gives back the transfers, which the device must no longer use.
func (x *exchange) free() {
	x.in.Free()
	for _, l := range x.links {
		l.out.Free()
	}
}
