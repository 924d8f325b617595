package arraytext

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// mostDigits is how many follow the point at most.
const mostDigits = 8

// Style says whether floats that are not negative have a plus sign, as imaginary parts do.
type Style bool

// The styles.
const (
	Plain  Style = false
	Signed Style = true
)

// Truths returns the text of each element of a mask.
func Truths(values []float64) []string {
	words := make([]string, len(values))
	for i, v := range values {
		words[i] = map[bool]string{false: "False", true: " True"}[v != 0]
	}
	return words
}

// Integers returns the text of each, in one width.
func Integers(values []float64) []string {
	words := make([]string, len(values))
	for i, v := range values {
		words[i] = strconv.FormatInt(int64(v), 10)
	}
	return Aligned(words)
}

// Aligned pads the words on the left to one width.
func Aligned(words []string) []string {
	width := 0
	for _, word := range words {
		width = max(width, len(word))
	}
	for i, word := range words {
		words[i] = fmt.Sprintf("%*s", width, word)
	}
	return words
}

// Floats returns the text of each float of 32 or 64 bits, lined up at the point, with the fewest digits that tell it from its neighbours.
func Floats(values []float64, bits int, style Style) []string {
	least, most := math.Inf(1), 0.0
	for _, v := range values {
		if size := math.Abs(v); size > 0 && size <= math.MaxFloat64 {
			least, most = min(least, size), max(most, size)
		}
	}
	form := map[bool]byte{false: 'f', true: 'e'}[most >= 1e8 || float32(least) < 1e-4 || most/least > 1000]
	split := func(v float64, precision int) (whole, fraction, exponent string) {
		mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(v, form, precision, bits), "e")
		whole, fraction, _ = strings.Cut(mantissa, ".")
		return whole, fraction, exponent
	}
	short := func(v float64) (whole, fraction, exponent string) {
		if whole, fraction, exponent = split(v, -1); len(fraction) > mostDigits || form == 'f' && fraction == "" {
			whole, fraction, exponent = split(v, mostDigits)
		}
		return whole, strings.TrimRight(fraction, "0"), exponent
	}
	digits, exponentWidth := 0, 0
	for _, v := range values {
		_, fraction, exponent := short(v)
		digits, exponentWidth = max(digits, len(fraction)), max(exponentWidth, len(exponent)-1)
	}
	words := make([]string, len(values))
	for i, v := range values {
		switch whole, fraction, _ := short(v); {
		case math.IsNaN(v) || math.IsInf(v, 0):
			words[i] = strings.TrimPrefix(strings.ToLower(whole), "+")
		case form == 'e':
			whole, fraction, exponent := split(v, digits)
			words[i] = fmt.Sprintf("%s.%se%c%0*s", whole, fraction, exponent[0], exponentWidth, exponent[1:])
		default:
			words[i] = fmt.Sprintf("%s.%-*s", whole, digits, fraction)
		}
		if style == Signed && words[i][0] != '-' {
			words[i] = "+" + words[i]
		}
	}
	return Aligned(words)
}

// Complex joins the texts of real parts and of Signed imaginary ones.
func Complex(re, im []string) []string {
	words := make([]string, len(re))
	for i := range words {
		digits := strings.TrimRight(im[i], " ")
		words[i] = re[i] + digits + "j" + im[i][len(digits):]
	}
	return words
}
