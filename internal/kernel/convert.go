package kernel

import (
	_ "embed"
	"fmt"
	"strings"
	"sync"

	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
)

//go:embed convert.glsl
var convertSource string

// conversion is a copy between two formats. Unsigned integers that meet floats are normalised.
type conversion struct {
	from, to   layout.Format
	normalised bool // the shader sees integers as fractions, so an added fourth channel is their largest
}

// Converter copies images between layouts and formats, with a portable kernel for each conversion.
// It is safe from any goroutine.
type Converter struct {
	name    string // for messages
	mu      sync.Mutex
	kernels map[conversion]*Kernel
}

// NewConverter returns a converter for the images of one device. Its errors start with name.
func NewConverter(name string) *Converter {
	return &Converter{name: name, kernels: map[conversion]*Kernel{}}
}

// Repack queues dst taking the cells of src, which differs at most in being plain.
func (v *Converter) Repack(dst, src *engine.Image) error {
	if dst.Layout == src.Layout {
		return dst.Assign(src)
	}
	job, err := v.job(dst, src, false)
	if err != nil {
		return err
	}
	return job.Submit()
}

// convert copies src to dst, which has its size. GL thread.
func (v *Converter) convert(dst, src *engine.Image, normalised bool) error {
	job, err := v.job(dst, src, normalised)
	if err != nil {
		return err
	}
	return job.Steps(0, 1)
}

func (v *Converter) job(dst, src *engine.Image, normalised bool) (*Job, error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	c := conversion{src.Format, dst.Format, normalised}
	if v.kernels[c] == nil {
		parsed, err := shader.Parse(shader.Source{Name: v.name, Text: c.source()}, Dialect(&src.Device.Caps))
		if err != nil {
			return nil, fault.Public(err)
		}
		v.kernels[c] = New(src.Device, src.Device.Path(), parsed)
	}
	job := v.kernels[c].NewJob()
	job.Images[0], job.Images[1], job.Region = src, dst, dst.Bounds()
	return job, nil
}

// free deletes the kernels' programs after the queued work.
func (v *Converter) free() {
	v.mu.Lock()
	defer v.mu.Unlock()
	for _, k := range v.kernels {
		k.Free()
	}
}

func (c conversion) source() []byte {
	declare := func(f, other layout.Format) (qualifier string, t shader.Type) {
		if f.Element != other.Element && f.Element.Unsigned() {
			return "layout(unorm)", shader.Float.Vector(int(f.Channels))
		}
		return "", shader.ScalarFor(f.Element).Vector(int(f.Channels))
	}
	fromLayout, from := declare(c.from, c.to)
	toLayout, to := declare(c.to, c.from)
	fill := "source"
	if to.Rows > from.Rows {
		one := 1
		if bits := 8 * c.to.Element.Bytes(); c.normalised && to.Scalar == shader.Uint {
			one = 1<<bits - 1
		} else if c.normalised && to.Scalar == shader.Int {
			one = 1<<(bits-1) - 1
		}
		fill = fmt.Sprint("source, ", one)
	}
	return []byte(strings.NewReplacer("FROM_LAYOUT", fromLayout, "TO_LAYOUT", toLayout, "FROM", from.String(), "TO", to.String(), "FILL", fill).Replace(convertSource))
}
