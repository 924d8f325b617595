package conformance

import (
	"context"
	"image"
	"math"
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/image2d"
	. "github.com/texel/texel/internal/test/testgl"
)

func TestBadImages(t *testing.T) {
	dev := Devices(t)[0]
	alloc := func(dev image2d.Device, w, h, channels int, opts ...image2d.Option) error {
		_, err := image2d.Alloc[float64](dev, w, h, channels, opts...)
		return err
	}
	m, freed, foreign := Image(t, dev, 3, 2, 1, []int8{1, 2, 3, 4, 5, 6}), Image[int8](t, dev, 3, 2, 1, nil), Image[int8](t, Open(t), 3, 2, 1, nil)
	freed.Free()
	var none *image2d.GpuImage2D[int8]
	var noContext context.Context
	none.Free()
	for _, c := range []struct {
		err     error
		mention string
	}{
		{alloc(dev, 0, 5, 1), "0×5"}, {alloc(dev, 5, -1, 1), "5×-1"}, {alloc(dev, 5, 5, 65), "not 65"}, {alloc(dev, 5, 5, 0), "not 0"},
		{alloc(dev, 1<<16, 1<<15, 1), "65536×32768"}, {alloc(dev, math.MaxInt, math.MaxInt, 1), "too large"}, {alloc(dev, 2e9, 1, 4), "2000000000×1"},
		{alloc(dev, 1<<20, 1, 1, image2d.Plain()), "1048576×1"}, {alloc(dev, 1, 1, 3, image2d.Plain()), "plain"},
		{alloc(nil, 1, 1, 1), "nil"}, {alloc((*gpgpu.Device)(nil), 1, 1, 1), "nil"}, {alloc(&gpgpu.Device{}, 1, 1, 1), "Open"}, {alloc(dev, 1, 1, 1, nil), "nil"},
		{m.CopyFromCPU(make([]int8, 5)), "5 elements"}, {m.CopyToCPU(make([]int8, 7)), "take 6"}, {m.CopyFromCPU(nil), "0 elements"},
		{m.CopyRectToCPU(image.Rect(2, 0, 4, 1), make([]int8, 2)), "(2,0)-(4,1)"}, {m.CopyRectFromCPU(image.Rect(-1, 0, 1, 1), make([]int8, 2)), "(-1,0)"},
		{m.CopyRectFromCPU(image.Rectangle{Min: image.Pt(1, 1)}, make([]int8, 1)), "(1,1)-(0,0)"},
		{m.Fill(), "0 values"}, {m.Fill(1, 2), "2 values"}, {m.WriteMapped(nil), "nil"}, {m.Wait(noContext), "nil"},
		{m.CopyFrom(foreign), "another device"}, {m.CopyFrom(freed), "freed"}, {m.CopyFrom(nil), "nil"}, {m.CopyFrom(Image[int8](t, dev, 2, 3, 1, nil)), "2×3"},
		{freed.CopyToCPU(make([]int8, 6)), "freed"}, {none.CopyToCPU(nil), "nil"}, {new(image2d.GpuImage2D[int8]).Fill(1), "Alloc"},
	} {
		Refused(t, c.err, gpgpu.ErrBadArgument, c.mention)
	}
	Same(t, Cells(t, m), []int8{1, 2, 3, 4, 5, 6})
}

func TestBadRuns(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		k := Kernel(t, dev, "in float source; out float x, y; void main() { x = source; }")
		floats := func(w, channels int) *image2d.GpuImage2D[float32] { return Image[float32](t, dev, w, 2, channels, nil) }
		a, x, y, freed := floats(3, 1), Image(t, dev, 3, 2, 1, []float32{1, 2, 3, 4, 5, 6}), floats(3, 1), floats(3, 1)
		freed.Free()
		good := gpgpu.Args{"source": a, "x": x, "y": y}
		with := func(source any) error { return k.Run(gpgpu.Args{"source": source, "x": x, "y": y}) }
		dropped := Kernel(t, dev, increment)
		dropped.Free()
		var noContext context.Context
		for _, c := range []struct {
			err     error
			mention string
		}{
			{with(Image[int32](t, dev, 3, 2, 1, nil)), `test.glsl: "source" is declared float, but the image holds int32; declare it int`},
			{with(Image[uint8](t, dev, 3, 2, 1, nil)), "layout(unorm) float"}, {with(Image[float64](t, dev, 3, 2, 1, nil)), "double"},
			{with(floats(3, 3)), "vec3"}, {with(floats(4, 1)), "4×2"}, {with(freed), "freed"}, {with(nil), "nil"},
			{with((*image2d.GpuImage2D[float32])(nil)), "nil"}, {with([]float32{1}), "[]float32"},
			{with(Image[float32](t, Open(t), 3, 2, 1, nil)), "another device"},
			{k.Run(gpgpu.Args{"suorce": a, "x": x, "y": y}), `did you mean "source"`},
			{k.Run(gpgpu.Args{"source": a, "x": x}), `"y"`}, {k.Run(nil), `"source"`},
			{k.Run(gpgpu.Args{"source": a, "x": x, "y": x}), "two outputs"}, {k.Run(gpgpu.Args{"source": a, "x": x, "y": floats(9, 1)}), "9×2"},
			{k.Run(good, gpgpu.Region(image.Rect(0, 0, 4, 2))), "(4,2)"}, {k.Run(good, nil), "nil"},
			{k.Iterate(t.Context(), -1, good), "-1"}, {k.Iterate(noContext, 1, good), "nil"},
			{dropped.Run(nil), "freed"}, {(*gpgpu.Kernel)(nil).Run(good), "nil"}, {(*gpgpu.Device)(nil).Wait(t.Context()), "nil"},
		} {
			Refused(t, c.err, gpgpu.ErrBadArgument, c.mention)
		}
		Same(t, Cells(t, x), []float32{1, 2, 3, 4, 5, 6})
	})
}
