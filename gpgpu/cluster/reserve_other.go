//go:build mpi && !linux

package cluster

import "os"

// reserve leaves a full disk for the write to find, since only Linux has fallocate.
func reserve(*os.File, int64, int64) error { return nil }
