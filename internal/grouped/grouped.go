// Package grouped is the path for Texel's tuned kernels, which are written for whole work groups.
// See shader.Kernel.Grouped.
package grouped

import (
	"fmt"
	"image"

	"github.com/go-gl/gl/all-core/gl"

	"github.com/texel/texel/internal/backend"
	"github.com/texel/texel/internal/program"
	"github.com/texel/texel/internal/shader"
	"github.com/texel/texel/internal/texture"
)

// Size is the number of invocations in a group.
const Size = 256

// across is the most groups on one axis; OpenGL promises no more than 65535.
const across = 1 << 15

const wrapper = `layout(local_size_x = %d) in;
void main() { if (txl_group() < txl_box.z) txl_own_main(); }
`

type path struct{ textures *texture.Store }

// New returns the path for the device that has these textures.
func New(textures *texture.Store) backend.Path { return path{textures} }

func (path) Source(pass *shader.Pass) shader.Text {
	return pass.Text().Append(fmt.Sprintf(wrapper, Size))
}

func (path) Compile(_ *shader.Pass, source string) (*program.Program, error) {
	return program.Link(nil, program.Stage{Kind: gl.COMPUTE_SHADER, Code: source})
}

// Launch takes the count of groups from the width of box.
func (p path) Launch(targets []*texture.Texture, box image.Rectangle, _ bool) (cut bool) {
	p.textures.Dispatch(targets, min(box.Dx(), across), (box.Dx()+across-1)/across, 1)
	return false
}
