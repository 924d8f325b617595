package layout

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Share calls work with each number below count, on the caller's goroutine and on as many more as there are workers and cores for.
// They take the numbers as they go, since one may start late or share its core with the driver. Share returns once every call
// has, also after a panic, and does not wait for a goroutine that has found nothing left.
func Share(count, workers int, work func(n int)) {
	var taken atomic.Int64
	var left sync.WaitGroup
	left.Add(count)
	one := func(n int) {
		defer left.Done()
		work(n)
	}
	all := func() {
		for n := int(taken.Add(1)) - 1; n < count; n = int(taken.Add(1)) - 1 {
			one(n)
		}
	}
	for range min(workers, count, runtime.GOMAXPROCS(0)) - 1 {
		go all()
	}
	defer func() {
		left.Add(min(int(taken.Swap(int64(count))), count) - count) // what a panic has left untaken
		left.Wait()
	}()
	all()
}
