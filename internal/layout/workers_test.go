package layout

import (
	"sync/atomic"
	"testing"
)

func TestShareDoesEachOnce(t *testing.T) {
	for _, c := range [][2]int{{0, 4}, {1, 4}, {7, 1}, {1000, 4}} {
		calls := make([]int, c[0])
		Share(c[0], c[1], func(n int) { calls[n]++ })
		for n, times := range calls {
			if times != 1 {
				t.Errorf("with %d numbers and %d workers, %d was worked on %d times", c[0], c[1], n, times)
			}
		}
	}
}

func TestShareEndsAtAPanic(t *testing.T) {
	var calls atomic.Int32
	defer func() {
		if got := recover(); got != "stop" || calls.Load() != 3 {
			t.Errorf("it ended with %v after %d calls, want the panic after 3", got, calls.Load())
		}
	}()
	Share(10, 1, func(n int) {
		if calls.Add(1); n == 2 {
			panic("stop")
		}
	})
}
