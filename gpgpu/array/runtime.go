package array

import (
	"fmt"
	"math"
	"sync"

	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/kernel"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
)

// maxKernels is how many compiled kernels a device keeps.
const maxKernels = 512

// runtime is what the arrays of one device share.
type runtime struct {
	device *engine.Device

	mu      sync.Mutex
	tuned   bool
	kernels map[string]*cached // by source
	clock   int
	roots   map[rootsKey]*node
}

type cached struct {
	*kernel.Kernel
	used int
}

var runtimes = struct {
	sync.Mutex
	of map[*engine.Device]*runtime
}{of: map[*engine.Device]*runtime{}}

func runtimeOf(d *engine.Device) *runtime {
	runtimes.Lock()
	defer runtimes.Unlock()
	if r := runtimes.of[d]; r != nil {
		return r
	}
	r := &runtime{device: d, tuned: d.Computes, kernels: map[string]*cached{}, roots: map[rootsKey]*node{}}
	runtimes.of[d] = r
	go func() {
		<-d.Ended()
		runtimes.Lock()
		defer runtimes.Unlock()
		delete(runtimes.of, d)
	}()
	return r
}

// scalar is a uniform's value.
type scalar struct {
	typ   shader.Scalar
	value float64 // which holds every element exactly
}

func scalarOf(kind layout.Element, v float64) scalar { return scalar{shader.ScalarFor(kind), v} }

func ints(values ...int) []scalar {
	scalars := make([]scalar, len(values))
	for i, v := range values {
		scalars[i] = scalar{shader.Int, float64(v)}
	}
	return scalars
}

func (c scalar) encode(words []uint32) {
	switch c.typ {
	case shader.Float:
		words[0] = math.Float32bits(float32(c.value))
	case shader.Double:
		bits := math.Float64bits(c.value)
		words[0], words[1] = uint32(bits), uint32(bits>>32)
	default:
		words[0] = uint32(int64(c.value))
	}
}

// call is a run of one of the kernels in package shaders.
type call struct {
	file    string
	kind    layout.Element // the kernel's T
	defines string         // GLSL that comes before the file
	fused   *node          // the expression that the kernel takes in, if any
	images  []*node        // in the order of the file's declarations
	scalars []scalar       // likewise
	groups  int            // how many a tuned kernel runs; 0 for a portable one
}

// define returns a macro for call.defines.
func define[T int | string](name string, value T) string {
	return fmt.Sprintf("#define %s %v\n", name, value)
}

// flag returns a macro that is 1 or 0.
func flag(name string, set bool) string {
	if set {
		return "#define " + name + " 1\n"
	}
	return "#define " + name + " 0\n"
}

var special = [4]uint32{math.Float32bits(1), 0, math.Float32bits(float32(math.Inf(1))), math.Float32bits(float32(math.NaN()))}

func (s *scope) run(c call) {
	var f fusion
	if c.fused != nil {
		f.write(c.fused)
	}
	images, scalars := append(f.images, c.images...), append(f.scalars, c.scalars...)
	for _, n := range images {
		if n.kind == layout.Float64 && !s.device.Caps.Doubles {
			s.must(kernel.ErrNoDoubles)
		}
	}
	k := s.kernel(c, f.code.String())
	job := k.NewJob()
	job.Groups[0] = c.groups
	for i, n := range images {
		if job.Images[i] = n.image; k.Parameters[i].Writes {
			job.Region = n.image.Bounds()
		}
	}
	copy(job.Uniform(0), special[:])
	for i := range len(k.Portable.Uniforms) - 1 {
		scalars[i].encode(job.Uniform(i + 1))
	}
	s.submit(job)
}

func (s *scope) kernel(c call, fused string) *kernel.Kernel {
	key := c.kind.String() + c.file + c.defines + fused
	s.clock++
	if k := s.kernels[key]; k != nil {
		k.used = s.clock
		return k.Kernel
	}
	caps, t := &s.device.Caps, shader.ScalarFor(c.kind)
	source := define("T", t.String()) + define("V", t.Vector(4).String()) + flag("FLOATING", floating(c.kind)) +
		flag("WIDE_T", t == shader.Double) + flag("REFINE", !caps.Software && caps.GLSL >= 400) +
		include("base") + fused + c.defines + include(c.file)
	name := "array." + s.operation
	parsed, err := shader.Parse(shader.Source{Name: name, Text: []byte(source), Trusted: true, Grouped: c.groups > 0}, kernel.Dialect(caps))
	s.must(kernel.ExpressionError(err))
	var path engine.Passes = s.device.Path()
	if c.groups > 0 {
		path = s.device.Compute.Tuned()
	}
	if len(s.kernels) == maxKernels {
		s.evict()
	}
	k := kernel.New(s.device, path, parsed)
	s.kernels[key] = &cached{k, s.clock}
	return k
}

func include(file string) string { return `#include "array/` + file + ".glsl\"\n" }

// evict frees the kernel that was used longest ago.
func (r *runtime) evict() {
	var oldest string
	for key, k := range r.kernels {
		if oldest == "" || k.used < r.kernels[oldest].used {
			oldest = key
		}
	}
	r.kernels[oldest].Free()
	delete(r.kernels, oldest)
}

func floating(kind layout.Element) bool { return kind == layout.Float32 || kind == layout.Float64 }
