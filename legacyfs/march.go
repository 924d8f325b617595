package legacyfs

import (
	"fmt"
	"image"

	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
	"github.com/texel/texel/internal/shader/march"
)

// Where OpenGL 4.3 lets fragments store to images, each is a tile of a march. They stay fragments because a driver may
// compute otherwise in a compute shader: llvmpipe keeps denormals there. The draw is wide and low, since llvmpipe gives
// each of its threads 64 columns at a time, and runs squares of 4 × 4 fragments.
const (
	canvasWidth = 1024
	marchMain   = `out uint txl_nothing;
void main() {
    ivec2 p = ivec2(gl_FragCoord.xy);
    txl_march((p.y >> 2) * 4 * %d + (p.x >> 2) * 16 + (p.y & 3) * 4 + (p.x & 3), 0);
    txl_nothing = 0u;
}
`
)

func (*path) Machine(c *driver.Caps) march.Machine { return engine.MachineOf(c) }

func (*path) MarchOutputs(c *driver.Caps) int { return min(c.MaxOutputs, c.FragmentImages) }

func (*path) MarchSource(m *shader.March) string {
	return m.Text().Code + fmt.Sprintf(marchMain, canvasWidth)
}

func (p *path) CompileMarch(source string) (*driver.Program, error) {
	return p.store.LinkDrawing("#version 430\n"+driver.Corners, source, []string{"txl_nothing"})
}

func (p *path) LaunchMarch(d *engine.Device, l engine.MarchLaunch) error {
	squares := (l.Tiles + 15) / 16
	canvas, _, err := d.PlainTexture(layout.Uint8, 1, image.Pt(min(4*squares, canvasWidth), 4*((4*squares-1)/canvasWidth+1)))
	if err != nil {
		return err
	}
	l.Ready()
	p.store.DrawStoring(l.Targets, canvas)
	p.store.Release(canvas)
	return nil
}
