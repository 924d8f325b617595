//go:build mpi

package cluster

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"io/fs"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/mpi"
)

// kinds are the errors that errors.Is still finds on another rank.
var kinds = []error{
	fault.ErrBadArgument, fault.ErrUnsupported, fault.ErrOutOfMemory, fault.ErrLoopLimit, fault.ErrHalo,
	fault.ErrAssert, fault.ErrOutside, fault.ErrNotFinite, fault.ErrDeviceLost, fault.ErrClosed,
	fs.ErrNotExist, fs.ErrPermission, context.Canceled, context.DeadlineExceeded,
}

// echo is an error that another rank reports too.
type echo struct {
	message string
	kinds   []error
}

func (e *echo) Error() string   { return e.message }
func (e *echo) Unwrap() []error { return e.kinds }

// agree returns nil on all ranks if all describe the same call and none has an error. Otherwise it
// returns on each the error of the lowest rank that has one. Every collective call starts with it,
// so ranks that have gone different ways meet here and not in messages that never match.
func (w *World) agree(call string, err error) error {
	hash := fnv.New64a()
	hash.Write([]byte(call))
	digest := int64(hash.Sum64())
	state := []int64{0, digest, ^digest}
	if err != nil {
		state[0] = int64(w.Ranks() - w.Rank())
	}
	mpi.Max(state)
	switch {
	case state[0] > 0:
		return w.spread(err, w.Ranks()-int(state[0]))
	case state[1] == ^state[2]:
		return nil
	}
	if first := mpi.BroadcastString(call, 0); first != call {
		err = fault.Argumentf("the ranks make different calls: rank 0 is at %s, and rank %d at %s", first, w.Rank(), call)
	}
	return w.agree("", err)
}

// spread returns the error of the rank origin.
func (w *World) spread(err error, origin int) error {
	message, matches := "", make([]uint8, len(kinds))
	if w.Rank() == origin {
		message = err.Error()
		for i, kind := range kinds {
			if errors.Is(err, kind) {
				matches[i] = 1
			}
		}
	}
	message = mpi.BroadcastString(message, origin)
	mpi.Broadcast(layout.Bytes(matches), origin)
	if w.Rank() == origin {
		return err
	}
	e := &echo{message: fmt.Sprintf("on rank %d: %s", origin, message)}
	for i, kind := range kinds {
		if matches[i] == 1 {
			e.kinds = append(e.kinds, kind)
		}
	}
	return e
}
