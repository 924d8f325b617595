package array

import (
	"errors"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/image2d"
	"github.com/texel/texel/internal/test/testgl"
)

func TestImagesAndKernels(t *testing.T) {
	testgl.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		cells := testgl.Bits[int16](1, 5*2*3)
		m := testgl.Image(t, dev, 15, 2, 1, cells)
		a := FromImage(m)
		testgl.Must(t, m.Fill(0))
		own, err := a.Image()
		testgl.Must(t, err)
		testgl.Same(t, testgl.Cells(t, own), cells)
		k := testgl.Kernel(t, dev, "in int a; out int b; void main() { b = a + 1; }")
		testgl.Must(t, k.Run(gpgpu.Args{"a": a.Neg(), "b": own}))
		testgl.Same(t, testgl.Cells(t, own), each(cells, func(v int16) int16 { return 1 - v }))
		testgl.Same(t, holds(t, a, 2, 15), cells)
		testgl.Same(t, holds(t, FromImage(testgl.Image(t, dev, 5, 2, 3, cells)), 2, 15), cells)
		testgl.Same(t, holds(t, FromImage(testgl.Image(t, dev, 30, 1, 1, cells, image2d.Plain())), 30), cells)
		testgl.Refused(t, k.Run(gpgpu.Args{"a": m, "b": a}), gpgpu.ErrBadArgument, "cannot be an output")
		testgl.Refused(t, k.Run(gpgpu.Args{"a": a.Reshape(7), "b": m}), gpgpu.ErrBadArgument, "Reshape")
	})
}

func TestNewScalarsDoNotCompile(t *testing.T) {
	dev := testgl.Open(t)
	for i := range int32(5) {
		a := Range(dev, i, 2, 9+int(i)).MulScalar(i).ShiftLeft(int(i)).PowInt(int(i)).Clamp(-i, i)
		testgl.Must(t, a.Eval(t.Context()))
	}
	if count := graphOf(t, dev).Kernels(); count != 1 {
		t.Errorf("one chain took %d kernels", count)
	}
}

func TestLongLoopStaysFlat(t *testing.T) {
	steps := map[bool]int{false: 1_000_000, true: 50_000}[testing.Short()]
	dev := testgl.Open(t, gpgpu.WithMemoryBudget(1<<20))
	a, one := Zeros[int32](dev, 1000), From(dev, slices.Repeat([]int32{1}, 1000))
	for range steps / 2 {
		a = a.Add(one).AddScalar(2)
	}
	testgl.Same(t, holds(t, a), slices.Repeat([]int32{int32(3 * steps / 2)}, 1000))
	if count := graphOf(t, dev).Kernels(); count > 4 {
		t.Errorf("the loop took %d kernels", count)
	}
}

func TestWideAndSharedExpressions(t *testing.T) {
	testgl.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		sum, doubled := Zeros[uint32](dev, 3), From(dev, []uint32{1, 2, 3})
		for i := range uint32(40) {
			sum = sum.Add(From(dev, []uint32{i, 1, 2}))
		}
		want := []uint32{1, 2, 3}
		for range 100 { // as a tree this would have 3¹⁰⁰ leaves
			doubled, want = doubled.Add(doubled).Add(doubled), each(want, func(v uint32) uint32 { return 3 * v })
		}
		testgl.Same(t, holds(t, sum), []uint32{780, 40, 80})
		testgl.Same(t, holds(t, doubled), want)
	})
}

func TestFree(t *testing.T) {
	dev := testgl.Open(t)
	a := From(dev, []float32{1, 2})
	b, copied := a.AddScalar(1), a
	a.Free()
	a.Free()
	testgl.Refused(t, copied.Neg().Err(), gpgpu.ErrBadArgument, "freed")
	testgl.Same(t, holds(t, b), []float32{2, 3})
	sorted := b.Sort()
	b.Free()
	testgl.Must(t, sorted.Eval(t.Context()))
	sorted.Free()
	if bytes := inUse(t, dev); bytes != 0 {
		t.Errorf("%d bytes are still in use", bytes)
	}
	kept := From(dev, []float32{1})
	testgl.Must(t, dev.Close())
	testgl.Refused(t, kept.Neg().Err(), gpgpu.ErrClosed)
	testgl.Refused(t, Zeros[int8](dev, 1).Err(), gpgpu.ErrClosed)
	kept.Free()
}

func TestGoroutinesShareArrays(t *testing.T) {
	testgl.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		a := Range[int32](dev, 1, 1, 100).MulScalar(2)
		var wg sync.WaitGroup
		for g := range int32(16) {
			wg.Go(func() {
				for i := range 10 {
					if g == 15 && i == 5 {
						a.Free()
					}
					if sum, err := a.AddScalar(g).Sum(); err == nil && sum != 10100+100*g || err != nil && !strings.Contains(err.Error(), "freed") {
						t.Errorf("goroutine %d got %d, %v", g, sum, err)
					}
					if err := a.Eval(t.Context()); err != nil && !errors.Is(err, gpgpu.ErrBadArgument) {
						t.Error(err)
					}
				}
			})
		}
		wg.Wait()
	})
}

func TestEmptyArrays(t *testing.T) {
	testgl.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		none, wide := From[float32](dev, nil), Zeros[float32](dev, 0, 3)
		re, _ := FFT(none, none)
		top, _ := none.TopK(0)
		for _, a := range []Array[float32]{
			none.AddScalar(1).Exp(), none.CumSum(), none.Sort(), top, re, none.EMA(0.5), none.RollingStd(3), none.Filter(none.LessScalar(0)),
			none.Gather(From[int32](dev, nil)), none.Convolve(Fill[float32](dev, 1), Full), Kron(none, none), Concat(0, none, none),
			wide.Reshape(0), wide.MaxAlong(1), Normal[float32](dev, 1, 0), none.ScatterAdd(From[int32](dev, nil), none),
		} {
			testgl.Same(t, holds(t, a, 0), nil)
		}
		testgl.Same(t, holds(t, wide.SumAlong(0)), []float32{0, 0, 0})
		testgl.Same(t, holds(t, MatMul(wide.Transpose(), wide), 3, 3), make([]float32, 9))
		testgl.Same(t, holds(t, none.Histogram(2, 0, 1)), []int32{0, 0})
		is[float32](t, 0)(none.Sum())
		if mean, err := none.Mean(); err != nil || !math.IsNaN(mean) {
			t.Errorf("the mean of nothing is %v, %v", mean, err)
		}
		_, err := none.ArgMax()
		testgl.Refused(t, err, gpgpu.ErrBadArgument, "nothing")
		_, err = none.Image()
		testgl.Refused(t, err, gpgpu.ErrBadArgument, "empty")
	})
}

func TestRefusals(t *testing.T) {
	dev := testgl.Devices(t)[0]
	a, v, n := Zeros[float32](dev, 2, 3), Zeros[float32](dev, 6), Zeros[int32](dev, 6)
	re, _ := FFT(v, a)
	top, _ := v.TopK(7)
	_, dotErr := a.Dot(v)
	for _, c := range []struct {
		err      error
		mentions string
	}{
		{From(dev, []int8{1}, 2, 2).Err(), "1 elements|(2, 2)"}, {Zeros[int8](dev, -1).Err(), "(-1)"}, {Zeros[int8](dev, 1, 2, 3, 1, 1, 1, 1, 1, 1).Err(), "9 axes"},
		{Zeros[int8](dev, 1<<16, 1<<15).Err(), "too large"}, {Zeros[int8](dev, 1<<32, 1<<32).Err(), "too large"}, {Zeros[int8](nil, 1).Err(), "nil"},
		{FromImage[int8](nil).Err(), "nil"}, {a.Add(Array[float32]{}).Err(), "zero value"}, {a.Add(Zeros[float32](testgl.Open(t), 2, 3)).Err(), "different devices"},
		{a.Add(v).Exp().Sort().Err(), "Add|(2, 3)|(6)"}, {MatMul(a, a).Err(), "(2, 3) and (2, 3)"}, {dotErr, "(2, 3)|(6)"}, {Concat(0, a, v).Err(), "(2, 3)|(6)"},
		{a.Reshape(4, -1).Err(), "(2, 3)|(4, -1)"}, {a.Slice(1, 2, 4).Err(), "2 to 4"}, {v.SumAlong(1).Err(), "axis 1"}, {a.Filter(v.LessScalar(0)).Err(), "(2, 3)|(6)"},
		{n.Sqrt().Err(), "floats|int32"}, {v.Not().Err(), "integers"}, {n.ShiftLeft(-1).Err(), "-1"}, {n.XorKey(nil).Err(), "empty"}, {n.Clamp(2, 1).Err(), "above"},
		{re.Err(), "(6)|(2, 3)"}, {top.Err(), "7"}, {v.RollingSum(7).Err(), "7|(6)"}, {v.RollingSum(0).Err(), "0"}, {v.EMA(nan).Err(), "NaN"},
		{v.Histogram(0, 0, 1).Err(), "0 bins"}, {v.Convolve(a, Full).Err(), "(6)|(2, 3)"}, {v.CopyToCPU(nil), "0 elements"}, {n.PowInt(1 << 31).Err(), "32 bits"},
	} {
		testgl.Refused(t, c.err, gpgpu.ErrBadArgument, strings.Split(c.mentions, "|")...)
	}
}

func TestExplainKeepsNamesAsText(t *testing.T) {
	diagram, err := From(testgl.Devices(t)[0], []int8{1}).Named("a\"]\nend <b>#`").Explain()
	testgl.Must(t, err)
	if want := "flowchart LR\n    n0[(\"a#34;#93;#10;end #60;b#62;#35;#96;<br>int8 (1)\")]\n"; diagram != want {
		t.Errorf("got %q, want %q", diagram, want)
	}
}
