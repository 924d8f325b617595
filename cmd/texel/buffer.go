package main

import (
	"fmt"
	"io"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/internal/layout"
)

// bufferMakers place an operand in a buffer, with a gap after each three numbers if it is padded. They
// return that, and the means to copy it to the operand's output.
var bufferMakers = map[layout.Element]func(dev *gpgpu.Device, o *operand, padded bool) (buffer any, fetch func() error, err error){
	layout.Float32: placeNumbers[float32], layout.Float64: placeNumbers[float64], layout.Int32: placeNumbers[int32], layout.Uint32: placeNumbers[uint32],
}

func placeNumbers[T float32 | float64 | int32 | uint32](dev *gpgpu.Device, o *operand, padded bool) (buffer any, fetch func() error, err error) {
	numbers := make([]T, o.shape.Cells()*o.Type.Components())
	bytes := layout.Bytes(numbers)
	if o.in != nil {
		if _, err = io.ReadFull(io.NewSectionReader(o.in.reader, 0, int64(len(bytes))), bytes); err != nil {
			return nil, nil, err
		}
	}
	save := func() error {
		_, err := o.out.writer.WriteAt(bytes, 0)
		return err
	}
	if !padded {
		return placeBuffer(dev, o, numbers, save)
	}
	if len(numbers)%3 != 0 {
		return nil, nil, fmt.Errorf("%q has vectors of 3 numbers, which do not make its file's %d", o.Name, len(numbers))
	}
	vectors := make([][4]T, len(numbers)/3)
	for i := range vectors {
		copy(vectors[i][:3], numbers[3*i:])
	}
	return placeBuffer(dev, o, vectors, func() error {
		for i := range vectors {
			copy(numbers[3*i:], vectors[i][:3])
		}
		return save()
	})
}

// placeBuffer returns a buffer with the elements. Fetch copies it back to them, and calls save.
func placeBuffer[T comparable](dev *gpgpu.Device, o *operand, elements []T, save func() error) (buffer any, fetch func() error, err error) {
	b, err := gpgpu.AllocBuffer[T](dev, len(elements))
	if err != nil {
		return nil, nil, fmt.Errorf("%q: %w", o.Name, err)
	}
	return b, func() error {
		if err := b.CopyToCPU(elements); err != nil {
			return err
		}
		return save()
	}, b.CopyFromCPU(elements)
}
