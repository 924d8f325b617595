package glsl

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
