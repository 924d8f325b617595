//go:build !glfw && !windows && !darwin

package glcontext

// hiddenWindows offers none, so that a program without the glfw tag needs no X11 library.
func hiddenWindows() []Candidate { return nil }
