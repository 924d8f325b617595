package demo

import (
	"cmp"
	"image"
	"io/fs"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/image2d"
)

// Setup makes an example's images and kernels, and keeps the first error. Their memory goes with the device.
type Setup struct {
	Device  *gpgpu.Device
	Kernels fs.FS
	Err     error
}

// Field returns an image of zeros.
func (s *Setup) Field(size image.Point, channels int) *image2d.GpuImage2D[float32] {
	m, err := image2d.Alloc[float32](s.Device, size.X, size.Y, channels)
	s.Err = cmp.Or(s.Err, err)
	return m
}

// Load returns the kernel in the named file.
func (s *Setup) Load(name string) *gpgpu.Kernel {
	k, err := s.Device.Load(s.Kernels, name)
	s.Err = cmp.Or(s.Err, err)
	return k
}

// Record returns the step that record describes.
func (s *Setup) Record(record func(r *gpgpu.Recorder)) *gpgpu.Kernel {
	step, err := s.Device.Record(record)
	s.Err = cmp.Or(s.Err, err)
	return step
}
