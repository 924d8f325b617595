//go:build mpi

package cluster

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"time"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/kernel"
	"github.com/texel/texel/internal/mpi"
	"github.com/texel/texel/internal/stream/band"
)

// IterateOption changes one [World.Iterate].
type IterateOption func(*options)

type options struct {
	halo, first int
	err         error
}

// Halo lets a kernel read n rows above and below its cell, or in a volume n slices.
// The default is the farthest offset of near
// that follows from constants and loop counters, so a halo is needed for at, lerpAt and other offsets.
func Halo(n int) IterateOption {
	return func(o *options) { o.halo, o.err = n, cmp.Or(o.err, checkRange("the halo", n, math.MaxInt32)) }
}

// FirstStep makes the kernel's iteration count from n and not from 0, so that a run in several
// calls, or from a checkpoint, has the bits of a run in one.
func FirstStep(n int) IterateOption {
	return func(o *options) { o.first, o.err = n, cmp.Or(o.err, checkRange("the first step", n, math.MaxInt32)) }
}

func checkRange(what string, n, most int) error {
	if n < 0 || n > most {
		return fault.Argumentf("%s must be from 0 to %d, not %d", what, most, n)
	}
	return nil
}

func gather(steps int, opts []IterateOption) (options, error) {
	o := options{halo: band.Infer}
	if err := fault.Apply(&o, opts); err != nil {
		return o, err
	}
	return o, cmp.Or(o.err, checkRange("the steps", steps, math.MaxInt32-o.first))
}

// Iterate is gpgpu.Kernel.Iterate over whole grids, for a portable kernel of [World.Device] or a
// recorded step of such kernels.
// Cell, size and the border rules refer to the whole grid. It is collective.
//
// Every output, and every input that is read by near or by its bare name, is a *[Grid], and all
// grids have one size. Other inputs may be ordinary images of any size. A read of a grid may lie no
// farther from its cell than the [Halo], or the error is gpgpu.ErrHalo; and no band may be thinner
// than the halo that its neighbour needs.
//
// If ctx ends on any rank, all stop after the same step, with a *gpgpu.StoppedError. If a step fails,
// the outputs hold its error on every rank, in place of cells, until they are overwritten.
func (w *World) Iterate(ctx context.Context, k *gpgpu.Kernel, steps int, args gpgpu.Args, opts ...IterateOption) error {
	if err := w.usable(); err != nil {
		return err
	}
	var r *run
	o, err := gather(steps, opts)
	if ctx == nil {
		err = engine.CheckContext(ctx)
	}
	if err == nil {
		r, err = newRun(w, k, args, o, steps)
	}
	if err == nil {
		defer r.exchange.free()
	}
	if err := w.agree(fmt.Sprintf("Iterate of %d steps from %d with %v", steps, o.first, r), err); err != nil {
		return err
	}
	done, err := r.advance(ctx, o.first, steps)
	if err := r.conclude(err); err != nil || done == steps {
		return err
	}
	return &gpgpu.StoppedError{Steps: done, Err: w.agree("the end of a context", ctx.Err())}
}

// advance queues steps until all are queued, or some rank has failed or been cancelled. A rank that
// has failed goes on exchanging until the others know.
func (r *run) advance(ctx context.Context, first, steps int) (done int, err error) {
	if steps > 0 {
		err = r.fillHalos()
	}
	var batch kernel.Batch // the steps between two meetings of the ranks, sized by the slowest
	for began := time.Now(); done < steps; {
		state := []int64{0, int64(time.Since(began))}
		if began = time.Now(); err != nil || ctx.Err() != nil {
			state[0] = 1
		}
		mpi.Max(state)
		if state[0] == 1 {
			return done, err
		}
		if done > 0 && !r.exchanges() {
			batch.Took(time.Duration(state[1]))
		}
		count := max(r.depth, batch.Steps()-batch.Steps()/4) // a pass often takes a multiple of three steps
		count = min(count, steps-done)
		err = r.round(first+done, count, steps-done)
		done += count
	}
	return done, err
}

// conclude waits for the device, and returns on all ranks the error of the earliest step that
// failed. Later ones may only follow from the halos that it spoilt.
func (r *run) conclude(err error) error {
	var last failure
	if stopped := <-r.device.Start(func() error { last = r.failure; return nil }); stopped != nil {
		err = stopped
	} else {
		err = cmp.Or(last.err, err)
	}
	lead := []int64{math.MinInt64}
	if err != nil {
		lead[0] = -int64(last.step)
	}
	own := lead[0]
	if mpi.Max(lead); own < lead[0] {
		err = nil
	}
	if err = r.world.agree("the end of Iterate", err); err != nil {
		r.device.Queue.Later(func() {
			for _, s := range r.written {
				s.image.Fail(err)
			}
		})
	}
	return err
}
