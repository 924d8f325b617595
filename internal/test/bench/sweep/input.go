package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/array"
)

// input is numbers from 0 up to 1 that follow from their places, so that Go can check a result without a copy of them.
type input struct {
	Shape []int
	View  string // "", "transposed" in its last two axes, or "sliced" from a last axis that is one longer
	salt  uint32
}

func (in input) String() string {
	return strings.TrimSpace(strings.ReplaceAll(strings.Trim(fmt.Sprint(in.Shape), "[]"), " ", "×") + " " + in.View)
}

func size(shape []int) int {
	n := 1
	for _, length := range shape {
		n *= length
	}
	return n
}

func (in input) on(dev *gpgpu.Device) floats {
	h, last := slices.Clone(in.Shape), len(in.Shape)-1
	switch in.View {
	case "transposed":
		h[last], h[last-1] = h[last-1], h[last]
	case "sliced":
		h[last]++
	}
	a := array.Range(dev, in.salt, 1, size(h)).Reshape(h...).MulScalar(0x9e3779b1)
	a = a.Xor(a.ShiftRight(15)).MulScalar(0x85ebca6b)
	stored := array.Convert[float32](a.Xor(a.ShiftRight(13)).MulScalar(0xc2b2ae35).ShiftRight(8)).ShiftRight(24).Start()
	switch in.View {
	case "transposed":
		defer stored.Free()
		return stored.Transpose()
	case "sliced":
		defer stored.Free()
		return stored.Slice(last, 1, h[last])
	}
	return stored
}

// at returns element i, counted row after row.
func (in input) at(i int) float64 {
	switch columns := in.Shape[len(in.Shape)-1]; in.View {
	case "transposed":
		rows := in.Shape[len(in.Shape)-2]
		i = i - i%(rows*columns) + i%columns*rows + i/columns%rows
	case "sliced":
		i += i/columns + 1
	}
	h := (uint32(i) + in.salt) * 0x9e3779b1
	h = (h ^ h>>15) * 0x85ebca6b
	return float64((h^h>>13)*0xc2b2ae35>>8) / (1 << 24)
}

// line returns the length of an axis, and the elements along it for a place among the other axes.
func (in input) line(axis, place int) (length int, at func(k int) float64) {
	length, inner := in.Shape[axis], size(in.Shape[axis+1:])
	return length, func(k int) float64 { return in.at((place/inner*length+k)*inner + place%inner) }
}

// lineOf is line for element i of an array of the same shape, whose place in the line it also returns.
func (in input) lineOf(axis, i int) (own, length int, at func(k int) float64) {
	inner := size(in.Shape[axis+1:])
	length, at = in.line(axis, i/inner/in.Shape[axis]*inner+i%inner)
	return i / inner % length, length, at
}

// dice draws shapes of 2 to the fewest up to 2 to the most elements.
type dice struct {
	*rand.Rand
	fewest, most float64
}

func (d *dice) between(low, high float64) float64 { return low + d.Float64()*(high-low) }

// bits draws the logarithm of a size, which is at most so far below the greatest of a card.
func (d *dice) bits(below float64) float64 { return d.between(d.fewest, min(d.most, 28-below)) }

// side returns about 2 to some power: as often a power of two as any number.
func (d *dice) side(bits float64) int {
	if d.IntN(2) == 0 {
		return 1 << int(max(1, math.Round(bits)))
	}
	return max(2, int(math.Exp2(bits)))
}

// matrix draws one whose sides differ by a factor of up to 2²⁰.
func (d *dice) matrix(bits float64) []int {
	aspect := d.between(-1, 1) * min(20, bits-3)
	rows := d.side((bits + aspect) / 2)
	return []int{rows, d.side(min(bits-math.Log2(float64(rows)), 27.5-math.Log2(float64(rows))))}
}

// input draws a matrix, and at times makes it a batch or a view.
func (d *dice) input(bits float64) input {
	var batch []int
	if d.IntN(4) == 0 {
		batch = []int{d.side(d.between(1, 7))}
	}
	return input{append(batch, d.matrix(bits-math.Log2(float64(size(batch))))...), []string{"", "", "", "", "transposed", "sliced"}[d.IntN(6)], d.Uint32()}
}

func (d *dice) plain(shape ...int) input { return input{shape, "", d.Uint32()} }
