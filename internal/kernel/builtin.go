package kernel

import (
	"sync"

	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/shader"
)

// builtIns are a device's kernels of one kind, which the runtime itself needs.
type builtIns[Key comparable] struct {
	sync.Mutex
	of map[Key]*Kernel
}

// builtIn returns d's kernel for a key, whose type stands for the kind. It parses the source the first time.
func builtIn[Key comparable](d *engine.Device, key Key, source func() (shader.Source, error)) (*Kernel, error) {
	all := engine.Attached[builtIns[Key]](d)
	all.Lock()
	defer all.Unlock()
	if k := all.of[key]; k != nil {
		return k, nil
	}
	src, err := source()
	if err != nil {
		return nil, err
	}
	parsed, err := shader.Parse(src, d.Caps.Dialect())
	if err != nil {
		return nil, err
	}
	if all.of == nil {
		all.of = map[Key]*Kernel{}
	}
	all.of[key] = New(d, d.Path(), parsed)
	return all.of[key], nil
}
