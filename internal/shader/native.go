package shader

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/texel/texel/internal/shader/analysis"
	"github.com/texel/texel/internal/shader/check"
	"github.com/texel/texel/internal/shader/lower"
	"github.com/texel/texel/internal/shader/preprocess"
	"github.com/texel/texel/internal/shader/token"
	"github.com/texel/texel/internal/shader/tree"
)

// Native is a shader with a #version line. It takes the same stages as a portable kernel, but may use
// whatever its driver has, so the driver has the last word on its names and types.
type Native struct {
	Position // of the #version line
	Version  int
	ES       bool
	Compute  bool       // or else it is a fragment shader
	Toy      bool       // see toy.go
	Push     *Push      // nil unless it has push constants
	Globals  []Variable // what it declares as uniform, buffer, in or out

	head     Text // its #version, #extension and #pragma lines
	program  *lower.Program
	mentions map[string]bool
	vulkan   bool // it has something that only Vulkan's GLSL has
}

var versionLine = regexp.MustCompile(`^(?:\s|\x{a0}|//[^\r\n]*[\r\n]|/\*(?:[^*]|\*+[^*/])*\*+/)*#[ \t]*version\b`)

// IsNative reports whether a file starts with #version, apart from a byte-order mark and comments.
func IsNative(content []byte) bool {
	text, err := preprocess.Decode(content)
	return err == nil && slices.Contains(text, '#') && versionLine.Match(text)
}

// ParseNative reads a file for which IsNative or IsToy holds, on a driver with the given extensions. Its
// error is an *Error.
func ParseNative(src Source, dialect Dialect, extensions []string) (*Native, error) {
	dialect.Emulated = false
	n, p := &Native{mentions: map[string]bool{}}, preprocess.New(src.Files)
	p.Directive = func(name token.Token, rest []token.Token) { n.directive(p, name, rest) }
	for _, name := range extensions {
		p.Define(name, "1", false)
	}
	err := compiling(p, func() {
		if !IsNative(src.Text) && IsToy(src) {
			n.startToy(p, Position{File: src.Name, Line: 1}, dialect)
		}
		var constants map[string]Define
		if src.Defines != nil {
			src, constants = withoutConstants(src)
		}
		tokens := src.tokens(p)
		if n.Toy = isToy(p, tokens); n.Toy {
			tokens = n.completeToy(p, tokens, dialect)
		}
		if n.Version == 0 {
			Position{File: src.Name, Line: 1}.Failf("a native shader starts with a line such as #version 430")
		}
		for _, t := range tokens {
			n.mentions[t.Text] = true
			n.Compute = n.Compute || strings.HasPrefix(t.Text, "local_size_") || t.Text == "gl_GlobalInvocationID"
			if t.Text == "gl_Position" {
				t.Unsupportedf("gl_Position belongs to a vertex shader; a native shader is a compute or a fragment shader")
			}
		}
		n.head.sources = p.Sources
		f := parse(src, tokens)
		if n.fromVulkan(f, constants); !p.Defined(attributes) {
			f.Globals.Walk(func(s *tree.Stmt) { s.Attributes = "" })
		}
		n.compile(f, dialect)
	})
	if err != nil {
		return nil, err
	}
	return n, nil
}

func (n *Native) compile(f *tree.File, dialect Dialect) {
	if _, doubts := check.File(f, check.Config{Native: true}); doubts != nil {
		n.head.doubts = n.head.sources.Quote(doubts)
	}
	if n.head.main = n.Position; f.Main != nil {
		n.head.main = f.Main.Position
	}
	f.Globals = n.findGlobals(f)
	if dialect.ES > 0 {
		n.suitES(f.Globals)
	}
	live := analysis.FindLive(f)
	n.program = lower.Native(f, lower.Options{Live: live, Zeroed: n.Toy, Early: n.Version < 120, ES: n.ES, Fenced: dialect.weigh(live, Source{}).Fenced})
}

// suitES leaves the bindings of images and storage blocks to Translate, and says of each image whether it is read or written, as GLSL ES asks.
func (n *Native) suitES(globals *tree.Stmt) {
	usage := analysis.FindUsage(globals)
	for _, s := range globals.List {
		d := s.Decl
		image := s.Kind == tree.Declaration && d.Has("uniform") && d.Spec != nil && strings.Contains(d.Spec.Name, "image") && check.IsBuiltIn(d.Spec.Name)
		if image || s.Kind == tree.Declaration && d.Has("buffer") {
			n.dropLayout(d, "binding")
		}
		if !image || len(d.Names) != 1 || d.Has("readonly") || d.Has("writeonly") {
			continue
		}
		if u := usage[d.Names[0].Var]; !u.Stored {
			d.Qualifiers = append(d.Qualifiers, tree.Qualifier{Word: "readonly"})
		} else if !u.Loaded {
			d.Qualifiers = append(d.Qualifiers, tree.Qualifier{Word: "writeonly"})
		}
	}
}

func refuseVulkan(at Position, what string) {
	at.Unsupportedf("%s exists only in Vulkan's GLSL, and Texel runs on OpenGL", what)
}

// attributes is the extension for hints such as [[unroll]], which are dropped for a driver that lacks it.
const attributes = "GL_EXT_control_flow_attributes"

var vulkanExtensions = token.Set("GL_EXT_buffer_reference GL_EXT_scalar_block_layout GL_EXT_debug_printf GL_EXT_ray_query")

func (n *Native) directive(p *preprocess.Preprocessor, name token.Token, rest []token.Token) {
	switch {
	case name.Text == "version":
		n.version(p, name, token.Join(rest))
	case name.Text != "extension":
	case len(rest) == 0:
		name.Failf("#extension needs a name")
	case vulkanExtensions[rest[0].Text]:
		refuseVulkan(rest[0].Position, rest[0].Text)
	case rest[0].Text == "GL_KHR_vulkan_glsl" || rest[0].Text == attributes && !p.Defined(attributes):
		n.vulkan = true
		return
	case rest[0].Text == "GL_GOOGLE_include_directive" || rest[0].Text == "GL_ARB_shading_language_include":
		return // includes are resolved here
	}
	n.head.Code += fmt.Sprintf("#%s %s\n", name.Text, token.Join(rest))
	n.head.origins = append(n.head.origins, name.Position)
}

func (n *Native) version(p *preprocess.Preprocessor, name token.Token, operands string) {
	number, profile, _ := strings.Cut(operands, " ")
	version, err := strconv.Atoi(number)
	switch {
	case n.Version != 0:
		name.Failf("a shader has one #version line, and this is the second; give each stage a file of its own")
	case err != nil || version < 100 || !slices.Contains([]string{"", "core", "compatibility", "es"}, profile):
		name.Failf("#version needs a number such as 430 and perhaps a profile, not %.40q", operands)
	case version == 100:
		name.Unsupportedf("GLSL ES 1.00 cannot be linked here; write #version 120 and drop the precision qualifiers, or port it to 300 es")
	}
	n.Position, n.Version, n.ES = name.Position, version, profile == "es"
	p.Define("__VERSION__", number, false)
	p.Define(token.Prefix+"version", number, false)
	switch {
	case n.ES:
		p.Define("GL_ES", "1", false)
		p.Define("GL_FRAGMENT_PRECISION_HIGH", "1", false)
	case profile == "compatibility":
		p.Define("GL_compatibility_profile", "1", false)
	case version >= 150:
		p.Define("GL_core_profile", "1", false)
	}
}

// Mentions reports whether the code has any of the words.
func (n *Native) Mentions(words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return n.mentions[word] })
}

// Text returns the code for the driver. A wrapper, unless it is "", follows it and has the real
// main; the shader's own is then txl_own_main.
func (n *Native) Text(wrapper string) Text {
	t, program := n.head, *n.program
	// A block that names no layout has the driver's own, which may as well be the standard one.
	for _, standard := range [][2]string{{"uniform", "std140"}, {"buffer", "std430"}} {
		if slices.ContainsFunc(n.Globals, func(v Variable) bool { return v.Storage == standard[0] && v.Members != nil }) {
			t = t.Append(fmt.Sprintf("layout(%s) %s;\n", standard[1], standard[0]))
		}
	}
	if wrapper != "" {
		program.Globals = lower.RenameMain(program.Globals)
	}
	return t.appendBody(newBody(&program), map[bool]string{true: "highp "}[n.ES]).Append(wrapper)
}
