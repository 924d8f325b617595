// Package gpgpu runs GLSL kernels on a graphics card, or on the CPU through Mesa's llvmpipe, with
// no display.
//
// [Open] a [Device], put data in images from package image2d or image3d, [Device.Load] a [Kernel], and
// [Kernel.Run] it. A kernel's main computes one cell:
//
//	in float x;
//	inout float y;
//	uniform float a = 2.0;
//
//	void main() { y += a * x; }
//
// The same file runs as an OpenGL 3.0 fragment shader and as an OpenGL 4.3 compute shader; see
// [Path]. The kernel language is described in docs/kernels.md.
//
// A file that starts with #version is a native compute or fragment shader, which runs as written
// and may take a [Buffer]. See docs/native.md.
//
// # Order
//
// Each device has one queue, which runs in order on a thread of its own. Every call is safe from
// any goroutine. Run checks its arguments, queues the work and returns; reading an image waits for
// the work before it. Barriers are automatic. No call keeps a slice or an [Args] after it returns.
//
// # Steps of several kernels
//
// [Device.Record] makes one kernel out of several, and [Until] iterates until a value on the device is
// small enough. See docs/simulations.md, which also has volumes and scatter.
//
// # Streams
//
// [Kernel.Stream] runs a kernel over an array of any size, from readers to writers, and
// [StreamChunks] over a sequence of separate arrays. Both overlap the copies with the work.
//
// # Debugging
//
// [WithCheck] reports a failed assert, a read outside an image or a NaN as a [*CheckError], and lets
// [Kernel.TraceCell] follow one cell. [Kernel.Timing] and [Device.Stats] say where time and memory
// go. See docs/debugging.md.
//
// # Errors
//
// Use errors.Is with [ErrBadArgument] and the other kinds, and errors.As with [*CompileError] and
// [*StoppedError]. An error found after Run has returned stays with the images it affects, and
// with those computed from them, until they are wholly overwritten. Reading one returns that error,
// which names the kernel.
package gpgpu
