package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/texel/texel/cmd/texel/internal/formula"
	"github.com/texel/texel/gpgpu/array"
	"github.com/texel/texel/gpgpu/arrayio"
	"github.com/texel/texel/internal/format/npy"
	"github.com/texel/texel/internal/format/scalar"
)

// deliver saves an array whose numbers are of some type, or prints it.
func (e *evaluation) deliver(ctx context.Context, out place, a arrayio.Array, kind arrayio.Type) error {
	if err := compute(ctx, a); err != nil {
		return err
	}
	var opts []arrayio.Option
	switch out.format {
	case "":
		verb := map[bool]string{false: "%v\n", true: "%.0f\n"}[kind == arrayio.Int64 || kind == arrayio.Uint64]
		text := fmt.Sprintf(verb, a)
		if one, ok := a.(array.Array[float64]); ok && len(a.Shape()) == 0 { // with all its digits
			x, err := one.Item()
			if text = string(scalar.Float64.Append(nil, x)) + "\n"; err != nil {
				return err
			}
		}
		if len(a.Shape()) > 0 && !isTerminal(e.files.cmd.OutOrStdout()) {
			e.files.note("the array is printed for reading, and may be shortened and rounded; -o - writes it whole")
		}
		_, err := io.WriteString(e.files.cmd.OutOrStdout(), text)
		return err
	case arrayio.NPZ:
		opts = append(opts, arrayio.Member(cmp.Or(out.part, "result")))
		fallthrough
	case arrayio.NPY:
		opts = append(opts, arrayio.As(cmp.Or(arrayio.Type(e.kind), kind)))
	}
	return arrayio.SaveArray(out.path, a, opts...)
}

func (e *evaluation) saveTable(ctx context.Context, out place, result formula.Value, bound map[string]*variable) error {
	shape := append(result.Shape(), 1, 1)
	if len(result.Shape()) > 2 || slices.Contains(shape, 0) {
		return fmt.Errorf("a table cannot hold an array of the shape %s; use .npy", npy.Tuple(result.Shape()))
	}
	var inherited []string
	for _, v := range bound {
		if result.InRows && len(v.columns) == shape[1] {
			if inherited != nil && !slices.Equal(inherited, v.columns) {
				inherited = nil
				break
			}
			inherited = v.columns
		}
	}
	names, madeUp, err := columnNames(out, "result", shape[1], inherited)
	if err != nil {
		return err
	}
	var b block
	if result.Precision == formula.Single {
		b, err = blockFrom(ctx, result.Single, names, madeUp)
	} else {
		b, err = blockFrom(ctx, result.Double, names, madeUp)
	}
	if err != nil {
		return err
	}
	rows := map[bool]int{true: shape[0]}[result.InRows] // no labels have 0
	if err := e.labels.checkKept(out.path, rows); err != nil && !e.noLabels {
		return err
	}
	return saveTable(out.path, e.labels.beside(rows), b)
}

func blockFrom[T array.Float](ctx context.Context, a array.Array[T], names []string, madeUp bool) (block, error) {
	if err := a.Eval(ctx); err != nil {
		return block{}, err
	}
	cells, err := a.ToSlice()
	return blockOf(names, madeUp, cells), err
}

// savePicture shows the numbers from 0 to top or, if that is 0, as levels.
func (e *evaluation) savePicture(ctx context.Context, out place, a arrayio.Array, top float64, bound map[string]*variable) error {
	inputs, channels := 0, 1
	for _, v := range bound {
		if v.kind == arrayio.Uint16 {
			inputs = 16
		}
	}
	if shape := a.Shape(); len(shape) > 2 && shape[len(shape)-1] <= 4 {
		channels = shape[len(shape)-1]
	}
	if top == 0 {
		top = math.Exp2(float64(e.picture.bits(inputs))) - 1
	}
	opts, err := e.picture.style(out, channels, e.picture.bits(inputs), top)
	if err := cmp.Or(err, e.picture.checkUsed()); err != nil {
		return err
	}
	if err := compute(ctx, a); err != nil {
		return err
	}
	defer e.picture.report(&e.files)
	return arrayio.SaveArray(out.path, a, opts...)
}
