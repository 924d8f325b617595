package native

import (
	_ "embed"
	"fmt"
	"strings"

	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/shader"
)

//go:embed watch.glsl
var watchSource string

// reportBlock is the storage block through which a compute shader reports a cut loop.
const reportBlock = "txl_Report"

func unsupported(at shader.Position, format string, args ...any) error {
	return &shader.Error{Position: at, Message: fmt.Sprintf(format, args...), Kind: fault.ErrUnsupported}
}

func checkDevice(n *shader.Native, c *driver.Caps) error {
	switch {
	case n.Compute && !c.Compute:
		return unsupported(n.Position, "a compute shader needs OpenGL 4.3, and %s has %s; a portable kernel or a fragment shader runs there", c.Renderer, c.Version)
	case n.Version > c.GLSL:
		return unsupported(n.Position, "the shader needs GLSL %d, and %s has %d; lower its #version if it uses nothing newer", n.Version, c.Renderer, c.GLSL)
	}
	for _, v := range n.Globals {
		if !c.Compute && (v.Storage == "buffer" || v.TypeName == "atomic_uint" || strings.HasSuffix(v.TypeName, "image2D")) {
			return unsupported(v.Position, "%q needs OpenGL 4.3, and %s has %s", v.Name, c.Renderer, c.Version)
		}
	}
	if c.LoopLimit {
		return n.CheckBranches()
	}
	return nil
}

// watcher returns the code that reports a loop cut short, or "" if there is no need or no way.
func watcher(n *shader.Native, c *driver.Caps) string {
	switch {
	case !c.LoopLimit || !n.Mentions("for", "while") || !n.Mentions("main"):
	case !n.Compute && !n.Mentions("discard", "early_fragment_tests"):
		return "void txl_report() { discard; }\n" + watchSource
	case n.Compute && (n.Version >= 430 || n.ES):
		return "layout(std430) buffer " + reportBlock + " { uint txl_anyCut; };\nvoid txl_report() { txl_anyCut = 1u; }\n" + watchSource
	}
	return ""
}

// link compiles a shader with the given code.
func link(n *shader.Native, code string) (*driver.Program, error) {
	if n.Compute {
		return driver.LinkCompute(code)
	}
	vertex, err := vertexShader(n, code)
	if err != nil {
		return nil, err
	}
	return driver.LinkDrawing(vertex, code, nil)
}

// vertexShader draws the viewport as a strip of two triangles, and gives each of the fragment
// shader's inputs the texture coordinate.
func vertexShader(n *shader.Native, fragment string) (string, error) {
	head, _, _ := strings.Cut(fragment, "\n")
	if n.Version < 130 {
		head = "#version 130"
	}
	if strings.Contains(fragment, "#extension GL_ARB_separate_shader_objects") {
		head += "\n#extension GL_ARB_separate_shader_objects : enable"
	}
	body := "vec2 txl_corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);\ngl_Position = vec4(2.0 * txl_corner - 1.0, 0, 1);\n"
	if n.Mentions("gl_TexCoord") {
		body += "gl_TexCoord[0] = vec4(txl_corner, 0, 1);\n"
	}
	for _, v := range n.Globals {
		if v.Storage != "in" || !v.Used && v.TypeName != "" || strings.HasPrefix(v.Name, "gl_") {
			continue
		}
		if v.TypeName != "vec2" || v.Length != 0 || v.Has("flat") {
			return "", unsupported(v.Position, "nothing supplies the input %q: a fragment shader's inputs are texture coordinates, declared in vec2", v.Name)
		}
		head += "\n"
		if v.Location >= 0 {
			head += fmt.Sprintf("layout(location = %d) ", v.Location)
		}
		for _, qualifier := range []string{"smooth", "noperspective", "centroid", "sample"} {
			if v.Has(qualifier) {
				head += qualifier + " "
			}
		}
		head += "out vec2 " + v.Name + ";"
		body += v.Name + " = txl_corner;\n"
	}
	return head + "\nvoid main() {\n" + body + "}\n", nil
}
