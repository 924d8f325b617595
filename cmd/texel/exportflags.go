package main

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/texel/texel/internal/export"
	"github.com/texel/texel/internal/format/bundle"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
)

// exportFlags say what to export, for texel export and texel bundle.
type exportFlags struct {
	languages, types, group []string

	targets []export.Target
	options export.Options
}

var exportedElements = []layout.Element{
	layout.Float16, layout.Float32, layout.Float64, layout.Int8, layout.Int16, layout.Int32, layout.Uint8, layout.Uint16, layout.Uint32,
}

func (f *exportFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringSliceVar(&f.languages, "target", nil, "export to this `LANGUAGE`: hlsl, spirv, msl or essl; commas separate several")
	flags.StringArrayVar(&f.types, "type", nil, "the element of an exported image, such as uint8 or float16: `NAME=TYPE`")
	flags.StringSliceVar(&f.group, "group-size", nil, "the exported work group, as `X,Y,Z` (default: 8,8 or 4,4,4)")
	flags.BoolVar(&f.options.Buffers, "buffers", false, "export every image as a buffer, and none as a texture")
	flags.BoolVar(&f.options.Doubles, "doubles", false, "export with TEXEL_DOUBLES as 1, even if the kernel can do without")
	flags.BoolVar(&f.options.RoundedSums, "rounded-sums", false, "let an exported addAt round after each float, in any order")
	_ = cmd.RegisterFlagCompletionFunc("target", cobra.FixedCompletions(targetNames(), cobra.ShellCompDirectiveNoFileComp)) // the flag exists
}

func targetNames() (names []string) {
	for _, t := range export.Targets {
		names = append(names, string(t))
	}
	return names
}

// parse makes the targets and the options from the flags' text.
func (f *exportFlags) parse() error {
	for _, name := range f.languages {
		if t := export.Target(name); !slices.Contains(export.Targets, t) {
			return usagef("--target %q: the targets are %s", name, strings.Join(targetNames(), ", "))
		} else if !slices.Contains(f.targets, t) {
			f.targets = append(f.targets, t)
		}
	}
	if o := f.options; f.targets == nil && (f.types != nil || f.group != nil || o.Buffers || o.Doubles || o.RoundedSums) {
		return usagef("--type, --group-size, --buffers, --doubles and --rounded-sums are for an export; give its --target too")
	}
	if f.group != nil {
		f.options.Group = [3]int{1, 1, 1}
	}
	for axis, text := range f.group {
		side, err := strconv.Atoi(text)
		if err != nil || side < 1 || axis >= len(f.options.Group) {
			return usagef("--group-size takes one to three positive numbers, as in 64 or 16,16")
		}
		f.options.Group[axis] = side
	}
	types, err := assignments("--type", f.types)
	f.options.Elements = map[string]layout.Element{}
	for _, t := range types {
		i := slices.IndexFunc(exportedElements, func(e layout.Element) bool { return e.String() == t.value })
		if i < 0 {
			return usagef("--type %s: %q is none of %v", t.name, t.value, exportedElements)
		}
		f.options.Elements[t.name] = exportedElements[i]
	}
	return err
}

// compile exports a kernel to each of the targets.
func (f *exportFlags) compile(ctx context.Context, src shader.Source) (all []bundle.Export, err error) {
	for _, t := range f.targets {
		s, err := export.Compile(ctx, src, t, f.options)
		if err != nil {
			return nil, err
		}
		all = append(all, bundle.Export{Target: string(t), Shader: s.Code, Bindings: s.Bindings})
	}
	return all, nil
}
