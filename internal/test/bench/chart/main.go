// Chart draws the sweep's table in docs/performance.md, for the README.
package main

import (
	"errors"
	"fmt"
	"image/color"
	"log"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	pen "gonum.org/v1/plot/vg/draw"
)

func main() {
	if err := draw("docs/performance.md", "docs/images/speed.png"); err != nil {
		log.Fatal(err)
	}
}

func draw(page, picture string) error {
	text, err := os.ReadFile(page)
	if err != nil {
		return err
	}
	_, table, _ := strings.Cut(string(text), "| Temporaries |\n")
	table, _, _ = strings.Cut(table, "\n\n")
	rows := strings.Split(table, "\n")[1:]
	slices.Reverse(rows)

	p := plot.New()
	p.Title.Text, p.Title.Padding = "Texel's speed over the faster of CuPy and PyTorch, on an H200\nA bar is the geometric mean of random shapes, and a dot the worst of them", 10
	var names []string
	var labels plotter.XYLabels
	var worst plotter.XYs
	for y, row := range rows {
		cells := strings.Split(row, " | ")
		ratio, err := strconv.ParseFloat(cells[1], 64)
		least, leastErr := strconv.ParseFloat(cells[2], 64)
		if err := errors.Join(err, leastErr); err != nil {
			return err
		}
		bar, err := plotter.NewBarChart(plotter.Values{math.Log2(ratio)}, 12)
		if err != nil {
			return err
		}
		bar.Horizontal, bar.XMin, bar.LineStyle.Width, bar.Color = true, float64(y), 0, color.RGBA{0x2b, 0x7b, 0xba, 0xff}
		if ratio < 1 {
			bar.Color = color.RGBA{0xe0, 0x82, 0x14, 0xff}
		}
		p.Add(bar)
		names, worst = append(names, cells[0][2:]), append(worst, plotter.XY{X: math.Log2(least), Y: float64(y)})
		labels.XYs = append(labels.XYs, plotter.XY{X: max(0, math.Log2(ratio)) + 0.08, Y: float64(y) - 0.15})
		labels.Labels = append(labels.Labels, fmt.Sprintf("%.3g×", ratio))
	}
	values, err := plotter.NewLabels(labels)
	dots, dotsErr := plotter.NewScatter(worst)
	if err := errors.Join(err, dotsErr); err != nil {
		return err
	}
	dots.Shape = pen.CircleGlyph{}
	p.Add(values, dots)
	p.NominalY(names...)
	var ticks plot.ConstantTicks
	for power := -3.0; power <= 2; power++ {
		ticks = append(ticks, plot.Tick{Value: power, Label: fmt.Sprintf("%g×", math.Exp2(power))})
	}
	p.X.Min, p.X.Max, p.X.Tick.Marker = -3.1, 2.7, ticks
	return p.Save(9*vg.Inch, 4.5*vg.Inch, picture)
}
