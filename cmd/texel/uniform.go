package main

import (
	"slices"
	"strconv"
	"strings"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/internal/shader"
)

// setUniforms stores the values of --set in args.
func setUniforms(k *shader.Kernel, texts []string, args gpgpu.Args) error {
	given, err := assignments("--set", texts)
	if err != nil {
		return err
	}
	var known []string
	for _, u := range k.Uniforms {
		known = append(known, u.Name)
	}
	for _, a := range given {
		i := slices.Index(known, a.name)
		if i < 0 {
			return unknownName(k, "--set", a.name, known)
		}
		if u := k.Uniforms[i]; u.Type.Scalar == shader.Bool {
			err = setUniform(u, a.value, args, strconv.ParseBool)
		} else {
			err = setUniform(u, a.value, args, func(s string) (float64, error) { return strconv.ParseFloat(s, 64) })
		}
		if err != nil {
			return err
		}
	}
	for _, u := range k.Uniforms {
		if u.Used && !u.HasDefault && args[u.Name] == nil {
			return usagef("%s needs --set %s=VALUE, a %s with no initial value", k.Name, u.Name, u.Declared())
		}
	}
	return nil
}

func setUniform[T bool | float64](u *shader.Uniform, text string, args gpgpu.Args, parse func(string) (T, error)) error {
	var values []T
	for part := range strings.SplitSeq(text, ",") {
		v, err := parse(strings.TrimSpace(part))
		if err != nil {
			return usagef("--set %s: %q is not a valid %v", u.Name, part, u.Type.Scalar)
		}
		values = append(values, v)
	}
	if want := u.Count() * u.Type.Components(); len(values) != want {
		return usagef("--set %s: %q has %d values between its commas, and a %s takes %d", u.Name, text, len(values), u.Declared(), want)
	}
	if args[u.Name] = values; len(values) == 1 {
		args[u.Name] = values[0]
	}
	return nil
}
