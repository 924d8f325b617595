package array

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Named gives a a name for Explain, and returns it.
func (a Array[T]) Named(name string) Array[T] {
	if err := a.use("Named", func(_ *scope, n *node) { n.name = name }); err != nil {
		return failed[T](err)
	}
	return a
}

// Explain returns a Mermaid flowchart of the expression that a stands for, without computing it.
//
// Cylinders are arrays in the device's memory, rounded boxes are scalars, and the steps inside the
// frame fuse into one kernel. Whatever is shared appears once, with an arrow to each use.
func (a Array[T]) Explain() (diagram string, err error) {
	err = a.use("Explain", func(_ *scope, root *node) { diagram = explain(root) })
	return diagram, err
}

func explain(root *node) string {
	var outside, steps, arrows strings.Builder
	ids := map[*node]int{}
	root.walk(map[*node]bool{}, func(n *node) {
		id, f, title := len(ids), n.formula, n.label
		ids[n] = id
		if f != nil && f.uniform {
			title = fmt.Sprintf("%.7g", f.scalars[0].value)
		}
		switch {
		case n.name != "" && f == nil:
			title = n.name
		case n.name != "":
			title = n.name + " = " + title
		}
		switch {
		case f == nil:
			fmt.Fprintf(&outside, "    n%d[(\"%s<br>%v %v\")]\n", id, escape(title), n.kind, n.shape)
		case f.uniform:
			fmt.Fprintf(&outside, "    n%d([\"%s\"])\n", id, escape(title))
		default:
			fmt.Fprintf(&steps, "        n%d[\"%s\"]\n", id, escape(title))
			for _, below := range slices.Concat(f.operands, f.tables) {
				fmt.Fprintf(&arrows, "    n%d --> n%d\n", ids[below], id)
			}
		}
	})
	if steps.Len() > 0 {
		fmt.Fprintf(&outside, "    subgraph fused[\"one kernel: %v %v\"]\n%s    end\n", root.kind, root.shape, steps.String())
	}
	return "flowchart LR\n" + outside.String() + arrows.String()
}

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
