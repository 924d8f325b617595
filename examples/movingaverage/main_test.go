package main

import (
	"bytes"
	"image/png"
	"io/fs"
	"math/bits"
	"os"
	"path/filepath"
	"testing"

	"github.com/texel/texel/gpgpu"
	"github.com/texel/texel/gpgpu/gpgputest"
	"github.com/texel/texel/internal/test/testgl"
)

func TestMatchesPlainGo(t *testing.T) {
	gpgputest.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		t.Run("float32", func(t *testing.T) {
			if dev.Info().Features.Doubles {
				t.Skip("the kernels compute in float64 on a device with doubles")
			}
			matchesPlainGo[float32](t, dev, 0x1p-24)
		})
		testgl.WithDoubles(t, dev, func(t *testing.T) { matchesPlainGo[float64](t, dev, 0x1p-53) })
	})
}

func matchesPlainGo[T float32 | float64](t *testing.T, dev *gpgpu.Device, rounding float64) {
	cases := []struct{ length, days int }{
		{1, 1}, {7, 1}, {7, 2}, {7, 7}, {1001, 240}, {1001, 255}, {1001, 256}, {1001, 257},
		{70_013, 70_001}, // longer than a texture's side, and than llvmpipe lets a loop run
	}
	for _, c := range cases {
		// The prices are whole cents, so the reference's sums are exact.
		cents := testgl.Whole[int32](1, c.length, 500_000)
		prices, want := make([]float64, c.length), make([]float64, c.length-c.days+1)
		for i := range prices {
			prices[i] = float64(cents[i]) / 100
		}
		for i := range want {
			var sum int64
			for _, price := range cents[i : i+c.days] {
				sum += int64(price)
			}
			want[i] = float64(sum) / float64(100*c.days)
		}
		got, err := movingAverage[T](t.Context(), dev, prices, c.days)
		testgl.Must(t, err)
		// Each step rounds once; the prices, the division and the reference do too.
		testgl.Close(t, got, want, float64(bits.Len(uint(c.days))+4)*rounding)
	}
}

func writeCSV(t *testing.T, text string) string {
	t.Helper()
	name := filepath.Join(t.TempDir(), "prices.csv")
	testgl.Must(t, os.WriteFile(name, []byte(text), 0o666))
	return name
}

func TestWritesATableAndAChart(t *testing.T) {
	in := writeCSV(t, "\uFEFFClose,date\r\n1,Mon\r\n2,Tue\r\n 4.5,Wed\r\n-8,Thu\r\n")
	gpgputest.EachPath(t, func(t *testing.T, dev *gpgpu.Device) {
		folder := t.TempDir()
		testgl.Must(t, run(dev, in, "close", 2, filepath.Join(folder, "out.csv")))
		table, err := os.ReadFile(filepath.Join(folder, "out.csv"))
		testgl.Must(t, err)
		if want := "day,close,mean\n1,1,\n2,2,1.5\n3,4.5,3.25\n4,-8,-1.75\n"; string(table) != want {
			t.Errorf("the table is %q, want %q", table, want)
		}
		chart, err := os.ReadFile(filepath.Join(folder, "out-chart.png"))
		testgl.Must(t, err)
		_, err = png.Decode(bytes.NewReader(chart))
		testgl.Must(t, err)
	})
}

func TestBadInput(t *testing.T) {
	dev, out := testgl.Devices(t)[0], filepath.Join(t.TempDir(), "out.csv")
	testgl.Refused(t, run(dev, "missing.csv", "close", 1, out), fs.ErrNotExist, "missing.csv")
	for _, c := range []struct {
		text    string
		days    int
		message string
	}{
		{"", 1, "empty"},
		{"close\n", 1, "no rows"},
		{"open,high\n1,2\n", 1, `no column is named "close"; line 1 has ["open" "high"]`},
		{"close\n1\nn/a\n", 1, "close of day 2 is missing"},
		{"close\nNaN\n", 1, "close of day 1 is missing"},
		{"open,close\n1\n", 1, "line 2"},
		{"close\n1\n2\n", 0, "-n is 0"},
		{"close\n1\n2\n", 3, "-n is 3; the window must be from 1 day to the 2 in the series"},
		{"close\n1e308\n1e308\n", 2, "days 1 to 2 overflows"},
	} {
		testgl.Refused(t, run(dev, writeCSV(t, c.text), "close", c.days, out), nil, c.message)
	}
}
