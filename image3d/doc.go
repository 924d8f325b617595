// Package image3d holds volumes on a device, which kernels declare with layout(volume).
//
// A [GpuImage3D] is a block of cells with 1 to 64 channels each. In Go slices the channels vary
// fastest, then x, then y, then z, as in a NumPy array of the shape (depth, height, width, channels).
// Copies keep every bit. The order of calls and the way that errors travel are as in package image2d.
//
// # Limits
//
// A volume has fewer than 2³¹ cells, and each of its channels must fit one 2-D texture; no side has a
// limit of its own. Once each side is 64 or more, it takes at most 1.1 times the bytes of its cells.
package image3d
