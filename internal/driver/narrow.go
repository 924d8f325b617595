package driver

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// Narrowed is what is wrong with a program for which NarrowsDoubles holds.
const Narrowed = "NVIDIA's compiler would round to float a local array or matrix of doubles that is indexed at run time; " +
	"index it with constants, make it a uniform, or keep its elements as uvec2 with unpackDouble2x32 and packDouble2x32"

// An instruction on doubles that writes to an array in local memory.
var localStore = regexp.MustCompile(`\n[A-Z0-9]+\.F64\S* +(lmem\d*\[)`)

// NarrowsDoubles reports whether p, which was linked from code, would lose precision in silence. Which
// arrays keep a run-time index is up to the compiler, so for code with doubles this reads the assembly
// that NVIDIA's program binaries hold.
func (p *Program) NarrowsDoubles(c *Caps, code string) bool {
	return c.NarrowsDoubles && hasDoubles(code) && narrows(p.binary(c))
}

// hasDoubles reports whether preprocessed code has a word that can bring in a double: a type, a
// conversion from bits, or a constant.
func hasDoubles(code string) bool {
	for word := range strings.FieldsFuncSeq(code, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		digits, suffixed := strings.CutSuffix(strings.ToLower(word), "lf")
		if suffixed && (digits == "" || digits[0] == 'e' || unicode.IsDigit(rune(digits[0]))) { // as in 1.lf, 1.e3lf and 0.5lf
			return true
		}
		if slices.ContainsFunc(doubleWords, func(part string) bool { return strings.Contains(word, part) }) {
			return true
		}
	}
	return false
}

// doubleWords are in the names of the types and functions that give doubles, those of extensions included.
var doubleWords = []string{"double", "Double", "dvec", "dmat", "float64", "f64"}

// narrows reports whether a double is written to an array that is declared TEMP, and not LONG TEMP.
func narrows(assembly []byte) bool {
	return slices.ContainsFunc(localStore.FindAllSubmatch(assembly, -1), func(store [][]byte) bool {
		return !bytes.Contains(assembly, append([]byte("LONG TEMP "), store[1]...))
	})
}
