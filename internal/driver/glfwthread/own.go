//go:build (glfw || windows) && !darwin

package glfwthread

import (
	"runtime"
	"sync"
)

// calls leads to a thread that lasts as long as the program, as the windows it makes must.
var calls = sync.OnceValue(func() chan<- func() {
	c := make(chan func())
	go func() {
		runtime.LockOSThread()
		for f := range c {
			f()
		}
	}()
	return c
})

func onThread(f func() error) error {
	result := make(chan error)
	calls() <- func() { result <- f() }
	return <-result
}

// soon runs f on GLFW's thread, and drops its error.
func soon(f func() error) { _ = onThread(f) }
