// Package window shows images live, straight from the device, and reports the mouse.
//
// It is built on GLFW. On Linux it is empty without the build tag glfw, which needs X11's headers:
//
//	go run -tags glfw .
//
// # The device
//
// A window can show only what its own context shares, so it comes with a device: allocate images
// and load kernels on Window.Device.
//
// # Goroutines
//
// Any goroutine may use a window, except on macOS, where only the main one may. A window reacts to
// the user only during Window.Show, so call that often. A program that calls GLFW itself should draw
// with gpgpu.ReadTexture instead of using this package.
package window
