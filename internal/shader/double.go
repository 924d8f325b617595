package shader

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// spellDoubles writes each double constant as exact arithmetic on integers. NVIDIA's compiler reads
// 0.1lf as the double below it, and takes packDouble2x32 in a uniform's initial value as zero.
func spellDoubles(tokens []token) {
	for i, t := range tokens {
		if t.kind != number && t.kind != wideNumber {
			continue
		}
		digits, suffixed := strings.CutSuffix(strings.ToLower(t.text), "lf")
		if f, err := strconv.ParseFloat(digits, 64); suffixed && err == nil {
			tokens[i].text = spellDouble(f)
		}
	}
}

func spellDouble(f float64) string {
	if f == math.Trunc(f) && f <= math.MaxInt32 {
		return fmt.Sprintf("double(%d)", int(f))
	}
	fraction, exponent := math.Frexp(f)
	whole := int64(math.Ldexp(fraction, 53))
	text := fmt.Sprintf("((double(%d) * double(%d) + double(%d))", whole>>26, 1<<26, whole&(1<<26-1))
	for exponent -= 53; exponent != 0; {
		step, operator := min(max(exponent, -30), 30), "*"
		if exponent -= step; step < 0 {
			step, operator = -step, "/"
		}
		text += fmt.Sprintf(" %s double(%d)", operator, 1<<step)
	}
	return text + ")"
}

// twin is the name of the copy that a constant table of doubles is read from at a run-time index.
// NVIDIA's compiler would round the table itself to floats, but not a variable that nothing writes.
func twin(name token) token { return name.with(prefix + "table_" + name.text) }

// constants copies the names of a const declaration, and then declares the twins of its tables.
func (p *parser) constants(base variable) {
	var tables []variable
	p.declarators(base, func(v variable) {
		if p.declareVariable(v, true); types[v.typ.text].Scalar == Double && len(v.arrays) == 1 && v.initial != nil {
			tables = append(tables, v)
		}
	})
	for _, v := range tables {
		p.write(v.typ, twin(v.name), v.name.with("[] ="))
		p.write(v.initial...)
		p.write(v.name.with(";"))
		p.lookup(v.name.text).twinned = true
	}
}

// indexVaries reports whether an index follows that is no integer constant.
func (p *parser) indexVaries() bool {
	if p.peek(0).text != "[" {
		return false
	}
	index, _ := enclosed(p.in)
	_, constant := p.constant(index)
	return !constant
}
