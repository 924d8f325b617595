//go:build !linux

package glcontext

// Advice says how to get a driver.
const Advice = "Install the graphics card's own driver. Outside Linux a device needs a desktop session, and outside Windows and macOS also the build tag glfw."

// eglCandidates offers none, since EGL is used on Linux alone.
func eglCandidates() ([]Candidate, []error) { return nil, nil }
