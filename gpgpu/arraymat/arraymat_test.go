package arraymat_test

import (
	"fmt"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/array"
	"github.com/texel/texel/gpgpu/arraymat"
	. "github.com/texel/texel/internal/test/testgl"
)

func Example() {
	dev := gpgpu.Must(gpgpu.Open())
	defer dev.Close()

	a := arraymat.From[float32](dev, mat.NewDense(2, 3, []float64{1, 2, 3, 4, 5, 6}))
	gram := gpgpu.Must(arraymat.ToDense(array.MatMul(a, a.Transpose())))
	fmt.Println(mat.Formatted(gram))
	// Output:
	// ⎡14  32⎤
	// ⎣32  77⎦
}

func TestEveryKindOfMatrixComesBack(t *testing.T) {
	whole := mat.NewDense(7, 13, Uniform[float64](1, 7*13, -1, 1))
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		for _, m := range []mat.Matrix{
			whole, whole.T(), whole.Slice(1, 6, 2, 9), whole.Slice(3, 4, 0, 13), whole.ColView(5), whole.RowView(2).T(),
			mat.NewSymDense(2, []float64{1, 2, 99, 3}), mat.NewTriDense(2, mat.Lower, []float64{1, 99, 2, 3}), mat.NewDiagDense(2, []float64{4, 5}), new(mat.Dense),
		} {
			back, err := arraymat.ToDense(arraymat.From[float64](dev, m))
			if Must(t, err); !mat.Equal(back, m) {
				t.Errorf("a %T came back as\n%v", m, mat.Formatted(back))
			}
		}
		v := arraymat.FromVector[float32](dev, whole.ColView(5))
		back, err := arraymat.ToVecDense(v)
		if Must(t, err); !slices.Equal(v.Shape(), []int{7}) || back.AtVec(6) != float64(float32(whole.At(6, 5))) {
			t.Errorf("a column became %v, and came back as %v", v, back)
		}
	})
}

func TestRefusals(t *testing.T) {
	dev := Devices(t)[0]
	err := arraymat.From[float32](dev, mat.NewDense(2, 2, []float64{1, 2, 1e39, 4})).Err()
	Refused(t, err, gpgpu.ErrBadArgument, "1e+39 at [1, 0] does not fit float32")
	err = arraymat.FromVector[int32](dev, mat.NewVecDense(1, []float64{0.5})).Err()
	Refused(t, err, gpgpu.ErrBadArgument, "0.5")
	err = arraymat.FromVector[int32](dev, nil).Err()
	Refused(t, err, gpgpu.ErrBadArgument, "nil")
	_, err = arraymat.ToDense(array.Zeros[float32](dev, 2, 3, 4))
	Refused(t, err, gpgpu.ErrBadArgument, "two axes", "[2 3 4]")
}
