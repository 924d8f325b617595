package main

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/format/atomicfile"
	"github.com/texel/texel/internal/format/bundle"
	"github.com/texel/texel/internal/kernel"
	"github.com/texel/texel/internal/shader"
)

type bundleFlags struct {
	checkFlags
	export exportFlags
}

func bundleCommand() *cobra.Command {
	var f bundleFlags
	var out string
	cmd := &cobra.Command{
		Use:   "bundle KERNEL -o FILE",
		Short: "Pack a kernel, its includes and this driver's binaries into one file",
		Long: `Bundle checks a kernel, and packs its source and includes, its fragment and compute GLSL,
and this driver's program binaries. Load and texel run take the file in place of the kernel.
With --target it also packs what texel export would write.`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if out == "" {
				return usagef("give the bundle's name as -o FILE")
			}
			if err := f.export.parse(); err != nil {
				return err
			}
			return f.withDevice(cmd.Context(), func(dev *gpgpu.Device) error { return f.bundle(cmd, dev, args[0], out) })
		},
	}
	f.register(cmd)
	f.export.register(cmd)
	cmd.Flags().StringVarP(&out, "output", "o", "", "the `FILE` to write")
	return cmd
}

func (f *bundleFlags) bundle(cmd *cobra.Command, dev *gpgpu.Device, file, out string) error {
	if err := f.check(cmd, dev, file); err != nil {
		return err
	}
	var src shader.Source
	binaries, generated := driver.Binaries{}, map[string][]string{}
	for _, p := range dev.Info().Paths {
		k, err := f.load(dev, file, gpgpu.KernelPath(p))
		if err != nil {
			return err
		}
		defer k.Free()
		inner := kernel.Of(k)
		generated[k.Path().String()], err = inner.Sources(), inner.Save(binaries)
		if err == nil && inner.Portable != nil && len(dev.Info().Paths) == 1 {
			generated[gpgpu.Compute.String()], err = computeSources(inner)
		}
		if src = inner.Source; err != nil {
			return err
		}
	}
	files, err := shader.Collect(src)
	if err != nil {
		return err
	}
	for name := range files {
		if _, loose := src.Files.(shader.Disk); loose && sameFile(filepath.Join(filepath.Dir(src.Name), name), out) {
			return fmt.Errorf("the bundle would replace %s, which is its source; name another file", out)
		}
	}
	exports, err := f.export.compile(cmd.Context(), src)
	if err != nil {
		return err
	}
	content, err := (&bundle.Kernel{Name: filepath.Base(src.Name), Files: files, Defines: src.Defines, Binaries: binaries, Exports: exports}).Pack(generated)
	if err := cmp.Or(err, cmd.Context().Err()); err != nil {
		return err
	}
	if len(binaries) == 0 {
		cmd.PrintErrln("note: Texel saves no program binaries on this device, so loading the bundle will compile its source")
	}
	return atomicfile.Write(out, func(w io.Writer) error { _, err := w.Write(content); return err })
}

// computeSources returns the GLSL that k would be on a device that has the compute path.
func computeSources(k *kernel.Kernel) ([]string, error) {
	parsed, err := shader.Parse(k.Source, shader.Dialect{Version: 430, Doubles: true})
	if err != nil {
		return nil, err
	}
	return kernel.New(k.Device, k.Device.Compute, parsed).Sources(), nil
}
