// Package legacyfs is the fragment path: it runs a kernel by drawing a rectangle over its outputs,
// with nothing newer than OpenGL 3.0.
//
// Programs choose it with gpgpu.WithPath(gpgpu.Fragment) and need not import it.
package legacyfs

import (
	_ "embed"
	"fmt"
	"sync"
	"text/template"

	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/shader"
)

var (
	//go:embed main.glsl
	mainSource   string
	mainTemplate = sync.OnceValue(func() *template.Template {
		main := template.New("main").Funcs(template.FuncMap{"groups": listGroups})
		template.Must(main.New("list").Parse(listSource))
		return template.Must(main.Parse(mainSource))
	})
)

type path struct {
	store *driver.Store
	watch *driver.DiscardWatch // nil until a kernel is linked
}

// New returns the path for the device that has these textures. Only package gpgpu can call it.
func New(textures *driver.Store) engine.Path { return &path{store: textures} }

func (*path) Tuned() engine.Passes { return nil }

func (*path) Layered() bool { return false }

func (*path) Source(pass *shader.Pass) shader.Text {
	return pass.Text().Append(pass.Execute(mainTemplate()))
}

func (p *path) Compile(pass *shader.Pass, source string) (*driver.Program, error) {
	var outputs []string
	for _, s := range pass.Stores {
		outputs = append(outputs, "txl_color"+s.ID())
	}
	if pass.Target != nil {
		outputs = listOutputs(pass.Dialect, pass.Target.Type.Scalar)
	}
	return p.link(fmt.Sprintf("#version %d\n%s", pass.Dialect.Version, driver.Corners), source, outputs)
}

// link links a program whose draws may be watched. The watch may have a shader of its own, so it is made here, where a refusal can be reported.
func (p *path) link(vertex, fragment string, outputs []string) (program *driver.Program, err error) {
	if p.watch == nil {
		if p.watch, err = p.store.NewDiscardWatch(); err != nil {
			return nil, err
		}
	}
	return p.store.LinkDrawing(vertex, fragment, outputs)
}

func (p *path) Launch(l engine.Launch) (cut bool) {
	p.store.Draw(l.Targets, l.Box, p.watchIf(l.Watched))
	return l.Watched && p.watch.Any()
}

// watchIf returns the watch for a draw that is watched. A fragment reports a cut loop or a read
// past the halo by discarding itself, which is the one signal that OpenGL 3.0 has.
func (p *path) watchIf(watched bool) *driver.DiscardWatch {
	if !watched {
		return nil
	}
	return p.watch
}
