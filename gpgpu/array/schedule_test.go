package array

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/internal/test/testgl"
)

// A loop takes a few kernels, and then goes 800 turns without a new one.
func TestLoopsStopCompiling(t *testing.T) {
	type vector = Array[float32]
	for name, turn := range map[string]func(r, p vector) (vector, vector, error){
		"a residual that is measured": func(r, p vector) (vector, vector, error) {
			r = r.Sub(p.MulScalar(0.001))
			_, err := r.Dot(r)
			return r, p, err
		},
		"two values that feed each other": func(x, v vector) (vector, vector, error) {
			v = v.Sub(x.MulScalar(0.01))
			return x.Add(v.MulScalar(0.01)), v, nil
		},
		"a stencil of slices": func(u, p vector) (vector, vector, error) {
			return u.Along().Roll(1).Add(u.Along().Roll(-1)).MulScalar(0.5), p, nil
		},
		"a scalar on the device": func(r, p vector) (vector, vector, error) {
			return r.Sub(p.Mul(r.Mul(p).Along().Mean())), p, nil
		},
		"an element at a time": func(r, p vector) (vector, vector, error) { return r.Set(p.Select(At(5)), At(7)), p, nil },
	} {
		t.Run(name, func(t *testing.T) {
			dev := testgl.Open(t)
			r, p := Uniform[float32](dev, 1, 4096), Uniform[float32](dev, 2, 4096)
			var err error
			var counts []int
			for settled := false; !settled; {
				for range 400 {
					r, p, err = turn(r, p)
					testgl.Must(t, err)
				}
				testgl.Must(t, r.Eval(t.Context()))
				counts = append(counts, graphOf(t, dev).Kernels())
				if settled = len(counts) > 2 && counts[len(counts)-3] == slices.Max(counts); slices.Max(counts) > 20 {
					t.Fatalf("after each 400 turns the loop had taken %v kernels", counts)
				}
			}
		})
	}
}

func TestShapesOfOneClassShareKernels(t *testing.T) {
	testgl.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		var kernels []int
		for _, h := range [][]int{{37, 1001}, {41, 917}} {
			a := Uniform[float32](dev, 1, h...).Start()
			for _, made := range []Array[float32]{a.Div(a.Along(1).Keep().Sum()), a.CumSum(), MatMul(a, a.Transpose()), a.Convolve(a.Select(At(0), Span(0, 5)), Same)} {
				testgl.Must(t, made.Eval(t.Context()))
			}
			kernels = append(kernels, graphOf(t, dev).Kernels())
		}
		if kernels[1] != kernels[0] {
			t.Errorf("the second shape compiled %d kernels", kernels[1]-kernels[0])
		}
	})
}

func TestStackingALoopsHistoryTakesFewKernels(t *testing.T) {
	dev := testgl.Open(t)
	history, want := []Array[float32]{From(dev, []float32{0.1, 0.2, 0.3})}, []float64{0.1, 0.2, 0.3}
	for i := range 300 {
		history, want = append(history, history[i].Cos()), append(want, each(want[3*i:], math.Cos)...)
	}
	testgl.Close(t, holds(t, Stack(0, history...), 301, 3), want, 1e-6)
	if count := graphOf(t, dev).Kernels(); count > 8 {
		t.Errorf("it took %d kernels", count)
	}
}

func TestChainedPowers(t *testing.T) {
	testgl.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		a := From(dev, []float32{1, 2, -0.5})
		testgl.Same(t, holds(t, a.PowInt(2).PowInt(2).PowInt(2).PowInt(2)), []float32{1, 0x1p16, 0x1p-16})
		testgl.Same(t, holds(t, a.PowInt(-2).PowInt(-2).PowInt(-2).PowInt(-2)), []float32{1, 0x1p16, 0x1p-16})
	})
}

func TestLoopsOverLargeArraysFitABudget(t *testing.T) {
	const length, turns = 1 << 18, 30
	dev, ones := testgl.Open(t, gpgpu.WithMemoryBudget(10<<20)), slices.Repeat([]float32{1}, length)
	for _, frees := range []bool{true, false} {
		sum := Zeros[float32](dev, length)
		var totals []Array[float32]
		for range turns {
			x, before := From(dev, ones), sum
			sum, totals = sum.Add(x), append(totals, x.Along().Sum())
			if frees {
				x.Free()
				before.Free()
			}
		}
		is[float32](t, turns)(sum.Max())
		is[float32](t, turns*length)(Stack(0, totals...).Sum())
	}
}

func inUse(t *testing.T, dev *gpgpu.Device) int64 {
	stats, err := dev.Stats(t.Context())
	testgl.Must(t, err)
	return stats.InUse
}

func TestNarrowRowsAndViewsWasteNoMemory(t *testing.T) {
	for _, columns := range []int{1, 3, 5} {
		dev := testgl.Open(t)
		a := From(dev, make([]float32, columns<<16), 1<<16, columns)
		made, turned := a.AddScalar(1).CumSum().Start(), a.Transpose().Along(1).Flip().Tile(3, 1)
		is[float32](t, 0)(turned.Max())
		if bytes, want := inUse(t, dev), int64(2*4*a.Len()); bytes > want+want/20 {
			t.Errorf("two arrays of %d columns take %d bytes, want %d", columns, bytes, want)
		}
		made.Free()
	}
}

func TestWhatIsCostlyAndSharedIsStored(t *testing.T) {
	x := Uniform[float32](testgl.Devices(t)[0], 1, 100)
	for shared, want := range map[Array[float32]]bool{x.AddScalar(1): false, x.Exp().Sin().Log1p(): true} {
		first, second := shared.Named("shared").Neg(), shared.Abs()
		testgl.Must(t, first.Eval(t.Context()))
		if diagram, err := second.Explain(); err != nil || strings.Contains(diagram, `[("shared`) != want {
			t.Errorf("stored should be %v: %s%v", want, diagram, err)
		}
	}
}

func TestWhatOneFormulaSharesIsNotStored(t *testing.T) {
	dev := testgl.Open(t)
	costly := Uniform[float32](dev, 1, 100).Start().Exp().Sin().Log1p()
	long := func(a Array[float32]) Array[float32] {
		for range 6 {
			a = a.Mul(a).Add(costly)
		}
		return a
	}
	before := graphOf(t, dev).Kernels()
	testgl.Must(t, long(costly.Neg()).Sub(long(costly.Abs())).Eval(t.Context()))
	if count := graphOf(t, dev).Kernels() - before; count != 1 {
		t.Errorf("it took %d kernels", count)
	}
}

// On a device with work groups, the reductions along one axis and all that uses them are one kernel.
func TestReductionsFuseWithWhatFollows(t *testing.T) {
	testgl.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		for _, c := range []struct{ outer, length, inner int }{{37, 1001, 1}, {300, 6, 1}, {3, 70, 9}, {2, 8001, 1}} {
			x := testgl.Uniform[float32](1, c.outer*c.length*c.inner, -3, 3)
			a := From(dev, x, c.outer, c.length, c.inner)
			e := a.Sub(a.Along(1).Keep().Max()).Exp()
			before := graphOf(t, dev).Kernels()
			got := holds(t, e.Div(e.Along(1).Keep().Sum()))
			if count := graphOf(t, dev).Kernels() - before; graphOf(t, dev).Tuned && count > 1 {
				t.Errorf("a softmax of %v took %d kernels", c, count)
			}
			sums := tabulate(c.outer*c.inner, func(line int) float64 {
				return total(tabulate(c.length, func(k int) float64 { return math.Exp(float64(x[(line/c.inner*c.length+k)*c.inner+line%c.inner])) }))
			})
			relative(t, got, 16, func(i int) float64 { return math.Exp(float64(x[i])) / sums[i/c.inner/c.length*c.inner+i%c.inner] })
		}
	})
}

// The reductions that a kernel has taken in must not run again by themselves, as work that was never asked for.
func TestFusedReductionsRunOnce(t *testing.T) {
	testgl.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		a, kernels := Uniform[float32](dev, 1, 8, 50).Start(), 0
		var sums []Array[float32]
		for turn := range 1100 {
			sums = append(sums, a.Along(1).Keep().Sum())
			if a.Div(sums[turn]).Start().Free(); turn == 0 {
				kernels = graphOf(t, dev).Kernels()
			}
		}
		if more := graphOf(t, dev).Kernels() - kernels; more > 0 {
			t.Errorf("%d more kernels ran", more)
		}
		testgl.Close(t, holds(t, sums[0]), byRow(widen(holds(t, a)), 50, func(row []float64) []float64 { return []float64{total(row)} }), 1e-6)
	})
}

// expiring is a context that ends once it has been asked so many times.
type expiring struct {
	context.Context
	asked *int
}

func (c expiring) Err() error {
	if *c.asked--; *c.asked < 0 {
		return context.Canceled
	}
	return nil
}

func TestCancelledWorkIsNotQueued(t *testing.T) {
	dev := testgl.Open(t)
	shift := Eye[float32](dev, 8, 8, 1).Add(Eye[float32](dev, 8, 8, -7)).Start()
	chain := []Array[float32]{shift}
	for range 12 {
		chain = append(chain, MatMul(chain[len(chain)-1], shift))
	}
	one := inUse(t, dev)
	testgl.Refused(t, chain[12].Eval(expiring{t.Context(), new(8)}), context.Canceled)
	if done := inUse(t, dev)/one - 1; done < 1 || done > 8 {
		t.Errorf("%d of 12 products were queued", done)
	}
	testgl.Same(t, holds(t, chain[12].Slice(0, 0, 1)), []float32{0, 0, 0, 0, 0, 1, 0, 0})
}

func TestErrorsNameTheUsersOperation(t *testing.T) {
	dev := testgl.Open(t, gpgpu.WithMemoryBudget(1<<20))
	n := From(dev, []int32{1, 2})
	testgl.Refused(t, n.PowScalar(2).Err(), gpgpu.ErrBadArgument, "array.PowScalar:")
	testgl.Refused(t, n.Along().Std(1).Err(), gpgpu.ErrBadArgument, "array.Std:")
	testgl.Must(t, n.Neg().Eval(t.Context()))
	testgl.Must(t, n.BroadcastTo(2, 2).Add(n).Eval(t.Context()))
	testgl.Refused(t, n.BroadcastTo(1<<20, 2).Add(n).Eval(t.Context()), gpgpu.ErrOutOfMemory, "array.Add:")
	if dev.Info().Features.Doubles {
		return
	}
	testgl.Refused(t, From(dev, []float64{1}).Sqrt().Eval(t.Context()), gpgpu.ErrUnsupported, "array.Sqrt:", "doubles")
	if err := Expr[int32]("bitCount(n)", Vars{"n": n}).Eval(t.Context()); len(dev.Info().Paths) == 1 && (err == nil || !strings.Contains(err.Error(), "bitCount")) {
		t.Errorf("a function that OpenGL 3.0 lacks gave %v", err)
	}
}

func TestExprOfTheMostArrays(t *testing.T) {
	dev := testgl.Devices(t)[0]
	vars, want := Vars{}, []float32{0, 0, 0}
	for i := range maxVars {
		vars[fmt.Sprint("a", i)] = From(dev, []float32{float32(i), 1, 2})
		want[0], want[1], want[2] = want[0]+float32(i), want[1]+1, want[2]+2
	}
	testgl.Same(t, holds(t, Expr[float32](strings.Join(slices.Collect(maps.Keys(vars)), " + "), vars)), want)
}
