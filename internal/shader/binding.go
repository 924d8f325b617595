package shader

import (
	"fmt"
	"math/bits"
	"strings"

	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader/lower"
)

// Binding is a declared image together with the packing of its argument. Its methods serve the templates.
type Binding struct {
	*Image
	layout.Packing
	Index           int // into Kernel.Images
	grid            layout.Packing
	banding         Banding
	scope           lower.Scope
	Staggered       bool
	Hides           bool // the device may march
	Rolled, Gathers bool // as the pass does
	// Borrowed are the Shared texels that come from the next invocation; see Pass.Shuffling.
	Borrowed []Loan
}

// Cell is the type that the accessors give. For a planar image that is one channel, txl_channel.
func (b Binding) Cell() Type {
	if b.Planar {
		return b.Type.Scalar.Type()
	}
	return b.Type
}

// Whole returns a value of type t, given the code of each channel, in which # stands for the channel's number.
func (b Binding) Whole(t Type, channel string) string {
	parts := make([]string, b.Channels)
	for i := range parts {
		parts[i] = strings.ReplaceAll(channel, "#", fmt.Sprint(i))
	}
	return fmt.Sprintf("%v(%s)", t, strings.Join(parts, ", "))
}

// Nothing is the value that an out image starts with.
func (b Binding) Nothing() string {
	if b.Type.IsArray() {
		return b.Whole(b.Type, b.Cell().String()+"(0)")
	}
	return b.Type.String() + "(0)"
}

// Parts lists what selects each channel of a value.
func (b Binding) Parts() []string {
	parts := make([]string, b.Channels)
	for i := 0; i < len(parts) && len(parts) > 1; i++ {
		parts[i] = fmt.Sprintf("[%d]", i)
	}
	return parts
}

// Array ends the names of the image's sampler and image types.
func (b Binding) Array() string { return map[bool]string{true: "Array"}[b.Planar] }

// Writes reports whether the kernel has a value for the image at its cell.
func (b Binding) Writes() bool { return b.Stored() }

// Aligned reports whether the image, if it has the run's size, keeps each cell at the pass's texel.
func (b Binding) Aligned() bool { return b.SameGrid(b.grid.Format) && b.Span() == 1 && !b.Staggered }

// LaneBits is the base-2 logarithm of Lanes.
func (b Binding) LaneBits() int { return bits.TrailingZeros(uint(b.Lanes())) }

// PhaseMask selects the bits of an invocation's first x that give that cell's lane in this image.
// It is 0, and so the lane is a constant, unless the image has more lanes than the pass.
func (b Binding) PhaseMask() int { return max(0, b.Lanes()-b.grid.Lanes()) }

// Half reports whether the image holds float16.
func (b Binding) Half() bool { return b.Element == layout.Float16 }

// Double reports whether the image holds float64.
func (b Binding) Double() bool { return b.Element == layout.Float64 }

// Bits is the size of a stored component.
func (b Binding) Bits() int { return 8 * b.WordBytes() }

// Largest is the greatest unsigned value of a stored component.
func (b Binding) Largest() int { return 1<<b.Bits() - 1 }

// stored is the type of a texel's component in a shader.
func (b Binding) stored() Scalar { return ScalarFor(b.Word()) }

// Letter starts the name of the image's sampler type.
func (b Binding) Letter() string { return b.stored().Letter() }

// Texel is the type of a texel as stored.
func (b Binding) Texel() Type { return b.stored().Vector(4) }

// Decoded is the type of a texel whose components are the kernel's values, or the words of doubles.
func (b Binding) Decoded() Type {
	if b.Double() {
		return b.Texel()
	}
	return b.Type.Scalar.Vector(4)
}

// Four is the type of four cells of a one-channel image.
func (b Binding) Four() Type { return b.Type.Scalar.Vector(4) }

// Blended is the type of lerpAt's result.
func (b Binding) Blended() Type {
	if b.Double() {
		return b.Cell()
	}
	return b.Cell().With(Float)
}

// Swizzle selects a lane's components from a texel.
func (b Binding) Swizzle(lane int) string {
	count := b.Cell().Words()
	return "xyzw"[lane*b.Words():][:min(count, 4)]
}

// Qualifier is the texture's format as an image's layout qualifier.
func (b Binding) Qualifier() string {
	suffix := map[Scalar]string{Float: "f", Int: "i", Uint: "ui"}[b.stored()]
	return fmt.Sprintf("%s%d%s", "rgba"[:b.Components()], b.Bits(), suffix)
}

// Form is an accessor's signature.
type Form struct {
	Name, Params, Args string
	Result             Type // of all channels
}

// Forms lists the accessors that read cells. Guarded ones start with a site.
func (b Binding) Forms(guarded bool) (all []Form) {
	add := func(wanted bool, name, suffix string, result Type, params ...string) {
		if guarded {
			suffix = "_guarded"
		}
		for i := 0; wanted && i < len(params); i++ {
			f := Form{Name: fmt.Sprint("txl_", name, b.Index, suffix), Params: params[i], Result: result}
			if guarded {
				f.Params = "int site, " + f.Params
			}
			for param := range strings.SplitSeq(f.Params, ", ") {
				f.Args += param[strings.IndexByte(param, ' '):] + ","
			}
			f.Args = strings.Trim(f.Args, " ,")
			all = append(all, f)
		}
	}
	offsets, blended := []string{b.Each("int d$"), b.Position().String() + " d"}, b.Type.With(b.Blended().Scalar)
	add(b.Near, "near", "", b.Type, offsets...)
	add(b.Near && !guarded, "near", "_known", b.Type, offsets...)
	add(b.At, "at", "", b.Type, b.Each("int $"), b.Position().String()+" p", "int index")
	for _, t := range b.Between() {
		add(true, "lerpAt", "", blended, t.String()+" p")
	}
	return all
}

// Between lists the types of lerpAt's position.
func (b Binding) Between() (all []Type) {
	if b.Lerp {
		all = append(all, Float.Vector(b.Axes()))
	}
	if b.WideLerp {
		all = append(all, Double.Vector(b.Axes()))
	}
	return all
}
