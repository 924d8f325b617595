package main

import (
	"fmt"

	"github.com/texel/texel/gpgpu/arrayio"
	"github.com/texel/texel/internal/format/colormap"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
)

// pictureFlags say how numbers become a PNG file.
type pictureFlags struct {
	colormap string
	span     []float64
	depth    int

	styled, painted bool // some output has taken the flags, and the colour map
}

// style returns the type that suits a PNG output, and the options to save it with.
func (f *pictureFlags) style(o *operand, all []*operand) (preferred arrayio.Type, opts []arrayio.Option, err error) {
	depth := f.depth
	for _, other := range all {
		if f.depth == 0 && other.in != nil && (other.in.Depth == 16 || other.in.Type == arrayio.Uint16) {
			depth = 16
		}
	}
	switch f.styled = true; depth {
	case 0, 8:
		depth, preferred = 8, arrayio.Uint8
	case 16:
		preferred = arrayio.Uint16
	default:
		return "", nil, usagef("--depth is 8 or 16, not %d", depth)
	}
	if f.span != nil {
		if len(f.span) != 2 {
			return "", nil, usagef("--range takes two numbers, LOW,HIGH")
		}
		if err := (colormap.Range{Low: f.span[0], High: f.span[1]}).Check(); err != nil {
			return "", nil, usagef("--range: %w", err)
		}
		opts = append(opts, arrayio.Range(f.span[0], f.span[1]))
	}
	if f.colormap != "" && o.Type.Rows == 1 {
		if _, err := colormap.Named(f.colormap); err != nil {
			return "", nil, usagef("--colormap: %w", err)
		}
		if f.painted = true; f.depth == 16 {
			return "", nil, usagef("--colormap gives 8 bits; for 16 bits of grey, give --range alone")
		}
		return "", append(opts, arrayio.ColorMap(f.colormap)), nil
	}
	if f.span != nil && !o.Unorm {
		preferred = ""
	} else if o.Type.Scalar == shader.Int || o.in != nil && o.element.kind() == layout.Uint32 {
		return "", nil, fmt.Errorf("%q is declared %v, which has no natural range of brightness here; give --range LOW,HIGH or --colormap", o.Name, o.Type)
	}
	return preferred, append(opts, arrayio.Depth(depth)), nil
}

func (f *pictureFlags) checkUsed() error {
	switch {
	case f.colormap != "" && !f.painted:
		return usagef("--colormap is for a PNG output of one channel, and there is none")
	case (f.span != nil || f.depth != 0) && !f.styled:
		return usagef("--range and --depth are for a PNG output, and there is none")
	}
	return nil
}
