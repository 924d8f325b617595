package graph

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"
)

// Explain returns a Mermaid flowchart of the kernel that would compute n.
func (n *Node) Explain() string {
	var outside, steps, arrows strings.Builder
	ids := map[*Node]int{}
	var walk func(m *Node)
	walk = func(m *Node) {
		if _, seen := ids[m]; seen {
			return
		}
		fused := m.fuses() || m == n && m.kept
		if fused {
			for _, below := range m.inputs {
				walk(below)
			}
		}
		id, title := len(ids), cmp.Or(m.Title, m.step())
		ids[m] = id
		value, isConstant := m.rule.(constant)
		if isConstant {
			title = fmt.Sprintf("%.7g", float64(value))
		}
		switch {
		case m.Name != "" && !fused:
			title = m.Name
		case m.Name != "":
			title = m.Name + " = " + title
		}
		switch {
		case !fused:
			fmt.Fprintf(&outside, "    n%d[(\"%s<br>%v %v\")]\n", id, escape(title), m.Kind, m.Shape)
		case isConstant:
			fmt.Fprintf(&outside, "    n%d([\"%s\"])\n", id, escape(title))
		default:
			fmt.Fprintf(&steps, "        n%d[\"%s\"]\n", id, escape(title))
			for _, below := range m.inputs {
				fmt.Fprintf(&arrows, "    n%d --> n%d\n", ids[below], id)
			}
		}
	}
	n.Graph.survey(true, n)
	if walk(n); steps.Len() > 0 {
		fmt.Fprintf(&outside, "    subgraph fused[\"one kernel: %v %v\"]\n%s    end\n", n.Kind, n.Shape, steps.String())
	}
	return "flowchart LR\n" + outside.String() + arrows.String()
}

// step names the operation of n. A scalar has a box of its own.
func (n *Node) step() string { return strings.TrimSuffix(n.operation, "Scalar") }

// escape writes as an entity every character that Mermaid, Markdown or HTML might act on.
func escape(text string) string {
	var b strings.Builder
	for _, r := range text {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" .,+-=/", r) {
			b.WriteRune(r)
		} else {
			fmt.Fprintf(&b, "#%d;", r)
		}
	}
	return b.String()
}
