package table

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/texel/texel/internal/fault"
)

// Find returns the index of the one name that matches name, as Read matches a header.
func Find(names []string, name string) (int, error) {
	found := matches(names, strings.TrimSpace(name))
	switch {
	case names == nil:
		return 0, fault.NameColumn.For(fault.Argumentf("no column is named %q, since the file has no header", name))
	case found == nil:
		return 0, fault.Argumentf("no column of numbers is named %q; the table has %s", name, list(names, name))
	case len(found) > 1:
		return 0, fault.Argumentf("columns %d and %d of the numbers are both named %q; rename one", found[0]+1, found[1]+1, name)
	}
	return found[0], nil
}

// matches returns the cells that have the name. The closest kind of match hides the others.
func matches(cells []string, name string) []int { return (&index{cells: cells}).matches(name) }

// index finds many names in one header, in a time that grows with their sum.
type index struct {
	cells                 []string
	exact, loose, comment map[string][]int
}

func (x *index) matches(name string) []int {
	if x.exact == nil {
		x.exact, x.loose, x.comment = map[string][]int{}, map[string][]int{}, map[string][]int{}
		for i, cell := range x.cells {
			if cell == "" {
				continue
			}
			key := loose(cell)
			x.exact[cell], x.loose[key] = append(x.exact[cell], i), append(x.loose[key], i)
			if rest, ok := strings.CutPrefix(cell, "#"); ok { // as numpy.savetxt writes
				x.comment[loose(rest)] = append(x.comment[loose(rest)], i)
			}
		}
	}
	guarded := guardName(name)
	alike := x.loose[loose(name)]
	if guarded != name {
		alike = slices.Sorted(slices.Values(slices.Concat(alike, x.loose[loose(guarded)])))
	}
	for _, found := range [][]int{x.exact[guarded], x.exact[name], alike, x.comment[loose(name)], x.loose[loose(strings.ReplaceAll(name, "_", " "))]} {
		if found != nil {
			return found
		}
	}
	return nil
}

// loose gives one spelling to names that differ in letter case, spacing or the encoding of accents.
func loose(name string) string {
	return norm.NFC.String(cases.Fold().String(strings.Join(strings.Fields(name), " ")))
}

// name returns that of a column as it was meant: without a comment's mark or a guard.
func (f *form) name(column int) string {
	name := f.header.cells[column]
	if column == 0 && f.header.remark() && !f.header.quoted {
		name = strings.TrimSpace(strings.TrimPrefix(name, "#"))
	}
	return strings.Clone(unguardName(name))
}

// missing returns the error for a name that the header does not have.
func (f *form) missing(name string) error {
	if !f.hasHeader() {
		return fault.NameColumn.For(fault.Argumentf("no column is named %q, and the file has no header; add a line of names above the numbers", name))
	}
	return fault.NameColumn.For(fault.Argumentf("no column is named %q%s", name, f.listNames(name)))
}

// listNames ends a message with the names in the header, and the one that is most like wanted.
func (f *form) listNames(wanted string) string {
	if !f.hasHeader() {
		return ""
	}
	return fmt.Sprintf("; line %d has %s", f.header.first, list(f.header.cells[:f.header.used()], wanted))
}

func list(all []string, wanted string) string {
	text := fault.List(all)
	if !utf8.ValidString(strings.Join(all, " ")) {
		return text + "; " + notUTF8
	}
	return text + fault.Suggest(wanted, all)
}

const notUTF8 = "the file is not UTF-8, so save it as that"
