package sparse

import (
	"bytes"
	"compress/gzip"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/array"
	"github.com/texel/texel/internal/test/testgl"
)

// model is a matrix as triplets.
type model struct {
	rows, columns int
	i, j          []int
	values        []float64
}

func (m *model) add(i, j int, v float64) {
	m.i, m.j, m.values = append(m.i, i), append(m.j, j), append(m.values, v)
}

// mul multiplies by a matrix of the given columns.
func (m model) mul(x []float64, columns int) []float64 {
	y := make([]float64, m.rows*columns)
	for k, v := range m.values {
		for c := range columns {
			y[m.i[k]*columns+c] += v * x[m.j[k]*columns+c]
		}
	}
	return y
}

func converted[R, T array.Float](values []T) []R {
	all := make([]R, len(values))
	for i, v := range values {
		all[i] = R(v)
	}
	return all
}

func matrixOf[T array.Float](t *testing.T, dev *gpgpu.Device, m model) *Matrix[T] {
	t.Helper()
	made, err := FromTriplets(dev, m.rows, m.columns, m.i, m.j, converted[T](m.values))
	testgl.Must(t, err)
	t.Cleanup(made.Free)
	return made
}

func numbers[T array.Float](t *testing.T, a array.Array[T]) []float64 {
	t.Helper()
	data, err := a.ToSlice()
	testgl.Must(t, err)
	return converted[float64](data)
}

// both runs a test in each type, on each path.
func both(t *testing.T, floats, doubles func(*testing.T, *gpgpu.Device)) {
	testgl.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		floats(t, dev)
		testgl.WithDoubles(t, dev, func(t *testing.T) { doubles(t, dev) })
	})
}

// scattered has small whole numbers, whose sums are exact, at random places of rows with the given lengths.
func scattered(rows, columns int, length func(row int) int) model {
	m, random := model{rows: rows, columns: columns}, rand.New(rand.NewPCG(1, 2))
	for row := range rows {
		for range length(row) {
			m.add(row, random.IntN(columns), float64(random.IntN(9)-4))
		}
	}
	return m
}

func TestProducts(t *testing.T) { both(t, testProducts[float32], testProducts[float64]) }

func testProducts[T array.Float](t *testing.T, dev *gpgpu.Device) {
	for name, m := range map[string]model{
		"one":      scattered(1, 1, func(int) int { return 3 }),
		"nothing":  scattered(5, 3, func(int) int { return 0 }),
		"no rows":  scattered(0, 3, nil),
		"even":     scattered(1003, 777, func(int) int { return 5 }),
		"uneven":   scattered(2001, 30011, func(row int) int { return 40000 / (1 + row*37%2001) / (1 + row%3) * min(1, row%7) }),
		"few long": scattered(3, 70001, func(row int) int { return 50000 * row }),
	} {
		t.Run(name, func(t *testing.T) {
			own := matrixOf[T](t, dev, m)
			transpose, err := own.Transpose()
			testgl.Must(t, err)
			for matrix, m := range map[*Matrix[T]]model{own: m, transpose: {m.columns, m.rows, m.j, m.i, m.values}} {
				for _, shape := range [][]int{{m.columns}, {m.columns, 1}, {m.columns, 6}} {
					columns := append(shape, 1)[1]
					x := testgl.Whole[float64](3, m.columns*columns, 7)
					testgl.Close(t, numbers(t, matrix.MatMul(array.From(dev, converted[T](x), shape...))), m.mul(x, columns), 0)
				}
			}
		})
	}
}

func TestEntries(t *testing.T) {
	testgl.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		m, err := FromCSR(dev, 3, 4, []int32{0, 3, 3, 4}, []int32{3, 0, 3, 2}, []float32{1, 2, 3, 4})
		testgl.Must(t, err)
		if rows, columns := m.Shape(); rows != 3 || columns != 4 || m.Entries() != 3 {
			t.Errorf("it is %d × %d with %d entries", rows, columns, m.Entries())
		}
		testgl.Same(t, numbers(t, m.Diagonal()), []float64{2, 0, 4})
		// An infinity spoils only the rows that have its column.
		testgl.Same(t, numbers(t, m.MatMul(array.From(dev, []float32{float32(math.Inf(1)), 1, 1, 1}))), []float64{math.Inf(1), 0, 4})
		testgl.Refused(t, m.MatMul(array.Zeros[float32](dev, 3)).Err(), gpgpu.ErrBadArgument, "sparse.MatMul", "3 × 4", "(3)")
		m.Free()
		testgl.Refused(t, m.MatMul(array.Zeros[float32](dev, 4)).Err(), gpgpu.ErrBadArgument, "freed")
	})
}

func TestRefusedMatrices(t *testing.T) {
	dev, one := testgl.Devices(t)[0], []float32{1}
	errorOf := func(_ *Matrix[float32], err error) error { return err }
	testgl.Refused(t, errorOf(FromTriplets(dev, 2, 2, []int{2}, []int{0}, one)), gpgpu.ErrBadArgument, "entry 0 is at (2, 0)", "count from 0")
	testgl.Refused(t, errorOf(FromTriplets(dev, 2, 2, []int64{0}, []int64{1 << 32}, one)), gpgpu.ErrBadArgument, "4294967296")
	testgl.Refused(t, errorOf(FromTriplets(dev, 2, 2, []int{0, 1}, []int{0}, one)), gpgpu.ErrBadArgument, "as many")
	testgl.Refused(t, errorOf(FromTriplets(dev, 1<<40, 2, []int{0}, []int{0}, one)), gpgpu.ErrBadArgument, "268435456")
	testgl.Refused(t, errorOf(FromTriplets(dev, 2, 2, []int{1, 1}, []int{0, 0}, []float32{3e38, 3e38})), gpgpu.ErrNotFinite, "+Inf in row 1, column 0")
	testgl.Refused(t, errorOf(FromTriplets(nil, 2, 2, []int{0}, []int{0}, one)), gpgpu.ErrBadArgument)
	testgl.Refused(t, errorOf(FromCSR(dev, 2, 2, []int{0, 2, 1}, []int{0}, one)), gpgpu.ErrBadArgument, "without falling")
	testgl.Refused(t, errorOf(FromCSR(dev, 2, 2, []int{0, 1}, []int{0}, one)), gpgpu.ErrBadArgument, "one more")
	testgl.Refused(t, errorOf((*Matrix[float32])(nil).Transpose()), gpgpu.ErrBadArgument, "nil")
}

func TestLoad(t *testing.T) {
	dev, folder := testgl.Devices(t)[0], t.TempDir()
	text := []byte("%%MatrixMarket matrix coordinate real symmetric\n2 2 2\n1 1 4\n2 1 -1\n")
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := w.Write(text)
	testgl.Must(t, err)
	testgl.Must(t, w.Close())
	load := func(name string, data []byte) (*Matrix[float32], error) {
		testgl.Must(t, os.WriteFile(filepath.Join(folder, name), data, 0o600))
		return Load[float32](dev, filepath.Join(folder, name))
	}
	for name, data := range map[string][]byte{"a.mtx": text, "a.mtx.gz": packed.Bytes()} {
		m, err := load(name, data)
		testgl.Must(t, err)
		testgl.Same(t, numbers(t, m.MatMul(array.From(dev, []float32{1, 10}))), []float64{-6, -1})
	}
	_, err = load("cut.mtx.gz", packed.Bytes()[:packed.Len()-4])
	testgl.Refused(t, err, nil, "cut.mtx.gz", "unexpected EOF")
}
