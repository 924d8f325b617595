package gpgpu

import (
	"context"
	"fmt"
	"image"
	"strconv"
	"strings"

	"github.com/texel/texel/image3d"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/kernel"
	"github.com/texel/texel/internal/layout"
)

// Trace is a value that a cell passed to the built-in trace.
type Trace struct {
	File       string    // the kernel or one of its includes
	Line       int       // from 1
	Step       int       // the kernel's iteration
	Expression string    // the argument, with macros expanded; a long one is cut short
	Type       string    // as GLSL spells it, such as "ivec2"
	Value      []float64 // the components, exactly; a bool is 0 or 1
}

// String returns "file.glsl:12: step 0: cell + 1 = ivec2(4, 5)".
func (t Trace) String() string {
	var parts []string
	for _, v := range t.Value {
		switch {
		case t.Type == "float" || strings.HasPrefix(t.Type, "vec"):
			parts = append(parts, fmt.Sprint(float32(v)))
		case strings.HasPrefix(t.Type, "d"):
			parts = append(parts, fmt.Sprint(v))
		case strings.HasPrefix(t.Type, "b"):
			parts = append(parts, strconv.FormatBool(v != 0))
		default:
			parts = append(parts, strconv.FormatFloat(v, 'f', -1, 64))
		}
	}
	value := strings.Join(parts, ", ")
	if len(parts) > 1 {
		value = t.Type + "(" + value + ")"
	}
	return fmt.Sprintf("%s:%d: step %d: %s = %s", t.File, t.Line, t.Step, t.Expression, value)
}

// TraceCell chooses the cell whose calls of trace [Kernel.Traces] reports, for the runs queued from
// now on. A run that does not compute the cell reports nothing. The device must be in checked mode.
func (k *Kernel) TraceCell(cell image.Point) error {
	return k.TraceVolumeCell(image3d.Pt(cell.X, cell.Y, 0))
}

// TraceVolumeCell is [Kernel.TraceCell] for a kernel whose outputs are volumes.
func (k *Kernel) TraceVolumeCell(cell image3d.Point) error {
	c, err := k.checker()
	if err != nil {
		return err
	}
	p := layout.Point(cell)
	if min(p.X, p.Y, p.Z) < 0 {
		return fault.Argumentf("%s: cannot trace the cell %s; coordinates start at 0", k.inner().Name, p.Text(k.inner().Portable.Volume))
	}
	k.inner().Device.Queue.Later(func() { c.Cell = &p })
	return nil
}

// Traces waits for the work queued so far, and returns what the chosen cell has passed to trace
// since the last call, in order. It returns the first 4096 values, and counts the rest as dropped.
// A cell that fails a check reports the values before the fault.
func (k *Kernel) Traces(ctx context.Context) (traces []Trace, dropped int, err error) {
	c, err := k.checker()
	if err != nil {
		return nil, 0, err
	}
	// Taking them is a step of its own, so that a cancelled wait loses none.
	d := k.inner().Device
	if err := d.Finish(ctx, func() error { return nil }); err != nil {
		return nil, 0, err
	}
	err = d.Queue.Do(func() error {
		for _, t := range c.Traces {
			traces = append(traces, Trace{t.File, t.Line, t.Step, t.Expression, t.Type.String(), t.Value})
		}
		dropped, c.Traces, c.Dropped = c.Dropped, nil, 0
		return nil
	})
	return traces, dropped, err
}

func (k *Kernel) checker() (*kernel.Checker, error) {
	if err := k.inner().Usable(); err != nil {
		return nil, err
	}
	if k.inner().Native != nil {
		return nil, fault.Unsupportedf("%s: a native shader is never checked, so it cannot trace", k.inner().Name)
	}
	if k.inner().Recorded() {
		return nil, fault.Argumentf("%s: trace the kernels that it was recorded from", k.inner().Name)
	}
	if k.inner().Checker == nil {
		return nil, fault.Argumentf("%s: trace needs checked mode; open the device with WithCheck, or set TEXEL_CHECK=1", k.inner().Name)
	}
	return k.inner().Checker, nil
}
