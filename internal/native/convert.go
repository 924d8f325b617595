package native

import (
	_ "embed"
	"fmt"
	"strings"

	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/glsl"
	"github.com/texel/texel/internal/launch"
	"github.com/texel/texel/internal/layout"
)

//go:embed convert.glsl
var convertSource string

// conversion is a copy between two formats. Unsigned integers that meet floats are normalised.
type conversion struct {
	from, to   layout.Format
	normalised bool // the shader sees integers as fractions, so an added fourth channel is their largest
}

// convert copies src to dst, which has its size. GL thread.
func (k *Kernel) convert(dst, src *engine.Image, normalised bool) error {
	c := conversion{src.Format, dst.Format, normalised}
	copier := k.converters[c]
	if copier == nil {
		parsed, err := glsl.Parse(glsl.Source{Name: k.Name, Text: c.source()}, launch.Dialect(&k.Device.Caps))
		if err != nil {
			return err
		}
		copier = launch.New(k.Device, k.path, parsed, func(err error) error { return err })
		k.converters[c] = copier
	}
	job := copier.NewJob()
	job.Images[0], job.Images[1], job.Region = src, dst, dst.Bounds()
	return job.Steps(0, 1)
}

func (c conversion) source() []byte {
	declare := func(f, other layout.Format) (qualifier string, t glsl.Type) {
		if f.Element != other.Element && f.Element.Unsigned() {
			return "layout(unorm)", glsl.Float.Vector(int(f.Channels))
		}
		return "", glsl.ScalarFor(f.Element).Vector(int(f.Channels))
	}
	fromLayout, from := declare(c.from, c.to)
	toLayout, to := declare(c.to, c.from)
	fill := "source"
	if to.Rows > from.Rows {
		one := 1
		if bits := 8 * c.to.Element.Bytes(); c.normalised && to.Scalar == glsl.Uint {
			one = 1<<bits - 1
		} else if c.normalised && to.Scalar == glsl.Int {
			one = 1<<(bits-1) - 1
		}
		fill = fmt.Sprint("source, ", one)
	}
	return []byte(strings.NewReplacer("FROM_LAYOUT", fromLayout, "TO_LAYOUT", toLayout, "FROM", from.String(), "TO", to.String(), "FILL", fill).Replace(convertSource))
}
