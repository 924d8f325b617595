package main

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/texel/texel/gpgpu/arrayio"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
)

// shape is the size of an operand, and how many axes its file has.
type shape struct {
	layout.Sides // zero while it is not known
	axes         int
	origin       string // for messages
}

// file returns the shape of a 2-D file with the given channels, or of a volume's rows.
func (s shape) file(channels int) arrayio.Shape {
	return arrayio.Shape{Width: s.X, Height: s.Rows().Y, Channels: channels, Axes: s.axes}
}

// sizeForms are how --size is written, by whether it is a volume's.
var sizeForms = map[bool]string{false: "WxH", true: "WxHxD"}

// parseSize returns the shape that --size gives.
func parseSize(text string) (shape, error) {
	parts, sides := strings.Split(strings.ReplaceAll(strings.ToLower(text), "×", "x"), "x"), [3]int{0, 1, 0}
	sound := len(parts) <= 3
	for i := 0; sound && i < len(parts); i++ {
		n, err := strconv.Atoi(parts[i])
		sides[i], sound = n, err == nil && n > 0
	}
	s := shape{layout.Sides{X: sides[0], Y: sides[1], Z: sides[2]}, min(len(parts), 2), "--size"}
	if !sound || s.Exceeds(math.MaxInt64/16/layout.MaxChannels) {
		return shape{}, usagef("--size %s: give a width and height such as 1024x768, a volume's three sides such as 64x64x32, or a vector's length", text)
	}
	return s, nil
}

// applySizes gives the operands the sizes that --size names them with, and returns the one that names none.
func (t *task) applySizes() (general shape, err error) {
	if name, _, _ := strings.Cut(t.until, "="); t.operand(name) != nil && t.operand(name).in == nil {
		t.operand(name).shape = shape{layout.Sides{X: 1, Y: 1}, 1, "the value of --until"}
	}
	for _, text := range t.sizes {
		name, sides, named := strings.Cut(text, "=")
		if !named {
			sides = name
		}
		s, err := parseSize(sides)
		switch o := t.operand(name); {
		case err != nil:
			return general, err
		case !named:
			general = s
		case o == nil || o.in != nil:
			return general, usagef("--size %s: %q is no output that lacks a file to take its size from", text, name)
		default:
			o.shape = s
		}
	}
	return general, nil
}

func (t *task) operand(name string) *operand {
	if i := slices.IndexFunc(t.operands, func(o *operand) bool { return o.Name == name }); i >= 0 {
		return t.operands[i]
	}
	return nil
}

// chooseShapes sizes the images that have no file. A kernel's outputs and the inputs that it reads at the
// cell have one size. What that leaves open takes --size, or else fallback, or else the size of all inputs.
func (t *task) chooseShapes(signature *shader.Kernel, fallback func(*operand) shape) error {
	general, err := t.applySizes()
	if err != nil {
		return err
	}
	kernels := t.portables(signature)
	if len(kernels) == 1 && !kernels[0].Scatters() && general.X > 0 {
		t.shape = general // so that a file of another size is refused
	}
	for _, o := range t.operands {
		if err := t.spread(kernels); err != nil {
			return err
		}
		if o.shape.X == 0 {
			if o.shape, err = t.open(o, general, fallback); err != nil {
				return err
			}
		}
		if o.Volume != o.shape.Volume() {
			return usagef("%s is %v, and %q is declared with %d axes, as in %s", o.shape.origin, o.shape.Sides, o.Name, o.Axes(), sizeForms[o.Volume])
		}
	}
	if err := t.spread(kernels); err != nil {
		return err
	}
	t.shape = t.operands[max(0, slices.IndexFunc(t.operands, func(o *operand) bool { return o.Stored() }))].shape
	if first := kernels[0].Extent; first >= 0 && len(kernels) == 1 && t.operand(kernels[0].Images[first].Name) != nil {
		t.shape = t.operand(kernels[0].Images[first].Name).shape
	}
	return nil
}

// spread passes the known sizes on, from each image of a run to the others.
func (t *task) spread(kernels []*shader.Kernel) error {
	for _, k := range slices.Repeat(kernels, len(kernels)) {
		run := t.runShape(k)
		for _, m := range k.Images {
			o := t.operand(m.Name)
			if run.X == 0 || !m.Stored() && !m.Local() {
				continue
			}
			if o.shape.X == 0 {
				o.shape = run
				o.shape.axes = min(run.axes, 2)
			}
			if !m.Suits(o.shape.Sides, run.Sides) {
				return fmt.Errorf("%s is %v and %s is %v; %s",
					o.shape.origin, o.shape.Sides, run.origin, run.Sides, shader.SizeRule)
			}
		}
	}
	return nil
}

// runShape returns the size of k's run as far as it is known. An image that near reads may differ from it by a cell.
func (t *task) runShape(k *shader.Kernel) (run shape) {
	if t.shape.X > 0 {
		return t.shape
	}
	for _, test := range []func(*shader.Image) bool{(*shader.Image).Stored, func(m *shader.Image) bool { return m.Here && !m.Near }, (*shader.Image).Local} {
		for _, m := range k.Images {
			if test(m) && t.operand(m.Name).shape.X > 0 {
				return t.operand(m.Name).shape
			}
		}
	}
	return run
}

// open returns the size of an image that no other gives one.
func (t *task) open(o *operand, general shape, fallback func(*operand) shape) (s shape, err error) {
	switch {
	case general.X > 0:
		return general, nil
	case fallback != nil && (o.Scatter != "" || slices.ContainsFunc(t.operands, func(o *operand) bool { return o.Local() })):
		return fallback(o), nil
	case o.Scatter != "":
		return s, usagef("%q is written by %sAt and may have any size; give it with --size %[1]s=WxH", o.Name, o.Scatter)
	}
	for _, other := range t.operands {
		if other.in == nil || other.Volume != o.Volume {
			continue
		}
		if s.X == 0 {
			s, s.axes = other.shape, min(other.shape.axes, 2)
		}
		if other.shape.Sides != s.Sides {
			return s, fmt.Errorf("%s is %v and %s is %v; give the outputs' size with --size", other.shape.origin, other.shape.Sides, s.origin, s.Sides)
		}
	}
	switch {
	case s.X > 0:
		return s, nil
	case fallback != nil:
		return fallback(o), nil
	}
	return s, usagef("the kernel has no input with the axes of %q to take a size from; give --size %s", o.Name, sizeForms[o.Volume])
}
