package engine

import (
	"runtime"

	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/fault"
)

// loan is a hold on a texture that another context uses. It belongs to the GL thread.
type loan struct {
	texture *driver.Texture
	owner   *Owner
}

// Lend calls use with the name of m's texture, once the work queued so far is done. The caller's
// thread must have a context that shares with the device's. To write, the caller must be m's only
// user. The hold keeps kernels from writing the texture meanwhile: they take another.
func (m *Image) Lend(write bool, use func(name uint32) error) error {
	d := m.Device
	if err := d.staging.lease(); err != nil {
		return err
	}
	defer d.staging.endLease()
	l := &loan{}
	defer d.Queue.Later(func() { d.Disown(l.owner) })
	if err := <-d.Start(func() error { return l.take(m, write) }); err != nil {
		return err
	}
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if !l.texture.Reachable() {
		return fault.Argumentf("this thread has no current context that shares with the device's; lock the goroutine to its thread and make one current")
	}
	defer d.awaitBorrower()
	return use(l.texture.Name())
}

// take holds m's texture, ready for any use. GL thread.
func (l *loan) take(m *Image, write bool) error {
	cells, textures := m.Texture, m.Device.Textures
	if write {
		cells = m.Modify
	}
	t, err := cells()
	if err != nil {
		return err
	}
	l.texture = t.Hold()
	l.owner = Own(m.Device, l, func() {
		textures.Rebind(t)
		textures.Release(t)
	})
	textures.Settle()
	return m.Device.Queue.Check()
}

// awaitBorrower orders the device's later commands after those issued on the caller's context.
func (d *Device) awaitBorrower() {
	if !d.Caps.Fences {
		driver.Finish()
		return
	}
	fence, made := driver.NewFence()
	if !made {
		driver.Finish()
		return
	}
	d.Queue.Later(func() {
		fence.Precede()
		fence.Delete()
	})
}

// deleteShared frees the objects that would live on in a context that shares them. GL thread, once
// the queue has ended.
func (d *Device) deleteShared() {
	if !d.Shared {
		return
	}
	for o := range d.owners.all {
		d.Disown(o)
	}
	d.Textures.Trim(0)
	for _, s := range d.staging.idle {
		s.Delete()
	}
	driver.Finish()
}
