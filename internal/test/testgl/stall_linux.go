package testgl

import (
	_ "embed"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

//go:embed testdata/stall.c
var stall string

// Stalled runs the test again in a process of its own, and reports whether this is that process. There llvmpipe's threads are
// held up now and then, as on a busy system, and a fence that is freed under one of them fails the test.
func Stalled(t *testing.T) bool {
	t.Helper()
	const marker = "TEXEL_TEST_STALLED"
	if os.Getenv(marker) != "" {
		return true
	}
	if Devices(t)[0].Info().Hardware {
		t.Skip("it needs llvmpipe's threads")
	}
	library := filepath.Join(t.TempDir(), "stall.so")
	build := exec.CommandContext(t.Context(), "cc", "-shared", "-fPIC", "-o", library, "-x", "c", "-", "-ldl")
	build.Stdin = strings.NewReader(stall)
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	Again(t, append(os.Environ(), marker+"=1", "LD_PRELOAD="+library))
	return false
}
