package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/internal/kernel"
	"github.com/texel/texel/internal/shader"
)

// kernelFlags say how to compile a kernel, for each subcommand that does.
type kernelFlags struct {
	deviceFlags
	defines []string
}

func (f *kernelFlags) register(cmd *cobra.Command) {
	f.deviceFlags.register(cmd)
	cmd.Flags().StringArrayVarP(&f.defines, "define", "D", nil, "define a macro as a number or a bool: `NAME=VALUE`")
	cmd.ValidArgsFunction = cobra.FixedCompletions([]string{"glsl"}, cobra.ShellCompDirectiveFilterFileExt)
}

// load compiles the kernel at path.
func (f *kernelFlags) load(dev *gpgpu.Device, path string, opts ...gpgpu.KernelOption) (*gpgpu.Kernel, error) {
	macros, err := parseMacros(f.defines)
	if err != nil {
		return nil, err
	}
	for _, m := range macros {
		opts = append(opts, m.option)
	}
	return dev.Load(shader.Disk{}, filepath.ToSlash(path), opts...)
}

// macro is the value of a -D flag, both as Go's value and as an option.
type macro struct {
	name   string
	value  any
	option gpgpu.KernelOption
}

func parseMacros(texts []string) (all []macro, err error) {
	defines, err := assignments("--define", texts)
	if err != nil {
		return nil, err
	}
	for _, d := range defines {
		if n, err := strconv.ParseInt(d.value, 10, 64); err == nil {
			all = append(all, macro{d.name, n, gpgpu.Define(d.name, n)})
		} else if x, err := strconv.ParseFloat(d.value, 64); err == nil {
			all = append(all, macro{d.name, x, gpgpu.Define(d.name, x)})
		} else if b := d.value == "true"; b || d.value == "false" {
			all = append(all, macro{d.name, b, gpgpu.Define(d.name, b)})
		} else {
			return nil, usagef("--define %s: %q is not a number, true or false", d.name, d.value)
		}
	}
	return all, nil
}

var repeated = regexp.MustCompile(`^(.+):(\d{1,9})$`)

// loadStep compiles one kernel, or records a step of several and returns those too.
func (f *kernelFlags) loadStep(dev *gpgpu.Device, paths []string) (step *gpgpu.Kernel, parts []*gpgpu.Kernel, err error) {
	times := make([]int, len(paths))
	for i, path := range paths {
		times[i] = 1
		if _, err := os.Stat(path); err != nil && repeated.MatchString(path) {
			m := repeated.FindStringSubmatch(path)
			path = m[1]
			times[i], _ = strconv.Atoi(m[2]) // a few digits
		}
		k, err := f.load(dev, path)
		switch {
		case err != nil || len(paths) == 1 && times[0] == 1:
			return k, nil, err
		case kernel.Of(k).Native != nil:
			return nil, nil, usagef("%s is a native shader, which the command runs alone; Go can record it in a step", path)
		}
		parts = append(parts, k)
	}
	step, err = dev.Record(func(r *gpgpu.Recorder) {
		for i, k := range parts {
			r.Iterate(k, times[i], nil)
		}
	})
	return step, parts, err
}
