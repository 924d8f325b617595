package demo

import (
	"flag"
	"io"
	"io/fs"
	"path/filepath"
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/internal/test/testgl"
)

func openWith(args ...string) (*gpgpu.Device, error) {
	flags := flag.NewFlagSet("example", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	opts, err := parse(flags, args)
	if err != nil {
		return nil, err
	}
	return gpgpu.Open(opts...)
}

func TestPathComesFromTheFlagOrElseTheEnvironment(t *testing.T) {
	testgl.EachPath(t, func(t *testing.T, want *gpgpu.Device) {
		check := func(environment string, args ...string) {
			t.Setenv("TEXEL_PATH", environment)
			dev, err := openWith(args...)
			testgl.Must(t, err)
			if dev.Path() != want.Path() {
				t.Errorf("TEXEL_PATH=%s with arguments %q runs on the %v path", environment, args, dev.Path())
			}
			testgl.Must(t, dev.Close())
		}
		check(want.Path().String())
		check("fragment", "-path", want.Path().String())
		check("compute", "-path", want.Path().String())
	})
}

func TestBadCommandLines(t *testing.T) {
	_, err := openWith("-path", "vertex")
	testgl.Refused(t, err, nil, "vertex", "fragment")
	_, err = openWith("cat.png")
	testgl.Refused(t, err, nil, `unexpected argument "cat.png"`)
}

func TestSavingNamesTheMissingFolder(t *testing.T) {
	name := filepath.Join(t.TempDir(), "missing", "a.png")
	testgl.Refused(t, Save(name, func(io.Writer) error { return nil }), fs.ErrNotExist, name)
}
