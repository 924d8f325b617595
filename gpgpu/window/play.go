//go:build glfw || windows || darwin

package window

import (
	"context"
	"image"
	"maps"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/image2d"
	"github.com/texel/texel/internal/driver/glfwthread"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/kernel"
)

// Play shows a Shadertoy shader, loaded on the window's device, until [Window.ShouldClose] or the end of ctx,
// whose error it then returns. Each frame has the window's size, and the standard uniforms follow the clock and
// the mouse. Args, which may be nil, has the channels and whatever else the shader takes.
func (w *Window) Play(ctx context.Context, toy *gpgpu.Kernel, args gpgpu.Args) error {
	if _, err := w.inner(); err != nil {
		return err
	}
	if toy == nil || kernel.Of(toy) == nil || kernel.Of(toy).Native == nil || !kernel.Of(toy).Native.Toy {
		return fault.Argumentf("Play takes a Shadertoy shader, which has mainImage in place of main; Run any other kernel, and Show its image")
	}
	var picture *image2d.GpuImage2D[float32]
	defer func() { picture.Free() }()
	var mouse toyMouse
	start := time.Now()
	for frame, last := 0, start; !w.ShouldClose(); {
		size, err := w.frameSize()
		if err == nil && size != picture.Size() {
			picture.Free()
			picture, err = image2d.Alloc[float32](w.dev, size.X, size.Y, 4, image2d.Plain())
		}
		if err != nil {
			return err
		}
		now := time.Now()
		all := toyClock(start, last, now)
		all["fragColor"], all["iMouse"], last = picture, mouse.follow(w.Mouse(), size), now
		maps.Copy(all, args)
		if err := toy.Iterate(ctx, 1, all, gpgpu.StepCount(&frame)); err != nil {
			return err
		}
		if err := w.Show(picture); err != nil {
			return err
		}
	}
	return nil
}

// frameSize returns the window's size in pixels. It is never empty.
func (w *Window) frameSize() (size image.Point, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.visible == nil {
		return size, fault.ErrClosed
	}
	err = glfwthread.Do(func() error {
		size = image.Pt(w.visible.GetFramebufferSize())
		return nil
	})
	return image.Pt(max(1, size.X), max(1, size.Y)), err
}

func toyClock(start, last, now time.Time) gpgpu.Args {
	year, month, day := now.Date()
	delta, midnight := max(now.Sub(last), time.Millisecond).Seconds(), time.Date(year, month, day, 0, 0, 0, 0, now.Location())
	return gpgpu.Args{
		"iTime": now.Sub(start).Seconds(), "iTimeDelta": delta, "iFrameRate": 1 / delta,
		"iDate": mgl32.Vec4{float32(year), float32(month - 1), float32(day), float32(now.Sub(midnight).Seconds())},
	}
}

// toyMouse is where the pointer was last dragged, and where that drag began, with y upward.
type toyMouse struct {
	at, began mgl32.Vec2
	down      bool
}

// follow returns iMouse. Its z is negative unless the button is down, and its w unless that has just begun.
func (t *toyMouse) follow(m Mouse, size image.Point) mgl32.Vec4 {
	pressed, sign := m.Left && !t.down, map[bool]float32{true: 1, false: -1}
	if t.down = m.Left; t.down {
		t.at = mgl32.Vec2{m.Position.X(), float32(size.Y-1) - m.Position.Y()}
	}
	if pressed {
		t.began = t.at
	}
	return t.at.Vec4(sign[t.down]*t.began.X(), sign[pressed]*t.began.Y())
}
