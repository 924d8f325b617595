package conformance

import (
	"fmt"
	"image"
	"math"
	"math/big"
	"slices"
	"testing"

	"github.com/x448/float16"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/image2d"
	"github.com/texel/texel/image3d"
	"github.com/texel/texel/internal/layout"
	. "github.com/texel/texel/internal/test/testgl"
)

// scattered runs a kernel that sends each of values to its place in an image of n cells.
func scattered[T image2d.Element](t *testing.T, dev *gpgpu.Device, operation string, n int, places []int32, values []T) []T {
	t.Helper()
	k := Kernel(t, dev, fmt.Sprintf("in int p; in %v v; layout(%s) out %[1]v r; void main() { %[2]sAt(r, p, v); }", glslType[T](1), operation))
	r := Image(t, dev, n, 1, 1, Bits[T](1, n))
	Must(t, k.Run(gpgpu.Args{"p": Image(t, dev, len(places), 1, 1, places), "v": Image(t, dev, len(values), 1, 1, values), "r": r}))
	return Cells(t, r)
}

func TestScatterOfIntegers(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		for i, rules := range [][3]string{{"zero", "zero"}, {"wrap", "zero"}, {"wrap", "wrap"}} {
			scatterOfIntegers[int32](t, dev, rules, 1+i)
		}
		scatterOfIntegers[uint8](t, dev, [3]string{"zero", "wrap"}, 4)
		scatterOfIntegers[int16](t, dev, [3]string{"zero", "wrap"}, 1)
	})
}

// scatterOfIntegers has an ordinary output beside the two that take values, and cells that send different counts.
func scatterOfIntegers[T int32 | int16 | uint8](t *testing.T, dev *gpgpu.Device, rules [3]string, channels int) {
	t.Run(fmt.Sprintf("%v/%T×%d", rules[:2], T(0), channels), func(t *testing.T) {
		k := Kernel(t, dev, fmt.Sprintf(`inout ivec2 p; in %v v; layout(add, %s) inout %[1]v sum; layout(add) out int hits;
			void main() {
				for (int i = 0; i < (cellIndex & 3); i++) addAt(sum, p + ivec2(i, 0), v);
				addAt(hits, p.x, 1);
				p = p.yx;
			}`, glslType[T](channels), written(rules[:2])))
		for n, size := range awkward {
			target, cells := awkward[(n+3)%7], size.X*size.Y
			points := each(Whole[int32](1, 2*cells, 80), func(x int32) int32 { return x - 9 })
			values, hits := Bits[T](2, cells*channels), make([]int32, 35)
			sum := solid[T]{image3d.Pt(target.X, target.Y, 1), channels, rules, Bits[T](3, target.X*target.Y*channels)}
			p, gotSum, gotHits := Image(t, dev, size.X, size.Y, 2, points), Image(t, dev, target.X, target.Y, channels, sum.cells), Image[int32](t, dev, 7, 5, 1, nil)
			Must(t, k.Iterate(t.Context(), 2, gpgpu.Args{"p": p, "v": Image(t, dev, size.X, size.Y, channels, values), "sum": gotSum, "hits": gotHits}))
			for i := range 2 * cells {
				cell, x, y := i/2, int(points[i]), int(points[i^1])
				for j := range (cell & 3) * channels {
					sum.at(x+j/channels, y, 0)[j%channels] += values[cell*channels+j%channels]
				}
				if i%2 == 1 && x >= 0 && x < len(hits) {
					hits[x]++
				}
			}
			Same(t, Cells(t, gotSum), sum.cells)
			Same(t, Cells(t, gotHits), hits)
			Same(t, Cells(t, p), points)
		}
	})
}

// exactSums rounds each place's exact sum once.
func exactSums[T float32 | float64](n int, places []int32, values []T) []T {
	sums := make([]big.Float, n)
	for i, p := range places {
		sums[p].SetPrec(2200).Add(&sums[p], big.NewFloat(float64(values[i])))
	}
	rounded := make([]T, n)
	for i := range sums {
		wide, _ := sums[i].Float64()
		narrow, _ := sums[i].Float32()
		if rounded[i] = T(wide); layout.ElementOf[T]() == layout.Float32 {
			rounded[i] = T(narrow)
		}
	}
	return rounded
}

// spread returns numbers of either sign whose exponents span the given count.
func spread[T float32 | float64](n, exponents int) []T {
	values := Uniform[T](1, n, -1, 1)
	for i, e := range Whole[int32](2, n, exponents) {
		values[i] = T(math.Ldexp(float64(values[i]), int(e)-exponents/2))
	}
	return values
}

func TestScatteredSumsAreExact(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		exactScatter[float32](t, dev, math.MaxFloat32, 1<<24, 180)
		WithDoubles(t, dev, func(t *testing.T) { exactScatter[float64](t, dev, math.MaxFloat64, 1<<53, 1900) })
	})
}

// exactScatter takes the largest number, the first whole one after which they lie 2 apart, and most of the exponents.
func exactScatter[T float32 | float64](t *testing.T, dev *gpgpu.Device, largest, coarse T, exponents int) {
	for _, c := range []struct{ values, cells, exponents int }{{50001, 3, 4}, {5003, 1001, 40}, {3001, 300, exponents}, {300001, 1, 20}} {
		places, values := Whole[int32](3, c.values, c.cells), spread[T](c.values, c.exponents)
		Same(t, scattered(t, dev, "add", c.cells, places, values), exactSums(c.cells, places, values))
	}
	inf, nan := T(math.Inf(1)), T(math.NaN())
	var places []int32
	var values, want []T
	for i, c := range [][]T{ // the last of each is the sum
		{coarse, 1, coarse}, {coarse, 3, coarse + 4}, {coarse, 1, 1e-30, coarse + 2}, {largest, 1, -largest, 1}, {largest, largest, inf},
		{largest, largest, -largest, largest}, {1, -inf, -inf}, {inf, 5, inf}, {inf, -inf, nan}, {1, nan, nan}, {0.5, -0.5, 0}, {0},
	} {
		places, values, want = append(places, slices.Repeat([]int32{int32(i)}, len(c)-1)...), append(values, c[:len(c)-1]...), append(want, c[len(c)-1])
	}
	Close(t, scattered(t, dev, "add", len(want), places, values), want, 0)
}

// With little memory the sums are made a part at a time.
func TestScatterInLittleMemory(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		const cells = 100003
		places, values := Whole[int32](3, 40000, cells), spread[float32](40000, 200)
		tight := Open(t, gpgpu.WithPath(dev.Path()), gpgpu.WithMemoryBudget(6<<20))
		Same(t, scattered(t, tight, "add", cells, places, values), exactSums(cells, places, values))
	})
}

func TestScatteredExtremes(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		const n = 3001
		nan, inf := math.NaN(), math.Inf(1)
		extremes(t, dev, Bits[int32](1, n), math.MinInt32, math.MaxInt32)
		extremes(t, dev, Bits[uint32](1, n), 0, math.MaxUint32)
		extremes(t, dev, Bits[int8](1, n), math.MinInt8, math.MaxInt8)
		extremes(t, dev, append(spread[float32](n, 100), float32(nan), float32(inf), float32(-inf)), float32(-inf), float32(inf))
		WithDoubles(t, dev, func(t *testing.T) { // these differ in their low words alone
			extremes(t, dev, slices.Concat(Uniform[float64](1, n, 1, 1+1e-9), Uniform[float64](1, n, -1-1e-9, -1), []float64{nan, inf}), -inf, inf)
		})
	})
}

func extremes[T int32 | uint32 | int8 | float32 | float64](t *testing.T, dev *gpgpu.Device, values []T, least, greatest T) {
	const cells = 999 // so that some get no value
	places, low, high := Whole[int32](2, len(values), cells), slices.Repeat([]T{greatest}, cells), slices.Repeat([]T{least}, cells)
	for i, p := range places {
		low[p], high[p] = min(low[p], values[i]), max(high[p], values[i])
	}
	wide := func(v T) float64 { return float64(v) }
	Close(t, each(scattered(t, dev, "min", cells, places, values), wide), each(low, wide), 0)
	Close(t, each(scattered(t, dev, "max", cells, places, values), wide), each(high, wide), 0)
}

func TestScatterBetweenVolumes(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		k := Kernel(t, dev, `layout(volume) in float a; layout(volume, add, wrap_z) inout vec3 coarse; layout(max) inout float top;
			void main() { addAt(coarse, cell / 2 - 1, a * vec3(1, 2, 3)); maxAt(top, cell.x, cell.y, a); }`)
		for _, size := range []image3d.Point{awkwardVolumes[2], awkwardVolumes[smallVolumes]} {
			a, box := solid[float32]{size, 1, [3]string{}, Whole[float32](1, count(size), 99)}, image3d.Box{Min: image3d.Pt(1, 2, 1), Max: size}
			coarse := solid[float32]{image3d.Pt(3, 4, 5), 3, [3]string{"zero", "zero", "wrap"}, Whole[float32](2, 180, 9)}
			top := grid[float32]{image.Pt(5, 5), 1, "zero", Whole[float32](3, 25, 99)}
			gotCoarse, gotTop := Volume(t, dev, coarse.size, 3, coarse.cells), Image(t, dev, 5, 5, 1, top.cells)
			Must(t, k.Run(gpgpu.Args{"a": Volume(t, dev, size, 1, a.cells), "coarse": gotCoarse, "top": gotTop}, gpgpu.VolumeRegion(box)))
			tabulateVolume(box.Size(), func(x, y, z int) []float32 {
				x, y, z = x+box.Min.X, y+box.Min.Y, z+box.Min.Z
				for c := range 3 {
					coarse.at(x/2-1, y/2-1, z/2-1)[c] += a.at(x, y, z)[0] * float32(c+1)
				}
				top.at(x, y)[0] = max(top.at(x, y)[0], a.at(x, y, z)[0])
				return nil
			})
			Same(t, Voxels(t, gotCoarse), coarse.cells)
			Same(t, Cells(t, gotTop), top.cells)
		}
	})
}

// On llvmpipe, the four cells of a texel use up the turns between them, and the pass is repeated.
func TestScatterAfterACutLoop(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		k := Kernel(t, dev, `in uint v; uniform int turns; layout(add) inout uint total;
			void main() {
				uint x = v;
				addAt(total, 0, 1u);
				for (int i = 0; i < turns; i++) x = x * 1664525u + uint(i);
				addAt(total, 1, x);
			}`)
		start, want := Bits[uint32](1, 13*3), []uint32{100 + 13*3, 0}
		for _, v := range start {
			want[1] += churned(v, 30000)
		}
		total := Image(t, dev, 2, 1, 1, []uint32{100, 0})
		args := gpgpu.Args{"v": Image(t, dev, 13, 3, 1, start), "total": total, "turns": 30000}
		Must(t, k.Run(args))
		Same(t, Cells(t, total), want)
		if args["turns"] = 70000; dev.Info().Limits.LoopTurns > 0 {
			Refused(t, k.Iterate(t.Context(), 1, args), gpgpu.ErrLoopLimit)
			args["turns"] = 30000
			Must(t, total.CopyFromCPU([]uint32{100, 0}))
			Must(t, k.Run(args))
			Same(t, Cells(t, total), want)
		}
	})
}

func TestScatterWithNoCellsOfItsOwn(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		k := Kernel(t, dev, "layout(add) out float f[5]; void main() { for (int i = 0; i < 11; i++) addAt(f, i & 1, float[5](1, cell.x, cell.y, i, 0.5)); }")
		f := Image[float16.Float16](t, dev, 2, 1, 5, nil)
		Refused(t, k.Run(gpgpu.Args{"f": f}), gpgpu.ErrBadArgument, "Invocations")
		Must(t, k.Run(gpgpu.Args{"f": f}, gpgpu.Invocations(3, 2, 1)))
		Same(t, each(Cells(t, f), float16.Float16.Float32), []float32{36, 36, 18, 180, 18, 30, 30, 15, 150, 15})
	})
}

func TestScatterFromStaggeredGrids(t *testing.T) {
	EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		k := Kernel(t, dev, "layout(volume) in int a, b; layout(add) out ivec2 s; void main() { addAt(s, 0, ivec2(1, near(a, 1, 0, 0) - near(b, 0, 0, 1))); }")
		s := Image[int32](t, dev, 1, 1, 2, nil)
		args := gpgpu.Args{
			"a": Volume(t, dev, image3d.Pt(5, 3, 2), 1, slices.Repeat([]int32{7}, 30)), "b": Volume(t, dev, image3d.Pt(4, 3, 3), 1, slices.Repeat([]int32{2}, 36)), "s": s,
		}
		Refused(t, k.Run(args), gpgpu.ErrBadArgument, "not clear", "Invocations")
		Refused(t, k.Run(args, gpgpu.Invocations(3, 3, 2)), gpgpu.ErrBadArgument, `"a" is 5×3×2`, "3×3×2")
		Must(t, k.Run(args, gpgpu.Invocations(4, 3, 2)))
		Same(t, Cells(t, s), []int32{24, 120})
	})
}

func TestCheckedScatter(t *testing.T) {
	eachChecked(t, gpgpu.CheckFinite, func(t *testing.T, dev *gpgpu.Device) {
		k := Kernel(t, dev, "in float a; layout(add) inout float sum;\nvoid main() { assert(a < 9);\naddAt(sum, cell.x - 1, 1.0 / a); }")
		sum := Image[float32](t, dev, 1, 1, 1, nil)
		run := func(a ...float32) error {
			Must(t, sum.Fill(1))
			return k.Iterate(t.Context(), 1, gpgpu.Args{"a": Image(t, dev, len(a), 1, 1, a), "sum": sum})
		}
		Must(t, run(1, 2, 4))
		Same(t, Cells(t, sum), []float32{1.5})
		faulted(t, run(1, 2, 10), gpgpu.ErrAssert, 2, image.Pt(2, 0), 0)
		faulted(t, run(1, 0, 1), gpgpu.ErrNotFinite, 3, image.Pt(1, 0), 0)
	})
}
