package legacyfs

import (
	"fmt"
	"strings"

	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/shader"
)

// Report discards the fragment, so it cannot serve a shader that discards others, or that has them
// counted before it runs.
func (*path) Report(n *shader.Native) string {
	if n.Mentions("discard", "early_fragment_tests") {
		return ""
	}
	return "void txl_report() { discard; }\n"
}

func (p *path) CompileNative(n *shader.Native, source string) (*driver.Program, error) {
	vertex, err := vertexShader(n, source)
	if err != nil {
		return nil, err
	}
	return p.link(vertex, source, nil)
}

func (p *path) LaunchNative(l engine.NativeLaunch) (cut bool) {
	p.store.DrawBound(l.Targets, l.Region, p.watchIf(l.Watched))
	return l.Watched && p.watch.Any()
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
			return "", &shader.Error{Position: v.Position, Kind: fault.ErrUnsupported,
				Message: fmt.Sprintf("nothing supplies the input %q: a fragment shader's inputs are texture coordinates, declared in vec2; if this is a portable kernel, remove its #version line", v.Name)}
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
