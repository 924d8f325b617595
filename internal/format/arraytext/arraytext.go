// Package arraytext writes an array as NumPy prints it.
package arraytext

import "strings"

const (
	mostShown = 1000 // elements, past which an array is shortened
	edgeItems = 3    // that stay at each end of an axis
	lineWidth = 75
)

func size(shape []int) int {
	n := 1
	for _, length := range shape {
		n *= length
	}
	return n
}

// cut reports whether only the ends of an axis are shown.
func cut(shape []int, axis int) bool { return size(shape) > mostShown && shape[axis] > 2*edgeItems }

// Places returns those of the elements that are shown, counted row after row.
func Places(shape []int) []int32 {
	places := []int32{0}
	for axis, length := range shape {
		var longer []int32
		for _, place := range places {
			for i := 0; i < length; i++ {
				if i == edgeItems && cut(shape, axis) {
					i = length - edgeItems
				}
				longer = append(longer, place*int32(length)+int32(i))
			}
		}
		places = longer
	}
	return places
}

// Join sets out the text of each element at Places.
func Join(shape []int, words []string) string {
	switch {
	case len(words) == 0:
		return "[]"
	case len(shape) == 0:
		return strings.TrimSpace(words[0])
	}
	return join(shape, 0, words)
}

func join(shape []int, axis int, words []string) string {
	count, indent := shape[axis], strings.Repeat(" ", axis+1)
	if cut(shape, axis) {
		count = 2 * edgeItems
	}
	var items []string
	for i, each := 0, len(words)/count; i < count; i++ {
		if i == edgeItems && cut(shape, axis) {
			items = append(items, "...")
		}
		if axis == len(shape)-1 {
			items = append(items, words[i])
		} else {
			items = append(items, join(shape, axis+1, words[i*each:][:each]))
		}
	}
	if axis < len(shape)-1 {
		return "[" + strings.Join(items, strings.Repeat("\n", len(shape)-axis-1)+indent) + "]"
	}
	text, line := "", indent
	for _, word := range items {
		if len(line)+len(word) > lineWidth-len(shape) && line != indent {
			text, line = text+strings.TrimRight(line, " ")+"\n", indent
		}
		line += word + " "
	}
	return "[" + (text + line[:len(line)-1])[len(indent):] + "]"
}
