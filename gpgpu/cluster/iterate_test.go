//go:build mpi

package cluster

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/image2d"
	. "github.com/texel/texel/internal/test/testgl"
)

// read is at in plain Go.
func read(cells []int32, size image.Point, rule string, x, y int) int32 {
	place := func(i, n int) int {
		switch rule {
		case "wrap":
			return (i%n + n) % n
		case "mirror":
			i = (i%(2*n) + 2*n) % (2 * n)
			return min(i, 2*n-1-i)
		}
		return min(max(i, 0), n-1)
	}
	if rule == "zero" && !image.Pt(x, y).In(image.Rectangle{Max: size}) {
		return 0
	}
	return cells[place(y, size.Y)*size.X+place(x, size.X)]
}

func borderRulesMatchPlainGo(t *testing.T, compile compiler) {
	const first, steps = 5, 4
	for _, rules := range [][2]string{{"clamp", "zero"}, {"mirror", "clamp"}, {"zero", "wrap"}, {"wrap", "mirror"}} {
		k := compile(fmt.Sprintf(`layout(%s) inout int u; layout(%s) in int a;
			void main() { u += 3 * near(u, -1, -2) + 5 * near(u, 2, 1) + 7 * near(a, 0, 2) + 9 * near(a, 1, -1)
				+ 11 * cell.y + 13 * cellIndex + size(u).y + iteration; }`, rules[0], rules[1]))
		for _, size := range []image.Point{{13, 41}, {1, 2 * world.Ranks()}, {6, 2*world.Ranks() + 1}} {
			want, a := Bits[int32](1, size.X*size.Y), Bits[int32](2, size.X*size.Y)
			u := gridOf(t, size, 1, want)
			Must(t, world.Iterate(t.Context(), k, steps, gpgpu.Args{"u": u, "a": gridOf(t, size, 1, a)}, FirstStep(first)))
			for step := first; step < first+steps; step++ {
				next := make([]int32, len(want))
				for i := range next {
					x, y := i%size.X, i/size.X
					next[i] = want[i] + 3*read(want, size, rules[0], x-1, y-2) + 5*read(want, size, rules[0], x+2, y+1) +
						7*read(a, size, rules[1], x, y+2) + 9*read(a, size, rules[1], x+1, y-1) + int32(11*y+13*i+size.Y+step)
				}
				want = next
			}
			holds(t, u, want)
		}
	}
}

// matchesOneDevice iterates k, whose image is u, over a grid and over an ordinary image.
func matchesOneDevice[T image2d.Element](t *testing.T, k *gpgpu.Kernel, size image.Point, channels, steps int, opts ...IterateOption) {
	t.Helper()
	cells := Whole[T](3, size.X*size.Y*channels, 100)
	whole, g := Image(t, world.Device(), size.X, size.Y, channels, cells), gridOf(t, size, channels, cells)
	Must(t, k.Iterate(t.Context(), steps, gpgpu.Args{"u": whole}))
	Must(t, world.Iterate(t.Context(), k, steps, gpgpu.Args{"u": g}, opts...))
	holds(t, g, Cells(t, whole))
}

func bitsAreThoseOfOneDevice(t *testing.T, compile compiler) {
	const blur = " u; void main() { u += 0.21 * (near(u, -1, 0) + near(u, 1, 0) + near(u, 0, -1) + near(u, 0, 1) - 4.0 * u); }"
	heat, side := compile("inout float"+blur), world.Device().Info().Limits.TextureSize
	matchesOneDevice[float32](t, heat, image.Pt(67, 43), 1, 25)
	matchesOneDevice[float32](t, heat, image.Pt(67, 43), 1, 0)
	matchesOneDevice[float32](t, heat, image.Pt(5, max(2, world.Ranks())), 1, 3)
	// These bands are folded into their textures.
	matchesOneDevice[float32](t, heat, image.Pt(9, side*world.Ranks()+1), 1, 3)
	matchesOneDevice[float32](t, heat, image.Pt(4*side+3, 9), 1, 3)

	matchesOneDevice[uint8](t, compile("layout(unorm, wrap) inout vec3"+blur), image.Pt(7, 11), 3, 3)
	WithDoubles(t, world.Device(), func(t *testing.T) {
		matchesOneDevice[float64](t, compile("inout dvec3"+blur), image.Pt(7, 11), 3, 3)
	})
	positional := compile(`layout(wrap) inout int u;
		void main() { int d = (cellIndex + iteration) % 5 - 2; u = 3 * at(u, cell + ivec2(d, -d)) + near(u, -d, d); }`)
	matchesOneDevice[int32](t, positional, image.Pt(7, 13), 1, 4, Halo(2))
	// With no halo, steps go in batches.
	matchesOneDevice[int32](t, compile("inout int u; void main() { u = 3 * u + cell.y + iteration; }"), image.Pt(5, max(2, world.Ranks())), 1, 100)
}

// Grids get wider halos and cyclic ones as they go, one is an input and an output, and a table is an ordinary image.
func kernelsTakeTurnsOnGrids(t *testing.T, compile compiler) {
	size, dev := image.Pt(9, 14), world.Device()
	narrow := compile("in int a; in int table; out int b; void main() { b = near(a, 0, 1) - 3 * near(a, 1, -1) + at(table, cell.y); }")
	wide := compile("layout(wrap) inout int a; out int b; void main() { a += near(a, 0, -3); b = a + near(a, 0, 2); }")
	cells, table := Bits[int32](4, size.X*size.Y), Image(t, dev, 20, 1, 1, Bits[int32](5, 20))
	grids := []*Grid[int32]{gridOf(t, size, 1, cells), gridOf[int32](t, size, 1, nil), gridOf[int32](t, size, 1, nil)}
	images := []*image2d.GpuImage2D[int32]{Image(t, dev, size.X, size.Y, 1, cells), Image[int32](t, dev, size.X, size.Y, 1, nil), Image[int32](t, dev, size.X, size.Y, 1, nil)}
	for _, c := range []struct {
		k    *gpgpu.Kernel
		a, b int
	}{{narrow, 0, 0}, {narrow, 0, 1}, {wide, 1, 0}, {narrow, 0, 2}, {narrow, 2, 2}, {wide, 2, 1}} {
		spread, whole := gpgpu.Args{"a": grids[c.a], "b": grids[c.b]}, gpgpu.Args{"a": images[c.a], "b": images[c.b]}
		if c.k == narrow {
			spread["table"], whole["table"] = table, table
		}
		Must(t, world.Iterate(t.Context(), c.k, 3, spread))
		Must(t, c.k.Iterate(t.Context(), 3, whole))
		for i, g := range grids {
			holds(t, g, Cells(t, images[i]))
		}
	}
}

func recordedStepsHaveTheBitsOfOneDevice(t *testing.T, compile compiler) {
	for _, rules := range [][2]string{{"clamp", "outside = 3"}, {"wrap", "mirror"}} {
		flux := compile("layout(" + rules[0] + ") in int u[5]; out int flux; void main() { flux = near(u, 1, 1)[2] - near(u, -1, -1)[0] + iteration; }")
		apply := compile("layout(" + rules[1] + ") in int flux; inout int u[5]; void main() { u[iteration % 5] += near(flux, 1, -1) * cellIndex + near(flux, 0, 1); }")
		step, err := world.Device().Record(func(r *gpgpu.Recorder) {
			r.Run(flux, nil)
			r.Iterate(apply, 2, nil)
		})
		Must(t, err)
		size, cells := image.Pt(7, 23), Bits[int32](1, 7*23*5)
		u, whole := gridOf(t, size, 5, cells), Image(t, world.Device(), size.X, size.Y, 5, cells)
		between, wholeBetween := gridOf[int32](t, size, 1, nil), Image[int32](t, world.Device(), size.X, size.Y, 1, nil)
		Must(t, world.Iterate(t.Context(), step, 4, gpgpu.Args{"u": u, "flux": between}))
		Must(t, step.Iterate(t.Context(), 4, gpgpu.Args{"u": whole, "flux": wholeBetween}))
		holds(t, u, Cells(t, whole))
		holds(t, between, Cells(t, wholeBetween))
	}
}

// The steps end within a round. One grid is read at its cell alone, and one is both an input and an output.
func deepHalosHaveTheBitsOfOneDevice(t *testing.T) {
	dev, size := Open(t, gpgpu.WithPath(gpgpu.Fragment), gpgpu.WithCheck(gpgpu.CheckOn)), image.Pt(13, 50*world.Ranks()+1)
	if paths := world.Device().Info().Paths; len(paths) > 1 {
		defer Forms[0].Force(t, world.Device(), 3, 8)()
	}
	for _, rule := range []string{"wrap", "mirror"} {
		source := "layout(" + rule + ") in int u; in int a; out int v; inout int sum; void main() { v = near(u, 1, -1) + 3 * near(u, -1, 1) + a * cell.y + sum; sum += iteration; }"
		k, plain := Kernel(t, world.Device(), source, gpgpu.KernelPath(gpgpu.Fragment)), Kernel(t, dev, source)
		spread, whole := gpgpu.Args{}, gpgpu.Args{}
		for i, name := range []string{"u", "a", "sum"} {
			cells := Bits[int32](uint64(i), size.X*size.Y)
			spread[name], whole[name] = gridOf(t, size, 1, cells), Image(t, dev, size.X, size.Y, 1, cells)
		}
		spread["v"], whole["v"] = spread["u"], whole["u"]
		for _, steps := range []int{53, 25, 3} {
			Must(t, world.Iterate(t.Context(), k, steps, spread))
			Must(t, plain.Iterate(t.Context(), steps, whole))
			holds(t, spread["u"].(*Grid[int32]), Cells(t, whole["u"].(*image2d.GpuImage2D[int32])))
		}
		if margin := spread["a"].(*Grid[int32]).share().margin; margin != 24 && (rule == "wrap" || world.Ranks() > 1) {
			t.Errorf("the halo has %d rows, want 24", margin)
		}
	}
}

func aFailedStepReachesAllRanks(t *testing.T, compile compiler) {
	k := compile("inout int u; void main() { u = near(u, 0, cell.y == 11 && iteration == 2 ? -2 - cell.x / 9 : 0); }")
	size, cells := image.Pt(3, 12), Bits[int32](6, 36)
	g := gridOf(t, size, 1, cells)
	Refused(t, world.Iterate(t.Context(), k, math.MaxInt32, gpgpu.Args{"u": g}, Halo(1)), gpgpu.ErrHalo, "test.glsl", `"u"`)
	Refused(t, g.CopyToCPU(part(g, make([]int32, 36))), gpgpu.ErrHalo)
	Refused(t, g.Save("failed.npy"), gpgpu.ErrHalo)
	Refused(t, world.Iterate(t.Context(), k, 2, gpgpu.Args{"u": g}, Halo(2)), gpgpu.ErrHalo)
	_, err := g.Sum()
	Refused(t, err, gpgpu.ErrHalo)

	Must(t, g.CopyFromCPU(part(g, cells)))
	Must(t, world.Iterate(t.Context(), k, 2, gpgpu.Args{"u": g}, Halo(1)))
	holds(t, g, cells)
}

// impatient is a context that ends once it has been asked some times.
type impatient struct {
	context.Context
	left int
}

func (c *impatient) Err() error {
	if c.left--; c.left < 0 {
		return context.Canceled
	}
	return nil
}

func allRanksStopAtOneStep(t *testing.T) {
	for _, source := range []string{"u = near(u, 0, 1) + 1;", "u++;"} {
		ctx := t.Context()
		if world.Rank() == world.Ranks()-1 {
			ctx = &impatient{ctx, 4}
		}
		g := gridOf[int32](t, image.Pt(3, 9), 1, nil)
		err := world.Iterate(ctx, Kernel(t, world.Device(), "inout int u; void main() { "+source+" }"), math.MaxInt32, gpgpu.Args{"u": g})
		Refused(t, err, context.Canceled)
		stopped, _ := errors.AsType[*gpgpu.StoppedError](err)
		low, lowest := g.Min()
		high, highest := g.Max()
		if Must(t, errors.Join(lowest, highest)); stopped == nil || stopped.Steps < 4 || low != float64(stopped.Steps) || high != low {
			t.Fatalf("the cells count from %v to %v steps, and the error is %v", low, high, err)
		}
	}
}

func misuseIsRefused(t *testing.T) {
	dev, ranks, size := world.Device(), world.Ranks(), image.Pt(3, 8)
	k := Kernel(t, dev, "layout(wrap) inout int u; in int a; uniform int n = 1; void main() { u = near(u, 0, n) + a; }")
	cells := Bits[int32](7, 24)
	g, freed := gridOf(t, size, 1, cells), gridOf[int32](t, size, 1, nil)
	freed.Free()
	args := gpgpu.Args{"u": g, "a": g}
	refused := func(err error, parts ...string) { t.Helper(); Refused(t, err, gpgpu.ErrBadArgument, parts...) }
	refused(world.Iterate(t.Context(), k, 1, args, Halo(8/ranks+1)), "thinner than the halo", fmt.Sprint("leave ", 8/ranks))
	refused(world.Iterate(t.Context(), k, 1, args, Halo(-1)), "the halo", "-1")
	refused(world.Iterate(t.Context(), k, 1, args, nil), "option is nil")
	refused(world.Iterate(t.Context(), k, -1, args), "the steps", "-1")
	refused(world.Iterate(t.Context(), k, 2, args, FirstStep(math.MaxInt32-1)), "the steps")
	refused(world.Iterate(t.Context(), nil, 1, args), "kernel is nil")
	refused(world.Iterate(context.Context(nil), k, 1, args), "context is nil")
	refused((*World)(nil).Iterate(t.Context(), k, 1, args), "world is nil")
	if ranks > 1 {
		refused(world.Iterate(t.Context(), k, 1+world.Rank(), args), "different calls", "Iterate of 2 steps")
	}
	for _, c := range []struct {
		args    gpgpu.Args
		message string
	}{
		{gpgpu.Args{"a": g}, `"u" needs a *cluster.Grid`},
		{gpgpu.Args{"u": g}, `no argument for the image "a"`},
		{gpgpu.Args{"u": g, "a": Image[int32](t, dev, 3, 8, 1, nil)}, `"a" needs a *cluster.Grid`},
		{gpgpu.Args{"u": g, "a": gridOf[int32](t, image.Pt(3, 9), 1, nil)}, "3×9"},
		{gpgpu.Args{"u": g, "a": gridOf[float32](t, size, 1, nil)}, "declared int"},
		{gpgpu.Args{"u": g, "a": freed}, "grid was freed"},
		{gpgpu.Args{"u": g, "a": (*Grid[int32])(nil)}, "grid is nil"},
		{gpgpu.Args{"u": g, "a": g, "n": g}, `"n"`},
		{gpgpu.Args{"u": g, "a": g, "n": map[bool]any{true: 0.5, false: 0}[world.Rank() == ranks-1]}, `"n"`},
	} {
		Refused(t, world.Iterate(t.Context(), k, 1, c.args), gpgpu.ErrBadArgument, "test.glsl", c.message)
	}
	native := Kernel(t, dev, "#version 130\nout ivec4 u; void main() { u = ivec4(1); }")
	Refused(t, world.Iterate(t.Context(), native, 1, gpgpu.Args{"u": g}), gpgpu.ErrUnsupported, "native shader")
	holds(t, g, cells)

	Refused(t, g.CopyFromCPU(make([]int32, 25)), gpgpu.ErrBadArgument, "25 elements")
	for _, shape := range [][3]int{{0, 8, 1}, {3, ranks - 1, 1}, {3, 8, 65}, {math.MaxInt, math.MaxInt, 1}, {math.MaxInt32, 8, 1}} {
		_, err := Alloc[int32](world, shape[0], shape[1], shape[2])
		Refused(t, err, gpgpu.ErrBadArgument)
	}
}
