// Package testmpi starts a test binary again as the ranks of a real MPI job, on this machine alone.
package testmpi

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

const roleVariable = "TEXEL_TEST_ROLE"

// settings keep Open MPI off the network, and let it run as root and on too few cores.
var settings = map[string]string{
	"OMPI_ALLOW_RUN_AS_ROOT":             "1",
	"OMPI_ALLOW_RUN_AS_ROOT_CONFIRM":     "1",
	"OMPI_MCA_pml":                       "ob1",
	"OMPI_MCA_btl":                       "self,vader",
	"OMPI_MCA_oob_tcp_if_include":        "lo",
	"OMPI_MCA_ess_singleton_isolated":    "1",
	"OMPI_MCA_rmaps_base_oversubscribe":  "1",
	"OMPI_MCA_odls_base_sigkill_timeout": "0",

	// Or else hwloc looks for cards on every X display, and a rank dies if another test's server ends meanwhile.
	"HWLOC_COMPONENTS": "-gl",
}

// Role prepares the process for MPI, and returns what Run gave it to do, or "" if Run did not start it.
// Call it first in TestMain.
func Role() string {
	for name, value := range settings {
		if err := os.Setenv(name, value); err != nil {
			panic(err)
		}
	}
	return os.Getenv(roleVariable)
}

// Run runs the job in dir, and returns what its ranks printed and whether all succeeded. A job
// that is still running shortly before the test's deadline is stopped, and fails the test.
func Run(t *testing.T, ranks int, dir, role string, args ...string) (output string, ok bool) {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	ctx := t.Context()
	if deadline, has := t.Deadline(); has {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, deadline.Add(-10*time.Second))
		defer cancel()
	}
	job := exec.CommandContext(ctx, "mpirun", append([]string{"--bind-to", "none", "-n", strconv.Itoa(ranks), self}, args...)...)
	job.Dir, job.Env = dir, append(os.Environ(), roleVariable+"="+role)
	job.Cancel = func() error { return job.Process.Signal(syscall.SIGTERM) } // which mpirun passes on
	printed, err := job.CombinedOutput()
	if _, ended := errors.AsType[*exec.ExitError](err); err != nil && !ended || ctx.Err() != nil {
		t.Fatalf("mpirun did not run to its end: %v\n%s", err, printed)
	}
	return string(printed), err == nil
}

// Succeeds is Run for a job that must succeed.
func Succeeds(t *testing.T, ranks int, dir, role string, args ...string) (output string) {
	t.Helper()
	output, ok := Run(t, ranks, dir, role, args...)
	if !ok {
		t.Fatalf("the job failed on %d ranks:\n%s", ranks, output)
	}
	return output
}

// Fails is Run for a job that must fail, and print the message.
func Fails(t *testing.T, message string, ranks int, dir, role string, args ...string) {
	t.Helper()
	if output, ok := Run(t, ranks, dir, role, args...); ok || !strings.Contains(output, message) {
		t.Fatalf("the job should fail with %q, but its success is %t and it printed:\n%s", message, ok, output)
	}
}
