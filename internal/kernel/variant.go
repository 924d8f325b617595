package kernel

import (
	"fmt"

	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
)

func (k *portable) likeliestPackings() []layout.Packing {
	packings := make([]layout.Packing, k.images)
	for i, m := range k.Portable.Images {
		packings[i].Format = m.DefaultFormat()
	}
	return packings
}

func (k *portable) sources() (code []string) {
	for _, plan := range k.Portable.Passes(k.likeliestPackings(), false) {
		code = append(code, k.path.Source(plan).Code)
	}
	return code
}

// linkLikeliest compiles the variant for the likeliest formats, so that errors come early. GL thread.
func (k *portable) linkLikeliest() error {
	_, err := k.variant(shader.Banding{}, k.likeliestPackings(), false)
	return err
}

func (k *portable) forget() {
	clear(k.variants)
	clear(k.passes)
}

// variant returns the passes for images of the given packings. GL thread.
func (k *portable) variant(b shader.Banding, packings []layout.Packing, masked bool) ([]*pass, error) {
	key := appendKey(append(make([]byte, 0, 64), bit(masked)), b, packings)
	passes, ok := k.variants[string(key)]
	if ok {
		return passes, nil
	}
	for _, plan := range k.Portable.PassesIn(b, packings, masked) {
		p, err := k.compile(plan)
		if err != nil {
			return nil, err
		}
		passes = append(passes, p)
	}
	k.variants[string(key)] = passes
	return passes, nil
}

// appendKey appends bytes that tell a variant from the kernel's others.
func appendKey(key []byte, b shader.Banding, packings []layout.Packing) []byte {
	for _, s := range packings {
		key = append(key, byte(s.Element), s.Channels|bit(s.Plain)<<3|bit(s.Folded)<<4)
	}
	return b.AppendKey(key)
}

func (k *portable) compile(plan *shader.Pass) (*pass, error) {
	text := k.path.Source(plan)
	if p := k.passes[text.Code]; p != nil {
		return p, nil
	}
	if err := checkUnits(plan, &k.Device.Caps); err != nil {
		return nil, fmt.Errorf("%s: %w", k.Name, err)
	}
	linked, err := k.link(text, func() (*driver.Program, error) { return k.path.Compile(plan, text.Code) })
	if err != nil {
		return nil, err
	}
	p := newPass(k.path, plan, linked)
	k.passes[text.Code] = p
	return p, nil
}

func bit(b bool) byte {
	if b {
		return 1
	}
	return 0
}
