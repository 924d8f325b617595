package arraytext

import (
	"math"
	"testing"
)

// The wanted texts are what NumPy 1.24 prints.
func TestTextIsNumPys(t *testing.T) {
	for _, c := range []struct {
		shape []int
		bits  int
		at    func(i int) float64
		want  string
	}{
		{[]int{2, 1000}, 64, func(i int) float64 { return float64(i) / 2 }, "[[0.000e+00 5.000e-01 1.000e+00 ... 4.985e+02 4.990e+02 4.995e+02]\n [5.000e+02 5.005e+02 5.010e+02 ... 9.985e+02 9.990e+02 9.995e+02]]"},
		{[]int{3}, 32, func(i int) float64 { return []float64{float64(float32(1e-5)), 1, math.NaN()}[i] }, "[1.e-05 1.e+00    nan]"},
		{[]int{2, 1, 2}, 32, func(i int) float64 { return []float64{80169232, -7748808.5, math.Inf(-1), 0}[i] }, "[[[80169232.  -7748808.5]]\n\n [[      -inf        0. ]]]"},
		{[]int{7}, 64, func(i int) float64 { return float64(i) / 3 }, "[0.         0.33333333 0.66666667 1.         1.33333333 1.66666667\n 2.        ]"},
		{[]int{1001, 1}, 64, func(int) float64 { return 1 }, "[[1.]\n [1.]\n [1.]\n ...\n [1.]\n [1.]\n [1.]]"},
		{[]int{3, 0}, 64, nil, "[]"},
	} {
		var values []float64
		for _, place := range Places(c.shape) {
			values = append(values, c.at(int(place)))
		}
		if got := Join(c.shape, Floats(values, c.bits, Plain)); got != c.want {
			t.Errorf("got\n%s\nwant\n%s", got, c.want)
		}
	}
}
