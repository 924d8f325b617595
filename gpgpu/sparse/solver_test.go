package sparse

import (
	"context"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/array"
	"github.com/texel/texel/gpgpu/linalg"
	"github.com/texel/texel/internal/test/testgl"
)

type solver[T array.Float] func(context.Context, Operator[T], array.Array[T], *Settings[T]) (Solution[T], error)

func solvers[T array.Float]() map[string]solver[T] {
	return map[string]solver[T]{"CG": CG[T], "BiCGSTAB": BiCGSTAB[T], "GMRES": GMRES[T]}
}

// diffusion is the negated Laplacian of a grid, with a drift that makes it unsymmetric, and with its rows and columns in some units.
func diffusion(width, height int, drift float64, unit func(i int) float64) model {
	m := model{rows: width * height, columns: width * height}
	for i := range m.rows {
		for _, e := range [][3]float64{{0, 0, 4}, {-1, 0, -1 - drift}, {1, 0, -1 + drift}, {0, -1, -1}, {0, 1, -1}} {
			if x, y := i%width+int(e[0]), i/width+int(e[1]); uint(x) < uint(width) && uint(y) < uint(height) {
				m.add(i, y*width+x, e[2]*unit(i)*unit(y*width+x))
			}
		}
	}
	return m
}

func plain(int) float64 { return 1 }

// judge checks that a solution has a residual of at most the tolerance, and has reported it.
func judge[T array.Float](t *testing.T, s Solution[T], product func(x []float64) []float64, b []float64, tolerance float64) {
	t.Helper()
	got := floats.Distance(product(numbers(t, s.X)), b, 2) / floats.Norm(b, 2)
	if !(s.Residual <= tolerance) || !(math.Abs(got-s.Residual) <= tolerance/4) {
		t.Errorf("the residual is %.3g, and is reported as %.3g; want at most %g", got, s.Residual, tolerance)
	}
}

func usual[T array.Float]() float64 {
	return map[bool]float64{false: 1e-10, true: 1e-5}[1+T(0x1p-30) == 1]
}

func TestSolvers(t *testing.T) { both(t, testSolvers[float32], testSolvers[float64]) }

func testSolvers[T array.Float](t *testing.T, dev *gpgpu.Device) {
	for name, solve := range solvers[T]() {
		t.Run(name, func(t *testing.T) {
			drift := map[bool]float64{true: 0.25}[name != "CG"]
			m := diffusion(13, 11, drift, plain)
			a, b := matrixOf[T](t, dev, m), converted[T](testgl.Uniform[float32](1, m.rows, -1e25, 1e25))
			var seen []int
			s, err := solve(t.Context(), a.MatMul, array.From(dev, b), &Settings[T]{Restart: 20, OnProgress: func(n int, _ float64) { seen = append(seen, n) }})
			testgl.Must(t, err)
			judge(t, s, func(x []float64) []float64 { return m.mul(x, 1) }, converted[float64](b), usual[T]())
			if !slices.IsSorted(seen) || seen[len(seen)-1] != s.Iterations || 2*len(seen) > s.Iterations || s.Iterations > 150 {
				t.Errorf("it took %d iterations, and looked after %v", s.Iterations, seen)
			}
			if again, err := solve(t.Context(), a.MatMul, array.From(dev, b), &Settings[T]{Guess: s.X}); err != nil || again.Iterations != 0 {
				t.Errorf("from the solution it took %d iterations: %v", again.Iterations, err)
			}

			m = diffusion(13, 11, drift, func(i int) float64 { return float64(int(1) << (i * 5 % 7)) })
			a = matrixOf[T](t, dev, m)
			diagonal := a.Diagonal()
			b = converted[T](m.mul(testgl.Whole[float64](2, m.rows, 9), 1))
			s, err = solve(t.Context(), a.MatMul, array.From(dev, b), &Settings[T]{MaxIterations: 200, Preconditioner: func(r array.Array[T]) array.Array[T] { return r.Div(diagonal) }})
			testgl.Must(t, err)
			judge(t, s, func(x []float64) []float64 { return m.mul(x, 1) }, converted[float64](b), usual[T]())
		})
	}
}

func TestShortCases(t *testing.T) {
	testgl.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		same := func(x array.Array[float32]) array.Array[float32] { return x }
		for name, solve := range solvers[float32]() {
			for _, b := range [][]float32{{}, {0, 0}, {3}, {1, -2, 4}} {
				s, err := solve(t.Context(), same, array.From(dev, b), nil)
				if testgl.Must(t, err); s.Iterations > 1 {
					t.Errorf("%s took %d iterations for the identity", name, s.Iterations)
				}
				testgl.Close(t, numbers(t, s.X), b, 1e-6)
			}
		}
	})
}

func TestSolversThatFail(t *testing.T) {
	testgl.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		type vector = array.Array[float32]
		m := diffusion(13, 11, 0, plain)
		a, b := matrixOf[float32](t, dev, m), array.Uniform[float32](dev, 1, m.rows)
		places := array.Range[float32](dev, 0, 1, m.rows)
		for name, solve := range solvers[float32]() {
			refused := func(a Operator[float32], b vector, settings *Settings[float32], kind error, parts ...string) Solution[float32] {
				t.Helper()
				s, err := solve(t.Context(), a, b, settings)
				testgl.Refused(t, err, kind, append(parts, "sparse."+name)...)
				return s
			}
			s := refused(a.MatMul, b, &Settings[float32]{MaxIterations: 5}, linalg.ErrNotConverged, "most iterations, 5")
			judge(t, s, func(x []float64) []float64 { return m.mul(x, 1) }, numbers(t, b), 1)
			refused(a.MatMul, b, &Settings[float32]{Tolerance: 1e-9}, linalg.ErrNotConverged, "rounding", "float32")
			s = refused(a.MatMul, b.Div(places), nil, gpgpu.ErrNotFinite, "the right-hand side")
			testgl.Refused(t, s.X.Err(), gpgpu.ErrNotFinite)
			refused(func(x vector) vector { return x.Div(places) }, b, nil, gpgpu.ErrNotFinite, "the operator")
			refused(func(x vector) vector { return x.Mul(places) }, b, nil, nil) // singular, with no solution
			refused(func(x vector) vector { return x.Reshape(11, 13) }, b, nil, gpgpu.ErrBadArgument, "(11, 13)")
			refused(func(x vector) vector { return x.Reshape(7) }, b, nil, gpgpu.ErrBadArgument, "Reshape")
			refused(nil, b, nil, gpgpu.ErrBadArgument, "nil")
			refused(a.MatMul, b, &Settings[float32]{Guess: b.Reshape(11, 13)}, gpgpu.ErrBadArgument, "guess")
			refused(a.MatMul, b, &Settings[float32]{Tolerance: -1}, gpgpu.ErrBadArgument, "Tolerance")

			ctx, cancel := context.WithCancel(t.Context())
			s, err := solve(ctx, a.MatMul, b, &Settings[float32]{OnProgress: func(int, float64) { cancel() }})
			if testgl.Refused(t, err, context.Canceled); s.Iterations != 1 || s.X.Err() != nil {
				t.Errorf("%s went on for %d iterations: %v", name, s.Iterations, s.X.Err())
			}
		}
		_, err := CG(t.Context(), func(x vector) vector { return x.Mul(places.SubScalar(9.5)) }, b, nil)
		testgl.Refused(t, err, linalg.ErrNotPositiveDefinite)
	})
}

func TestStencil(t *testing.T) {
	testgl.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		for _, shape := range [][]int{{11, 13}, {5, 6, 7}} {
			layout := map[int]string{3: "volume, "}[len(shape)]
			k := testgl.Kernel(t, dev, "#include <difference.glsl>\nuniform float shift; layout("+layout+"zero) in float u; layout("+layout+"zero) out float v; void main() { v = shift * u - laplace(u); }")
			b := array.Uniform[float32](dev, 1, shape...)
			s, err := CG(t.Context(), Stencil[float32](k, "u", "v", gpgpu.Args{"shift": 0.1}), b, &Settings[float32]{Preconditioner: Multigrid[float32](), MaxIterations: 15})
			testgl.Must(t, err)
			judge(t, s, func(x []float64) []float64 {
				return floats.SubTo(make([]float64, len(x)), floats.ScaleTo(make([]float64, len(x)), 0.1, x), laplacian(x, shape, slices.Repeat([]array.Border{array.Zero}, 3)))
			}, numbers(t, b), 1e-5)
			_, err = CG(t.Context(), Stencil[float32](k, "u", "w", nil), b, nil)
			testgl.Refused(t, err, gpgpu.ErrBadArgument)
		}
	})
}

func TestSolversStayFlat(t *testing.T) {
	m := diffusion(64, 64, 0, plain)
	for name, vectors := range map[string]int64{"CG": 12, "BiCGSTAB": 20, "GMRES": 64} {
		dev := testgl.Open(t)
		a, b := matrixOf[float32](t, dev, m), array.Normal[float32](dev, 1, m.rows).Start()
		before, err := dev.Stats(t.Context())
		testgl.Must(t, err)
		s, err := solvers[float32]()[name](t.Context(), a.MatMul, b, &Settings[float32]{MaxIterations: 80})
		testgl.Refused(t, err, linalg.ErrNotConverged)
		s.X.Free()
		after, err := dev.Stats(t.Context())
		if testgl.Must(t, err); after.InUse != before.InUse || after.Peak-before.InUse > vectors*4*int64(m.rows) {
			t.Errorf("%s took %d vectors, and has kept %d bytes", name, (after.Peak-before.InUse)/4/int64(m.rows), after.InUse-before.InUse)
		}
	}
}

// On a long rod, an error of a percent leaves no longer a residual than rounding does.
func TestASmoothErrorIsNotRounding(t *testing.T) {
	const n = 1000
	dev, m, want := testgl.Devices(t)[0], model{rows: n, columns: n}, make([]float32, n)
	for i := range n {
		for j := max(0, i-1); j < min(n, i+2); j++ {
			m.add(i, j, float64(2-3*(i-j)*(i-j)))
		}
		want[i] = float32((i+1)*(n-i)) / 2
	}
	a, b, guess := matrixOf[float32](t, dev, m), array.Fill[float32](dev, 1, n), array.From(dev, want).MulScalar(0.99)
	for _, solve := range solvers[float32]() {
		_, err := solve(t.Context(), a.MatMul, b, &Settings[float32]{Guess: guess, MaxIterations: 64})
		testgl.Refused(t, err, linalg.ErrNotConverged)
	}
	s, err := CG(t.Context(), a.MatMul, b, &Settings[float32]{Guess: guess})
	testgl.Must(t, err)
	testgl.Close(t, numbers(t, s.X), want, 1e-4)
}

// With values on the border alone, the second residual is orthogonal to the first.
func TestBiCGSTABWithRowsForTheBorder(t *testing.T) {
	const side = 12
	dev, m, b := testgl.Devices(t)[0], model{rows: side * side, columns: side * side}, make([]float32, side*side)
	for i := range b {
		if x, y := i%side, i/side; min(x, y) == 0 || max(x, y) == side-1 {
			m.add(i, i, 1)
			b[i] = 1
			continue
		}
		for k, step := range []int{0, -1, 1, -side, side} {
			m.add(i, i+step, float64(121*(4-5*min(k, 1))))
		}
	}
	s, err := BiCGSTAB(t.Context(), matrixOf[float32](t, dev, m).MatMul, array.From(dev, b), nil)
	testgl.Must(t, err)
	testgl.Close(t, numbers(t, s.X), slices.Repeat([]float64{1}, len(b)), 1e-4)
}
