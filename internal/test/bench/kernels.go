package main

import (
	"fmt"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/image2d"
)

func saxpy(side int, againstGo bool) func(*bench) timing {
	return func(b *bench) (t timing) {
		x, y := random[float32](1, side*side, 0, 1), random[float32](2, side*side, 0, 1)
		k, z := b.kernel("saxpy"), upload[float32](b, side, side, nil)
		args := gpgpu.Args{"x": upload(b, side, side, x), "y": upload(b, side, side, y), "z": z}
		t.texel = b.time(20, func() error { return k.Run(args) })
		got := download(z)
		check(got, 0, func(i int) float64 { return float64(2*x[i] + y[i]) })
		if againstGo {
			t.peer = b.timeQueued(20, func() error {
				parallel(len(got), func(from, to int) {
					x, y, z := x[from:to], y[from:to], got[from:to]
					for i := range z {
						z[i] = 2*x[i] + y[i]
					}
				})
				return nil
			})
		}
		return t
	}
}

func stencil(side int, againstGo bool) func(*bench) timing {
	return func(b *bench) (t timing) {
		x, want := random[float32](1, side*side, 0, 1), make([]float32, side*side)
		inGo := func() error {
			stencilInGo(want, x, side)
			return nil
		}
		k, z := b.kernel("stencil"), upload[float32](b, side, side, nil)
		args := gpgpu.Args{"x": upload(b, side, side, x), "z": z}
		t.texel = b.time(20, func() error { return k.Run(args) })
		must(inGo())
		check(download(z), 1e-6, func(i int) float64 { return float64(want[i]) })
		if againstGo {
			t.peer = b.timeQueued(20, inGo)
		}
		return t
	}
}

func stencilInGo(z, x []float32, side int) {
	parallel(side, func(from, to int) {
		for y := from; y < to; y++ {
			stencilRow(z[y*side:][:side], x[max(y-1, 0)*side:], x[y*side:], x[min(y+1, side-1)*side:])
		}
	})
}

func stencilRow(out, above, row, below []float32) {
	n := len(out)
	above, row, below = above[:n], row[:n], below[:n]
	out[0] = 0.25 * (row[0] + row[1] + above[0] + below[0])
	for i := 1; i < n-1; i++ {
		out[i] = 0.25 * (row[i-1] + row[i+1] + above[i] + below[i])
	}
	out[n-1] = 0.25 * (row[n-2] + row[n-1] + above[n-1] + below[n-1])
}

func mandelbrot(b *bench) (t timing) {
	const side = 2048
	k, turns, want := b.kernel("mandelbrot"), upload[int32](b, side, side, nil), make([]int32, side*side)
	t.texel = b.time(1, func() error { return k.Run(gpgpu.Args{"turns": turns}) })
	t.peer = median(func() {
		parallel(len(want), func(from, to int) {
			for i := from; i < to; i++ {
				cx, cy := float32(i%side)*(3.0/side)-2, float32(i/side)*(3.0/side)-1.5
				var x, y float32
				var n int32
				for ; n < 256 && x*x+y*y <= 4; n++ {
					x, y = x*x-y*y+cx, 2*x*y+cy
				}
				want[i] = n
			}
		})
	})
	// On the set's edge a fused multiply-add changes the count.
	differ := 0
	for i, n := range download(turns) {
		if n != want[i] {
			differ++
		}
	}
	if differ > len(want)/200 {
		must(fmt.Errorf("%d cells differ from Go's", differ))
	}
	return t
}

func tinyLaunch(b *bench) (t timing) {
	const calls = 2000
	k, count := b.kernel("tiny"), upload[int32](b, 256, 1, nil)
	runs := 0.0
	t.texel = b.timeQueued(calls, func() error {
		runs++
		return k.Run(gpgpu.Args{"count": count})
	})
	check(download(count), 0, func(int) float64 { return runs })
	return t
}

func uploadSlice(b *bench) (t timing) {
	x, m := random[float32](1, side*side, 0, 1), upload[float32](b, side, side, nil)
	t.texel = b.time(1, func() error { return m.CopyFromCPU(x) })
	check(download(m), 0, func(i int) float64 { return float64(x[i]) })
	return t
}

// uploadToNew takes a row less each time, so that no texture of the pool fits.
func uploadToNew(b *bench) (t timing) {
	x, rows := random[float32](1, side*side, 0, 1), side+1
	var m *image2d.GpuImage2D[float32]
	t.texel = b.time(1, func() error {
		if rows--; m != nil {
			m.Free()
		}
		m = upload(b, side, rows, x[:side*rows])
		return nil
	})
	check(download(m), 0, func(i int) float64 { return float64(x[i]) })
	return t
}

func downloadSlice(b *bench) (t timing) {
	x, got := random[float32](1, side*side, 0, 1), make([]float32, side*side)
	m := upload(b, side, side, x)
	t.texel = b.time(1, func() error { return m.CopyToCPU(got) })
	check(got, 0, func(i int) float64 { return float64(x[i]) })
	return t
}
