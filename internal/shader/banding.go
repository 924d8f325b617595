package shader

import (
	"fmt"

	"github.com/texel/texel/internal/shader/token"
)

// Axis is the direction along which an array is cut, as GLSL names a position's component.
type Axis string

// The axes.
const (
	Columns Axis = "x" // one long row is cut into pieces
	Rows    Axis = "y"
	Slices  Axis = "z" // of a volume
)

// Number is 0 for x, 1 for y and 2 for z.
func (a Axis) Number() int { return int(a[0] - 'x') }

// Unit names what an array has along a.
func (a Axis) Unit() string { return [...]string{"cells", "rows", "slices"}[a.Number()] }

// Part says how much of an array an image holds.
type Part uint8

// The parts.
const (
	Entire  Part = iota // all of it, at any size
	Proven              // the band, and no read can leave the halo
	Checked             // the band, and a read that leaves the halo sets txl_cut
)

// Banding selects the variant of a kernel for images that hold a band of a larger array, with a halo
// on either side. The zero Banding is an ordinary run.
//
// Within the band, near is the code of an ordinary run. That gives the array's border rule where
// the band ends with the array, and elsewhere spoils only cells that are not wanted.
type Banding struct {
	Axis Axis
	// Cyclic bands do not end with the array, but go on with its other end, as wrap needs.
	Cyclic bool
	Parts  []Part // one for each of the kernel's images
}

// Checked lists the images whose reads the code checks against the halo.
func (p *Pass) Checked() (images []int) {
	for _, b := range p.Bound {
		if b.Checked() {
			images = append(images, b.Index)
		}
	}
	return images
}

// Gapped reports whether a lane may be live after one that is not.
func (p *Pass) Gapped() bool { return p.Masked || p.Banding.Axis == Columns }

// Axis is the band's.
func (b Binding) Axis() string { return string(b.banding.Axis) }

// Banded reports whether the image holds a band.
func (b Binding) Banded() bool { return b.banding.Axis != "" && b.banding.Parts[b.Index] != Entire }

// Checked reports whether the code checks the image's reads against the halo.
func (b Binding) Checked() bool { return b.Banded() && b.banding.Parts[b.Index] == Checked }

// Seamed reports whether the array's edge may lie inside the band, where near would not see it.
func (b Binding) Seamed() bool {
	return b.Banded() && b.banding.Cyclic && b.border(b.Axis()).Rule != Wrap
}

// NearName names the function that reads at an offset within the image as it is stored.
func (b Binding) NearName() string {
	if b.Checked() || b.Seamed() {
		return fmt.Sprint(token.Prefix, "within", b.Index)
	}
	return fmt.Sprint(token.Prefix, "near", b.Index)
}
