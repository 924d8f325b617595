package gpgpu

import (
	"cmp"
	"math"
	"time"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/stream"
	"github.com/texel/texel/internal/stream/band"
)

// StreamOption changes one [Kernel.Stream] or [StreamChunks].
type StreamOption func(*streamOptions)

type streamOptions struct {
	stream.Array
	banding string // an option that was given and that only bands have
	err     error
}

func (k *Kernel) gatherStreamOptions(opts []StreamOption) (streamOptions, error) {
	var o streamOptions
	o.Steps, o.Halo = 1, band.Infer
	err := fault.Apply(&o, opts)
	o.within("the first step and the steps together", o.First+o.Steps, 0)
	return o, cmp.Or(err, o.err, k.inner().CheckSteps(o.First, o.Steps))
}

// within returns n, and notes an error unless it is from least to the largest int32.
func (o *streamOptions) within(what string, n, least int) int {
	if n < least || n > math.MaxInt32 {
		o.err = cmp.Or(o.err, fault.Argumentf("%s must be from %d to %d, not %d", what, least, math.MaxInt32, n))
	}
	return n
}

// Steps runs the kernel n times over the array or over each chunk, as [Kernel.Iterate] does.
// A band takes several steps at once in a wider halo. More steps than that allows take several
// passes over the array, with two scratch files for each inout image.
func Steps(n int) StreamOption {
	return func(o *streamOptions) { o.Steps = o.within("the steps", n, 0) }
}

// FirstStep makes the kernel's iteration count from n and not from 0, so that several streams give
// the bits of one.
func FirstStep(n int) StreamOption {
	return func(o *streamOptions) { o.First = o.within("the first step", n, 0) }
}

// Halo lets one run of a kernel read n rows above and below its cell: in a volume n slices, and in an
// array of one row n cells. The default is the farthest offset of near that follows from constants and loop
// counters, so a halo is needed for at, lerpAt and other offsets.
func Halo(n int) StreamOption {
	return func(o *streamOptions) { o.Halo, o.banding = o.within("the halo", n, 0), "Halo" }
}

// BandBytes sets about how much a band's inputs take with their halos, and likewise its outputs.
// Six bands are under way, each in staging memory and on the device. The default is 16 MiB, or
// less under [WithMemoryBudget]. A band is never thinner than its halo.
func BandBytes(n int) StreamOption {
	return func(o *streamOptions) { o.BandBytes, o.banding = o.within("a band's bytes", n, 1), "BandBytes" }
}

// ScratchDir sets the folder for the scratch files of [Steps]. The default is os.TempDir.
func ScratchDir(dir string) StreamOption {
	return func(o *streamOptions) { o.ScratchDir, o.banding = dir, "ScratchDir" }
}

// Progress is how far a stream has come.
type Progress struct {
	// Done is the share of an array's work that is written, from 0 to 1. It stays 0 for chunks.
	Done float64
	// How long each stage has been busy: filling staging memory, on the device with the copies to
	// and from that memory, and emptying it. The stages overlap, and the longest sets the pace.
	Reading, Computing, Writing time.Duration
}

// OnProgress has report called after each band or chunk, on the goroutine that runs the stream.
func OnProgress(report func(Progress)) StreamOption {
	return func(o *streamOptions) {
		if o.Report = nil; report != nil {
			o.Report = func(p stream.Progress) { report(Progress(p)) }
		}
	}
}
