package manual

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/texel/texel/gpgpu/arrayio"
	. "github.com/texel/texel/internal/test/testgl"
)

const (
	root   = "../../.."
	module = "github.com/texel/texel"
)

var (
	fenced   = regexp.MustCompile("(?m)^(.*)\n\n```(\\w+)\n((?s:.*?))^```$")
	fileName = regexp.MustCompile("`([\\w./]+)`:$")
	prompt   = regexp.MustCompile(`(?m)^\$ `)
)

func TestReadme(t *testing.T) { follow(t, "README.md", "heat") }

func TestTutorial(t *testing.T) {
	bin := t.TempDir()
	run(t, root, "go", "build", "-o", bin, "./cmd/texel")
	t.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	dir := follow(t, "docs/tutorial.md", "pond")
	for _, picture := range []string{"pond.png", "drop.png"} {
		info, err := arrayio.Stat(filepath.Join(dir, picture))
		Must(t, err)
		if info.Width != 400 || info.Height != 300 {
			t.Errorf("%s is %d×%d, want 400×300", picture, info.Width, info.Height)
		}
	}
}

// follow saves a page's files and runs its commands, in a new module with the given name. It returns
// the module's folder.
func follow(t *testing.T, page, name string) string {
	dir, commands := newModule(t, name), 0
	for _, block := range fenced.FindAllStringSubmatch(read(t, page), -1) {
		lead, language, text := block[1], block[2], block[3]
		switch language {
		case "go", "glsl":
			named := fileName.FindStringSubmatch(lead)
			if named == nil {
				t.Fatalf("%s: the line %q does not end with the name of the file below it", page, lead)
			}
			file := filepath.Join(dir, named[1])
			Must(t, os.MkdirAll(filepath.Dir(file), 0o777))
			Must(t, os.WriteFile(file, []byte(text), 0o666))
		case "console":
			for _, exchange := range prompt.Split(text, -1)[1:] {
				command, want, _ := strings.Cut(exchange, "\n")
				pattern := "^" + strings.ReplaceAll(regexp.QuoteMeta(want), "…", ".*") + "$"
				if got := run(t, dir, "sh", "-c", command); !regexp.MustCompile(pattern).MatchString(got) {
					t.Errorf("%s: %s printed\n%s\nbut the page shows\n%s", page, command, got, want)
				}
				commands++
			}
		}
	}
	if commands == 0 {
		t.Errorf("%s has no command to run", page)
	}
	return dir
}

// newModule makes a module that takes Texel from this checkout. It has Texel's own requirements, so
// it builds with no network.
func newModule(t *testing.T, name string) string {
	dir := t.TempDir()
	checkout, err := filepath.Abs(root)
	Must(t, err)
	for _, file := range []string{"go.mod", "go.sum"} {
		Must(t, os.WriteFile(filepath.Join(dir, file), []byte(read(t, file)), 0o666))
	}
	run(t, dir, "go", "mod", "edit", "-module", name, "-require", module+"@v0.0.0", "-replace", module+"="+checkout)
	return dir
}

// read returns a file of the checkout.
func read(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(root, name))
	Must(t, err)
	return string(text)
}

// run returns the standard output of a command that must succeed. Drivers may warn on standard error.
func run(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	var warnings strings.Builder
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir, cmd.Stderr = dir, &warnings
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s%s", cmd, err, output, &warnings)
	}
	return string(output)
}
