package main

import (
	"context"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/image3d"
	"github.com/texel/texel/internal/layout"
)

// debugFlags ask for checked mode.
type debugFlags struct {
	check, finite bool
	trace         string
	cell          image3d.Point // what trace says
}

func (f *debugFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&f.check, "check", false, "fail on a false assert, or a read outside an image that has no border rule")
	flags.BoolVar(&f.finite, "check-finite", false, "as --check, and fail on a NaN or an infinity in an output")
	flags.StringVar(&f.trace, "trace", "", "as --check, and print what the cell `X,Y` or X,Y,Z passes to trace")
}

// options parses the flags. They add to what TEXEL_CHECK asks for.
func (f *debugFlags) options() ([]gpgpu.Option, error) {
	if f.trace != "" {
		parts, coordinates := strings.Split(f.trace, ","), []*int{&f.cell.X, &f.cell.Y, &f.cell.Z}
		var err error
		for i := 0; err == nil && i < min(len(parts), len(coordinates)); i++ {
			*coordinates[i], err = strconv.Atoi(strings.TrimSpace(parts[i]))
		}
		if err != nil || len(parts) > len(coordinates) {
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
	case t.parts == nil && !t.shape.Has(layout.Point(t.debug.cell)):
		return usagef("--trace %s: the outputs are %v, and cells count from 0", t.debug.trace, t.shape.Sides)
	}
	for _, k := range t.traced() {
		if err := k.TraceVolumeCell(t.debug.cell); err != nil {
			return err
		}
	}
	return nil
}

func (t *task) traced() []*gpgpu.Kernel {
	if t.parts != nil {
		return t.parts
	}
	return []*gpgpu.Kernel{t.kernel}
}

// traces returns the values of one kernel after another.
func (t *task) traces(ctx context.Context) (all []gpgpu.Trace, dropped int, err error) {
	for _, k := range t.traced() {
		traces, more, err := k.Traces(ctx)
		if err != nil {
			return nil, 0, err
		}
		all, dropped = append(all, traces...), dropped+more
	}
	return all, dropped, nil
}

// dropTraces forgets the values of a run that starts again.
func (t *task) dropTraces(ctx context.Context) {
	if t.debug.trace != "" {
		_, _, _ = t.traces(ctx) // the next run meets the same error
	}
}

// printTraces prints the traced values, also after a failed run.
func (t *task) printTraces(cmd *cobra.Command) error {
	if t.debug.trace == "" {
		return nil
	}
	// An interruption must not fail a run that has saved its files.
	traces, dropped, err := t.traces(context.WithoutCancel(cmd.Context()))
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
