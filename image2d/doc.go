// Package image2d holds arrays on a device, as images that kernels read and write.
//
// A [GpuImage2D] is a grid of cells with 1 to 64 channels each. A vector is an image one cell high.
// In Go slices, cells are in row-major order, top row first, with their channels interleaved.
// Copies keep every bit.
//
// # Order
//
// All methods are safe from any goroutine, and take effect in the order of the device's one queue.
// A method that changes an image returns once the change is queued, and keeps no slice of the
// caller's. A method that reads an image waits for the work queued before it.
//
// # Errors
//
// An error found after the call that caused it has returned, such as a kernel that ran out of
// memory, stays with the images it affects and with those computed from them. Reading one returns
// that error, until the whole image is overwritten. Package gpgpu lists the kinds of error.
//
// # Limits
//
// An image has fewer than 2³¹ cells and must fit one texture. Its sides may be longer than a
// texture's: a vector of 200 million floats is Alloc[float32](dev, 200e6, 1, 1).
package image2d
