package gpgpu

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/texel/texel/internal/fault"
	"github.com/texel/texel/internal/shader"
)

// Constant is a value for Define.
type Constant interface {
	~bool | ~int | ~int32 | ~int64 | ~uint | ~uint32 | ~uint64 | ~float32 | ~float64
}

// Define makes name a macro for a constant, which can size an array or bound a loop that the
// compiler then unrolls. Signed integers become int, unsigned ones uint, and floats float, except
// that a float64 that a float would round becomes a double in a kernel that has doubles. Even there it
// is a float wherever GLSL takes no double, as in sin(DT * x). The kernel may give a default under #ifndef.
func Define[T Constant](name string, value T) KernelOption {
	d, err := constant(name, reflect.ValueOf(value))
	return func(o *kernelOptions) { o.defines, o.err = append(o.defines, d), cmp.Or(o.err, err) }
}

func constant(name string, v reflect.Value) (shader.Define, error) {
	d := shader.Define{Name: name}
	switch {
	case !shader.IsFreeName(name):
		return d, fault.Argumentf("cannot define %q: a name has letters, digits and underscores, and does not start with a digit, gl_ or txl_", name)
	case v.Kind() == reflect.Bool:
		d.Value = strconv.FormatBool(v.Bool())
	case v.CanUint() && v.Uint() <= math.MaxUint32:
		d.Value = fmt.Sprint(v.Uint(), "u")
	case v.CanInt() && v.Int() == math.MinInt32:
		d.Value = "-2147483647 - 1"
	case v.CanInt() && v.Int() == int64(int32(v.Int())):
		d.Value = fmt.Sprint(v.Int())
	case v.CanFloat() && math.Abs(v.Float()) <= math.MaxFloat64:
		d.Value = strconv.FormatFloat(v.Float(), 'e', -1, 64)
		d.Wide = float64(float32(v.Float())) != v.Float()
	default:
		return d, fault.Argumentf("cannot define %s as %v: GLSL has no such constant", name, v)
	}
	if strings.HasPrefix(d.Value, "-") {
		d.Value = "(" + d.Value + ")"
	}
	return d, nil
}
