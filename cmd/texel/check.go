package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/internal/kernel"
	"github.com/texel/texel/internal/shader"
)

type checkFlags struct {
	kernelFlags
	emit bool
}

func checkCommand() *cobra.Command {
	var f checkFlags
	cmd := &cobra.Command{
		Use:   "check KERNEL...",
		Short: "Compile kernels for both paths and for GLSL 1.30",
		Long: `Check compiles each kernel for the fragment path, for the compute path, and as the
GLSL 1.30 of an OpenGL 3.0 device. A native shader is compiled as what it is.
It prints a fault as file:line: message.`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			return f.withDevice(cmd.Context(), func(dev *gpgpu.Device) error { return f.checkAll(cmd, dev, paths) })
		},
	}
	f.register(cmd)
	cmd.Flags().BoolVar(&f.emit, "emit", false, "print the GLSL that each path gets")
	return cmd
}

func (f *checkFlags) checkAll(cmd *cobra.Command, dev *gpgpu.Device, paths []string) (outcome error) {
	if !slices.Contains(dev.Info().Paths, gpgpu.Compute) {
		cmd.PrintErrf("note: the compute path is not checked, since the device is %v\n", dev.Info())
	}
	for _, path := range paths {
		if err := cmd.Context().Err(); err != nil {
			return err
		}
		err := f.check(cmd, dev, path)
		if _, misused := errors.AsType[usageError](err); misused {
			return err
		}
		if err != nil {
			cmd.PrintErrln(err)
			outcome = errReported
		} else if !f.emit {
			cmd.Printf("%s: ok\n", path)
		}
	}
	return outcome
}

func (f *checkFlags) check(cmd *cobra.Command, dev *gpgpu.Device, path string) error {
	var inner *kernel.Kernel
	for i, p := range dev.Info().Paths {
		k, err := f.load(dev, path, gpgpu.KernelPath(p))
		if err != nil && i > 0 {
			return fmt.Errorf("%w\nnote: this is on the %v path", err, p)
		} else if err != nil {
			return err
		}
		defer k.Free()
		if inner = kernel.Of(k); inner.Native != nil { // it has one form, whatever the path
			if f.emit {
				cmd.Printf("// %s: native %v shader\n%s\n", path, k.Path(), inner.Sources()[0])
			}
			return nil
		}
		if f.emit {
			for _, code := range inner.Sources() {
				cmd.Printf("// %s: %v path\n%s\n", path, p, code)
			}
		}
	}
	err := checkFloor(inner)
	if e, ok := errors.AsType[*shader.Error](err); ok && errors.Is(e, shader.ErrNoDoubles) {
		cmd.PrintErrf("%v: note: the kernel uses doubles, which an OpenGL 3.0 device lacks\n", e.Position)
		return nil
	} else if err != nil {
		return fmt.Errorf("%w\nnote: this is in GLSL 1.30, which an OpenGL 3.0 device needs", err)
	}
	return nil
}

// checkFloor compiles k again as the oldest device would.
func checkFloor(k *kernel.Kernel) error {
	parsed, err := shader.Parse(k.Source, shader.Dialect{Version: 130})
	if err != nil {
		return err
	}
	return kernel.Try(k.Device, k.Device.Fragment, parsed)
}
