package main

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/texel/texel/cmd/texel/internal/formula"
	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/arrayio"
	"github.com/texel/texel/internal/format/scalar"
)

// evaluation is one texel eval.
type evaluation struct {
	deviceFlags
	files           files
	tables          tableFlags
	picture         pictureFlags
	ins, sets, outs []string
	out, kind       string
	noLabels        bool

	dev       *gpgpu.Device
	labels    labels
	lender    string   // the input without a name
	constants []string // those that the expression uses
}

func evalCommand() *cobra.Command {
	var e evaluation
	cmd := &cobra.Command{
		Use:   "eval EXPRESSION --in NAME=FILE [-o FILE]",
		Short: "Compute an array expression over files",
		Long: `Eval computes an expression over arrays, tables and pictures, and saves or prints the result.
It is written as in GLSL and means what it does in NumPy: shapes broadcast, / divides
exactly, and no integer wraps around. A picture has .r, .g, .b and .a, and spans 0 to 1,
except that a TIFF file gives its own numbers.
A table or .npz file given without a name lends its own names, and any other file is x.
The dates and labels of a table go beside the result. An expression that starts with -
goes last, after --.

A reduction takes an axis as its second argument, except that min and max compare two
arrays; amin and amax take an axis. The functions are:
` + wrapped(formula.Functions(), 92),
		Example: `  texel eval 'sqrt(x*x + y*y)' --in x=a.npy --in y=b.npy -o r.npy
  texel eval 'close / rollingMean(close, 20) - 1' --in prices.csv -o trend.csv
  texel eval '0.3*x.r + 0.6*x.g + 0.1*x.b' --in cat.jpg -o grey.png
  texel eval 'mean(x > 500)' --in terrain.tif`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return usagef("eval takes one expression, not %d arguments; put it in quotes, and name each file with --in", len(args))
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(e.outs) > 1 {
				return usagef("an expression has one result, and -o is given %d times; run eval once for each", len(e.outs))
			}
			e.out = cmp.Or(e.outs...)
			return e.files.finish(e.withDevice(cmd.Context(), func(dev *gpgpu.Device) error {
				e.dev = dev
				return e.run(cmd.Context(), args[0])
			}, gpgpu.WithEmulatedDoubles()))
		},
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&e.ins, "in", nil, "read an array: `NAME=FILE`, NAME=FILE:PART, or a FILE alone; - is the standard input")
	flags.StringArrayVar(&e.sets, "set", nil, "give a name a number: `NAME=VALUE`")
	flags.StringArrayVarP(&e.outs, "out", "o", nil, "write the result to a `FILE` or FILE:PART; - is the standard output (default: print it)")
	flags.StringVar(&e.kind, "type", "", "the `TYPE` of a .npy or .npz output, such as float32 or uint8; a number that it does not hold is an error")
	flags.BoolVar(&e.noLabels, "no-labels", false, "leave the tables' dates and labels out")
	e.register(cmd)
	e.registerMemory(cmd)
	e.files.register(cmd)
	e.tables.register(cmd)
	e.picture.register(cmd)
	return cmd
}

// wrapped sets words in indented lines of up to a width.
func wrapped(words []string, width int) string {
	lines := []string{" "}
	for _, word := range words {
		if len(lines[len(lines)-1])+len(word) >= width {
			lines = append(lines, " ")
		}
		lines[len(lines)-1] += " " + word
	}
	return strings.Join(lines, "\n")
}

func (e *evaluation) run(ctx context.Context, text string) error {
	names, err := formula.Names(text)
	if err != nil {
		return usageError{err}
	}
	bound, err := e.bind(names)
	if err != nil {
		return err
	}
	out, err := e.output(bound)
	if err != nil {
		return err
	}
	if err := e.load(names, bound, out.format == arrayio.CSV); err != nil {
		return err
	}
	// A name alone converts a file, and keeps its type where the format can.
	keeps := slices.Contains([]arrayio.Format{"", arrayio.NPY, arrayio.NPZ, arrayio.TIFF}, out.format) && !e.picture.inLevels(out.format)
	switch v := bound[strings.TrimSpace(text)]; {
	case v == nil || v.stored == nil:
	case v.top > 0 && e.picture.inLevels(out.format) && e.picture.span == nil:
		return e.savePicture(ctx, out, v.stored, v.top, bound)
	case keeps && (e.kind == "" || e.kind == string(v.kind)):
		return e.deliver(ctx, out, v.stored, v.kind)
	}
	inputs := map[string]formula.Value{}
	for name, v := range bound {
		inputs[name] = v.value
	}
	result, err := formula.Compute(e.dev, text, inputs)
	switch {
	case err != nil:
		return err
	case out.format == arrayio.CSV:
		return e.saveTable(ctx, out, result, bound)
	case e.picture.inLevels(out.format) && result.Kind == formula.Whole:
		return e.savePicture(ctx, out, result.Double, 0, bound)
	case e.picture.inLevels(out.format) && result.Precision == formula.Single:
		return e.savePicture(ctx, out, result.Single, 1, bound)
	case e.picture.inLevels(out.format):
		return e.savePicture(ctx, out, result.Double, 1, bound)
	case result.Kind == formula.Truth:
		return e.deliver(ctx, out, result.Mask(), arrayio.Bool)
	case result.Kind == formula.Whole:
		return e.deliver(ctx, out, result.Double, arrayio.Int64)
	case result.Precision == formula.Single && e.kind != string(arrayio.Float16): // only float64 rounds to that
		return e.deliver(ctx, out, result.Single, arrayio.Float32)
	}
	return e.deliver(ctx, out, result.Double, arrayio.Float64)
}

// output returns the file of -o, or the zero place.
func (e *evaluation) output(bound map[string]*variable) (out place, err error) {
	if e.out != "" {
		if out, err = e.files.output(e.out); err != nil {
			return out, err
		}
		var inputs []place
		for _, v := range bound {
			inputs = append(inputs, v.place)
		}
		if err := cmp.Or(checkWritable(out.path, inputs), checkMembers(out, []string{out.part})); err != nil {
			return out, err
		}
	}
	if _, known := scalar.Named(e.kind); e.kind != "" && !known {
		return out, usagef("--type is one of %v, not %q", scalar.Types, e.kind)
	} else if e.kind != "" && out.format != arrayio.NPY && out.format != arrayio.NPZ {
		return out, usagef("--type is for a .npy or .npz output")
	}
	if !e.picture.inLevels(out.format) {
		err = e.picture.checkUsed()
	}
	return out, cmp.Or(err, e.files.checkUsed())
}

// compute does the work that saving a would, so that it can be interrupted. A complex array is an input, and has none.
func compute(ctx context.Context, a arrayio.Array) error {
	if lazy, ok := a.(interface{ Eval(context.Context) error }); ok {
		return lazy.Eval(ctx)
	}
	return nil
}
