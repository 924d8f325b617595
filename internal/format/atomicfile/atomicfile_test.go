//go:build unix

package atomicfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/texel/texel/internal/fault"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func writing(text string, outcome error) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return errors.Join(err, outcome)
	}
}

func holds(t *testing.T, path, want string, neighbours int) {
	t.Helper()
	got, err := os.ReadFile(path)
	entries, listErr := os.ReadDir(filepath.Dir(path))
	must(t, err, listErr)
	if string(got) != want || len(entries) != 1+neighbours {
		t.Errorf("the file holds %.20q among %v, want %q and %d others", got, entries, want, neighbours)
	}
}

func TestAFailureLeavesTheOldFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a")
	must(t, Write(path, writing("old", nil)))
	if err := Write(path, writing(strings.Repeat("new", 1<<16), io.ErrShortWrite)); !errors.Is(err, io.ErrShortWrite) {
		t.Errorf("got %v", err)
	}
	holds(t, path, "old", 0)
}

func TestLinksAndPermissionsStay(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.Symlink("target", "link"), Write("link", writing("old", nil)), os.Chmod("target", 0o660), Write("link", writing("new", nil)))
	holds(t, "target", "new", 1)
	if stat, err := os.Stat("target"); err != nil || stat.Mode() != 0o660 {
		t.Errorf("got %v, %v", stat, err)
	}
}

func TestWhatIsNotReplaced(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, syscall.Mkfifo("pipe", 0o600), os.Symlink("loop", "loop"), os.WriteFile("locked", nil, 0o444))
	for path, want := range map[string]error{
		"pipe": fault.ErrBadArgument, ".": fault.ErrBadArgument, "loop": fault.ErrBadArgument,
		"locked": fs.ErrPermission, "missing/a": fs.ErrNotExist,
	} {
		if err := Write(path, writing("new", nil)); !errors.Is(err, want) {
			t.Errorf("%s gives %v, want %v", path, err, want)
		}
	}
	holds(t, "locked", "", 2)
}
