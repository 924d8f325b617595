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

	"github.com/go-gl/gl/all-core/gl"

	"github.com/texel/texel/internal/backend"
	"github.com/texel/texel/internal/program"
	"github.com/texel/texel/internal/shader"
	"github.com/texel/texel/internal/texture"
)

var (
	//go:embed main.glsl
	mainSource   string
	mainTemplate = sync.OnceValue(func() *template.Template { return template.Must(template.New("main").Parse(mainSource)) })

	//go:embed vertex.glsl
	vertexSource string
)

type path struct {
	textures *texture.Store
	vertices uint32 // an empty vertex array, without which a core profile does not draw
	query    uint32
}

// New returns the path for the device that has these textures. Only package gpgpu can call it.
func New(textures *texture.Store) backend.Path { return &path{textures: textures} }

func (*path) Source(pass *shader.Pass) shader.Text {
	return pass.Text().Append(pass.Execute(mainTemplate()))
}

func (*path) Compile(pass *shader.Pass, source string) (*program.Program, error) {
	var outputs []string
	for _, b := range pass.Outputs {
		outputs = append(outputs, fmt.Sprint("txl_color", b.Index))
	}
	return program.Link(outputs,
		program.Stage{Kind: gl.VERTEX_SHADER, Code: fmt.Sprintf("#version %d\n%s", pass.Dialect.Version, vertexSource)},
		program.Stage{Kind: gl.FRAGMENT_SHADER, Code: source})
}

func (p *path) Launch(targets []*texture.Texture, box image.Rectangle, watched bool) (cut bool) {
	if p.vertices == 0 {
		var vertices, query uint32
		gl.GenVertexArrays(1, &vertices)
		gl.BindVertexArray(vertices)
		gl.GenQueries(1, &query)
		p.vertices, p.query = vertices, query
	}
	p.textures.Attach(targets...)
	gl.Viewport(int32(box.Min.X), int32(box.Min.Y), int32(box.Dx()), int32(box.Dy()))
	if !watched {
		gl.DrawArrays(gl.TRIANGLE_STRIP, 0, 4)
		return false
	}
	// A fragment that has set txl_cut discards itself, which is the one signal that GL 3.0 has.
	var passed uint32
	gl.BeginQuery(gl.SAMPLES_PASSED, p.query)
	gl.DrawArrays(gl.TRIANGLE_STRIP, 0, 4)
	gl.EndQuery(gl.SAMPLES_PASSED)
	gl.GetQueryObjectuiv(p.query, gl.QUERY_RESULT, &passed)
	return int(passed) != box.Dx()*box.Dy()
}
