package kernel

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"strings"
	"sync"
	"text/template"

	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
)

var (
	//go:embed convert.glsl
	convertSource   string
	convertTemplate = sync.OnceValue(func() *template.Template { return template.Must(template.New("convert").Parse(convertSource)) })
)

// move says where a conversion finds each value. By default that is at the same cell.
type move string

const (
	flip    move = "flip"    // the rows are in the opposite order
	reshape move = "reshape" // the cell of the same row-major index
	split   move = "split"   // the target has one channel, and Stride cells for each of the source's
	join    move = "join"    // the reverse
)

// conversion is a copy between two formats. Unsigned integers that meet floats are normalised. The
// exported names serve the template.
type conversion struct {
	Move       move
	Stride     int
	Merge      shader.Operation // that the source holds the totals of
	Keep       bool             // they are merged with the target's old values
	normalised bool             // the shader sees integers as fractions, so an added fourth channel is their largest

	from, to             layout.Format
	fromVolume, toVolume bool
}

// Repack queues dst taking the cells of src, which has its size and differs at most in being plain.
func Repack(dst, src *engine.Image) error {
	if dst.Layout == src.Layout {
		return dst.Assign(src)
	}
	job, err := conversion{}.job(dst, src)
	if err != nil {
		return err
	}
	return job.Submit()
}

// Split returns a job that gives dst, which has one channel, the elements of src in their order.
func Split(dst, src *engine.Image) (*Job, error) {
	return conversion{Move: split, Stride: int(src.Channels)}.job(dst, src)
}

// Join is the reverse of Split.
func Join(dst, src *engine.Image) (*Job, error) {
	return conversion{Move: join, Stride: int(dst.Channels)}.job(dst, src)
}

// convert copies src to dst. GL thread.
func convert(dst, src *engine.Image, c conversion) error {
	job, err := c.job(dst, src)
	if err != nil {
		return err
	}
	defer job.recycle()
	return job.Steps(0, 1)
}

func (c conversion) job(dst, src *engine.Image) (*Job, error) {
	d := src.Device
	c.from, c.to, c.fromVolume, c.toVolume = src.Format, dst.Format, src.Sides.Volume(), dst.Sides.Volume()
	k, err := builtIn(d, c, func() (shader.Source, error) {
		var text bytes.Buffer
		err := convertTemplate().Execute(&text, c)
		return shader.Source{Name: "a copy between layouts", Text: text.Bytes()}, err
	})
	if errors.Is(err, shader.ErrNoDoubles) {
		return nil, fault.Unsupportedf("moving float64 values to another layout needs doubles, which this device lacks")
	} else if err != nil {
		return nil, fault.Public(err)
	}
	job := k.NewJob()
	job.Images[0], job.Images[1], job.Region = src, dst, dst.Bounds()
	return job, nil
}

// declaration is that of one of a conversion's images.
type declaration struct {
	Layout string
	Type   shader.Type
}

func declare(f, other layout.Format, volume bool) declaration {
	words, scalar := []string{"clamp"}, shader.ScalarFor(f.Element)
	if volume {
		words = append(words, "volume")
	}
	if f.Element.Unsigned() && shader.ScalarFor(other.Element) == shader.Float {
		words, scalar = append(words, "unorm"), shader.Float
	}
	return declaration{"layout(" + strings.Join(words, ", ") + ")", shader.CellType(scalar, int(f.Channels))}
}

func (c conversion) Source() declaration { return declare(c.from, c.to, c.fromVolume) }
func (c conversion) Target() declaration { return declare(c.to, c.from, c.toVolume) }

// Limits are the least and the greatest value of a narrow integer that the target holds, or "".
func (c conversion) Limits() string {
	switch bits := 8 * c.to.Element.Bytes(); {
	case bits == 32 || c.Target().Type.Scalar.Floating():
		return ""
	case c.to.Element.Signed():
		return fmt.Sprintf("%d, %d", -1<<(bits-1), 1<<(bits-1)-1)
	default:
		return fmt.Sprintf("0u, %du", 1<<bits-1)
	}
}

// Alpha is the argument for a fourth channel that the source lacks, or "".
func (c conversion) Alpha() string {
	switch bits, scalar := 8*c.to.Element.Bytes(), c.Target().Type.Scalar; {
	case c.to.Channels <= c.from.Channels:
		return ""
	case c.normalised && scalar == shader.Uint:
		return fmt.Sprint(", ", 1<<bits-1)
	case c.normalised && scalar == shader.Int:
		return fmt.Sprint(", ", 1<<(bits-1)-1)
	}
	return ", 1"
}
