package main

import (
	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/image2d"
	"github.com/texel/texel/image3d"
)

// cube returns a volume that holds cells, unless that is nil.
func cube(b *bench, side, channels int, cells []float32) *image3d.GpuImage3D[float32] {
	m := value(image3d.Alloc[float32](b.dev, side, side, side, channels))
	b.frees = append(b.frees, m.Free)
	if cells != nil {
		must(m.CopyFromCPU(cells))
	}
	return m
}

// clampedLaplace is the Laplacian at element i of an array whose axes all have the given side.
func clampedLaplace(cells []float32, side, i int) (sum float64) {
	for stride := 1; stride < len(cells); stride *= side {
		place := i / stride % side
		sum += float64(cells[i-stride*min(place, 1)]) + float64(cells[i+stride*min(side-1-place, 1)]) - 2*float64(cells[i])
	}
	return sum
}

func volumeStencil(side int) func(*bench) timing {
	return func(b *bench) (t timing) {
		x, got := random[float32](1, side*side*side, 0, 1), make([]float32, side*side*side)
		k, z := b.kernel("volume"), cube(b, side, 1, nil)
		args := gpgpu.Args{"x": cube(b, side, 1, x), "z": z}
		t.texel = b.time(20, func() error { return k.Run(args) })
		must(z.CopyToCPU(got))
		check(got, 1e-6, func(i int) float64 { return float64(x[i]) + 0.125*clampedLaplace(x, side, i) })
		return t
	}
}

var d3q19 = [19][3]int{
	{}, {1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}, {1, 1, 0}, {-1, -1, 0}, {1, -1, 0},
	{-1, 1, 0}, {1, 0, 1}, {-1, 0, -1}, {1, 0, -1}, {-1, 0, 1}, {0, 1, 1}, {0, -1, -1}, {0, 1, -1}, {0, -1, 1},
}

func lattice(b *bench) (t timing) {
	const side, cells, omega = 256, 256 * 256 * 256, 1.2
	f, got, want := random[float32](1, 19*cells, 0.05, 0.06), make([]float32, 19*cells), make([]float32, 19*cells)
	k, g := b.kernel("lattice"), cube(b, side, 19, nil)
	args := gpgpu.Args{"f": cube(b, side, 19, f), "g": g, "omega": omega}
	t.texel = b.time(10, func() error { return k.Run(args) })
	parallel(cells, func(from, to int) {
		for i := from; i < to; i++ {
			var density, ux, uy, uz float32
			own := want[19*i:][:19]
			for q, c := range d3q19 {
				x, y, z := (i-c[0])&(side-1), (i/side-c[1])&(side-1), (i/side/side-c[2])&(side-1)
				own[q] = f[19*((z*side+y)*side+x)+q]
				density, ux, uy, uz = density+own[q], ux+float32(c[0])*own[q], uy+float32(c[1])*own[q], uz+float32(c[2])*own[q]
			}
			ux, uy, uz = ux/density, uy/density, uz/density
			for q, c := range d3q19 {
				along, weight := 3*(float32(c[0])*ux+float32(c[1])*uy+float32(c[2])*uz), [3]float32{1.0 / 3, 1.0 / 18, 1.0 / 36}[c[0]&1+c[1]&1+c[2]&1]
				own[q] += omega * (weight*density*(1+along+along*along/2-1.5*(ux*ux+uy*uy+uz*uz)) - own[q])
			}
		}
	})
	must(g.CopyToCPU(got))
	check(got, 1e-6, func(i int) float64 { return float64(want[i]) })
	return t
}

// deposit shares each particle among the four cells around it, or gives it to one.
func deposit(kernel string) func(*bench) timing {
	return func(b *bench) (t timing) {
		const side, particles = 1024, 1 << 26
		places, position := random[float32](1, 2*particles, 0, side-0.01), value(image2d.Alloc[float32](b.dev, particles, 1, 2))
		b.frees = append(b.frees, position.Free)
		must(position.CopyFromCPU(places))
		k, mass := b.kernel(kernel), upload[float32](b, side, side, nil)
		args := gpgpu.Args{"position": position, "mass": mass}
		t.texel = b.time(5, func() error { return k.Run(args) })
		want := make([]float64, side*side)
		for i := 0; i < len(places); i += 2 {
			x, y := int(places[i]), int(places[i+1])
			if kernel == "nearest" {
				want[y*side+x] += 0.3
				continue
			}
			s, t := float64(places[i])-float64(x), float64(places[i+1])-float64(y)
			for corner, share := range [4]float64{(1 - s) * (1 - t), s * (1 - t), (1 - s) * t, s * t} {
				want[(y+corner/2)%side*side+(x+corner%2)%side] += share
			}
		}
		check(download(mass), 2e-7, func(i int) float64 { return want[i] })
		return t
	}
}
