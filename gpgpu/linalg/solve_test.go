package linalg

import (
	"context"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/array"
	"github.com/texel/texel/internal/test/testgl"
)

var squares = []sample{
	{"normal", 1, 1, 1}, {"normal", 70, 3, 3}, {"even", 9, 8, 8}, {"scaled rows", 3, 7, 7}, {"scaled columns", 3, 7, 7}, {"normal", 19, 13, 13}, {"ill", 3, 30, 30},
	{"scaled rows", 1, 67, 67}, {"scaled columns", 3, 67, 67}, {"positive", 1, 203, 203},
}

func TestSolve(t *testing.T) { both(t, testSolve, testSolve) }

func testSolve[T array.Float](l lab[T]) {
	l.each(squares, []sample{{"normal", 300, 50, 50}, {"normal", 1, 1101, 1101}}, func(l lab[T], all []*mat.Dense) {
		n, _ := all[0].Dims()
		b := l.batch(sample{"normal", len(all), n, 5})
		for i, x := range l.down(Solve(l.up(all...), l.up(b...))) {
			l.solves(all[i], x, b[i])
		}
	})
}

func TestLU(t *testing.T) { both(t, testLU, testLU) }

func testLU[T array.Float](l lab[T]) {
	l.each([]sample{{"even", 3, 5, 5}, {"even", 3, 37, 37}, {"scaled columns", 3, 17, 17}, {"scaled rows", 3, 17, 17}}, nil, func(l lab[T], all []*mat.Dense) {
		n, _ := all[0].Dims()
		f := NewLU(l.up(all...))
		defer f.Free()
		lower, upper, order := f.Factors()
		sign, log := f.LogDet()
		ls, us, orders, signs, logs, dets := l.down(lower), l.down(upper), l.numbers(array.Convert[T](order)), l.numbers(sign), l.numbers(log), l.numbers(f.Det())
		for i, a := range all {
			l.triangular("U", us[i])
			l.triangular("L", ls[i].T())
			l.small("L U", times(ls[i], us[i]), filled(n, n, func(row, j int) float64 { return a.At(int(orders[i*n+row]), j) }), norm(a), n)
			want, wantSign := mat.LogDet(a)
			testgl.Close(l, []float64{signs[i], logs[i], dets[i] / math.Exp(want)}, []float64{wantSign, want, wantSign}, 30*float64(n)*l.epsilon)
		}
	})
}

func TestPivotsAreTheGreatest(t *testing.T) {
	floats(t, func(l lab[float32]) {
		lower, _, _ := NewLU(l.up(l.matrix("normal", 150, 150))).Factors()
		testgl.Same(l, l.numbers(lower.Abs().Along(0, 1).Max()), []float64{1})
	})
}

func TestInverseAndTriangles(t *testing.T) {
	floats(t, func(l lab[float32]) {
		l.each([]sample{{"even", 3, 3, 3}, {"even", 3, 75, 75}}, nil, func(l lab[float32], all []*mat.Dense) {
			n, _ := all[0].Dims()
			for i, x := range l.down(Inverse(l.up(all...))) {
				l.solves(all[i], x, eye(n))
			}
			a, b := filled(n, n, func(i, j int) float64 { return all[0].At(i, j) + 8*float64(1-min(1, max(i-j, j-i))) }), l.matrix("normal", n, 6)
			lower := filled(n, n, func(i, j int) float64 { return float64(float32(a.At(i, j))) * float64(min(1, max(0, i-j+1))) })
			l.solves(lower, l.down(SolveLower(l.up(a), l.up(b)))[0], b)
			l.solves(mat.DenseCopyOf(lower.T()), l.down(SolveUpper(l.up(a).Transpose(), l.up(b)))[0], b)
		})
		huge := array.From(l.dev, []float32{0x1p127}, 1, 1)
		testgl.Same(l.T, gpgpu.Must(SolveLower(huge, huge).ToSlice()), []float32{1})
	})
}

func TestCholesky(t *testing.T) { both(t, testCholesky, testCholesky) }

func testCholesky[T array.Float](l lab[T]) {
	samples := []sample{{"definite", 1, 1, 1}, {"definite", 37, 6, 6}, {"ill definite", 5, 30, 30}, {"scaled definite", 3, 67, 67}, {"definite", 1, 203, 203}}
	l.each(samples, []sample{{"definite", 1, 601, 601}}, func(l lab[T], all []*mat.Dense) {
		n, _ := all[0].Dims()
		f, b := NewCholesky(l.up(all...)), l.batch(sample{"normal", len(all), n, 2})
		lowers, xs, logs := l.down(f.L()), l.down(f.Solve(l.up(b...))), l.numbers(f.LogDet())
		for i, a := range all {
			units := diagonal(filled(1, n, func(_, j int) float64 { return 1 / math.Sqrt(a.At(j, j)) }).RawRowView(0))
			l.triangular("L", lowers[i].T())
			l.small("L Lᵀ", times(units, lowers[i], lowers[i].T(), units), times(units, a, units), norm(times(units, a, units)), n)
			l.solves(a, xs[i], b[i])
			want, _ := mat.LogDet(times(lowers[i], lowers[i].T()))
			testgl.Close(l, logs[i:i+1], []float64{want}, map[bool]float64{false: 1e-3, true: 1e-5}[l.epsilon > 1e-10])
		}
	})
}

func TestRightHandSides(t *testing.T) {
	floats(t, func(l lab[float32]) {
		// Each matrix is a multiple of the identity, so the solution is a quotient that broadcasts.
		for _, c := range []struct{ batch, b, want []int }{
			{nil, []int{3}, []int{3}}, {[]int{2}, []int{3}, []int{2, 3}}, {[]int{2}, []int{2, 3}, []int{2, 3}}, {[]int{2}, []int{3, 4}, []int{2, 3, 4}},
			{nil, []int{5, 3, 2}, []int{5, 3, 2}}, {[]int{2, 1}, []int{4, 3, 2}, []int{2, 4, 3, 2}}, {[]int{1, 2}, []int{3, 1, 3, 1}, []int{3, 2, 3, 1}},
			{[]int{0}, []int{3}, []int{0, 3}}, {nil, []int{3, 0}, []int{3, 0}},
		} {
			multiples := array.Uniform[float32](l.dev, 1, append(slices.Clone(c.batch), 1, 1)...).AddScalar(1)
			b := array.Uniform[float32](l.dev, 2, c.b...)
			x := Solve(array.Eye[float32](l.dev, 3, 3, 0).Mul(multiples), b)
			if !slices.Equal(x.Shape(), c.want) {
				l.Fatalf("a batch of %v and %v gave %v (%v), want %v", c.batch, c.b, x.Shape(), x.Err(), c.want)
			}
			if len(c.want) == len(c.batch)+1 {
				multiples = multiples.Reshape(append(slices.Clone(c.batch), 1)...)
			}
			testgl.Close(l, l.numbers(x), l.numbers(b.Div(multiples)), 1e-6)
		}
	})
}

func TestSingular(t *testing.T) { both(t, testSingular, testSingular) }

func testSingular[T array.Float](l lab[T]) {
	samples := []sample{{"one short", 20, 3, 3}, {"zero", 1, 3, 3}, {"one short", 10, 13, 13}, {"ones", 1, 13, 13}, {"one short", 2, 67, 67}, {"deficient", 1, 67, 67}}
	l.each(samples, []sample{{"one short", 1, 601, 601}}, func(l lab[T], all []*mat.Dense) {
		n, _ := all[0].Dims()
		good, b := l.matrix("even", n, n), l.up(l.matrix("normal", n, 5))
		for _, a := range all {
			l.refused(Solve(l.up(good, good, a), b), ErrSingular, "the matrix at (2) in the batch is singular")
		}
	})
}

func TestRefusals(t *testing.T) {
	floats(t, func(l lab[float32]) {
		nan, from := float32(math.NaN()), func(data ...float32) array.Array[float32] { return array.From(l.dev, data, 2, 2) }
		good, bad, flat, b := from(2, 1, 1, 2), from(2, 1, nan, 2), from(1, 2, 2, 4), array.From(l.dev, []float32{1, 2})
		values, _ := SymEigen(bad)
		_, singular, _ := SVD(bad)
		for _, x := range []array.Array[float32]{Solve(bad, b), Det(bad), SolveLower(bad, b), NewCholesky(bad).L(), LeastSquares(bad, b), values, singular} {
			l.refused(x, gpgpu.ErrNotFinite, "linalg.", "the matrix has NaN in row 1, column 0")
		}
		l.refused(Solve(good, bad), gpgpu.ErrNotFinite, "linalg.Solve: the right-hand side has NaN in row 1, column 0")
		l.refused(Solve(good.MulScalar(1e-30), b.MulScalar(1e30)), gpgpu.ErrNotFinite, "too large for float32")
		l.refused(Inverse(array.Stack(0, good, good, flat, good).Reshape(2, 2, 2, 2)), ErrSingular, "at (1, 0) in the batch")
		l.refused(SolveUpper(from(1, 2, 3, 0), b), ErrSingular, "element 1 of its diagonal")
		l.refused(NewCholesky(array.Stack(0, good, from(1, 3, 3, 1))).L(), ErrNotPositiveDefinite, "at (1) in the batch", "first 2 rows")
		l.refused(NewCholesky(from(1, 1, 1, 1.0000001)).Solve(b), ErrSingular, "condition number")
		l.refused(NewCholesky(from(1, 1, 1, 1.0000001)).LogDet(), ErrSingular)
		values, _ = SymEigen(good.MulScalar(1.5e38))
		l.refused(values, gpgpu.ErrNotFinite, "an eigenvalue too large")
		l.refused(PseudoInverse(good.MulScalar(1.5e38), 0), gpgpu.ErrNotFinite, "a singular value too large")
		l.refused(NewCholesky(from(2, 0, 1, 2)).L(), gpgpu.ErrBadArgument, "not symmetric", "(0, 1) and (1, 0)")
		l.refused(Solve(b, b), gpgpu.ErrBadArgument, "no matrix")
		l.refused(Solve(good.Reshape(1, 4), b), gpgpu.ErrBadArgument, "not square")
		l.refused(Solve(good, good.Reshape(4)), gpgpu.ErrBadArgument, "(4)", "(2, 2)")
		l.refused(NewQR(good.Reshape(1, 4)).Solve(b), gpgpu.ErrBadArgument, "LeastSquares")
		l.refused(PseudoInverse(good, -1), gpgpu.ErrBadArgument, "cutoff")
		l.refused(LU[float32]{}.Solve(b), gpgpu.ErrBadArgument, "zero value")
		l.refused(NewLU(b).Solve(b), gpgpu.ErrBadArgument, "linalg.NewLU", "no matrix")
		freed := NewQR(good)
		freed.Free()
		l.refused(freed.Q(), gpgpu.ErrBadArgument, "freed")

		sign, log := LogDet(flat)
		testgl.Same(l, slices.Concat(l.numbers(Det(flat)), l.numbers(sign), l.numbers(log)), []float64{0, 0, math.Inf(-1)})

		// Wilkinson's matrix is well conditioned, but doubles its last column in each step of elimination.
		growing := filled(40, 40, func(i, j int) float64 {
			return float64(max(min(1, max(0, j-i+1))*(1-min(1, max(0, j-i))), j/39) - min(1, max(0, i-j)))
		})
		l.refused(Inverse(l.up(growing)), ErrSingular, "unstable", "LeastSquares")
	})
}

func TestCancelledWorkGoesOn(t *testing.T) {
	l := labOn[float32](t, testgl.Devices(t)[0])
	a, b := l.matrix("even", 67, 67), l.matrix("normal", 67, 5)
	x := Solve(l.up(a), l.up(b))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	testgl.Refused(t, x.Eval(ctx), context.Canceled)
	l.solves(a, l.down(x)[0], b)
}

func TestUnitsOfABand(t *testing.T) {
	floats(t, func(l lab[float32]) {
		const n = 7
		band := filled(n, n, func(i, j int) float64 { return map[int]float64{-1: 1, 0: 4, 1: 1}[i-j] })
		units := filled(n, 1, func(i, _ int) float64 { return math.Pow(128, float64(i-3)) })
		ones, scales := filled(n, 1, func(int, int) float64 { return 1 }), diagonal(units.RawMatrix().Data)
		testgl.Close(l, l.numbers(Solve(l.up(times(band, scales)), l.up(times(band, ones))).Mul(l.up(units))), ones.RawMatrix().Data, 1e-6)
		testgl.Close(l, l.numbers(Solve(l.up(times(scales, band)), l.up(times(scales, band, ones)))), ones.RawMatrix().Data, 1e-6)
	})
}
