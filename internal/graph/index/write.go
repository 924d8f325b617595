package index

import (
	"fmt"
	"math/bits"
	"strconv"
	"strings"
)

// Writer writes indices as GLSL. Every number but 0 and ±1 becomes a uniform, so that the code serves all shapes of a kind.
type Writer struct {
	Code    *strings.Builder // takes the declarations
	Uniform func(int) string // returns the name of a new one
	// Multiplies says that divided, in base.glsl, takes a reciprocal and a shift. Otherwise it takes the divisor.
	Multiplies bool

	names map[string]string
}

// First returns an int with the value of i in lane 0. No atom of it may differ arbitrarily between the lanes.
func (w *Writer) First(i Index) string { return w.sum(i, false) }

// All returns an ivec4 with the value of i in each lane.
func (w *Writer) All(i Index) string { return w.sum(i, true) }

func (w *Writer) sum(i Index, all bool) string {
	if all && i.Lanes() != Any {
		return "(" + w.First(i) + map[bool]string{true: " + ivec4(0))", false: " + LANES)"}[i.Lanes() == Same]
	}
	if len(i.terms) == 1 && i.terms[0].times == 1 && i.plus == 0 {
		return w.atom(i.terms[0].atom)
	}
	if i.terms == nil && i.plus == 0 {
		return "0"
	}
	return w.declare(all, i.Key(), func() string {
		code := "0"
		if i.plus != 0 {
			code = w.Uniform(i.plus)
		}
		for _, t := range i.terms {
			value := w.atom(t.atom)
			if all && (t.lanes == Aligned || t.lanes == Run) {
				value = "(" + value + " + LANES)"
			}
			switch t.times {
			case 1:
				code += " + " + value
			case -1:
				code += " - " + value
			default:
				code += " + " + value + " * " + w.Uniform(t.times)
			}
		}
		return code
	})
}

func (w *Writer) atom(a *atom) string {
	all := a.lanes == Any
	switch a.operation {
	case variable:
		return a.name
	case assumed:
		return w.sum(a.of, all)
	case quotient:
		return w.quotient(a.of, a.n, all)
	}
	return w.declare(all, "atom "+strconv.Itoa(a.id), func() string {
		of := w.sum(a.of, all)
		switch a.operation {
		case remainder:
			return fmt.Sprintf("%s - %s * %s", of, w.quotient(a.of, a.n, all), w.Uniform(a.n))
		case clamped:
			return fmt.Sprintf("clamp(%s, 0, %s)", of, w.Uniform(a.n))
		}
		return fmt.Sprintf("min(%s, %s - %[1]s)", of, w.Uniform(a.n))
	})
}

func (w *Writer) quotient(i Index, d int, all bool) string {
	return w.declare(all, i.Key()+"/"+strconv.Itoa(d), func() string {
		factor, shift := Divisor(d, w.Multiplies)
		return fmt.Sprintf("divided(%s, %s, %s)", w.sum(i, all), w.Uniform(factor), w.Uniform(shift))
	})
}

// Divisor returns the last two arguments of divided for d. If that multiplies, n / d is n*factor >> (31 + shift) for each n below 2³¹.
func Divisor(d int, multiplies bool) (factor, shift int) {
	if shift = bits.Len(uint(d - 1)); !multiplies {
		return d, shift
	}
	return (1<<(31+shift) + d - 1) / d, shift
}

// declare returns the variable for a key, and the first time gives it its value.
func (w *Writer) declare(all bool, key string, value func() string) string {
	kind := map[bool]string{false: "int", true: "ivec4"}[all]
	if w.names[kind+key] == "" {
		code := value()
		if w.names == nil {
			w.names = map[string]string{}
		}
		name := "i" + strconv.Itoa(len(w.names))
		w.names[kind+key] = name
		w.Code.WriteString(kind + " " + name + " = " + code + ";\n")
	}
	return w.names[kind+key]
}
