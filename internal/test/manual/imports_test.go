package manual

import (
	"slices"
	"strings"
	"testing"
)

// Without build tags nothing needs GLFW or MPI, and the core needs little else.
func TestTheCoreIsLight(t *testing.T) {
	list := func(format string, packages ...string) []string {
		names := strings.Fields(run(t, root, "go", append([]string{"list", "-deps", "-f", format}, packages...)...))
		slices.Sort(names)
		return slices.Compact(names)
	}
	for format, want := range map[string][]string{
		"{{with .Module}}{{.Path}}{{end}}": {
			"github.com/agnivade/levenshtein", "github.com/go-gl/gl", module, "github.com/x448/float16", "golang.org/x/text",
		},
		`{{if .Module}}{{join .CgoPkgConfig " "}} {{join .CgoLDFLAGS " "}}{{end}}`: {"-ldl", "gl"},
	} {
		if got := list(format, "./gpgpu", "./image2d"); !slices.Equal(got, want) {
			t.Errorf("%s lists %q, want %q", format, got, want)
		}
	}
}
