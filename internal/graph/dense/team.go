package dense

import "github.com/texel/texel/internal/graph"

// team is how some invocations of a work group hold a panel in their registers.
type team struct{ members, rows, width int }

// mostUnrolled is the most rows of a member whose loops are written out.
const mostUnrolled = 32

// teamFor returns that for the rows of a panel.
func teamFor(panel block) team {
	const registers = 128 // words that a member can hold
	switch {
	case panel.rows <= 16:
		return team{16, 1, 16}
	case panel.rows <= 32:
		return team{32, 1, 32}
	}
	t := team{members: 256, rows: max(4, 1<<bitsFor(graph.Blocks(panel.rows, 256)))}
	if panel.rows <= 128 {
		t.members = 32
	}
	t.width = max(4, registers*4/panel.Kind.Bytes()/t.rows)
	return t
}

func (t team) groups(batch int) int { return graph.Blocks(batch, 256/t.members) }

func (t team) defines() string {
	return graph.Define("TEAM", t.members) + graph.Define("ROWS", t.rows) + graph.Define("WIDTH", t.width)
}
