package arrayio_test

import (
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/arrayio"
	"github.com/texel/texel/image3d"
	"github.com/texel/texel/internal/layout"
	. "github.com/texel/texel/internal/test/testgl"
)

// numpyFile writes bytes under the header that NumPy gives them.
func numpyFile(t *testing.T, fortran, shape string, cells []uint8) string {
	header := fmt.Sprintf("%-117s\n", "{'descr': '|u1', 'fortran_order': "+fortran+", 'shape': ("+shape+"), }")
	path := filepath.Join(t.TempDir(), "volume.npy")
	Must(t, os.WriteFile(path, append([]byte("\x93NUMPY\x01\x00\x76\x00"+header), cells...), 0o666))
	return path
}

func TestVolumesAreNumPysArrays(t *testing.T) {
	dev, size := Devices(t)[0], image3d.Pt(4, 3, 2)
	for shape, channels := range map[string]int{"2, 3, 4": 1, "2, 3, 4, 3": 3, "2, 3, 4, 19": 19} {
		cells, columns := Bits[uint8](1, 24*channels), make([]uint8, 24*channels)
		for i, v := range cells {
			c, x, y, z := i%channels, i/channels%4, i/channels/4%3, i/channels/12
			columns[((c*4+x)*3+y)*2+z] = v
		}
		clean := numpyFile(t, "False", shape, cells)
		for _, path := range []string{clean, numpyFile(t, "True", shape, columns)} {
			m, err := arrayio.LoadVolume[uint8](dev, path)
			if Must(t, err); m.Size() != size || m.Channels() != channels {
				t.Fatalf("the shape (%s) gives %v cells of %d channels", shape, m.Size(), m.Channels())
			}
			Same(t, Voxels(t, m), cells)
			saved := filepath.Join(t.TempDir(), "saved.npy")
			Must(t, arrayio.SaveVolume(saved, m))
			got, err := os.ReadFile(saved)
			want, wantErr := os.ReadFile(clean)
			Must(t, errors.Join(err, wantErr))
			Same(t, got, want)
		}
	}
	flat := numpyFile(t, "False", "3, 4", make([]uint8, 12))
	_, err := arrayio.LoadVolume[uint8](dev, flat)
	Refused(t, err, gpgpu.ErrBadArgument, "volume.npy", "(3, 4)")
	Refused(t, arrayio.SaveVolume("a.png", Volume[uint8](t, dev, size, 1, nil)), gpgpu.ErrUnsupported, ".npy")
}

func TestManyChannelsMustBeAskedFor(t *testing.T) {
	cells := Bits[uint8](1, 2*3*9)
	path := numpyFile(t, "False", "2, 3, 9", cells)
	_, err := arrayio.Load[uint8](path)
	Refused(t, err, nil, "as a volume", "that many channels")
	m, err := arrayio.LoadImage[uint8](Devices(t)[0], path, arrayio.Channels(9))
	Must(t, err)
	Same(t, Cells(t, m), cells)
}

func TestViewsOfAVolume(t *testing.T) {
	path, size := filepath.Join(t.TempDir(), "a.npy"), image3d.Pt(5, 3, 4)
	cells := Bits[int16](1, 60*2)
	made, err := arrayio.CreateVolume[int16](path, size, 2)
	Must(t, err)
	view, err := made.View(made.Info().Bounds())
	Must(t, err)
	Must(t, errors.Join(view.WriteCells(cells), made.Commit()))

	opened, err := arrayio.OpenVolume[int16](path)
	if Must(t, err); opened.VolumeSize() != size {
		t.Errorf("the size is %v, want %v", opened.VolumeSize(), size)
	}
	view, err = opened.View(image.Rect(0, 3, 5, 6))
	Must(t, err)
	second := make([]int16, 30)
	_, err = view.ReadAt(layout.Bytes(second), 0)
	Must(t, errors.Join(err, opened.Close()))
	Same(t, second, cells[30:60])
}
