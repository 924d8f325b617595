package testgl

import (
	"os"
	"regexp"
	"strings"

	"github.com/texel/texel/internal/driver/glcontext"
)

// header is Khronos's list of OpenGL functions, in order of version. Debian has it in libgl-dev.
const header = "/usr/include/GL/glcorearb.h"

// Under gl30.env Mesa still serves newer functions. So there only those of OpenGL 3.0 are loaded,
// and a call of any other crashes the test with that function's name at the top of the trace.
func init() {
	if os.Getenv("MESA_GL_VERSION_OVERRIDE") != "3.0" {
		return
	}
	text, err := os.ReadFile(header)
	if err != nil {
		panic(err)
	}
	upTo30, _, _ := strings.Cut(string(text), "#ifndef GL_VERSION_3_1")
	offered := map[string]bool{}
	for _, m := range regexp.MustCompile(`APIENTRY (gl\w+)`).FindAllStringSubmatch(upTo30, -1) {
		offered[m[1]] = true
	}
	glcontext.Offered = func(name string) bool { return offered[name] }
}
