package main

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/texel/texel/gpgpu/arrayio"
)

// galaxies returns two heavy bodies about to pass each other, with light ones circling them.
func galaxies(count int) []body {
	random, bodies := rand.New(rand.NewPCG(1, 2)), make([]body, count)
	for i := range bodies {
		side := float32(i%2*2 - 1)
		b := body{Position: mgl32.Vec3{1.3 * side, -0.5 * side, 0}, Velocity: mgl32.Vec3{-0.2 * side, 0.45 * side, 0}, Mass: 1}
		if i >= 2 {
			r := 0.15 + 0.65*random.Float64()
			speed := r / math.Pow(r*r+softening*softening, 0.75)
			tilt, turn := mgl32.Rotate3DX(0.3*side), mgl32.Rotate3DZ(2*math.Pi*random.Float32())
			b.Position = b.Position.Add(tilt.Mul3(turn).Mul3x1(mgl32.Vec3{float32(r), 0, 0}))
			b.Velocity = b.Velocity.Add(tilt.Mul3(turn).Mul3x1(mgl32.Vec3{0, float32(speed), 0}))
			b.Mass = 0.1 / float32(count)
		}
		bodies[i] = b
	}
	return bodies
}

// sky draws each body as a soft spot, seen along z.
func sky(bodies []body) arrayio.Grid[float32] {
	const width, height, scale, reach = 640, 480, 110, 4 // scale is in cells to a unit of length
	g := arrayio.Grid[float32]{Shape: arrayio.Shape{Width: width, Height: height, Channels: 1}, Cells: make([]float32, width*height)}
	for _, b := range bodies {
		cx, cy := width/2+scale*float64(b.Position.X()), height/2-scale*float64(b.Position.Y())
		for y := max(0, int(cy)-reach); y <= min(height-1, int(cy)+reach); y++ {
			for x := max(0, int(cx)-reach); x <= min(width-1, int(cx)+reach); x++ {
				d := math.Hypot(float64(x)-cx, float64(y)-cy)
				g.Cells[y*width+x] += float32(0.6 * math.Exp(-d*d/3))
			}
		}
	}
	return g
}
