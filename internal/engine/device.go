// Package engine joins a context, its queue and its textures into a Device that holds Images and Buffers.
//
// Methods may be called from any goroutine, except those marked "GL thread", which belong inside a
// queued command.
package engine

import (
	"context"
	"reflect"
	"runtime"
	"sync"

	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/driver/glcontext"
	"github.com/texel/texel/internal/engine/queue"
	"github.com/texel/texel/internal/fault"
)

// Device is an open context with its thread.
type Device struct {
	Caps     driver.Caps
	Queue    *queue.Queue
	Textures *driver.Store // GL thread
	Budget   int64         // of texture memory, in bytes; 0 for none
	Shared   bool          // an application's context shares its objects

	// Package gpgpu sets these before the device is shared.
	Fragment, Compute Path // Compute can launch only with Caps.Compute
	Computes          bool // kernels take the compute path unless they choose

	// order makes an upload in several pieces one step of the queue: it locks out other commands.
	order     sync.RWMutex
	staging   stagingPool
	attached  sync.Map      // see Attached
	owners    owners        // GL thread
	timer     *driver.Timer // GL thread; nil unless kernels are timed
	enclosing []Share       // see Stopwatch.Enclose
	ended     chan struct{}
}

// start opens a device at c on a thread of its own.
func start(c glcontext.Candidate, choice Choice) (*Device, error) {
	d := &Device{Budget: choice.Budget, Shared: c.Shared, ended: make(chan struct{})}
	started := make(chan error)
	go func() {
		defer close(d.ended)
		runtime.LockOSThread() // never unlocked, so the thread ends with the goroutine
		glContext, err := driver.Open(c)
		if err != nil {
			started <- err
			return
		}
		defer glContext.Destroy() // which frees all its objects
		d.Caps = driver.QueryCaps(c.Platform)
		d.Queue = queue.New(&d.Caps)
		d.Textures = driver.NewStore(&d.Caps, d.Queue.Check, choice.Budget)
		if d.Textures.TryLimits(); choice.EmulateDoubles {
			d.Caps.EmulateDoubles()
		}
		if c.Shared && !d.Caps.ReportsReset { // the application has not asked to hear of one
			d.Queue.Pulse = driver.NewPulse(d.Textures)
		}
		d.staging.changed.L = &d.staging.mu
		started <- nil
		d.Queue.Serve()
		d.staging.awaitLeases()
		d.deleteShared()
		if d.Caps.Software { // llvmpipe would free the fences that its threads still signal
			driver.Finish()
		}
	}()
	return d, <-started
}

// Close drops the queued work and frees the device. While a caller still uses staging memory,
// perhaps the very caller of Close, the freeing is left to follow when that ends.
func (d *Device) Close() {
	d.Queue.Close()
	if d.staging.close() {
		<-d.ended
	}
}

// Attached returns the device's one T, which a package above this one keeps there. It starts as zero.
func Attached[T any](d *Device) *T {
	v, ok := d.attached.Load(reflect.TypeFor[T]())
	if !ok {
		v, _ = d.attached.LoadOrStore(reflect.TypeFor[T](), new(T))
	}
	return v.(*T)
}

// Ended is closed once the device is freed.
func (d *Device) Ended() <-chan struct{} { return d.ended }

// Submit queues a command that uses images, first waiting for room.
func (d *Device) Submit(c queue.Command) error {
	d.order.RLock()
	defer d.order.RUnlock()
	return d.Queue.Submit(c)
}

// Result delivers the outcome of queued work, once.
type Result chan error

// Wait returns the outcome, or the context's error.
func (r Result) Wait(ctx context.Context) error {
	select {
	case err := <-r:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Start queues f for the GL thread. The result is f's error, or else comes when the device has
// finished all that was issued by then.
func (d *Device) Start(f func() error) Result { return d.start(true, f) }

// start is Start, without the fence if f itself waits for the device.
func (d *Device) start(fence bool, f func() error) Result {
	r := make(Result, 1)
	d.order.RLock()
	defer d.order.RUnlock()
	if err := d.Queue.Post(queue.Func(func(err error) {
		if err == nil {
			err = f()
		}
		switch {
		case err != nil:
			r <- err
		case fence:
			d.Queue.After(func(err error) { r <- err })
		default:
			r <- d.Queue.Alive()
		}
	})); err != nil {
		r <- err
	}
	return r
}

// Finish is Start followed by the wait for its result.
func (d *Device) Finish(ctx context.Context, f func() error) error {
	if err := CheckContext(ctx); err != nil {
		return err
	}
	return d.Start(f).Wait(ctx)
}

// CheckContext returns an error if ctx is nil or done.
func CheckContext(ctx context.Context) error {
	if ctx == nil {
		return fault.Argumentf("the context is nil; pass context.Background()")
	}
	return ctx.Err()
}
