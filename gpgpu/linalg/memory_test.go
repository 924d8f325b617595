package linalg

import (
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/array"
	"github.com/texel/texel/internal/test/testgl"
)

// Beside its input and its results, each call takes at most three times its matrix. A card splits small products to keep busy, so it gets a larger one.
func TestMemory(t *testing.T) {
	type arrays = []array.Array[float32]
	for _, shared := range testgl.Devices(t) {
		n := map[bool]int{false: 256, true: 2048}[shared.Info().Hardware]
		for name, call := range map[string]func(a array.Array[float32]) arrays{
			"Solve":    func(a array.Array[float32]) arrays { return arrays{Solve(a, a.Slice(1, 0, 1))} },
			"Cholesky": func(a array.Array[float32]) arrays { return arrays{NewCholesky(a).L()} },
			"QR":       func(a array.Array[float32]) arrays { return arrays{NewQR(a.Reshape(n*n/32, 32)).Q()} },
			"SymEigen": func(a array.Array[float32]) arrays { w, v := SymEigen(a); return arrays{w, v} },
			"SVD":      func(a array.Array[float32]) arrays { u, w, v := SVD(a); return arrays{u, w, v} },
		} {
			l := labOn[float32](t, testgl.Open(t, gpgpu.WithPath(shared.Path())))
			own := n * n
			for _, result := range call(l.up(filled(n, n, func(i, j int) float64 { return map[bool]float64{false: 1e-3, true: float64(1 + i)}[i == j] }))) {
				testgl.Must(t, result.Eval(t.Context()))
				own += result.Len()
			}
			stats, err := l.dev.Stats(t.Context())
			testgl.Must(t, err)
			const limit = 3.1 // with the scales and the pivots
			more := float64(stats.Peak-int64(4*own)) / float64(4*n*n)
			if t.Logf("%s on the %v path takes %.2f times its matrix", name, shared.Path(), more); more > limit {
				t.Fail()
			}
		}
	}
}
