package gpgpu

import (
	"context"
	"fmt"
	"os"
	"strconv"

	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
)

type deviceHandle = engine.DeviceHandle

// Device is an open graphics card or software renderer. Several can be open at once, also on one
// card; each has its own images and kernels.
type Device struct {
	deviceHandle
	index  int
	path   Path
	check  CheckLevel
	chosen Path // as it was asked for, perhaps Auto
}

// Option changes which device Open chooses, or how it runs.
type Option func(*deviceOptions)

type deviceOptions struct {
	engine.Choice
	path   *Path
	check  *CheckLevel
	timing bool
	api    *API
}

// WithPath sets the path that kernels run on. The default is that named by the environment
// variable TEXEL_PATH, or else Auto. On a device that lacks the path, Open fails with [ErrUnsupported].
func WithPath(p Path) Option { return func(o *deviceOptions) { o.path = &p } }

// WithDeviceName chooses a device whose vendor or renderer contains name, in any letter case.
// Without it or WithDeviceIndex, the environment variable TEXEL_DEVICE may give a name or an index.
func WithDeviceName(name string) Option { return func(o *deviceOptions) { o.Device = name } }

// WithDeviceIndex chooses a device by its place in the list from Devices.
func WithDeviceIndex(index int) Option { return WithDeviceName(strconv.Itoa(index)) }

// RequireHardware makes Open fail, with ErrNoDevice, where it would choose a software renderer.
func RequireHardware() Option { return func(o *deviceOptions) { o.Hardware = true } }

// WithMemoryBudget limits the memory of the device's images to the given bytes, or lifts the limit
// if that is 0. Past it, work fails with ErrOutOfMemory. Set one for llvmpipe in a process whose
// memory is limited, since that driver crashes when the address space is full.
func WithMemoryBudget(bytes int64) Option { return func(o *deviceOptions) { o.Budget = bytes } }

// API is a kind of OpenGL.
type API int

// The kinds.
const (
	// AnyAPI is desktop OpenGL, unless a device has only OpenGL ES, or is a card that has compute shaders only there.
	AnyAPI = API(engine.AnyAPI)
	// OpenGL is desktop OpenGL, from version 3.0.
	OpenGL = API(engine.Desktop)
	// OpenGLES is OpenGL ES from version 3.0, through EGL. The compute path needs 3.1.
	OpenGLES = API(engine.ES)
)

// WithAPI sets the kind of context that Open asks for. The default is that named by the environment
// variable TEXEL_API, which is gl or gles, or else AnyAPI.
func WithAPI(api API) Option { return func(o *deviceOptions) { o.api = &api } }

// WithEmulatedDoubles gives doubles to the kernels and arrays of a device that has none, or only on the CPU. They are
// computed with integers: arithmetic and sqrt are rounded exactly as in Go, and take some hundred operations each. Other
// devices keep their own. The environment variable TEXEL_DOUBLES=emulate has the same effect.
func WithEmulatedDoubles() Option { return func(o *deviceOptions) { o.EmulateDoubles = true } }

// choice completes the options from the environment.
func (o *deviceOptions) choice() (c engine.Choice, err error) {
	environment, err := engine.Environment()
	switch c, c.API, c.EmulateDoubles = o.Choice, environment.API, o.EmulateDoubles || environment.EmulateDoubles; {
	case o.api == nil:
	case *o.api < AnyAPI || *o.api > OpenGLES:
		err = fault.Argumentf("an API is AnyAPI, OpenGL or OpenGLES, not %d", *o.api)
	default:
		c.API = engine.API(*o.api)
	}
	return c, err
}

// Open opens the best device: the first graphics card, or else a software renderer. It needs no
// display. If there is none that suits the options, the error is [ErrNoDevice]. Close the device when done.
func Open(opts ...Option) (*Device, error) {
	o := deviceOptions{Choice: engine.Choice{Device: os.Getenv("TEXEL_DEVICE")}}
	if err := fault.Apply(&o, opts); err != nil {
		return nil, err
	}
	if o.Budget < 0 {
		return nil, fault.Argumentf("the memory budget is %d bytes; it cannot be negative", o.Budget)
	}
	var path Path
	if o.path != nil {
		path = *o.path
	} else if name := os.Getenv("TEXEL_PATH"); name != "" {
		if err := path.UnmarshalText([]byte(name)); err != nil {
			return nil, fmt.Errorf("TEXEL_PATH: %w", err)
		}
	}
	check, err := resolveCheck(o.check)
	if err != nil {
		return nil, err
	}
	choice, err := o.choice()
	if err != nil {
		return nil, err
	}
	inner, index, err := engine.Open(choice)
	if err != nil {
		return nil, err
	}
	chosen := path
	if path, err = path.resolve(&inner.Caps); err != nil {
		inner.Close()
		return nil, err
	}
	if o.timing {
		inner.EnableTiming()
	}
	makePaths(inner, path)
	return &Device{deviceHandle: inner.Handle(), index: index, path: path, check: check, chosen: chosen}, nil
}

// Path returns the path that kernels run on unless they choose their own: Fragment or Compute.
func (d *Device) Path() Path {
	if d == nil {
		return Auto
	}
	return d.path
}

// Wait waits until the work queued so far is done. If ctx ends first, Wait returns its error and
// the work goes on. A kernel's failure is not reported here, but by the images it affects.
func (d *Device) Wait(ctx context.Context) error {
	inner, err := engine.DeviceOf(d)
	if err != nil {
		return err
	}
	return inner.Finish(ctx, func() error { return nil })
}

// Close drops the queued work and frees the device with its images and kernels. Calls that wait on
// it return ErrClosed. Closing twice is harmless.
func (d *Device) Close() error {
	inner, err := engine.DeviceOf(d)
	if err == nil {
		inner.Close()
	}
	return err
}
