//go:build glfw || windows || darwin

package main

import (
	"errors"
	"image"

	"github.com/texel/texel/examples/internal/demo"
	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/window"
)

const zoom = 3

// stir shows the fluid until its window is closed. The jet runs until the first drag.
func stir(size image.Point, opts ...gpgpu.Option) (err error) {
	w, err := window.Open("Fluid: drag to stir", zoom*size.X, zoom*size.Y, opts...)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, w.Close()) }()
	demo.ReportDevice(w.Device())
	f, err := newFluid(w.Device(), size)
	if err != nil {
		return err
	}
	var before window.Mouse
	for step, dragged := 0, false; !w.ShouldClose(); step++ {
		var s stroke
		now := w.Mouse()
		if now.Left && before.Left {
			s, dragged = stroke{at: now.Position, push: now.Position.Sub(before.Position), radius: float32(size.Y) / 25}, true
		} else if !dragged {
			s = f.jet(step)
		}
		before = now
		if err := f.step(s); err != nil {
			return err
		}
		if err := w.Show(f.ink, window.ColorMap("inferno")); err != nil {
			return err
		}
	}
	return nil
}
