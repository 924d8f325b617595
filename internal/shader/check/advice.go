package check

import (
	"io/fs"
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/texel/texel/shaders"
)

// foreign holds what a portable kernel has for names from C, HLSL and graphics shaders.
var foreign = map[string]string{
	"lerp": "mix", "frac": "fract", "rsqrt": "inversesqrt", "atan2": "atan(y, x)", "fmod": "mod", "fabs": "abs", "fmin": "min", "fmax": "max",
	"saturate": "clamp(x, 0.0, 1.0)", "texture": "lerpAt or at", "texture2D": "lerpAt or at", "texelFetch": "at", "imageLoad": "at",
	"textureSize": "size", "imageSize": "size",
	"atomicAdd": scatterAdvice("add"), "imageAtomicAdd": scatterAdvice("add"), "atomicMin": scatterAdvice("min"), "imageAtomicMin": scatterAdvice("min"),
	"atomicMax": scatterAdvice("max"), "imageAtomicMax": scatterAdvice("max"), "atomicCounterIncrement": scatterAdvice("add"),
}

func scatterAdvice(operation string) string {
	return operation + "At(image, position, value), on an image declared layout(" + operation + ") out"
}

// library holds the file that defines each function of the library.
var library = sync.OnceValue(func() map[string]string {
	files, definition := map[string]string{}, regexp.MustCompile(`(?m)^ *\w+ ([a-zA-Z0-9]+)\(.*\) \{|, (\w*(?:[gG]radient|[dD]ivergence|[cC]url))\b`)
	names, _ := fs.Glob(shaders.FS, "lib/*") // the pattern is valid
	for _, name := range names {
		text, _ := fs.ReadFile(shaders.FS, name) // it is embedded
		for _, m := range definition.FindAllSubmatch(text, -1) {
			files[string(m[1])+string(m[2])] = path.Base(name)
		}
	}
	return files
})

var foreignVector = regexp.MustCompile(`^(float|double|int|uint|bool)([2-4])$`)

// advice says what to write for an undeclared name that is no misspelling, or returns "".
func advice(name string) string {
	switch m := foreignVector.FindStringSubmatch(name); {
	case m != nil:
		return "use " + strings.TrimPrefix(m[1][:1], "f") + "vec" + m[2]
	case foreign[name] != "":
		return "use " + foreign[name]
	case library()[name] != "":
		return "it needs #include <" + library()[name] + ">"
	}
	return ""
}
