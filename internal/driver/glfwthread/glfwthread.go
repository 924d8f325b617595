//go:build glfw || windows || darwin

// Package glfwthread calls GLFW on the one thread that it allows, and turns its panics into errors.
package glfwthread

import (
	"errors"
	"fmt"
	"image"
	"os"
	"runtime"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// Do starts GLFW if need be, runs f on its thread, and returns f's error. F must not call Do.
// GLFW is never terminated, since that would end an application's own windows too.
func Do(f func() error) error {
	return onThread(func() error {
		if err := start(); err != nil {
			return err
		}
		return guard(f)
	})
}

func start() error {
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY") == "" {
		return errors.New("there is no display: DISPLAY is not set")
	}
	err := guard(func() error {
		if err := glfw.Init(); err != nil {
			return err
		}
		glfw.GetTime() // Init only logs a failure to reach the display, and the next call panics
		return nil
	})
	switch {
	case err == nil:
		return nil
	case runtime.GOOS == "linux":
		return fmt.Errorf("GLFW cannot reach an X server at DISPLAY=%s: %w", os.Getenv("DISPLAY"), err)
	}
	return fmt.Errorf("GLFW cannot open the display: %w", err)
}

// guard calls f on this thread, and returns its error or the one with which GLFW panics.
func guard(f func() error) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *glfw.Error:
			err = cause
		default:
			panic(cause)
		}
	}()
	return f()
}

// NewWindow returns a hidden window with a context of the newest version on offer, at least GL 3.0.
// It shares its objects with share, unless that is nil. Call it inside Do.
func NewWindow(title string, size image.Point, share *glfw.Window) (w *glfw.Window, err error) {
	defer glfw.DefaultWindowHints()
	for _, version := range []int{46, 45, 44, 43, 42, 41, 40, 33, 32, 31, 30} {
		glfw.DefaultWindowHints()
		glfw.WindowHint(glfw.Visible, glfw.False)
		glfw.WindowHint(glfw.ContextVersionMajor, version/10)
		glfw.WindowHint(glfw.ContextVersionMinor, version%10)
		glfw.WindowHint(glfw.ContextRobustness, glfw.LoseContextOnReset)
		if version >= 32 { // macOS offers these versions in no other form
			glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
			glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
		}
		err = guard(func() (err error) {
			w, err = glfw.CreateWindow(size.X, size.Y, title, nil, share)
			return err
		})
		if err == nil && w != nil {
			return w, nil
		}
	}
	const lacking = "the display offers no OpenGL 3.0"
	if err == nil { // GLFW only logs some failures
		return nil, errors.New(lacking)
	}
	return nil, fmt.Errorf("%s (%w)", lacking, err)
}

// MakeCurrent makes w's context current on this thread, or leaves none current if that fails or w
// is nil.
func MakeCurrent(w *glfw.Window) {
	_ = guard(func() error { // the caller finds out by asking for the context's version
		glfw.DetachCurrentContext()
		if w != nil {
			w.MakeContextCurrent()
		}
		return nil
	})
}

// Function returns the address of a GL function for this thread's context, or nil if it has none.
func Function(name string) (address unsafe.Pointer) {
	_ = guard(func() error { // GLFW panics where no context is current
		address = glfw.GetProcAddress(name)
		return nil
	})
	return address
}

// Destroy ends a window whose context is not current. Any goroutine may call it, outside Do.
func Destroy(w *glfw.Window) {
	soon(func() error {
		return guard(func() error {
			w.Destroy()
			return nil
		})
	})
}
