package gpgpu

import "github.com/texel/texel/internal/engine"

// Args gives a kernel's images and uniforms by name.
//
// An image is an *image2d.GpuImage2D, or for layout(volume) an *image3d.GpuImage3D, whose type and
// channels match its declaration. One image may be both an input and an output, and the kernel then reads its old cells; it may not be two outputs.
// An input may also be an array.Array, whose axes are the depth of a volume, the height, the width and any channels.
// [Kernel.Stream] also takes a [Streamed].
//
// A uniform takes a number, a bool, an image.Point or image3d.Point, a mathgl vector or matrix, or an array or slice
// of those. A float64 is rounded to a float; any other conversion that changes the value is an
// error. A uniform with an initial value may be left out, and so may an input or a uniform that the
// kernel never mentions again.
//
// A native shader also takes a *[Buffer] for a storage block or an atomic counter, and a struct for
// a uniform block or for push constants.
type Args map[string]any

// Image is an *image2d.GpuImage2D or an *image3d.GpuImage3D of any element type.
type Image interface{ engine.HasImage }
