//go:build mpi

package cluster

import (
	"errors"
	"os"
	"syscall"
)

// reserve claims disk space for a part of f, where the file system can. A full disk is then an
// ordinary error; Open MPI 4.1 crashes if it meets one in a non-blocking write.
func reserve(f *os.File, at, size int64) error {
	for {
		switch err := syscall.Fallocate(int(f.Fd()), 0, at, size); {
		case errors.Is(err, syscall.EINTR):
		case err == nil, errors.Is(err, errors.ErrUnsupported):
			return nil
		default:
			return err
		}
	}
}
