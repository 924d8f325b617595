package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/arrayio"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/shader"
)

// task is one texel run.
type task struct {
	*runFlags
	timing
	dev    *gpgpu.Device
	kernel *gpgpu.Kernel
	bar    *progress

	args     gpgpu.Args // the uniforms
	operands []*operand
	buffers  []*shader.Image // the operands that are a native shader's storage blocks
	shape    arrayio.Shape   // of the outputs, less their channels
	notes    []string
}

// operand is one of the kernel's images with its files.
type operand struct {
	*shader.Image
	element element
	in      *input  // nil for an out image
	out     *output // nil for an in image
}

// plan matches the flags with the kernel's declarations, opens the inputs and starts the outputs.
func (t *task) plan() error {
	k, err := t.signature()
	if err != nil {
		return err
	}
	if err := setUniforms(k, t.sets, t.args); err != nil {
		return err
	}
	ins, err := filesFor(k, "--in", t.ins, shader.In)
	if err != nil {
		return err
	}
	outs, err := filesFor(k, "--out", t.outs, shader.Out)
	if err != nil {
		return err
	}
	if err := t.openInputs(k, ins); err != nil {
		return err
	}
	if err := t.chooseShape(); err != nil {
		return err
	}
	for _, o := range t.operands {
		if o.Access&shader.Out != 0 {
			if err := t.startOutput(o, outs[o.Name]); err != nil {
				return fmt.Errorf("--out %s: %w", o.Name, err)
			}
		}
	}
	return t.picture.checkUsed()
}

// openInputs makes an operand of each image that is needed or given, and opens the files in ins.
func (t *task) openInputs(k *shader.Kernel, ins map[string]string) error {
	for _, m := range k.Images {
		if !m.Needed() && ins[m.Name] == "" {
			continue
		}
		o := &operand{Image: m}
		if t.operands = append(t.operands, o); ins[m.Name] != "" {
			if err := t.openInput(o, ins[m.Name]); err != nil {
				return fmt.Errorf("--in %s: %w", m.Name, err)
			}
		}
	}
	return nil
}

// filesFor returns the file that a flag gives for each image with the given access.
func filesFor(k *shader.Kernel, flag string, texts []string, access shader.Access) (map[string]string, error) {
	files, err := givenFiles(k, flag, texts, access)
	if err != nil {
		return nil, err
	}
	for _, m := range k.Images {
		if m.Access&access != 0 && m.Needed() && files[m.Name] == "" {
			hint := map[shader.Access]string{shader.InOut: ", since an inout image is named in both --in and --out"}[m.Access]
			return nil, usagef("%s needs %s %s=FILE%s", k.Name, flag, m.Name, hint)
		}
	}
	return files, nil
}

// givenFiles is filesFor where images may lack a file.
func givenFiles(k *shader.Kernel, flag string, texts []string, access shader.Access) (map[string]string, error) {
	given, err := assignments(flag, texts)
	if err != nil {
		return nil, err
	}
	files, known := map[string]string{}, []string{}
	for _, m := range k.Images {
		if m.Access&access != 0 {
			known = append(known, m.Name)
		}
	}
	for _, a := range given {
		if files[a.name] = a.value; !slices.Contains(known, a.name) {
			return nil, unknownName(k, flag, a.name, known)
		}
	}
	return files, nil
}

func unknownName(k *shader.Kernel, flag, name string, known []string) error {
	return usagef("%s %s: %s has no such name for %[1]s (it has %[4]s)%[5]s",
		flag, name, k.Name, cmp.Or(strings.Join(known, ", "), "none"), fault.Suggest(name, known))
}

// chooseShape takes --size, or else the size of the inputs that are read at the cell, or else of all inputs.
func (t *task) chooseShape() (err error) {
	local := slices.ContainsFunc(t.operands, func(o *operand) bool { return o.Local() })
	origin := "--size"
	if t.size != "" {
		if t.shape, err = parseSize(t.size); err != nil {
			return err
		}
	}
	for _, o := range t.operands {
		if o.in == nil || !o.Local() && (local || t.size != "") {
			continue
		}
		described := fmt.Sprintf("%q (%s)", o.Name, o.in.path)
		if t.shape.Width == 0 {
			t.shape, origin = o.in.Shape, described
			t.shape.Axes = min(t.shape.Axes, 2)
		}
		if o.in.Bounds() != t.shape.Bounds() {
			rule := "give the outputs' size with --size"
			if local {
				rule = "an image read by its bare name or by near has the outputs' size; at reads any size"
			}
			return fmt.Errorf("%s is %d×%d and %s is %d×%d; %s", described, o.in.Width, o.in.Height, origin, t.shape.Width, t.shape.Height, rule)
		}
	}
	if t.shape.Width == 0 {
		return usagef("the kernel has no input to take a size from; give --size WxH")
	}
	return nil
}

// close closes the inputs and abandons the outputs that are not committed.
func (t *task) close() {
	t.bar.close()
	for _, o := range t.operands {
		// The run's own error, if any, is the one to report.
		if o.in != nil && o.in.file != nil {
			_ = o.in.file.Close()
		}
		if o.out != nil && o.out.file != nil {
			_ = o.out.file.Close()
		}
	}
}
