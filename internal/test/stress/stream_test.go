package stress

import (
	"image"
	"testing"

	"github.com/texel/texel/gpgpu"
	. "github.com/texel/texel/internal/test/testgl"
)

// streamCase is a stream of a program over many bands.
type streamCase struct {
	kernelCase
	halo, bandBytes int
}

// farthestHalo is what a stream is given when its program reads farther still, so that it must fail.
const farthestHalo = 600

func newStreamCase(d dice, p *program, info gpgpu.Info) streamCase {
	size := pick(d, image.Pt(d.between(1, 37), d.between(30, 70)), image.Pt(d.between(1, 9), d.between(2, 120)), image.Pt(d.between(60, 400), 1))
	c := streamCase{kernelCase: kernelCase{program: p, launch: randomLaunch(d, size)}}
	c.region = image.Rectangle{Max: size}
	for _, m := range p.parameters {
		g := m.randomGrid(d, size, info)
		c.before, c.after = append(c.before, g), append(c.after, g.clone())
	}
	c.halo = p.model(c.launch, max(1, c.steps), c.after)
	c.bandBytes = d.between(1, 4*area(c.region)/6+1)
	return c
}

func (c streamCase) check(t *testing.T, dev *gpgpu.Device, k *gpgpu.Kernel) {
	args := c.arguments(c.launch, nil)
	compare := make([]func(want []int32) string, len(c.before))
	for i, g := range c.before {
		m := c.parameters[i]
		if !m.anySize {
			args[m.name], compare[i] = g.streamed(m, g)
			continue
		}
		resident, err := g.alloc(dev, g.size, g.channels)
		Must(t, err)
		defer resident.Free()
		Must(t, resident.write(g.bounds(), g.cells))
		resident.bind(args, m.name)
	}
	opts := []gpgpu.StreamOption{gpgpu.BandBytes(c.bandBytes), gpgpu.Steps(max(1, c.steps)), gpgpu.ScratchDir(t.TempDir())}
	if c.reach != inferred {
		opts = append(opts, gpgpu.Halo(min(c.halo, farthestHalo)))
	}
	err := k.Stream(t.Context(), c.region.Max, args, opts...)
	if c.halo > farthestHalo {
		Refused(t, err, gpgpu.ErrHalo)
		return
	}
	Must(t, err)
	for i, m := range c.parameters {
		if !m.writes() {
			continue
		}
		if wrong := compare[i](c.after[i].cells); wrong != "" {
			t.Errorf("%v path, streamed in bands of %d bytes with a halo of %d, %+v: in %s, %s", dev.Path(), c.bandBytes, c.halo, c.launch, m.name, wrong)
		}
	}
}
