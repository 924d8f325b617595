// Package compute43 is the compute path: it runs a kernel as an OpenGL 4.3 compute shader.
//
// Programs choose it with gpgpu.WithPath(gpgpu.Compute) and need not import it.
package compute43

import (
	_ "embed"
	"image"
	"sync"
	"text/template"

	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/shader"
)

// groupSide is the side of a work group in main.glsl, in texels.
const groupSide = 16

var (
	//go:embed main.glsl
	mainSource   string
	mainTemplate = sync.OnceValue(func() *template.Template { return template.Must(template.New("main").Parse(mainSource)) })
)

type path struct {
	store *driver.Store
	cut   *driver.Flag // which an invocation raises to report a cut loop or a read past the halo
}

// New returns the path for the device that has these textures. Only package gpgpu can call it.
func New(textures *driver.Store) engine.Path { return &path{textures, new(driver.Flag)} }

func (*path) Source(pass *shader.Pass) shader.Text {
	pass = pass.Shuffling()
	return pass.Text().Append(pass.Execute(mainTemplate()))
}

func (*path) Compile(_ *shader.Pass, source string) (*driver.Program, error) {
	return driver.LinkCompute(source)
}

func (p *path) Launch(targets []*driver.Texture, box image.Rectangle, watched bool) (cut bool) {
	if watched {
		p.cut.Lower(0) // the binding of txl_Report in main.glsl
	}
	p.store.Dispatch(targets, (box.Dx()+groupSide-1)/groupSide, (box.Dy()+groupSide-1)/groupSide, 1)
	return watched && p.cut.Raised()
}
