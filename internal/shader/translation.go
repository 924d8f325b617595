package shader

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/texel/texel/internal/shader/check"
	"github.com/texel/texel/internal/shader/preprocess"
	"github.com/texel/texel/internal/shader/printer"
	"github.com/texel/texel/internal/shader/token"
	"github.com/texel/texel/internal/shader/translate"
)

// Translation is a whole shader as a driver takes it.
type Translation struct {
	Code    string
	Initial map[string][]uint32 // the values that Go must give some uniforms, by their names

	origins []Position // of each line in the code that was translated; nil if that is the same
}

const translatedFile = "generated code"

// Translate adapts a whole shader, which Texel or a user has written for the desktop or for OpenGL ES. Its error reads like a driver's log.
func (d Dialect) Translate(code string, fragment bool) (Translation, error) {
	target := translate.Target{ES: d.ES, Precise: d.Precise(), Fragment: fragment, SharedBytes: d.SharedBytes, Emulates: d.Emulated && HasDoubles(code)}
	if d.ES == 0 && !target.Emulates {
		return Translation{Code: code}, nil
	}
	var t Translation
	p, version, extensions := preprocess.New(nil), d.Version, ""
	p.Directive = func(name token.Token, rest []token.Token) {
		switch {
		case name.Text == "version" && len(rest) > 1 && rest[1].Text == "es":
			target.ES, _ = strconv.Atoi(rest[0].Text) // a shader for OpenGL ES keeps its version
		case name.Text == "version":
			version, _ = strconv.Atoi(rest[0].Text)
		case name.Text == "extension" && (d.ES == 0 || !strings.HasPrefix(rest[0].Text, "GL_ARB_")):
			extensions += "#extension " + token.Join(rest) + "\n"
		}
	}
	if err := token.Catch(func() {
		src := Source{Name: translatedFile, Text: []byte(code), Trusted: true}
		f := parse(src, src.tokens(p))
		_, _ = check.File(f, check.Config{Native: true, Grouped: true}) // the driver has the last word
		made := translate.File(f, target)
		head := d.head(version, target.ES, extensions) + made.Support
		t.Code, t.origins = printer.Print(made.Globals)
		t.Code, t.origins, t.Initial = head+t.Code, append(make([]Position, strings.Count(head, "\n")), t.origins...), made.Initial
	}); err != nil {
		return t, fmt.Errorf("ERROR: 0:%d: %s", err.Line, err.Message)
	}
	return t, nil
}

// head returns what comes before all declarations.
func (d Dialect) head(version, es int, extensions string) string {
	if es == 0 {
		return fmt.Sprintf("#version %d\n%s#define txl_version %[1]d\n", version, extensions)
	}
	opaque := []string{"sampler"}
	if version = 330; es >= 310 {
		version, opaque = 430, append(opaque, "image")
	}
	if es == 310 && d.Precise() {
		extensions += "#extension GL_EXT_gpu_shader5 : enable\n"
	}
	if es >= 310 && d.ImageFormats {
		extensions += "#extension GL_NV_image_formats : enable\n"
	}
	head := fmt.Sprintf("#version %d es\n%s#define txl_version %d\nprecision highp float; precision highp int;", es, extensions, version)
	for _, kind := range opaque {
		for _, axes := range []string{"2D", "2DArray", "3D"} {
			head += fmt.Sprintf(" precision highp %[1]s; precision highp i%[1]s; precision highp u%[1]s;", kind+axes)
		}
	}
	return head + "\n"
}

var logPlace = regexp.MustCompile(`(?m)^((?:ERROR: )?\d+[:(])(\d+)`)

// Relocate gives a driver's log the lines of the code that was translated.
func (t Translation) Relocate(log string) string {
	return logPlace.ReplaceAllStringFunc(log, func(place string) string {
		m := logPlace.FindStringSubmatch(place)
		if line, _ := strconv.Atoi(m[2]); line >= 1 && line <= len(t.origins) {
			return m[1] + strconv.Itoa(t.origins[line-1].Line)
		}
		return place
	})
}

// HasDoubles reports whether preprocessed code has a word that can bring in a double: a type, a
// conversion from bits, or a constant.
func HasDoubles(code string) bool {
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
