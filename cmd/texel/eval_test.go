package main

import (
	"math"
	"strings"
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/array"
	"github.com/texel/texel/gpgpu/arrayio"
	. "github.com/texel/texel/internal/test/testgl"
)

func TestEvalOverArrays(t *testing.T) {
	within(t, nil)
	x, y := Uniform[float32](1, 7*13, -5, 5), Uniform[float32](2, 13, -5, 5)
	save(t, "a.npy", 13, 7, 1, x)
	save(t, "b.npy", 13, 1, 1, y)
	want := make([]float64, len(x))
	for i := range want {
		want[i] = math.Hypot(float64(x[i]), float64(y[i%13]))
	}
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		t.Setenv("TEXEL_PATH", dev.Path().String())
		texel(t, "eval 'sqrt(x*x + pow(y, 2))' --in x=a.npy --in y=b.npy -o r.npy", 0)
		shaped(t, "r.npy", arrayio.Float32, 7, 13)
		got, err := arrayio.Load[float32]("r.npy")
		Must(t, err)
		Close(t, got.Cells, want, 1e-6)
	})
}

func TestEvalMeansWhatNumPyDoes(t *testing.T) {
	within(t, nil)
	dev := Devices(t)[0]
	f := array.From(dev, []float32{-2, 0.5, 3, 4, 5, 6}, 2, 3)
	Must(t, arrayio.SaveArrays("a.npz", arrayio.Arrays{
		"f": f, "u": array.From(dev, []uint8{200, 7}), "n": array.From(dev, []int32{-7, math.MaxInt32}), "z": array.Complex[float32]{Re: f.Filled(3), Im: f.Filled(-4)},
	}))
	for expression, want := range map[string]string{
		"u + u": "[400  14]", "u / 2": "[100.    3.5]", "-u[1] % 3": "2", "n[1] + 010": "2147483657", "sum(f > 0)": "5",
		"f[0] > 0 & f[1] < 6": "[False  True False]", "f[-1] > 4 ? 1 : -1": "[-1  1  1]", "amax(f - mean(f, 0), 1)": "[-1.5  3. ]",
		"max(f.x, 0)": "[0. 4.]", "abs(z)[0] + imag(z)[1]": "[1. 1. 1.]", "int(f[0]) * size(f)": "[-12   0  18]", "double(f[0][1]) / 3": "0.16666666666666666",
		"nancumsum(lag(f.x, 1))": "[ 0. -2.]", "nanmedian(lag(u, 1))": "200",
		"1 / -(u - u)": "[inf inf]", "1 / int(-f[0][1]) + 1 / -0": "+Inf",
	} {
		if got := texel(t, "eval --in a.npz -- '"+expression+"'", 0); strings.TrimSuffix(got, "\n") != want {
			t.Errorf("%s is %q, want %q", expression, got, want)
		}
	}
	for expression, want := range map[string]arrayio.Type{"u": arrayio.Uint8, "z": arrayio.Complex64, "u+1": arrayio.Int64, "f>0": arrayio.Bool, "f*u[0]": arrayio.Float32, "f*n[0]": arrayio.Float64} {
		texel(t, "eval "+expression+" --in a.npz -o r.npy", 0)
		if info, err := arrayio.StatArray("r.npy"); err != nil || info.Type != want {
			t.Errorf("%s is %+v, %v; want %v", expression, info, err, want)
		}
	}
	texel(t, "eval u+k --in a.npz --set k=55 --type uint8 -o r.npy", 0)
	holds(t, "r.npy", arrayio.Uint8, []uint8{255, 62})
	texel(t, "eval u+56 --in a.npz --type uint8 -o r.npy", exitFailed, "256 at [0] does not fit uint8")
	for expression, part := range map[string]string{
		"n*n": "2⁵³", "n*n == 1": "2⁵³", "mean(n*n % 2)": "2⁵³", "99999999*99999999 % 10 + u": "2⁵³", "9007199254740993 - 9007199254740992 + u": "2⁵³",
		"f^2": "pow", "0 < f < 1": "chain", "sqr(f)": `"sqrt"`, "f+u": "do not fit", "z+1": "complex", "g": `no array is named "g"`,
		"sum(f, 2)": "no axis 2", "sum(f, f)": "whole number", "u << 1": "bits", "f[2]": "2", "sin(f, 1)": "takes 1",
	} {
		texel(t, "eval '"+expression+"' --in a.npz", exitFailed, part)
	}
	for expression, part := range map[string]string{
		"f**2": "pow(x, 2)", "f = 1": "no meaning", "mean(f, axis=0)": "mean(x, 0)", "f[1:]": "no slices", "np.log(f)": "name alone", "f and f": "&&",
	} {
		texel(t, "eval '"+expression+"' --in a.npz", exitUsage, part)
	}
	texel(t, "eval f a.npz", exitUsage, "--in")
	texel(t, "eval f --in a.npz -o one.npy -o two.npy", exitUsage, "-o is given 2 times")
	texel(t, "eval x+y --in x=a.npz:f", exitUsage, "--in y=FILE")
	texel(t, "eval x --in x=a.npz:f --in y=a.npz:u", exitUsage, "does not use")
}

func TestEvalOverTables(t *testing.T) {
	within(t, map[string]string{"p.csv": prices, "later.csv": strings.Replace(prices, "01-04", "01-05", 1)})
	for line, want := range map[string]string{
		"close-open --in p.csv -o r.csv:gain":                     "Date,gain\n2024-01-02,1\n2024-01-03,16777206\n2024-01-04,\n",
		"open-lag(open,1)+rollingMax(open,2) --in p.csv -o r.csv": "Date,result\n2024-01-02,\n2024-01-03,12\n2024-01-04,13\n",
		"x-amin(x,0) --in x=p.csv --label year -o r.csv":          "Date,Year,Open,Close\n2024-01-02,2024,0,\n2024-01-03,2024,1,\n2024-01-04,2024,2,\n",
		"flip(open) --in p.csv -o r.csv":                          "result\n12\n11\n10\n",
		"nansum(x,0) --in x=p.csv:open,close -o r.csv":            "result\n33\n16777228\n",
	} {
		texel(t, "eval "+line, 0)
		reads(t, "r.csv", want)
	}
	texel(t, "eval a-b --in a=p.csv:open --in b=later.csv:open", exitFailed, `"2024-01-04" in row 3`, "--no-labels")
	texel(t, "eval a-b --in a=p.csv:open --in b=later.csv:open --no-labels", 0, "[0. 0. 0.]")
	texel(t, "eval open --in p.csv -o p.csv", exitFailed, "other columns")
}

func TestEvalOverPictures(t *testing.T) {
	within(t, nil)
	save(t, "p.png", 2, 1, 3, []uint8{255, 0, 51, 0, 102, 0})
	texel(t, "eval x.g+2*x.b --in p.png -o grey.png", 0)
	holds(t, "grey.png", arrayio.Uint8, []uint8{102, 102})
	texel(t, "eval 3*x --in grey.png -o white.png", 0, "clipped", "--range")
	texel(t, "eval x.r>0.5 --in p.png -o mask.png", 0)
	holds(t, "mask.png", arrayio.Uint8, []uint8{255, 0})
}

func TestEvalOverTIFFGivesItsNumbers(t *testing.T) {
	within(t, nil)
	save(t, "heights.tif", 3, 1, 1, []uint16{236, 700, 1076})
	texel(t, "eval sum(x>500) --in heights.tif", 0, "2\n")
	texel(t, "eval x --in heights.tif -o p.png", 0)
	texel(t, "eval x --in p.png -o p.npy", 0)
	holds(t, "p.npy", arrayio.Uint16, []uint16{236, 700, 1076})
}

func TestEvalNames(t *testing.T) {
	within(t, map[string]string{"p.csv": "Adj Close,Inf\n3,1\n,2\n2,4\n"})
	texel(t, "eval sort(adj_close) --in p.csv", 0, "[ 2.  3. nan]", "-o -")
	texel(t, "eval adj_close-inf --in p.csv", exitUsage, "--in inf=p.csv:inf", "--set inf=+Inf")
	texel(t, "eval (adj_close-inf)[0] --in p.csv --in inf=p.csv:inf", 0, "2\n")
	texel(t, "eval (adj_close-inf)[0] --in p.csv --set inf=+Inf", 0, "-")
}
