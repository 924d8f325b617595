package glsl

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// spellDoubles writes each double constant as its bits. NVIDIA's compiler reads 0.1lf as the double below it.
func spellDoubles(tokens []token) {
	for i, t := range tokens {
		if t.kind != number && t.kind != wideNumber {
			continue
		}
		digits, suffixed := strings.CutSuffix(strings.ToLower(t.text), "lf")
		if f, err := strconv.ParseFloat(digits, 64); suffixed && err == nil {
			bits := math.Float64bits(f)
			tokens[i].text = fmt.Sprintf("packDouble2x32(uvec2(%#xu, %#xu))", uint32(bits), bits>>32)
		}
	}
}
