package stress

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/image2d"
	. "github.com/texel/texel/internal/test/testgl"
)

func randomParameters(d dice, info gpgpu.Info) []parameter {
	parameters := make([]parameter, d.between(1, 4))
	for i := range parameters {
		p := parameter{format: randomFormat(d, info), name: fmt.Sprint("m", i), access: pick(d, "in", "in", "in", "inout", "out"), border: pick(d, borders...)}
		switch {
		case i == 0:
			p.access = pick(d, "inout", "inout", "out")
		case d.oneIn(3):
			p.format = parameters[0].format
		}
		p.anySize = p.access == "in" && d.oneIn(3)
		parameters[i] = p
	}
	return parameters
}

// start makes the call that l describes.
func (l launch) start(ctx context.Context, k *gpgpu.Kernel, args gpgpu.Args) error {
	defer clear(args) // no call may keep them
	if l.steps == 0 {
		return k.Run(args, gpgpu.Region(l.region))
	}
	return k.Iterate(ctx, l.steps, args, gpgpu.Region(l.region))
}

func TestRandomKernels(t *testing.T) {
	devices := Devices(t)
	info := devices[0].Info()
	eachSeed(t, 4, func(t *testing.T, d dice) {
		p := newProgram(d, randomParameters(d, info), d.between(1, 3))
		t.Cleanup(func() {
			if t.Failed() {
				t.Log("the kernel:\n" + p.source)
			}
		})
		var kernels []*gpgpu.Kernel
		for _, dev := range devices {
			kernels = append(kernels, Kernel(t, dev, p.source))
		}
		for range 3 {
			c := newKernelCase(d, p, info)
			for i, dev := range devices {
				c.check(t, dev, kernels[i])
			}
		}
	})
}

// kernelCase is a launch of a program, with an image for each parameter.
type kernelCase struct {
	*program
	launch
	before, after []*grid
	storage       [][]image2d.Option
}

func newKernelCase(d dice, p *program, info gpgpu.Info) kernelCase {
	size := randomSize(d, info)
	c := kernelCase{program: p, launch: randomLaunch(d, size)}
	for i, m := range p.parameters {
		g := newGrid(m.format, size)
		if m.anySize {
			g.size = randomSize(d, info)
		}
		g.cells = m.codes(d, area(g.bounds()))
		after := g.clone()
		if i > 0 && !m.writes() && m.format == c.before[0].format && d.oneIn(2) {
			g, after = c.before[0], c.after[0]
		}
		c.before, c.after, c.storage = append(c.before, g), append(c.after, after), append(c.storage, m.storage(d, g.size, info))
	}
	p.model(c.launch, max(1, c.steps), c.after)
	return c
}

func (c kernelCase) check(t *testing.T, dev *gpgpu.Device, k *gpgpu.Kernel) {
	images := make([]deviceImage, len(c.before))
	for i, g := range c.before {
		if first := slices.Index(c.before, g); first < i {
			images[i] = images[first]
			continue
		}
		m, err := g.alloc(dev, g.size, g.channels, c.storage[i]...)
		Must(t, err)
		defer m.Free()
		Must(t, m.write(g.bounds(), g.cells))
		images[i] = m
	}
	Must(t, c.start(t.Context(), k, c.arguments(c.launch, images)))
	for i, g := range c.after {
		wrong, err := images[i].compare(g.bounds(), g.cells)
		if Must(t, err); wrong != "" {
			t.Errorf("%v path, %+v: in %s, %s", dev.Path(), c.launch, c.parameters[i].name, wrong)
		}
	}
}
