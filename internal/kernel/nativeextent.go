package kernel

import (
	"fmt"
	"slices"

	"github.com/texel/texel/internal/fault"
)

// NoExtentError is the error of a dispatch whose size is neither given nor plain.
type NoExtentError struct {
	Why string // starts with a colon, unless it is ""
}

func (e *NoExtentError) Error() string {
	return "the arguments do not show how many invocations to run" + e.Why + "; give gpgpu.Invocations or gpgpu.Groups"
}

func (*NoExtentError) Unwrap() error { return fault.ErrBadArgument }

func noExtent(format string, args ...any) error {
	return &NoExtentError{": " + fmt.Sprintf(format, args...)}
}

// sizeOf returns the size of an image, or the length of a block's open array. It is zero for anything else.
func (k *native) sizeOf(j *Job, i int) [3]int {
	switch p := k.Parameters[i]; {
	case p.Kind <= Output:
		s := j.Images[i].Sides
		return [3]int{s.X, s.Y, s.Slices()}
	case p.Kind == StorageBlock:
		if length, open := p.block.Length(j.args[i].buffer.Bytes()); open {
			return [3]int{length, 1, 1}
		}
	}
	return [3]int{}
}

// sizes lists the different sizes of the written images of a kind, or of the blocks' open arrays.
func (k *native) sizes(j *Job, kind Kind) (sizes [][3]int) {
	for i, p := range k.Parameters {
		if size := k.sizeOf(j, i); p.Kind == kind && (p.Writes || kind == StorageBlock) && size[0] > 0 && !slices.Contains(sizes, size) {
			sizes = append(sizes, size)
		}
	}
	return sizes
}

// inferExtent returns an invocation for each cell of the images written or, with no images, for each
// element of the open arrays. It refuses where the way that the shader uses its invocation's place
// suggests that some other count is meant.
func (k *native) inferExtent(j *Job) (extent [3]int, err error) {
	buffers, sizes := k.count(Image)+k.count(Sampler) == 0, k.sizes(j, Image)
	if buffers {
		sizes = k.sizes(j, StorageBlock)
	}
	if len(sizes) != 1 {
		return extent, &NoExtentError{}
	}
	extent = sizes[0]
	adapts := k.Native.Mentions("gl_NumWorkGroups") // as a loop over the whole, or an index made from all axes, does
	ownCells := slices.ContainsFunc(k.Parameters, func(p *Parameter) bool { return p.Kind == Image && p.places.StoredOwn })
	for i, p := range k.Parameters {
		size, beyond, reached := k.sizeOf(j, i), p.places.OwnBeyondX(), extent[0]
		if beyond {
			reached *= extent[1] * extent[2]
		}
		switch name := j.args[i].name; {
		case p.places.Own == 0 || size[0] == 0 || adapts && (buffers || ownCells):
		case buffers && beyond:
			return extent, noExtent("the shader indexes %q by the invocation's y or z, and a buffer has no rows", name)
		case buffers:
		case !ownCells && size != extent && (p.Kind != StorageBlock || !beyond || size[0] != reached):
			return extent, noExtent("the invocations' places lie in %q, and not in the image that is written, which has another size", name)
		case p.Kind == StorageBlock && size[0] >= 2*reached && size[0]%reached != 0:
			return extent, noExtent("the invocations' places lie both in the image that is written and in %q, which has %d elements", name, size[0])
		}
	}
	return extent, nil
}
