// Package legacyfs is the fragment path: it runs a kernel by drawing a rectangle over its outputs,
// with nothing newer than OpenGL 3.0.
//
// Programs choose it with gpgpu.WithPath(gpgpu.Fragment) and need not import it.
package legacyfs

import (
	_ "embed"
	"fmt"
	"image"
	"sync"
	"text/template"

	"github.com/texel/texel/internal/backend"
	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/shader"
)

var (
	//go:embed main.glsl
	mainSource   string
	mainTemplate = sync.OnceValue(func() *template.Template { return template.Must(template.New("main").Parse(mainSource)) })

	//go:embed vertex.glsl
	vertexSource string
)

type path struct {
	textures *driver.Store
	counter  *driver.FragmentCounter
}

// New returns the path for the device that has these textures. Only package gpgpu can call it.
func New(textures *driver.Store) backend.Path { return &path{textures: textures} }

func (*path) Source(pass *shader.Pass) shader.Text {
	return pass.Text().Append(pass.Execute(mainTemplate()))
}

func (*path) Compile(pass *shader.Pass, source string) (*driver.Program, error) {
	var outputs []string
	for _, b := range pass.Outputs {
		outputs = append(outputs, fmt.Sprint("txl_color", b.Index))
	}
	return driver.LinkDrawing(fmt.Sprintf("#version %d\n%s", pass.Dialect.Version, vertexSource), source, outputs)
}

func (p *path) Launch(targets []*driver.Texture, box image.Rectangle, watched bool) (cut bool) {
	if !watched {
		p.textures.Draw(targets, box, nil)
		return false
	}
	if p.counter == nil {
		p.counter = driver.NewFragmentCounter()
	}
	p.textures.Draw(targets, box, p.counter)
	return p.counter.Count() != box.Dx()*box.Dy()
}
