package gpgputest

import (
	"fmt"
	"math"
	"strconv"
	"testing"

	"github.com/texel/texel/image2d"
	"github.com/texel/texel/image3d"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/format/scalar"
)

// Check fails the test with the error from [Compare], if there is one. The test goes on.
func Check[T image2d.Element](t testing.TB, m *image2d.GpuImage2D[T], tolerance float64, want func(x, y, channel int) float64) {
	t.Helper()
	if err := Compare(m, tolerance, want); err != nil {
		t.Error(err)
	}
}

// Compare reads m, and calls want once for each channel of each cell, in row-major order. If any
// differ, its error gives the first such cell, both values, and how many cells differ.
//
// A value agrees if it is within tolerance × max(1, |want|): so the tolerance is absolute near zero
// and relative elsewhere, and 0 asks for equality. NaN agrees with NaN, and an infinity with itself.
func Compare[T image2d.Element](m *image2d.GpuImage2D[T], tolerance float64, want func(x, y, channel int) float64) error {
	var inVolume func(x, y, z, channel int) float64
	if want != nil {
		inVolume = func(x, y, _, channel int) float64 { return want(x, y, channel) }
	}
	return compare(m, image3d.Pt(m.Size().X, m.Size().Y, 0), tolerance, inVolume)
}

// CheckVolume is [Check] for a volume.
func CheckVolume[T image2d.Element](t testing.TB, m *image3d.GpuImage3D[T], tolerance float64, want func(x, y, z, channel int) float64) {
	t.Helper()
	if err := compare(m, m.Size(), tolerance, want); err != nil {
		t.Error(err)
	}
}

type readable[T image2d.Element] interface {
	Channels() int
	ToSlice() ([]T, error)
}

// compare takes a size with no depth for a 2-D image.
func compare[T image2d.Element](m readable[T], size image3d.Point, tolerance float64, want func(x, y, z, channel int) float64) error {
	switch {
	case !(tolerance >= 0) || math.IsInf(tolerance, 1):
		return fault.Argumentf("the tolerance is %v; it must be finite and not negative", tolerance)
	case want == nil:
		return fault.Argumentf("the function that gives the wanted values is nil")
	}
	channels := m.Channels()
	cells, err := m.ToSlice()
	if err != nil {
		return err
	}

	var first string
	differing, last, widen := 0, -1, scalar.Widener[T]()
	for i, element := range cells {
		cell, channel := i/channels, i%channels
		x, y, z := cell%size.X, cell/size.X%size.Y, cell/size.X/size.Y
		got, wanted := widen(element), want(x, y, z, channel)
		if agree(got, wanted, tolerance) || cell == last {
			continue
		}
		if differing == 0 {
			place := fmt.Sprintf("(%d, %d)", x, y)
			if size.Z > 0 {
				place = image3d.Pt(x, y, z).String()
			}
			first = fmt.Sprintf("cell %s is %s, want %s", place, digits(got), digits(wanted))
			if channels > 1 {
				first = fmt.Sprintf("channel %d of %s", channel, first)
			}
		}
		differing, last = differing+1, cell
	}
	if differing > 0 {
		return fmt.Errorf("%s within %g; %d of %d cells differ", first, tolerance, differing, len(cells)/channels)
	}
	return nil
}

func agree(got, want, tolerance float64) bool {
	if math.IsNaN(want) || math.IsInf(want, 0) {
		return got == want || math.IsNaN(got) && math.IsNaN(want)
	}
	return math.Abs(got-want) <= tolerance*max(1, math.Abs(want))
}

// digits writes v exactly, so that two values that differ never look alike.
func digits(v float64) string {
	if v == math.Trunc(v) && math.Abs(v) <= math.MaxUint32 {
		return strconv.FormatFloat(v, 'f', 0, 64)
	}
	return fmt.Sprint(v)
}
