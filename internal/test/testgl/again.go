package testgl

import (
	"os"
	"os/exec"
	"testing"
)

// Again runs the test in a process of its own with the given environment, and fails if that does.
func Again(t *testing.T, env []string) {
	t.Helper()
	self, err := os.Executable()
	Must(t, err)
	again := exec.CommandContext(t.Context(), self, "-test.run=^"+t.Name()+"$")
	again.Env = env
	if out, err := again.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
}
