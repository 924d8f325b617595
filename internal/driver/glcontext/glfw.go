//go:build glfw || windows || darwin

package glcontext

import (
	"image"
	"runtime"
	"sync"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/texel/texel/internal/driver/glfwthread"
)

// hiddenWindows offers the context of a window that is never shown.
func hiddenWindows() []Candidate {
	open := sync.OnceValues(func() (w *glfw.Window, err error) {
		err = glfwthread.Do(func() (err error) {
			w, err = glfwthread.NewWindow("Texel", image.Pt(1, 1), nil)
			return err
		})
		return w, err
	})
	if runtime.GOOS == "darwin" {
		_, _ = open() // only the caller can be on the main thread; create reports any error
	}
	create := func() (Context, error) {
		w, err := open()
		if err != nil {
			return nil, err
		}
		glfwthread.MakeCurrent(w)
		if glfw.GetCurrentContext() != w {
			glfwthread.Destroy(w)
			return nil, ErrNotCurrent
		}
		return destroyFunc(func() {
			glfwthread.MakeCurrent(nil)
			glfwthread.Destroy(w)
		}), nil
	}
	return []Candidate{{Platform: "GLFW", Label: "a hidden GLFW window", Fallback: true, create: create, lookup: glfwthread.Function}}
}
