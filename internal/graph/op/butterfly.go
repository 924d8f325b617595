package op

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/texel/texel/internal/layout"
)

// codelet writes short Fourier transforms as straight GLSL; see fft_tile.glsl.
type codelet struct {
	strings.Builder
	kind  layout.Element
	names int
}

// butterfly is a kind of short transform. Its numbers are first multiplied by nothing, by powers of a root, or also by one more factor.
type butterfly struct {
	radix          int
	powers, factor bool
}

func (b butterfly) String() string {
	return "transform" + strconv.Itoa(b.radix) + map[bool]string{true: "OfPowers"}[b.powers] + map[bool]string{true: "AndFactor"}[b.factor]
}

// function writes one, which transforms some numbers of v in place.
func (c *codelet) function(b butterfly) {
	fmt.Fprintf(&c.Builder, "void %v(int first%s) { ", b, map[bool]string{true: ", Twiddles w"}[b.powers])
	x, twiddles := make([]string, b.radix), make([]string, b.radix)
	for i := range x {
		step, root := 4, "w.four" // which keeps the chain of roundings short
		if i < 4 {
			step, root = 1, "w.one"
		}
		switch {
		case !b.powers || i == 0 && !b.factor:
			x[i] = c.letf("v[first + %d]", i)
			continue
		case i == 0:
			twiddles[i] = "w.first"
		case twiddles[i-step] == "":
			twiddles[i] = root
		default:
			twiddles[i] = c.letf("times(%s, %s)", twiddles[i-step], root)
		}
		x[i] = c.letf("times(v[first + %d], %s)", i, twiddles[i])
	}
	for i, result := range c.transform(x) {
		fmt.Fprintf(&c.Builder, "v[first + %d] = %s; ", i, result)
	}
	c.WriteString("} ")
}

func (c *codelet) letf(format string, operands ...any) string {
	c.names++
	fmt.Fprintf(&c.Builder, "C z%d = %s; ", c.names, fmt.Sprintf(format, operands...))
	return "z" + strconv.Itoa(c.names)
}

func (c *codelet) number(v float64) string {
	return "(" + strconv.FormatFloat(v, 'e', -1, 64) + map[bool]string{true: "lf"}[c.kind == layout.Float64] + ")"
}

// rotated returns x times root m of unity of order n.
func (c *codelet) rotated(x string, m, n int) string {
	switch {
	case m == 0:
		return x
	case 4*m == n:
		return c.letf("C(%s.y, -%[1]s.x)", x)
	}
	sin, cos := turned(m, n)
	return c.letf("times(%s, C(%s, %s))", x, c.number(cos), c.number(-sin))
}

// transform is Cooley and Tukey's method.
func (c *codelet) transform(x []string) []string {
	n, radix := len(x), primes(len(x))[0]
	switch {
	case n == 2:
		return []string{c.letf("%s + %s", x[0], x[1]), c.letf("%s - %s", x[0], x[1])}
	case radix == n:
		return c.ofOddLength(x)
	case n > 4 && n%4 == 0:
		radix = 4
	}
	parts, made := make([][]string, radix), make([]string, n)
	for i, v := range x {
		parts[i%radix] = append(parts[i%radix], v)
	}
	for r := range parts {
		parts[r] = c.transform(parts[r])
	}
	for k := range n / radix {
		column := make([]string, radix)
		for r := range column {
			column[r] = c.rotated(parts[r][k], r*k, n)
		}
		for s, v := range c.transform(column) {
			made[k+s*n/radix] = v
		}
	}
	return made
}

// ofOddLength is the direct sum. Numbers and results that mirror each other share their products.
func (c *codelet) ofOddLength(x []string) []string {
	n, made := len(x), make([]string, len(x))
	var sums, gaps []string
	for r := 1; r <= n/2; r++ {
		sums, gaps = append(sums, c.letf("%s + %s", x[r], x[n-r])), append(gaps, c.letf("C(%s.y - %s.y, %[2]s.x - %[1]s.x)", x[r], x[n-r]))
	}
	made[0] = c.letf("%s + %s", x[0], strings.Join(sums, " + "))
	for k := 1; k <= n/2; k++ {
		evens, odds := []string{x[0]}, []string(nil)
		for r := range sums {
			sin, cos := turned((r+1)*k%n, n)
			evens, odds = append(evens, sums[r]+" * "+c.number(cos)), append(odds, gaps[r]+" * "+c.number(sin))
		}
		even, odd := c.letf("%s", strings.Join(evens, " + ")), c.letf("%s", strings.Join(odds, " + "))
		made[k], made[n-k] = c.letf("%s + %s", even, odd), c.letf("%s - %s", even, odd)
	}
	return made
}
