package check

import (
	"regexp"
	"strings"
)

// foreign holds what a portable kernel has for names from C, HLSL and graphics shaders.
var foreign = map[string]string{
	"lerp": "mix", "frac": "fract", "rsqrt": "inversesqrt", "atan2": "atan(y, x)", "fmod": "mod", "fabs": "abs", "fmin": "min", "fmax": "max",
	"saturate": "clamp(x, 0.0, 1.0)", "texture": "lerpAt or at", "texture2D": "lerpAt or at", "texelFetch": "at", "imageLoad": "at",
	"textureSize": "size", "imageSize": "size",
}

// library holds the file that defines each function of the library.
var library = map[string]string{
	"intDiv": "integer", "intRem": "integer", "intPow": "integer", "shiftLeft": "integer", "shiftRight": "integer",
	"philox": "random", "randomUniform": "random", "randomNormal": "random",
}

var foreignVector = regexp.MustCompile(`^(float|double|int|uint|bool)([2-4])$`)

// advice says what to write for an undeclared name that is no misspelling, or returns "".
func advice(name string) string {
	switch m := foreignVector.FindStringSubmatch(name); {
	case m != nil:
		return "use " + strings.TrimPrefix(m[1][:1], "f") + "vec" + m[2]
	case foreign[name] != "":
		return "use " + foreign[name]
	case library[name] != "":
		return "it needs #include <" + library[name] + ".glsl>"
	}
	return ""
}
