package shader

import (
	"fmt"
	"strings"

	"github.com/texel/texel/internal/shader/tree"
)

// These methods let one template serve images and volumes, with a border rule for each axis. In the
// code that they take, $ stands for an axis's letter and % for the rule that finds a cell along it.

// Letters lists the image's axes.
func (b Binding) Letters() []string { return []string{"x", "y", "z"}[:b.Axes()] }

// Position is the type of one of the image's cells' positions.
func (b Binding) Position() Type { return Int.Vector(b.Axes()) }

func (b Binding) border(axis string) tree.Border { return b.Borders[axis[0]-'x'] }

// Fills reports whether a read past the axis's ends gives a value that is no cell's.
func (b Binding) Fills(axis string) bool {
	return b.border(axis).Rule == tree.Zero || b.border(axis).Rule == tree.Outside
}

// Rule is the border rule that finds the cell to fetch. One that Fills fetches as clamp does, then drops the value.
func (b Binding) Rule(axis string) Rule {
	if b.Fills(axis) {
		return tree.Clamp
	}
	return b.border(axis).Rule
}

// On returns code for one axis.
func (b Binding) On(axis, code string) string {
	return strings.NewReplacer("$", axis, "%", string(b.Rule(axis))).Replace(code)
}

func (b Binding) join(code, separator string, wanted func(axis string) bool) string {
	var parts []string
	for _, axis := range b.Letters() {
		if wanted(axis) {
			parts = append(parts, b.On(axis, code))
		}
	}
	return strings.Join(parts, separator)
}

// Each returns a list of code for every axis.
func (b Binding) Each(code string) string {
	return b.join(code, ", ", func(string) bool { return true })
}

// Rest is Each without x.
func (b Binding) Rest(code string) string {
	return b.join(code, ", ", func(axis string) bool { return axis != "x" })
}

// All returns the condition that code holds on every axis.
func (b Binding) All(code string) string {
	return b.join(code, " && ", func(string) bool { return true })
}

// Unruled is All for the axes that have no rule written.
func (b Binding) Unruled(code string) string {
	return b.join(code, " && ", func(axis string) bool { return !b.border(axis).Written })
}

// Sides names the uniform that starts with the sides of the image as it is stored.
func (b Binding) Sides() string {
	return fmt.Sprint(map[bool]string{false: "txl_dims", true: "txl_sides"}[b.Volume], b.Index)
}

// Run is Sides for the run, in which an image that is read near the cell has the same axes.
func (b Binding) Run() string { return map[bool]string{false: "txl_run", true: "txl_sides"}[b.Volume] }

// Row returns a cell's row among all the slices' rows, given the code of a coordinate.
func (b Binding) Row(sides, coordinate string) string {
	if b.Volume {
		return fmt.Sprintf("%s * %s.y + %s", b.On("z", coordinate), sides, b.On("y", coordinate))
	}
	return b.On("y", coordinate)
}

// Outer is the value past the ends of an axis that Fills.
func (b Binding) Outer(axis string) string {
	switch f := b.border(axis).Value; {
	case f == nil:
		return fmt.Sprintf("%v(0)", b.Cell())
	case b.Planar && !f.Result.IsScalar():
		return b.scope.Name(f.Name) + "()[txl_channel]"
	default:
		return fmt.Sprintf("%v(%s())", b.Cell(), b.scope.Name(f.Name))
	}
}

// Filled returns v, unless a read lies past an axis that Fills; the first such axis gives the value.
// The condition is pastX for x, and past for the others.
func (b Binding) Filled(v, pastX, past string) string {
	code, last := "", ""
	for _, axis := range b.Letters() {
		if !b.Fills(axis) {
			continue
		}
		if last == b.Outer(axis) {
			code += " || "
		} else if last != "" {
			code += " ? " + last + " : "
		}
		code, last = code+b.On(axis, map[bool]string{true: pastX, false: past}[axis == "x"]), b.Outer(axis)
	}
	if last == "" {
		return v
	}
	return code + " ? " + last + " : " + v
}

// Prototypes declares the functions that Outer calls, which the user's code defines.
func (b Binding) Prototypes() (code string) {
	for _, axis := range b.Letters() {
		if f := b.border(axis).Value; f != nil && !strings.Contains(code, f.Name+"(") {
			code += fmt.Sprintf("%v %s();\n", f.Result, b.scope.Name(f.Name))
		}
	}
	return code
}
