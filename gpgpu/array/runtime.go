package array

import (
	"errors"
	"fmt"
	"math"
	"sync"

	"github.com/texel/texel/compute43"
	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/internal/backend"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/grouped"
	"github.com/texel/texel/internal/launch"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
	"github.com/texel/texel/legacyfs"
)

// maxKernels is how many compiled kernels a device keeps.
const maxKernels = 512

// runtime is what the arrays of one device share.
type runtime struct {
	device            *engine.Device
	portable, grouped backend.Path

	mu      sync.Mutex
	tuned   bool
	kernels map[string]*cached // by source
	clock   int
	roots   map[rootsKey]*node
}

type cached struct {
	*launch.Kernel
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
	r := &runtime{
		device: d, portable: legacyfs.New(d.Textures), grouped: grouped.New(d.Textures), tuned: d.Computes,
		kernels: map[string]*cached{}, roots: map[rootsKey]*node{},
	}
	if d.Computes {
		r.portable = compute43.New(d.Textures)
	}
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
			s.must(errNoDoubles)
		}
	}
	k := s.kernel(c, f.code.String())
	job := k.NewJob()
	job.Groups = c.groups
	for i, n := range images {
		if job.Images[i] = n.image; k.Images[i].Access&shader.Out != 0 {
			job.Region = n.image.Bounds()
		}
	}
	for i, u := range k.Uniforms {
		if job.Given[i] = true; i == 0 {
			copy(job.Words, special[:])
		} else {
			scalars[i-1].encode(job.Words[u.Offset:])
		}
	}
	s.must(job.Submit())
}

var errNoDoubles = fault.Unsupportedf("float64 arithmetic needs doubles, which this device lacks; use float32")

func (s *scope) kernel(c call, fused string) *launch.Kernel {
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
	parsed, err := shader.Parse(shader.Source{Name: name, Text: []byte(source), Trusted: true, Grouped: c.groups > 0}, launch.Dialect(caps))
	s.must(exportError(err))
	path := s.portable
	if c.groups > 0 {
		path = s.grouped
	}
	if len(s.kernels) == maxKernels {
		s.evict()
	}
	k := launch.New(s.device, path, parsed, exportError)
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

// exportError reports a fault in generated code as one in the only part that a user wrote.
func exportError(err error) error {
	e, ok := errors.AsType[*shader.Error](err)
	switch {
	case !ok:
		return err
	case errors.Is(err, fault.ErrUnsupported):
		return errNoDoubles
	}
	return &gpgpu.CompileError{File: "expression", Line: 1, Message: e.Message}
}

func floating(kind layout.Element) bool { return kind == layout.Float32 || kind == layout.Float64 }
