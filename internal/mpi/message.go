//go:build mpi

package mpi

/*
#include <mpi.h>
#include <time.h>

static int startMaximum(void *values, int n, MPI_Request *r) {
	return MPI_Iallreduce(MPI_IN_PLACE, values, n, MPI_INT64_T, MPI_MAX, MPI_COMM_WORLD, r);
}
static int startBroadcast(void *data, int n, int root, MPI_Request *r) { return MPI_Ibcast(data, n, MPI_BYTE, root, MPI_COMM_WORLD, r); }
static int startSend(void *data, int n, int to, int tag, MPI_Request *r) {
	return MPI_Isend(data, n, MPI_BYTE, to, tag, MPI_COMM_WORLD, r);
}
static int startReceive(void *data, int n, int from, int tag, MPI_Request *r) {
	return MPI_Irecv(data, n, MPI_BYTE, from, tag, MPI_COMM_WORLD, r);
}
static int countBytes(MPI_Status *s, int *n) { return MPI_Get_count(s, MPI_BYTE, n); }

// MPI_Wait spins, on a core that a software renderer or another rank may need. This spins for half a
// millisecond, and from then on sleeps between looks.
static int await(MPI_Request *r, MPI_Status *s) {
	const struct timespec nap = {0, 50000};
	for (double start = MPI_Wtime();;) {
		int done, code = MPI_Test(r, &done, s);
		if (code != MPI_SUCCESS || done) return code;
		if (MPI_Wtime() - start > 500e-6) nanosleep(&nap, NULL);
	}
}
*/
import "C"

import (
	"fmt"
	"math"
	"runtime"
	"unsafe"

	"github.com/texel/texel/internal/layout"
)

// maxBytes is the most that one call can move, since MPI counts in a C int.
const maxBytes = math.MaxInt32

func span(data []byte) (unsafe.Pointer, C.int) {
	if len(data) > maxBytes {
		Abort(fmt.Errorf("%d bytes are more than one call of MPI can move", len(data)))
	}
	if len(data) == 0 {
		data = make([]byte, 0, 1) // MPI refuses a null buffer in some calls
	}
	return unsafe.Pointer(unsafe.SliceData(data)), C.int(len(data))
}

// Max replaces each value with its maximum over the ranks. It is collective.
func Max(values []int64) {
	data := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), 8*len(values))
	start("comparing the ranks' states", data, 0, func(p unsafe.Pointer, n C.int, r *C.MPI_Request) C.int {
		return C.startMaximum(p, n/8, r)
	}).Wait()
}

// Broadcast copies root's data to that of the others, which has the same length. It is collective.
func Broadcast(data []byte, root int) {
	start("broadcasting", data, 0, func(p unsafe.Pointer, n C.int, r *C.MPI_Request) C.int {
		return C.startBroadcast(p, n, C.int(root), r)
	}).Wait()
}

// BroadcastString returns root's s. It is collective.
func BroadcastString(s string, root int) string {
	length := []uint32{uint32(len(s))}
	Broadcast(layout.Bytes(length), root)
	text := make([]byte, length[0])
	copy(text, s)
	Broadcast(text, root)
	return string(text)
}

// Request is a transfer under way. Its buffer belongs to MPI until Wait returns.
type Request struct {
	handle *C.MPI_Request
	pinned runtime.Pinner
	doing  string
	want   int // the bytes that its status must report; 0 if it reports none
}

func start(doing string, data []byte, want int, call func(unsafe.Pointer, C.int, *C.MPI_Request) C.int) *Request {
	r := &Request{handle: new(C.MPI_Request), doing: doing, want: want}
	p, n := span(data)
	r.pinned.Pin(p)
	check(doing, call(p, n, r.handle))
	return r
}

// Send starts sending data to a rank.
func Send(data []byte, to, tag int) *Request {
	return start("sending", data, 0, func(p unsafe.Pointer, n C.int, r *C.MPI_Request) C.int {
		return C.startSend(p, n, C.int(to), C.int(tag), r)
	})
}

// Receive starts filling data from a rank. Messages of one sender and tag keep their order.
func Receive(data []byte, from, tag int) *Request {
	return start("receiving", data, len(data), func(p unsafe.Pointer, n C.int, r *C.MPI_Request) C.int {
		return C.startReceive(p, n, C.int(from), C.int(tag), r)
	})
}

// Wait waits until the transfer is complete.
func (r *Request) Wait() {
	var status C.MPI_Status
	check(r.doing, C.await(r.handle, &status))
	r.pinned.Unpin()
	checkCount(r.doing, &status, r.want)
}

func checkCount(doing string, status *C.MPI_Status, want int) {
	if want == 0 {
		return
	}
	var n C.int
	if check(doing, C.countBytes(status, &n)); int(n) != want {
		Abort(fmt.Errorf("%s: %d of %d bytes arrived", doing, n, want))
	}
}
