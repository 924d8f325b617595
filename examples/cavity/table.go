package main

import (
	"image"
	"math"

	"github.com/texel/texel/image2d"
)

// table has the horizontal velocity along the vertical centre line at Re 100, by height, without the
// walls. It is from Table I of U. Ghia, K. N. Ghia and C. T. Shin, J. Comput. Phys. 48 (1982), 387–411.
var table = map[float64]float64{
	0.9766: 0.84123, 0.9688: 0.78871, 0.9609: 0.73722, 0.9531: 0.68717, 0.8516: 0.23151,
	0.7344: 0.00332, 0.6172: -0.13641, 0.5000: -0.20581, 0.4531: -0.21090, 0.2813: -0.15662,
	0.1719: -0.10150, 0.1016: -0.06434, 0.0703: -0.04775, 0.0625: -0.04192, 0.0547: -0.03717,
}

// departure returns the largest difference between a flow and the table.
func departure(velocity *image2d.GpuImage2D[float32]) (largest float64, err error) {
	side := velocity.Size().X
	middle := image.Rect((side-1)/2, 0, side/2+1, side) // one column, or two
	cells := make([]float32, 2*middle.Dx()*side)
	if err := velocity.CopyRectToCPU(middle, cells); err != nil {
		return 0, err
	}
	u := func(y int) float64 { return float64(cells[2*middle.Dx()*y]+cells[2*middle.Dx()*(y+1)-2]) / 2 }
	for height, want := range table {
		place := (1-height)*float64(side) - 0.5
		y := max(0, int(place))
		largest = max(largest, math.Abs(u(y)+(place-float64(y))*(u(y+1)-u(y))-want))
	}
	return largest, nil
}
