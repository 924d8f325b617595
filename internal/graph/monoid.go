package graph

import (
	"math"
	"strconv"
	"strings"
)

// Part is one value of a monoid's state.
type Part struct {
	*Function       // which combines two states' values
	Reads     []int // the parts that it takes, each of the first state and then of the second; nil for its own
	Identity  float64
}

// Monoid is an associative operator on states of a few values. Each value has a node of its own.
type Monoid []Part

func (m Monoid) reads(i int) []int {
	if m[i].Reads == nil {
		return []int{i}
	}
	return m[i].Reads
}

// Combine is the operator as formulas.
func (m Monoid) Combine(a, b []*Node) []*Node {
	made := make([]*Node, len(m))
	for i, p := range m {
		var operands []*Node
		for _, read := range m.reads(i) {
			operands = append(operands, a[read], b[read])
		}
		made[i] = Apply(p.Function, a[i].Kind, operands...)
	}
	return made
}

// definition returns the macros that combine.glsl needs, with the functions that they call.
func (m Monoid) definition(states []*Node, identity func(i int) string) string {
	var functions, values, identities string
	for i, p := range m {
		operands := ""
		for _, read := range m.reads(i) {
			operands += ", a.p" + strconv.Itoa(read) + ", b.p" + strconv.Itoa(read)
		}
		values, identities = values+", "+wrapped(states[i].Kind, p.Name+"("+operands[2:]+")"), identities+", "+identity(i)
		if definition := p.definition(states[m.reads(i)[0]].Kind); !strings.Contains(functions, definition) {
			functions += definition
		}
	}
	return functions + "#define COMBINE(a, b) S(" + values[2:] + ")\n#define IDENTITY S(" + identities[2:] + ")\n"
}

func (m Monoid) describe(key []byte) []byte {
	key = describe(key, len(m))
	for _, p := range m {
		key = describe(p.describe(key), int(math.Float64bits(p.Identity)))
	}
	return key
}
