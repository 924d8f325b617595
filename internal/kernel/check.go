package kernel

import (
	"cmp"
	"fmt"
	"image"
	"unsafe"

	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
)

// A probe runs for at most batchSide² cells at a time.
const batchSide = 256

// maxTraces is how many calls of trace a Checker keeps.
const maxTraces = 4096

// Checker puts a kernel in checked mode. Once the kernel has run, it belongs to the GL thread.
type Checker struct {
	Finite bool          // a NaN or an infinity in an output is a fault
	Cell   *layout.Point // the one to trace, if any

	Traces  []Trace
	Dropped int // the calls of trace past maxTraces
}

// Trace is a call of trace in one step.
type Trace struct {
	shader.Traced
	Step int
}

// Violation is a fault that checked mode found.
type Violation struct {
	Fault  *shader.Error
	Cell   layout.Point
	Volume bool
	Step   int
}

func (v *Violation) Error() string { return v.Fault.Error() }

var errProbeLoopLimit = fmt.Errorf("in checked mode: %w", errCellLoopLimit)

// probe is a kernel's diagnostic pass, with the arguments of one step.
type probe struct {
	*Job
	pass *pass
}

// check probes the step that is about to run, and returns its first fault.
func (k *portable) check(j *Job) error {
	c := k.Checker
	cells, own := j.Region, j.Region
	if j.Placement.Axis != "" {
		cells, own = j.Placement.Wanted, j.Placement.Own
	}
	var traced image.Rectangle
	if c.Cell != nil && k.Portable.Traces && j.whole().Has(*c.Cell) {
		at := image.Pt(c.Cell.X, c.Cell.Z*j.whole().Y+c.Cell.Y).Sub(j.Placement.Shift)
		traced = image.Rectangle{at, at.Add(image.Pt(1, 1))}.Intersect(own)
	}
	mayFault := k.Portable.MayFault(c.Finite)
	if traced.Empty() && !mayFault {
		return nil
	}
	pass, err := k.probe(j.variant)
	if err != nil {
		return err
	}
	p := probe{j, pass}
	if !traced.Empty() {
		err = p.trace(traced)
	}
	var found *Violation
	if err == nil && mayFault {
		found, err = p.search(cells)
	}
	switch {
	case err != nil:
		return fmt.Errorf("%s: %w", k.Name, err)
	case found == nil:
		return nil
	case found.Fault.File != k.Name:
		return fmt.Errorf("%s: %w", k.Name, fault.Public(found))
	}
	return fault.Public(found)
}

// probe returns the diagnostic pass of a variant.
func (k *portable) probe(v shader.Variant) (*pass, error) {
	key := string(v.AppendKey([]byte("probe")))
	if k.variants[key] == nil {
		p, err := k.compile(k.Portable.Probe(v, k.Checker.Finite))
		if err != nil {
			return nil, err
		}
		k.variants[key] = []*pass{p}
	}
	return k.variants[key][0], nil
}

// search returns the fault of the first of cells that has one, in the whole array's row-major order.
func (p probe) search(cells image.Rectangle) (*Violation, error) {
	var found *Violation
	total := cells.Dx() * cells.Dy()
	// A cyclic slab may go on with cells that come earlier in the array.
	for first := 0; first < total && (found == nil || p.Placement.Cyclic); first += batchSide * batchSide {
		records, err := p.read(cells, first, min(total-first, batchSide*batchSide), false)
		if err != nil {
			return nil, err
		}
		for n, r := range records {
			if !r.Faulty() {
				continue
			}
			cell := p.whole().Cell(p.Placement.global(cells.Min.Add(image.Pt((first+n)%cells.Dx(), (first+n)/cells.Dx()))))
			if found != nil && cmp.Or(found.Cell.Z-cell.Z, found.Cell.Y-cell.Y, found.Cell.X-cell.X) <= 0 {
				continue
			}
			if r.Cut() { // perhaps only because its neighbours took other loops
				alone, err := p.read(cells, first+n, 1, false)
				if err != nil {
					return nil, err
				}
				r = alone[0]
			}
			if r.Faulty() {
				found = &Violation{p.kernel.Portable.Explain(r, cell, p.sizeOf), cell, p.kernel.Portable.Volume, p.step}
			}
		}
	}
	return found, nil
}

// whole returns the sides of the run, or of the array that it computes a slab of.
func (j *Job) whole() layout.Sides {
	if j.Placement.Axis != "" {
		return j.Placement.Size
	}
	return j.grid().Sides
}

// sizeOf returns the size of image i, or of the array that it holds a slab of.
func (p probe) sizeOf(i int) layout.Sides {
	if pl := &p.Placement; pl.Axis != "" && pl.Parts[i] != shader.Entire {
		return pl.Size
	}
	return p.Images[i].Sides
}

// trace keeps what one cell passes to trace. A first launch counts the calls.
func (p probe) trace(cell image.Rectangle) error {
	c := p.kernel.Checker
	records, err := p.read(cell, 0, 1, true)
	if err != nil {
		return err
	}
	calls := records[0].Calls()
	kept := min(calls, maxTraces-len(c.Traces))
	if c.Dropped += calls - kept; kept == 0 {
		return nil
	}
	if records, err = p.read(cell, 0, kept*shader.TraceRecords, true); err != nil {
		return err
	}
	for n := range kept {
		c.Traces = append(c.Traces, Trace{p.kernel.Portable.Traced(records[n*shader.TraceRecords:]), p.step})
	}
	return nil
}

// read launches the probe for count records, from the given one of cells, and waits for them.
// A cell that is cut when it runs by itself is an error.
func (p probe) read(cells image.Rectangle, first, count int, tracing bool) ([]shader.Record, error) {
	d, f := p.kernel.Device, shader.RecordFormat
	scratch, l, err := d.PlainTexture(f.Element, int(f.Channels), image.Pt(min(count, batchSide), (count+batchSide-1)/batchSide))
	if err != nil {
		return nil, err
	}
	defer d.Textures.Release(scratch)

	p.pass.ready(p.Job, launch{Launch: engine.Launch{Box: scratch.Bounds(), Grid: p.grid()}}, allImages)
	p.pass.uniform("txl_listed").SetRectangle(cells)
	p.pass.uniform("txl_batch").SetInts(int32(first), int32(count), batchSide, int32(bit(tracing)))
	p.pass.path.Launch(engine.Launch{Targets: []driver.Plane{{Texture: scratch}}, Box: scratch.Bounds(), Grid: &l})
	if err := d.Queue.Check(); err != nil {
		return nil, err // NVIDIA's driver can crash on reading a texture that nothing has written
	}
	staging := driver.NewStaging(int(scratch.Bytes()))
	d.Textures.Download(scratch, []layout.Box{{Rectangle: scratch.Bounds()}}, staging)
	if err := d.Queue.Check(); err != nil {
		return nil, err
	}
	records := unsafe.Slice((*shader.Record)(unsafe.Pointer(&staging.Bytes[0])), count)
	if records[0].Cut() && (tracing || count == 1) {
		return nil, errProbeLoopLimit
	}
	return records, nil
}
