package stress

import (
	"context"
	"flag"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/image2d"
	. "github.com/texel/texel/internal/test/testgl"
)

var dump = flag.String("dump", "", "write each random kernel to a file in this directory")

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

// Short programs meet every format of image, in several launches each.
func TestRandomKernels(t *testing.T) {
	info := Devices(t)[0].Info()
	eachSeed(t, 4, func(t *testing.T, d dice) {
		checkProgram(t, d, newProgram(d, randomParameters(d, info), pick(d, inferred, nearby, anywhere, anywhere), short), 3)
	})
	WithDoubles(t, Devices(t)[0], func(t *testing.T) {
		eachSeed(t, 1, func(t *testing.T, d dice) {
			parameters := randomParameters(d, info)
			parameters[0].element = float64s
			checkProgram(t, d, newProgram(d, parameters, nearby, short), 1)
		})
	})
}

func TestRandomLanguage(t *testing.T) { checkIntegerPrograms(t, 6, long) }

func TestRandomControlFlow(t *testing.T) { checkIntegerPrograms(t, 3, tangled) }

// checkIntegerPrograms uses images of int32, so that every bit of a wrong value shows and few
// variants are compiled.
func checkIntegerPrograms(t *testing.T, count int, size extent) {
	eachSeed(t, count, func(t *testing.T, d dice) {
		f := format{int32s, pick(d, 1, 1, 2, 4)}
		parameters := []parameter{
			{format: f, name: "m0", access: pick(d, "out", "inout"), border: pick(d, borders...)},
			{format: format{int32s, pick(d, 1, f.channels)}, name: "m1", access: "in", border: pick(d, borders...)},
		}
		checkProgram(t, d, newProgram(d, parameters, pick(d, inferred, inferred, nearby), size), 1)
	})
}

// checkProgram compares so many launches and one stream with the model, on each path.
func checkProgram(t *testing.T, d dice, p *program, launches int) {
	if *dump != "" {
		Must(t, os.MkdirAll(*dump, 0o777))
		Must(t, os.WriteFile(filepath.Join(*dump, strings.ReplaceAll(t.Name(), "/", "-")+".glsl"), []byte(p.source), 0o666))
	}
	t.Cleanup(func() {
		if t.Failed() {
			t.Log("the kernel:\n" + p.source)
		}
	})
	devices := Devices(t)
	var kernels []*gpgpu.Kernel
	for _, dev := range devices {
		kernels = append(kernels, Kernel(t, dev, p.source))
	}
	for range launches {
		size := randomSize(d, devices[0].Info())
		c := newKernelCase(d, p, devices[0].Info(), size, randomLaunch(d, size))
		for i, dev := range devices {
			c.check(t, dev, kernels[i])
		}
	}
	c := newStreamCase(d, p, devices[0].Info())
	for i, dev := range devices {
		c.check(t, dev, kernels[i])
	}
}

// kernelCase is a launch of a program, with an image for each parameter.
type kernelCase struct {
	*program
	launch
	before, after []*grid
	storage       [][]image2d.Option
}

func newKernelCase(d dice, p *program, info gpgpu.Info, size image.Point, l launch) kernelCase {
	c := kernelCase{program: p, launch: l}
	for i, m := range p.parameters {
		g := m.randomGrid(d, size, info)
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
