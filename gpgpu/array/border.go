package array

import (
	"fmt"

	"github.com/texel/texel/internal/graph"
	"github.com/texel/texel/internal/graph/op"
	"github.com/texel/texel/internal/layout"
)

// Border says what lies past the ends of an axis, for [Axes.Extend] and for package sparse.
// The first four are the rules that a kernel's layout has under the same names.
type Border int

// The borders, each with the two places that it puts on either side of 1 2 3.
const (
	Zero    Border = iota // 0 0 | 1 2 3 | 0 0
	Clamp                 // 1 1 | 1 2 3 | 3 3, which NumPy calls edge
	Wrap                  // 2 3 | 1 2 3 | 1 2
	Mirror                // 2 1 | 1 2 3 | 3 2, which NumPy calls symmetric
	Reflect               // 3 2 | 1 2 3 | 2 1
)

var ownElements = map[Border]graph.Border{Clamp: graph.Clamp, Wrap: graph.Wrap, Mirror: graph.Mirror, Reflect: graph.Reflect}

// Pad returns the array with so many of a value before and after each of the axes. It fuses like an elementwise operation.
func (x Axes[T]) Pad(before, after int, value T) Array[T] {
	return x.eachAxis("Pad", func(n *node, axis int) *node {
		needPadding(n, before, after)
		return op.Pad(n, axis, before, after, float64(value))
	})
}

// Extend is Pad with the values of a border.
func (x Axes[T]) Extend(before, after int, border Border) Array[T] {
	return x.eachAxis("Extend", func(n *node, axis int) *node {
		needPadding(n, before, after)
		rule, known := ownElements[border]
		switch {
		case border == Zero:
			return op.Pad(n, axis, before, after, 0)
		case !known:
			n.Graph.Refusef("the border is %d; give Zero, Clamp, Wrap, Mirror or Reflect", border)
		case n.Shape[axis] == 0 && before+after > 0:
			n.Graph.Refusef("axis %d of the shape %v has no elements to extend it with", axis, n.Shape)
		}
		return n.Extend(axis, before, before+n.Shape[axis]+after, rule)
	})
}

func needPadding(n *node, before, after int) {
	if min(before, after) < 0 || max(before, after) > layout.MaxCells {
		n.Graph.Refusef("the padding is %d and %d; each must be from 0 to %d", before, after, layout.MaxCells)
	}
}

// String returns the border's name, such as "Clamp".
func (b Border) String() string {
	if b < Zero || b > Reflect {
		return fmt.Sprintf("Border(%d)", int(b))
	}
	return [...]string{"Zero", "Clamp", "Wrap", "Mirror", "Reflect"}[b]
}
