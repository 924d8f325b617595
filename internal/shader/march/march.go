// Package march plans and writes the loop that takes several steps of a stencil in one pass.
//
// An invocation holds a block of cells and walks down a strip, a row in each turn; in a volume it walks
// through the slices. Each run of a kernel is a stage, which works a few rows behind the stage before it and
// finds that stage's last rows in registers. A cell is so fetched once and stored once for all the steps.
// The cells beside a block are borrowed from the next invocation, or else computed again. The outer
// invocations of a tile, and the first turns of a strip, compute a halo that is thrown away.
//
// The package knows kernels only by what they read and write. The code that it writes calls the functions
// of the template march.glsl in package shader.
package march

import (
	"github.com/texel/texel/internal/shader/tree"
)

// Point has a number for each axis. A 2-D image has one cell Across, and its y is Along.
type Point [3]int

// The axes.
const (
	X = iota
	Across
	Along
)

// Step is the runs of kernels that make one step, over images of one size.
type Step struct {
	Runs   []Run
	Fields []Field
	Sides  Point
	Volume bool
	Cyclic [3]bool // the cells past an end of the axis are those from the other end
}

// Field is an image that the runs write, or read near their cell.
type Field struct {
	Image      int    // which ends the names of its functions
	Type, Zero string // of a cell
	Lanes      int    // the cells in a texel
	Words      int    // of a cell in registers
	Bytes      int    // of a cell in memory
}

// Run is one run of a kernel.
type Run struct {
	Kernel       int // which ends the name of its function
	Uses         []Use
	Scale, First int  // its iteration is the step times Scale, plus First
	Masked       bool // it changes only the cells of a region
	Work, Turns  int  // the operations for a cell, and the turns of its loops
}

// Use is how a run reads and writes a field.
type Use struct {
	Image, Field int
	Offsets      []Point
	Rules        [3]tree.Rule
	Outside      [3]string // the code of the value past an axis whose rule gives one
	Writes       bool
	Copies       int // from 1, the use of the run whose old cell is all that it writes
}

// reach returns how far u reads along each axis.
func (u *Use) reach() (r Point) {
	for _, d := range u.Offsets {
		for axis := range r {
			r[axis] = max(r[axis], d[axis], -d[axis])
		}
	}
	return r
}

// Exchange is how an invocation gets the cells beside its block along one axis.
type Exchange uint8

// The exchanges.
const (
	Private Exchange = iota // it computes them itself
	Shuffle                 // from its subgroup, which has whole rows of a tile
	Shared                  // through shared memory
)

// Shape is all that the code of a pass depends on, besides its step.
type Shape struct {
	Steps    int
	Block    [2]int // the cells of an invocation in each turn, along X and Across
	Group    [2]int // the invocations of a tile; powers of two, and 1 where the exchange is Private
	Exchange [2]Exchange
	Unroll   int  // the turns in the loop's body
	Burst    int  // the rows that wait in shared memory to be stored together, or 0
	Twofold  bool // tiles that touch no border have code of their own
}

// Members is the number of invocations in a tile.
func (s Shape) Members() int { return s.Group[X] * s.Group[Across] }

func floorDiv(a, b int) int { return (a - modulo(a, b)) / b }
func modulo(a, b int) int   { return (a%b + b) % b }
func ceilDiv(a, b int) int  { return (a + b - 1) / b }
