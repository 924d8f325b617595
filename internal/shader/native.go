package shader

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/texel/texel/internal/fault"
)

// Native is a shader with a #version line. Its code is preprocessed, and otherwise left as written.
type Native struct {
	Position // of the #version line
	Version  int
	ES       bool
	Compute  bool       // or else it is a fragment shader
	Globals  []Variable // what it declares as uniform, buffer, in or out

	directives []token // each a whole #extension or #pragma line
	body       []token
	mentions   map[string]int
}

var versionLine = regexp.MustCompile(`^(?:\s|\x{a0}|//[^\r\n]*[\r\n]|/\*(?:[^*]|\*+[^*/])*\*+/)*#[ \t]*version\b`)

// IsNative reports whether a file starts with #version, apart from a byte-order mark and comments.
func IsNative(content []byte) bool {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	return err == nil && slices.Contains(text, '#') && versionLine.Match(text)
}

// ParseNative reads a file for which IsNative holds, on a driver with the given extensions. Its
// error is an *Error.
func ParseNative(src Source, extensions []string) (n *Native, err error) {
	defer catch(&err)
	n = &Native{mentions: map[string]int{}}
	p := preprocessor{files: src.Files, macros: map[string]macro{}, included: map[file][][]token{}, once: map[file]bool{}, native: n}
	for _, name := range extensions {
		p.predefine(Define{Name: name, Value: "1"})
	}
	for _, d := range src.Defines {
		p.predefine(d)
	}
	p.read(file{name: src.Name}, Position{src.Name, 1}, src.Text)
	n.body = p.out
	checkDepth(n.body)
	for _, t := range n.body {
		n.mentions[t.text]++
		n.Compute = n.Compute || strings.HasPrefix(t.text, "local_size_") || t.text == "gl_GlobalInvocationID"
		if t.text == "gl_Position" {
			t.unsupportedf("gl_Position belongs to a vertex shader; a native shader is a compute or a fragment shader")
		}
	}
	for i, t := range n.body {
		if t.kind == wideNumber && n.Mentions("double", "dvec2", "dvec3", "dvec4") {
			n.body[i].text += "lf"
		}
	}
	n.findGlobals()
	return n, nil
}

func (p Position) unsupportedf(format string, args ...any) {
	panic(&Error{p, fmt.Sprintf(format, args...), fault.ErrUnsupported})
}

func (t token) refuseVulkan() {
	t.unsupportedf("%s exists only in Vulkan's GLSL, and Texel runs on OpenGL", t.text)
}

// nativeDirective handles the directives that mean more in a native shader, and reports whether this is one.
func (p *preprocessor) nativeDirective(name token, rest []token) bool {
	n := p.native
	switch {
	case n == nil:
		return false
	case name.text == "version":
		p.version(name, rest)
	case name.text == "extension" && len(rest) > 0:
		switch rest[0].text {
		case "GL_GOOGLE_include_directive", "GL_ARB_shading_language_include": // includes are resolved here
		case "GL_KHR_vulkan_glsl", "GL_EXT_buffer_reference", "GL_EXT_scalar_block_layout", "GL_EXT_debug_printf", "GL_EXT_ray_query":
			rest[0].refuseVulkan()
		default:
			n.directives = append(n.directives, name.with("#extension "+join(rest)))
		}
	case name.text == "pragma" && join(rest) != "once":
		n.directives = append(n.directives, name.with("#pragma "+join(rest)))
	default:
		return false
	}
	return true
}

func (p *preprocessor) version(name token, rest []token) {
	n := p.native
	number, profile, _ := strings.Cut(join(rest), " ")
	version, err := strconv.Atoi(number)
	switch {
	case n.Version != 0:
		name.failf("a shader has one #version line, and this is the second; give each stage a file of its own")
	case err != nil || version < 100 || !slices.Contains([]string{"", "core", "compatibility", "es"}, profile):
		name.failf("#version needs a number such as 430 and perhaps a profile, not %.40q", join(rest))
	}
	if version == 100 {
		name.unsupportedf("GLSL ES 1.00 cannot be linked here; write #version 120 and drop the precision qualifiers, or port it to 300 es")
	}
	n.Position, n.Version, n.ES = name.Position, version, profile == "es"
	n.directives = append(n.directives, name.with("#version "+join(rest)))
	p.predefine(Define{Name: "__VERSION__", Value: number})
	p.predefine(Define{Name: prefix + "version", Value: number})
	switch {
	case n.ES:
		p.predefine(Define{Name: "GL_ES", Value: "1"})
		p.predefine(Define{Name: "GL_FRAGMENT_PRECISION_HIGH", Value: "1"})
	case profile == "compatibility":
		p.predefine(Define{Name: "GL_compatibility_profile", Value: "1"})
	case version >= 150:
		p.predefine(Define{Name: "GL_core_profile", Value: "1"})
	}
}

// Mentions reports whether the code has any of the words.
func (n *Native) Mentions(words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return n.mentions[word] > 0 })
}

// Text returns the code for the driver. A wrapper, unless it is "", follows it and has the real
// main; the shader's own is then txl_own_main.
func (n *Native) Text(wrapper string) Text {
	body, main := slices.Clone(n.body), n.Position
	for i, t := range body {
		if t.text == "main" {
			if main = t.Position; wrapper != "" {
				body[i].text = prefix + "own_main"
			}
		}
	}
	t := Text{kernel: &Kernel{main: main}}
	for _, d := range n.directives {
		t.Code, t.origins = t.Code+d.text+"\n", append(t.origins, d.Position)
	}
	// A block that names no layout has the driver's own, which may as well be the standard one.
	for _, standard := range [][2]string{{"uniform", "std140"}, {"buffer", "std430"}} {
		if slices.ContainsFunc(n.Globals, func(v Variable) bool { return v.Storage == standard[0] && v.Members != nil }) {
			t = t.Append(fmt.Sprintf("layout(%s) %s;\n", standard[1], standard[0]))
		}
	}
	return t.appendTokens(body).Append(wrapper)
}
