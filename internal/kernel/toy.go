package kernel

import (
	"math"

	"github.com/texel/texel/internal/layout"
)

// toyRate is the frames in a second of a toy's time, unless the run gives that.
const toyRate = 60

// seenByToy changes how a toy sees an image. Its y runs upward, and its channels are filtered. Those with
// pictures repeat and those with floats do not, like Shadertoy's textures and buffers.
func (v *view) seenByToy(kind Kind, f layout.Format) {
	if v.flipped = true; kind == Sampler {
		v.linear, v.wrap = true, f.Element.Unsigned()
	}
}

// setToyInput gives a toy's standard uniform the value that follows from the run, or zero.
func (k *native) setToyInput(j *Job, p *Parameter) {
	words := make([]uint32, max(12, p.Words()))
	put := func(at int, values ...int) {
		for i, v := range values {
			words[at+i] = math.Float32bits(float32(v))
		}
	}
	switch p.Name {
	case "iFrame":
		words[0] = uint32(j.step)
	case "iTime":
		words[0] = math.Float32bits(float32(float64(j.step) / toyRate))
	case "iResolution":
		size := j.Images[k.index("fragColor")].Size
		put(0, size.X, size.Y, 1)
	case "iChannelResolution":
		for n, name := range []string{"iChannel0", "iChannel1", "iChannel2", "iChannel3"} {
			if i := k.index(name); i >= 0 {
				put(3*n, j.Images[i].Size.X, j.Images[i].Size.Y, 1)
			}
		}
	}
	p.value.Set(words)
}
