package dense

import (
	"math"
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/internal/engine"
	"github.com/texel/texel/internal/graph"
	"github.com/texel/texel/internal/test/testgl"
)

// Each way to hold a panel is for its own number of rows, and a square matrix of the most would be slow to test.
func TestTallPanels(t *testing.T) {
	testgl.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		testTallPanels[float32](t, dev, 1e-5, 1100, 2100, 4200, 8300)
		testgl.WithDoubles(t, dev, func(t *testing.T) { testTallPanels[float64](t, dev, 1e-13, 4200, 8300) })
	})
}

func testTallPanels[T float32 | float64](t *testing.T, dev *gpgpu.Device, tolerance float64, heights ...int) {
	const columns, width = 12, 16
	d, err := engine.DeviceOf(dev)
	testgl.Must(t, err)
	for _, rows := range heights {
		a := testgl.Uniform[T](uint64(rows), rows*width, -1, 1)
		var got []T
		testgl.Must(t, graph.Do(t.Context(), graph.Of(d), "eliminate", nil, func([]*node) {
			work := copyOf(graph.Write(graph.Of(d), a, 1, rows, width))
			eliminate(work, 0, columns)
			got = graph.Read[T](work.node)
		}))
		for k := range columns {
			best := k
			for i := k; i < rows; i++ {
				if math.Abs(float64(a[i*width+k])) > math.Abs(float64(a[best*width+k])) {
					best = i
				}
			}
			for j := range width {
				a[k*width+j], a[best*width+j] = a[best*width+j], a[k*width+j]
			}
			for i := k + 1; i < rows; i++ {
				a[i*width+k] /= a[k*width+k]
				for j := k + 1; j < columns; j++ {
					a[i*width+j] -= a[i*width+k] * a[k*width+j]
				}
			}
		}
		testgl.Close(t, got, a, tolerance)
	}
}
