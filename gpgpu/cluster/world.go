//go:build mpi

package cluster

import (
	"errors"
	"os"
	"runtime"
	"slices"
	"time"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/mpi"
)

// World is one rank's share of a job. It is valid until the function given to [Main] returns.
type World struct {
	place   mpi.Place
	device  *gpgpu.Device // nil once the job has ended
	grids   int           // how many have been made, which numbers them alike on all ranks
	pending []*Checkpoint
}

// Main joins the MPI job, opens a device, calls run, waits for the checkpoints under way and leaves
// the job. Call it once in a process. A process that no launcher started is a job of one rank.
//
// The ranks on a host take its graphics cards in turn, or its software renderer if it has no card.
// The options go to gpgpu.Open; one that chooses a device overrides this, as TEXEL_DEVICE does.
//
// Main returns only if run returns nil on every rank. Otherwise it prints the error to standard
// error and ends all ranks with status 1, whatever they are doing.
func Main(run func(w *World) error, opts ...gpgpu.Option) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	place, err := mpi.Init()
	if err != nil {
		mpi.Abort(err)
	}
	w := &World{place: place}
	if err := w.serve(run, opts); err != nil {
		if _, ok := errors.AsType[*echo](err); ok {
			time.Sleep(2 * time.Second) // lets the rank that failed end the job, so that the message comes once
		}
		for _, c := range w.pending {
			c.output.abandon()
		}
		mpi.Abort(err)
	}
	mpi.Finalize()
}

func (w *World) serve(run func(w *World) error, opts []gpgpu.Option) error {
	if run == nil {
		return fault.Argumentf("the function given to cluster.Main is nil")
	}
	if os.Getenv("TEXEL_DEVICE") == "" {
		devices, err := gpgpu.Devices()
		if err != nil {
			return err
		}
		opts = append([]gpgpu.Option{gpgpu.WithDeviceIndex(deviceFor(devices, w.place.OnHost))}, opts...)
	}
	dev, err := gpgpu.Open(opts...)
	if err != nil {
		return err
	}
	w.device = dev
	if err := run(w); err != nil {
		return err
	}
	if err := w.agree("the end of Main", nil); err != nil {
		return err
	}
	for len(w.pending) > 0 {
		if err := w.pending[0].Wait(); err != nil {
			return err
		}
	}
	w.device = nil
	return dev.Close()
}

// deviceFor returns the index of the device for the given rank on a host.
func deviceFor(devices []gpgpu.Info, rank int) int {
	if cards := slices.DeleteFunc(slices.Clone(devices), func(d gpgpu.Info) bool { return !d.Hardware }); len(cards) > 0 {
		devices = cards
	}
	return devices[rank%len(devices)].Index
}

// Rank returns this process's number in the job, from 0.
func (w *World) Rank() int {
	if w == nil {
		return 0
	}
	return w.place.Rank
}

// Ranks returns the number of processes in the job. It is 0 for a nil World.
func (w *World) Ranks() int {
	if w == nil {
		return 0
	}
	return w.place.Ranks
}

// Device returns this rank's device, for loading kernels and for ordinary images. Main closes it.
func (w *World) Device() *gpgpu.Device {
	if w == nil {
		return nil
	}
	return w.device
}

func (w *World) usable() error {
	switch {
	case w.Ranks() == 0:
		return fault.Argumentf("the world is nil or did not come from cluster.Main")
	case w.device == nil:
		return fault.Errorf(fault.ErrClosed, "the job has ended: cluster.Main has returned")
	}
	return nil
}

// rows returns the range of a grid's rows that this rank holds. Bands differ by one row at most.
func (w *World) rows(height int) (from, to int) {
	return height * w.Rank() / w.Ranks(), height * (w.Rank() + 1) / w.Ranks()
}
