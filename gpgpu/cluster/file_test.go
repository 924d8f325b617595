//go:build mpi

package cluster

import (
	"encoding/binary"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/x448/float16"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/arrayio"
	"github.com/texel/texel/image2d"
	. "github.com/texel/texel/internal/test/testgl"
)

// once has rank 0 do something while the others wait.
func once(t *testing.T, f func() error) {
	t.Helper()
	err := world.agree("before", nil)
	if err == nil && world.Rank() == 0 {
		err = f()
	}
	Must(t, world.agree("after", err))
}

func put(t *testing.T, path, content string) {
	t.Helper()
	once(t, func() error { return os.WriteFile(path, []byte(content), 0o666) })
}

func content(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	Must(t, err)
	return string(data)
}

func roundTrip[T image2d.Element](t *testing.T, path string, size image.Point, channels int) {
	t.Helper()
	cells := Bits[T](1, size.X*size.Y*channels)
	Must(t, gridOf(t, size, channels, cells).Save(path))
	saved, err := arrayio.Load[T](path)
	Must(t, err)
	Same(t, saved.Cells, cells)
	g, err := Load[T](world, path)
	if Must(t, err); g.Size() != size || g.Channels() != channels {
		t.Fatalf("loaded %v cells of %d channels, want %v of %d", g.Size(), g.Channels(), size, channels)
	}
	holds(t, g, cells)
}

func filesKeepEveryBit(t *testing.T) {
	roundTrip[float32](t, "a.npy", image.Pt(13, 41), 1)
	roundTrip[uint8](t, "a.npy", image.Pt(1, 5), 3)
	roundTrip[float64](t, "at 12:30.npy", image.Pt(31, 7), 4)
	deep := strings.Repeat(strings.Repeat("d", 200)+"/", 2)
	once(t, func() error { return os.MkdirAll(deep, 0o777) })
	roundTrip[float16.Float16](t, deep+"a.npy", image.Pt(3, 9), 2)
}

func rawFilesHaveTheirByteOrder(t *testing.T) {
	size, cells := image.Pt(7, 19), Bits[int16](2, 7*19*3)
	for i, order := range []binary.ByteOrder{binary.NativeEndian, binary.BigEndian} {
		r := []Representation{Native, External32}[i]
		want, err := binary.Append(nil, order, cells)
		Must(t, err)
		Must(t, gridOf(t, size, 3, cells).SaveRaw("a.raw", r))
		Same(t, []byte(content(t, "a.raw")), want)
		g := gridOf[int16](t, size, 3, nil)
		Must(t, g.LoadRaw("a.raw", r))
		holds(t, g, cells)
	}
}

// firstFormat is a checkpoint as the first release wrote it, on a little-endian machine. It must always open.
const firstFormat = "\x93NUMPY\x01\x00\x76\x00{'descr': '<i2', 'fortran_order': False, 'shape': (4, 1), }" +
	"                                                          \n" +
	"\x01\x00\x02\x00\x03\x00\xfc\xff" + "TXL-STEP\x02\x01\x00\x00\x00\x00\x00\x00"

func aCheckpointAppearsInWait(t *testing.T) {
	restarts := func(cells []int16, step int) *Grid[int16] {
		t.Helper()
		g, got, err := Restart[int16](world, "saved.npy")
		if Must(t, err); got != step {
			t.Fatalf("the checkpoint is at step %d, want %d", got, step)
		}
		holds(t, g, cells)
		return g
	}
	put(t, "saved.npy", firstFormat)
	restarts([]int16{1, 2, 3, -4}, 258)

	cells := Bits[int16](3, 31*29)
	g := gridOf(t, image.Pt(31, 29), 1, cells)
	saving, err := g.Checkpoint("saved.npy", 7)
	Must(t, err)
	Must(t, world.Iterate(t.Context(), Kernel(t, world.Device(), "inout int u; void main() { u = near(u, 0, 1) + 1; }"), 3, gpgpu.Args{"u": g}))
	g.Free()
	restarts([]int16{1, 2, 3, -4}, 258)
	Must(t, saving.Wait())
	Must(t, saving.Wait())
	restarts(cells, 7)
	saved, err := arrayio.Load[int16]("saved.npy")
	Must(t, err)
	Same(t, saved.Cells, cells)

	put(t, "big.npy", strings.Replace(firstFormat, "<i2", ">i2", 1))
	g, err = Load[int16](world, "big.npy")
	Must(t, err)
	holds(t, g, []int16{0x100, 0x200, 0x300, -0x301})
}

func badFilesAreRefused(t *testing.T) {
	_, err := Load[int16](world, "none.npy")
	Refused(t, err, fs.ErrNotExist, "none.npy")
	_, err = Load[int16](world, ".")
	Refused(t, err, gpgpu.ErrBadArgument, "not a regular file")
	for _, c := range [][2]string{
		{firstFormat[:130], "truncated"},
		{firstFormat[:140], "not a checkpoint"},
		{strings.Replace(firstFormat, "<i2", "<u2", 1), "holds uint16"},
		{strings.Replace(firstFormat, "False, 'shape': (4, 1)", " True, 'shape': (2, 2)", 1), "Fortran"},
		{strings.Replace(firstFormat, "(4, 1)", "(1, 4)", 1), "rows"},
		{"plain text", "bad.npy"},
	} {
		put(t, "bad.npy", c[0])
		_, _, err := Restart[int16](world, "bad.npy")
		Refused(t, err, nil, "bad.npy", c[1])
	}

	cells := Bits[int16](4, 12)
	g := gridOf(t, image.Pt(3, 4), 1, cells)
	Refused(t, g.LoadRaw("bad.npy", Native), gpgpu.ErrBadArgument, "10 bytes", "takes 24")
	Refused(t, g.SaveRaw("a.raw", "internal"), gpgpu.ErrBadArgument, `"internal"`)
	Refused(t, g.Save("none/a.npy"), fs.ErrNotExist, "none/a.npy")
	Refused(t, g.Save(""), gpgpu.ErrBadArgument)
	_, err = g.Checkpoint("a.npy", -1)
	Refused(t, err, gpgpu.ErrBadArgument, "-1")
	holds(t, g, cells)

	// The last rank has no room for its band.
	var limit syscall.Rlimit
	if Must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit)); world.Rank() == world.Ranks()-1 {
		Must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 140, Max: limit.Max}))
	}
	err = g.Save("bad.npy")
	Must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))
	if Refused(t, err, nil, "saving bad.npy", "too large"); content(t, "bad.npy") != "plain text" {
		t.Error("a failed save has changed the file")
	}
	once(t, func() error {
		left, err := filepath.Glob(".texel*")
		if len(left) > 0 {
			t.Errorf("writes have left %q", left)
		}
		return err
	})
}
