package csvcolumn

import (
	"io"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/format/scalar"
	"github.com/texel/texel/internal/layout"
)

// Column is a name and numbers to write.
type Column struct {
	name   string
	length int
	typ    scalar.Type
	at     func(int) float64
}

// Of returns a column that refers to values.
func Of[T layout.Value](name string, values []T) Column {
	widen := scalar.Widener[T]()
	return Column{strings.TrimSpace(name), len(values), scalar.Of[T](), func(i int) float64 { return widen(values[i]) }}
}

// month matches the English name of a month, in full or short.
const month = `(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|(nov|dec)(ember)?)`

// notText matches the names that a spreadsheet takes for a formula, an error value, a truth
// value, a date, a time or a directive, and those that start with the guard itself.
var notText = regexp.MustCompile(`^(?i)(['=+\-@＝＋－＠]|#[a-z/0]+[!?]$|sep=|(true|false)$|[$€£(]?\d[\d\s.,:/%)-]*$|` +
	`\d+[ -]?` + month + `[ -]?\d*$|` + month + `[ -]?\d+$)`)

// guard returns name as a header cell that stays text: with an apostrophe before it if need be.
func guard(name string) string {
	if isNumber(name) || notText.MatchString(name) {
		return "'" + name
	}
	return name
}

// Check returns an error unless columns make a file from which each can be read by name.
func Check(columns []Column) error {
	if len(columns) == 0 {
		return fault.Argumentf("there are no columns to write")
	}
	seen := map[string]bool{}
	for i, c := range columns {
		switch first := columns[0]; {
		case c.name == "" || !utf8.ValidString(c.name) || strings.ContainsRune(c.name, 0):
			return fault.Argumentf("column %d needs a name in UTF-8 text, not %q", i+1, c.name)
		case seen[c.name]:
			return fault.Argumentf("two columns are named %q", c.name)
		case c.length == 0:
			return fault.Argumentf("the column %q has no values", c.name)
		case c.length != first.length:
			return fault.Argumentf("the column %q has %d values, but %q has %d", c.name, c.length, first.name, first.length)
		}
		seen[c.name] = true
	}
	return nil
}

// Write writes columns, which must pass Check. It does its own quoting, since encoding/csv leaves
// bare both a semicolon in a name and a row of empty cells, which then reads as a blank line.
func Write(w io.Writer, columns []Column) error {
	names := make([]string, len(columns))
	for i, c := range columns {
		if names[i] = guard(c.name); strings.ContainsAny(c.name, "\",;|#\t\r\n") {
			names[i] = `"` + strings.ReplaceAll(names[i], `"`, `""`) + `"`
		}
	}
	line := []byte(strings.Join(names, ",") + "\n")
	if slices.Max(line) > unicode.MaxASCII { // Excel reads UTF-8 only after a byte-order mark
		line = append([]byte("\uFEFF"), line...)
	}
	for row := range columns[0].length {
		if _, err := w.Write(line); err != nil {
			return err
		}
		line = line[:0]
		for _, c := range columns {
			if f := c.at(row); !math.IsNaN(f) {
				line = c.typ.Append(line, f)
			}
			line = append(line, ',')
		}
		if line[len(line)-1] = '\n'; len(line) == len(columns) {
			line = slices.Insert(line, 0, '"', '"')
		}
	}
	_, err := w.Write(line)
	return err
}
