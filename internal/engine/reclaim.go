package engine

import (
	"errors"
	"image"
	"runtime"
	"weak"

	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/layout"
)

// Go's collector cannot see device memory, so the device starts it when its own use has doubled
// since the last time, and grown by at least this much.
const (
	collectBytes  = 256 << 20
	collectOwners = 1024
)

// Owner ties GL objects to the Go value that uses them.
type Owner struct {
	alive   func() bool
	release func()
}

type owners struct {
	all       map[*Owner]struct{}
	liveBytes int64 // after the last collection
	liveCount int
}

// Own has release called once value is unreachable, unless Disown comes first. Release must not
// refer to value. Weak pointers serve better than cleanups here: they are nil as soon as the
// collector returns, so a failed allocation need not wait to try again. GL thread.
func Own[T any](d *Device, value *T, release func()) *Owner {
	if len(d.owners.all) > 2*d.owners.liveCount+collectOwners {
		d.Collect()
	}
	if d.owners.all == nil {
		d.owners.all = map[*Owner]struct{}{}
	}
	pointer := weak.Make(value)
	o := &Owner{func() bool { return pointer.Value() != nil }, release}
	d.owners.all[o] = struct{}{}
	return o
}

// Disown releases what o holds, if o is not nil. GL thread.
func (d *Device) Disown(o *Owner) {
	if _, ok := d.owners.all[o]; ok {
		delete(d.owners.all, o)
		o.release()
	}
}

// Collect releases what was dropped without Free. GL thread.
func (d *Device) Collect() {
	runtime.GC()
	for o := range d.owners.all {
		if !o.alive() {
			d.Disown(o)
		}
	}
	d.owners.liveBytes, d.owners.liveCount = d.Textures.Usage().InUse, len(d.owners.all)
}

// PlainTexture is NewTexture for one cell a texel. GL thread.
func (d *Device) PlainTexture(element layout.Element, channels int, size image.Point) (*driver.Texture, layout.Layout, error) {
	l, err := layout.New(element, layout.Flat(size), channels, true, d.Caps.MaxSide)
	if err != nil {
		return nil, l, err
	}
	t, err := d.NewTexture(driver.SpecFor(&l))
	return t, l, err
}

// NewTexture returns a texture with arbitrary texels, from the pool if it can. GL thread.
func (d *Device) NewTexture(spec driver.Spec) (*driver.Texture, error) {
	o, inUse := &d.owners, d.Textures.Usage().InUse
	o.liveBytes = min(o.liveBytes, inUse)
	if t := d.Textures.Reuse(spec); t != nil {
		return t, nil
	}
	if inUse > 2*o.liveBytes+max(collectBytes, d.Caps.MemoryBytes/16) {
		d.Collect()
		return d.NewTexture(spec)
	}
	return Insist(d, d.Textures.Create, spec)
}

// Insist calls allocate, and if memory lacks, again once all that can be is freed. An error that
// earlier GL calls have raised is returned first, or the second try would hide it. GL thread.
func Insist[Size, T any](d *Device, allocate func(Size) (*T, error), size Size) (*T, error) {
	if err := d.Queue.Check(); err != nil {
		return nil, err
	}
	made, err := allocate(size)
	if errors.Is(err, fault.ErrOutOfMemory) {
		d.Collect()
		d.Textures.Trim(0)
		return allocate(size)
	}
	return made, err
}
