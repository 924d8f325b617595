// Package compute43 is the compute path: it runs a kernel as an OpenGL 4.3 compute shader.
//
// Programs choose it with gpgpu.WithPath(gpgpu.Compute) and need not import it.
package compute43

import (
	_ "embed"
	"image"
	"sync"
	"text/template"
	"unsafe"

	"github.com/go-gl/gl/all-core/gl"

	"github.com/texel/texel/internal/backend"
	"github.com/texel/texel/internal/program"
	"github.com/texel/texel/internal/shader"
	"github.com/texel/texel/internal/texture"
)

// groupSide is the side of a work group in main.glsl, in texels.
const groupSide = 16

var (
	//go:embed main.glsl
	mainSource   string
	mainTemplate = sync.OnceValue(func() *template.Template { return template.Must(template.New("main").Parse(mainSource)) })
)

type path struct {
	textures *texture.Store
	report   uint32 // a buffer of one word, which an invocation sets to report txl_cut
}

// New returns the path for the device that has these textures. Only package gpgpu can call it.
func New(textures *texture.Store) backend.Path { return &path{textures: textures} }

func (*path) Source(pass *shader.Pass) shader.Text {
	pass = pass.Shuffling()
	return pass.Text().Append(pass.Execute(mainTemplate()))
}

func (*path) Compile(_ *shader.Pass, source string) (*program.Program, error) {
	return program.Link(nil, program.Stage{Kind: gl.COMPUTE_SHADER, Code: source})
}

func (p *path) Launch(targets []*texture.Texture, box image.Rectangle, watched bool) (cut bool) {
	x, y := (box.Dx()+groupSide-1)/groupSide, (box.Dy()+groupSide-1)/groupSide
	if !watched {
		p.textures.Dispatch(targets, x, y, 1)
		return false
	}
	var word uint32
	if p.report == 0 {
		gl.GenBuffers(1, &word)
		p.report, word = word, 0
	}
	gl.BindBufferBase(gl.SHADER_STORAGE_BUFFER, 0, p.report)
	gl.BufferData(gl.SHADER_STORAGE_BUFFER, 4, unsafe.Pointer(&word), gl.DYNAMIC_READ)
	p.textures.Dispatch(targets, x, y, 1)
	gl.MemoryBarrier(gl.BUFFER_UPDATE_BARRIER_BIT)
	gl.GetBufferSubData(gl.SHADER_STORAGE_BUFFER, 0, 4, unsafe.Pointer(&word))
	return word != 0
}
