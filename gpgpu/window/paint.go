//go:build glfw || windows || darwin

package window

import (
	_ "embed"
	"fmt"
	"image"

	"github.com/x448/float16"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/image2d"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/format/colormap"
	"github.com/texel/texel/internal/shader"
)

//go:embed paint.glsl
var paintSource string

// painter turns images into colours on the device, and keeps what the next frame will need again.
type painter struct {
	dev     *gpgpu.Device
	kernels map[shader.Type]*gpgpu.Kernel
	colors  string // the name of those in palette
	palette *image2d.GpuImage2D[uint8]
	picture *image2d.GpuImage2D[float16.Float16] // a window cannot be filled from an integer texture
}

// paint returns a plain RGB picture of source, which lasts until the next call.
func (p *painter) paint(source *engine.Image, s style, size image.Point) (*image2d.GpuImage2D[float16.Float16], error) {
	kernel, err := p.kernel(source)
	if err != nil {
		return nil, err
	}
	if err := p.loadPalette(s.colors); err != nil {
		return nil, err
	}
	if p.picture.Size() != size {
		p.picture.Free()
		if p.picture, err = image2d.Alloc[float16.Float16](p.dev, size.X, size.Y, 3, image2d.Plain()); err != nil {
			return nil, err
		}
	}
	return p.picture, kernel.Run(gpgpu.Args{"source": source.Handle(), "palette": p.palette, "picture": p.picture, "low": s.Low, "high": s.High})
}

func (p *painter) kernel(source *engine.Image) (k *gpgpu.Kernel, err error) {
	channels := int(source.Channels)
	cell := shader.ScalarFor(source.Element).Vector(channels)
	if p.kernels == nil {
		p.kernels = map[shader.Type]*gpgpu.Kernel{}
	}
	if p.kernels[cell] == nil {
		p.kernels[cell], err = p.dev.Compile("paint.glsl", fmt.Sprintf("#define CELL %v\n%s", cell, paintSource), gpgpu.Define("CHANNELS", channels))
	}
	return p.kernels[cell], err
}

func (p *painter) loadPalette(name string) error {
	if p.palette != nil && p.colors == name {
		return nil
	}
	colors, err := colormap.Named(name)
	if err != nil {
		return err
	}
	var cells []uint8
	for _, rgb := range colors {
		cells = append(cells, rgb[:]...)
	}
	palette, err := image2d.From(p.dev, cells, len(colors), 1, 3)
	if err != nil {
		return err
	}
	p.palette.Free()
	p.palette, p.colors = palette, name
	return nil
}
