package main

import (
	"cmp"
	"context"
	"image"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/texel/texel/gpgpu"
)

// debugFlags ask for checked mode.
type debugFlags struct {
	check, finite bool
	trace         string
	cell          image.Point // what trace says
}

func (f *debugFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&f.check, "check", false, "fail on a false assert, or a read outside an image that has no border rule")
	flags.BoolVar(&f.finite, "check-finite", false, "as --check, and fail on a NaN or an infinity in an output")
	flags.StringVar(&f.trace, "trace", "", "as --check, and print what the cell `X,Y` passes to trace")
}

// options parses the flags. They add to what TEXEL_CHECK asks for.
func (f *debugFlags) options() ([]gpgpu.Option, error) {
	if f.trace != "" {
		x, y, grid := strings.Cut(f.trace, ",")
		var errX, errY error
		if f.cell.X, errX = strconv.Atoi(strings.TrimSpace(x)); grid {
			f.cell.Y, errY = strconv.Atoi(strings.TrimSpace(y))
		}
		if cmp.Or(errX, errY) != nil {
			return nil, usagef("--trace %s: give a cell such as 10,20, or an index into a vector", f.trace)
		}
	}
	switch {
	case f.finite || strings.EqualFold(os.Getenv("TEXEL_CHECK"), "finite"):
		return []gpgpu.Option{gpgpu.WithCheck(gpgpu.CheckFinite)}, nil
	case f.check || f.trace != "":
		return []gpgpu.Option{gpgpu.WithCheck(gpgpu.CheckOn)}, nil
	}
	return nil, nil
}

func (t *task) startTrace() error {
	switch {
	case t.debug.trace == "":
		return nil
	case !t.debug.cell.In(t.shape.Bounds()):
		return usagef("--trace %s: the outputs are %d×%d, and cells count from 0", t.debug.trace, t.shape.Width, t.shape.Height)
	}
	return t.kernel.TraceCell(t.debug.cell)
}

// dropTraces forgets the values of a run that starts again.
func (t *task) dropTraces(ctx context.Context) {
	if t.debug.trace != "" {
		_, _, _ = t.kernel.Traces(ctx) // the next run meets the same error
	}
}

// printTraces prints the traced values, also after a failed run.
func (t *task) printTraces(cmd *cobra.Command) error {
	if t.debug.trace == "" {
		return nil
	}
	// An interruption must not fail a run that has saved its files.
	traces, dropped, err := t.kernel.Traces(context.WithoutCancel(cmd.Context()))
	if err != nil {
		return err
	}
	for _, trace := range traces {
		if _, err := io.WriteString(cmd.OutOrStdout(), trace.String()+"\n"); err != nil {
			return err
		}
	}
	if dropped > 0 {
		cmd.PrintErrf("note: %d more values were dropped; call trace under a condition, such as one on iteration\n", dropped)
	} else if len(traces) == 0 {
		cmd.PrintErrf("note: the cell %s did not call trace\n", t.debug.trace)
	}
	return nil
}
