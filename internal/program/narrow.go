package program

import (
	"regexp"

	"github.com/texel/texel/internal/caps"
)

// Narrowed is what is wrong with a program for which NarrowsDoubles holds.
const Narrowed = "NVIDIA's compiler would round to float a local array or matrix of doubles that is indexed at run time; " +
	"index it with constants, make it a uniform, or keep its elements as uvec2 with unpackDouble2x32 and packDouble2x32"

// An instruction on doubles that writes to local memory, whose elements have 32 bits.
var narrowingStore = regexp.MustCompile(`\n[A-Z0-9]+\.F64\S* +lmem`)

// NarrowsDoubles reports whether p would lose precision in silence. Which arrays keep a run-time index
// is up to the compiler, so this reads the assembly that NVIDIA's program binaries hold.
func (p *Program) NarrowsDoubles(c *caps.Caps) bool {
	return c.NarrowsDoubles && narrowingStore.Match(p.binary(c))
}
