// Package grouped is the path for Texel's tuned kernels, which are written for whole work groups.
// See shader.Kernel.Grouped.
package grouped

import (
	"fmt"
	"image"

	"github.com/texel/texel/internal/backend"
	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/shader"
)

// Size is the number of invocations in a group.
const Size = 256

// across is the most groups on one axis; OpenGL promises no more than 65535.
const across = 1 << 15

const wrapper = `layout(local_size_x = %d) in;
void main() { if (txl_group() < txl_box.z) txl_own_main(); }
`

type path struct{ textures *driver.Store }

// New returns the path for the device that has these textures.
func New(textures *driver.Store) backend.Path { return path{textures} }

func (path) Source(pass *shader.Pass) shader.Text {
	return pass.Text().Append(fmt.Sprintf(wrapper, Size))
}

func (path) Compile(_ *shader.Pass, source string) (*driver.Program, error) {
	return driver.LinkCompute(source)
}

// Launch takes the count of groups from the width of box.
func (p path) Launch(targets []*driver.Texture, box image.Rectangle, _ bool) (cut bool) {
	p.textures.Dispatch(targets, min(box.Dx(), across), (box.Dx()+across-1)/across, 1)
	return false
}
