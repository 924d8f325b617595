package gpgputest

import (
	"io/fs"
	"slices"
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/image2d"
	"github.com/texel/texel/image3d"
)

// EachPath runs test as a subtest for each path of the device that the options choose, whatever
// TEXEL_PATH or [gpgpu.WithPath] says. A subtest is named after its path, and has a device of its
// own, which is closed when it ends. Having no device fails the test.
func EachPath(t *testing.T, test func(t *testing.T, dev *gpgpu.Device), opts ...gpgpu.Option) {
	t.Helper()
	if test == nil {
		t.Fatal("gpgputest.EachPath: the test function is nil")
	}
	open := func(t *testing.T, path gpgpu.Path) *gpgpu.Device {
		t.Helper()
		dev, err := gpgpu.Open(append(slices.Clip(opts), gpgpu.WithPath(path))...)
		must(t, err)
		return dev
	}
	probe := open(t, gpgpu.Auto)
	paths := probe.Info().Paths
	must(t, probe.Close())
	for _, path := range paths {
		t.Run(path.String(), func(t *testing.T) {
			t.Helper()
			dev := open(t, path)
			t.Cleanup(func() { must(t, dev.Close()) })
			test(t, dev)
		})
	}
}

// Image returns an image that holds cells, or zeros if that is nil. It is freed when the test ends.
// Any error ends the test.
func Image[T image2d.Element](t testing.TB, dev *gpgpu.Device, width, height, channels int, cells []T, opts ...image2d.Option) *image2d.GpuImage2D[T] {
	t.Helper()
	m, err := image2d.Alloc[T](dev, width, height, channels, opts...)
	must(t, err)
	t.Cleanup(m.Free)
	if cells != nil {
		must(t, m.CopyFromCPU(cells))
	}
	return m
}

// Volume is [Image] for a volume.
func Volume[T image2d.Element](t testing.TB, dev *gpgpu.Device, width, height, depth, channels int, cells []T) *image3d.GpuImage3D[T] {
	t.Helper()
	m, err := image3d.Alloc[T](dev, width, height, depth, channels)
	must(t, err)
	t.Cleanup(m.Free)
	if cells != nil {
		must(t, m.CopyFromCPU(cells))
	}
	return m
}

// Run loads the named kernel, runs it once and waits for it. Any error ends the test.
func Run(t testing.TB, dev *gpgpu.Device, fsys fs.FS, name string, args gpgpu.Args, opts ...gpgpu.KernelOption) {
	t.Helper()
	kernel, err := dev.Load(fsys, name, opts...)
	must(t, err)
	defer kernel.Free()
	must(t, kernel.Iterate(t.Context(), 1, args))
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
