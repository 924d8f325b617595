package main

import "math"

// stencil divides the plate into blocks. Those marked # start at temperature 1, and the rest at 0.
var stencil = [...]string{
	"                     ",
	"                     ",
	"                     ",
	" ### ### # # ### #   ",
	"  #  #   # # #   #   ",
	"  #  ##   #  ##  #   ",
	"  #  #   # # #   #   ",
	"  #  ### # # ### ### ",
	"                     ",
	"                     ",
	"                     ",
}

// solution returns the analytic temperatures after the given steps. The equation is linear, so they
// are a sum over the hot blocks, and each block spreads along x and y independently.
func solution(width, height, steps int) []float32 {
	temperatures := make([]float32, width*height)
	for row, line := range stencil {
		across := make([]float64, width)
		for column, mark := range line {
			if mark == '#' {
				addRod(across, column, len(line), steps)
			}
		}
		down := make([]float64, height)
		addRod(down, row, len(stencil), steps)
		for i := range temperatures {
			temperatures[i] += float32(across[i%width] * down[i/width])
		}
	}
	return temperatures
}

// addRod adds the temperatures of a rod of which one part started hot. Its insulated ends act as
// mirrors, so the part's reflections count too, as far as their heat reaches.
func addRod(rod []float64, part, parts, steps int) {
	low, high := float64(part*len(rod)/parts), float64((part+1)*len(rod)/parts)
	spread := math.Sqrt(4 * rate * float64(steps))
	at := func(x float64) float64 { return (math.Erf((x-low)/spread) - math.Erf((x-high)/spread)) / 2 }
	reflections := 1 + int(3*spread)/len(rod)
	for i := range rod {
		for k := -reflections; k <= reflections; k++ {
			x := float64(i+2*k*len(rod)) + 0.5
			rod[i] += at(x) + at(-x)
		}
	}
}
