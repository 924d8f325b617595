package csvcolumn

import (
	"strings"
	"unicode/utf8"
)

// marks is a set of decimal marks.
type marks uint8

const (
	point marks = 1 << iota
	comma
	either = point | comma
)

func (m marks) rune() rune {
	if m == comma {
		return ','
	}
	return '.'
}

// words holds the cells that stand for a number without spelling it, in lower case.
var words = map[string]string{
	"": "nan", "nan": "nan", "-nan": "nan", "na": "nan", "n/a": "nan", "#n/a": "nan", "null": "nan",
	"inf": "inf", "+inf": "inf", "infinity": "inf", "+infinity": "inf", "∞": "inf",
	"-inf": "-inf", "-infinity": "-inf", "-∞": "-inf",
}

// readings returns the decimal marks with which cell is a number.
func readings(cell string) marks {
	var found marks
	for _, m := range []marks{point, comma} {
		if _, ok := canonical(cell, m); ok {
			found |= m
		}
	}
	return found
}

// isNumber reports whether cell is a number or a word for one. An empty cell is neither.
func isNumber(cell string) bool { return cell != "" && readings(cell) != 0 }

// canonical returns cell as strconv.ParseFloat reads it, if it is a number with the given mark.
func canonical(cell string, m marks) (string, bool) {
	if rest, ok := strings.CutPrefix(cell, "−"); ok { // U+2212, the typographer's minus
		cell = "-" + rest
	}
	if cell == "" || !isDigit(cell[len(cell)-1]) {
		if word, ok := words[strings.ToLower(cell)]; ok {
			return word, true
		}
	}
	body, exponent := unsigned(cell), ""
	sign := cell[:len(cell)-len(body)]
	if i := strings.IndexAny(body, "eE"); i >= 0 {
		body, exponent = body[:i], body[i:]
		if power := unsigned(exponent[1:]); power == "" || !allDigits(power) {
			return "", false
		}
	}
	whole, fraction, _ := strings.Cut(body, string(m.rune()))
	if whole == "" && fraction == "" || !allDigits(fraction) {
		return "", false
	}
	if allDigits(whole) {
		if m == point {
			return cell, true
		}
		return sign + whole + "." + fraction + exponent, true
	}
	whole, ok := ungroup(whole)
	return sign + whole + "." + fraction, ok && exponent == ""
}

// ungroup takes the thousands separators out of a whole number. Groups have three digits, or, as
// in India, two before the last.
func ungroup(whole string) (string, bool) {
	separator, _ := utf8.DecodeRuneInString(strings.TrimLeft(whole, "0123456789"))
	if !strings.ContainsRune(",.'’ \u00a0\u202f\u2009", separator) {
		return "", false
	}
	groups := strings.Split(whole, string(separator))
	first, last, middle := groups[0], groups[len(groups)-1], groups[1:len(groups)-1]
	ok := len(first) >= 1 && len(first) <= 3 && first[0] != '0' && len(last) == 3
	for _, group := range middle {
		ok = ok && len(group) == len(middle[0]) && (len(group) == 3 || len(group) == 2 && separator == ',')
	}
	whole = strings.Join(groups, "")
	return whole, ok && allDigits(whole)
}

func unsigned(s string) string {
	if s != "" && (s[0] == '+' || s[0] == '-') {
		return s[1:]
	}
	return s
}

func isDigit(b byte) bool { return b >= '0' && b <= '9' }

func allDigits(s string) bool {
	for i := range len(s) {
		if !isDigit(s[i]) {
			return false
		}
	}
	return true
}
