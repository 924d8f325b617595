// Package matrixmarket reads a real matrix in NIST's Matrix Market format.
package matrixmarket

import (
	"bufio"
	"errors"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/texel/texel/internal/fault"
)

const maxLine = 1 << 20 // bytes

// Matrix is the entries of a file, with those that its symmetry implies. Rows and columns count from 0.
type Matrix[T float32 | float64] struct {
	Height, Width int
	Rows, Columns []int32
	Values        []T
}

// Limits is the most that a file may declare.
type Limits struct{ Side, Entries int }

type reader struct {
	*bufio.Scanner
	line           int
	dense, pattern bool
	mirror         float64 // an entry across the diagonal is this multiple of one in the file; 0 for none
	triangles      [2]bool // in which entries were found
}

func (r *reader) errorf(format string, args ...any) error {
	return fault.Argumentf("line %d: "+format, append([]any{r.line}, args...)...)
}

// next returns the words of the next line that has any, or nil at the end. After the banner it skips comments.
func (r *reader) next() ([]string, error) {
	for first := r.line == 0; r.Scan(); {
		r.line++
		if words := strings.Fields(r.Text()); len(words) > 0 && (first || words[0][0] != '%') {
			return words, nil
		}
	}
	if r.line++; errors.Is(r.Err(), bufio.ErrTooLong) {
		return nil, r.errorf("it is longer than the limit of %d bytes", maxLine)
	}
	return nil, r.Err()
}

func (r *reader) banner() error {
	words, err := r.next()
	switch {
	case err != nil:
		return err
	case words == nil:
		return fault.Argumentf("the file is empty")
	case strings.Contains(strings.TrimSpace(r.Text()), "\r") && strings.HasPrefix(words[0], "%"):
		return fault.Argumentf("its lines end in a carriage return alone; save it with line feeds")
	}
	words = strings.Fields(strings.ToLower(strings.Join(words, " ")))
	if len(words) != 5 || strings.TrimLeft(words[0], "%") != "matrixmarket" {
		return fault.Argumentf(`not a Matrix Market file, which starts with a line like "%%%%MatrixMarket matrix coordinate real general"; if it is an archive, unpack it`)
	}
	for i, known := range [][]string{{"matrix"}, {"coordinate", "array"}, {"real", "double", "integer", "unsigned-integer", "pattern"}, {"general", "symmetric", "skew-symmetric", "hermitian"}} {
		if !slices.Contains(known, words[1+i]) {
			return fault.Unsupportedf("line %d has %.40q, where Texel reads %s", r.line, words[1+i], strings.Join(known, ", "))
		}
	}
	r.dense, r.pattern, r.mirror = words[2] == "array", words[3] == "pattern", map[string]float64{"symmetric": 1, "hermitian": 1, "skew-symmetric": -1}[words[4]]
	if r.dense && r.pattern {
		return r.errorf("an array cannot be a pattern")
	}
	return nil
}

// whole parses a number from low to high.
func (r *reader) whole(what, word string, low, high int) (int, error) {
	n, err := strconv.Atoi(word)
	if err != nil || n < low || n > high {
		return 0, r.errorf("%s is %.40q, and must be a whole number from %d to %d", what, word, low, high)
	}
	return n, nil
}

// sizes returns the height, the width and the count of lines that follow.
func (r *reader) sizes(limits Limits) (sizes [3]int, err error) {
	words, err := r.next()
	names := []string{"the number of rows", "the number of columns", "the number of entries"}[:map[bool]int{false: 3, true: 2}[r.dense]]
	if err == nil && len(words) != len(names) {
		err = r.errorf("it must have %s", strings.Join(names, ", "))
	}
	for i := 0; i < len(names) && err == nil; i++ {
		sizes[i], err = r.whole(names[i], words[i], 0, [3]int{limits.Side, limits.Side, limits.Entries}[i])
	}
	switch {
	case err != nil:
	case r.mirror != 0 && sizes[0] != sizes[1]:
		err = r.errorf("a matrix of %d × %d cannot be symmetric", sizes[0], sizes[1])
	case r.dense && sizes[0]*sizes[1] > limits.Entries:
		err = r.errorf("an array of %d × %d has more than the limit of %d entries", sizes[0], sizes[1], limits.Entries)
	case r.dense:
		sizes[2] = map[float64]int{0: sizes[0] * sizes[1], 1: sizes[0] * (sizes[0] + 1) / 2, -1: sizes[0] * (sizes[0] - 1) / 2}[r.mirror]
	}
	return sizes, err
}

// place parses the row and the column of an entry.
func (r *reader) place(words []string, height, width int) (row, column int, err error) {
	if row, err = r.whole("the row", words[0], 1, height); err == nil {
		column, err = r.whole("the column", words[1], 1, width)
	}
	switch {
	case err != nil || r.mirror == 0:
	case row != column:
		if r.triangles[min(max(row-column, 0), 1)] = true; r.triangles == [2]bool{true, true} {
			err = r.errorf("a symmetric matrix lists one of its triangles, and this has entries in both; if it lists them all, call it general")
		}
	case r.mirror < 0:
		err = r.errorf("a skew-symmetric matrix lists nothing on its diagonal")
	}
	return row - 1, column - 1, err
}

var fortran = strings.NewReplacer("D", "e", "d", "e")

func value[T float32 | float64](r *reader, word string) (T, error) {
	v, err := strconv.ParseFloat(fortran.Replace(word), 64)
	switch {
	case errors.Is(err, strconv.ErrSyntax) || strings.ContainsAny(word, "_xX"):
		return 0, r.errorf("%.40q is no number", word)
	case math.IsNaN(v) || math.IsInf(float64(T(v)), 0):
		return 0, fault.Errorf(fault.ErrNotFinite, "line %d: %.40q is not finite as a %T", r.line, word, T(0))
	}
	return T(v), nil
}

// Read reads a file. Its memory grows with the entries that are there, and not with the number that is declared.
func Read[T float32 | float64](file io.Reader, limits Limits) (m Matrix[T], err error) {
	r := &reader{Scanner: bufio.NewScanner(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))}
	r.Buffer(nil, maxLine)
	if err := r.banner(); err != nil {
		return m, err
	}
	sizes, err := r.sizes(limits)
	m.Height, m.Width = sizes[0], sizes[1]
	skipped := int(max(0, -r.mirror)) // an array lists each column from its top, its diagonal, or below that
	for n, row, column := 0, skipped, 0; err == nil; n++ {
		var words []string
		switch words, err = r.next(); {
		case err != nil || words == nil && n == sizes[2]:
			return m, err
		case words == nil:
			return m, fault.Argumentf("the file ends after %d of its %d entries", n, sizes[2])
		case n == sizes[2]:
			return m, r.errorf("there are more entries than the %d that the file declares", n)
		}
		if err = m.add(r, words, row, column); err == nil && len(m.Values) > limits.Entries {
			err = r.errorf("with its other triangle the matrix has more than the limit of %d entries", limits.Entries)
		}
		if row++; row == m.Height {
			column++
			row = int(r.mirror*r.mirror)*column + skipped
		}
	}
	return m, err
}

// add takes a line. Its place is the given one if the file is an array.
func (m *Matrix[T]) add(r *reader, words []string, row, column int) (err error) {
	want, v := []string{"a row", "a column", "a value"}, T(1)
	if r.dense {
		want = want[2:]
	} else if r.pattern {
		want = want[:2]
	}
	if len(words) != len(want) {
		return r.errorf("it has %d words, and must have %s", len(words), strings.Join(want, ", "))
	}
	if !r.dense {
		row, column, err = r.place(words, m.Height, m.Width)
	}
	if err == nil && !r.pattern {
		v, err = value[T](r, words[len(words)-1])
	}
	if err != nil || v == 0 && r.dense {
		return err
	}
	m.Rows, m.Columns, m.Values = append(m.Rows, int32(row)), append(m.Columns, int32(column)), append(m.Values, v)
	if r.mirror != 0 && row != column {
		m.Rows, m.Columns, m.Values = append(m.Rows, int32(column)), append(m.Columns, int32(row)), append(m.Values, T(r.mirror)*v)
	}
	return nil
}
