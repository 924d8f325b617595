package stress

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"
)

var (
	scale     = flag.Int("scale", 1, "try this many times as many random cases")
	firstSeed = flag.Uint64("seed", 1, "the seed of the first random case")
)

// dice makes the random choices of one case.
type dice struct{ *rand.Rand }

func newDice(seed uint64) dice { return dice{rand.New(rand.NewPCG(seed, 0))} }

// between returns a number from low to high, both included.
func (d dice) between(low, high int) int { return low + d.IntN(high-low+1) }

func (d dice) oneIn(n int) bool { return d.IntN(n) == 0 }

func pick[T any](d dice, choices ...T) T { return choices[d.IntN(len(choices))] }

// eachSeed runs test as a subtest for each of count seeds, or a quarter of them under -short, times -scale.
func eachSeed(t *testing.T, count int, test func(t *testing.T, d dice)) {
	t.Helper()
	if testing.Short() {
		count = max(1, count/4)
	}
	for i := range uint64(count * *scale) {
		seed := *firstSeed + i
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) { test(t, newDice(seed)) })
	}
}
