// Chart draws the ratios in the first two tables of docs/performance.md, for the README.
package main

import (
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
)

// The chart's font lacks most superscripts.
var plain = strings.NewReplacer("`", "", ", 2²⁶", "", ", 2²⁴", "", "The same", "The same Black-Scholes")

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
	var rows []string
	for _, n := range []int{2, 1} {
		table, _, _ := strings.Cut(strings.Split(string(text), "---|\n")[n], "\n\n")
		rows = append(rows, strings.Split(table, "\n")...)
	}
	slices.Reverse(rows)

	p := plot.New()
	p.Title.Text, p.Title.Padding = "Texel's speed over its peer's, on an H100", 10
	var names []string
	var labels plotter.XYLabels
	for y, row := range rows {
		cells := strings.Split(row, " | ")
		ratio, err := strconv.ParseFloat(cells[4], 64)
		if err != nil {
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
		names = append(names, plain.Replace(cells[0][2:]+", against "+cells[2]))
		labels.XYs = append(labels.XYs, plotter.XY{X: max(0, math.Log2(ratio)) + 0.08, Y: float64(y) - 0.2})
		labels.Labels = append(labels.Labels, fmt.Sprintf("%.3g×", ratio))
	}
	values, err := plotter.NewLabels(labels)
	if err != nil {
		return err
	}
	p.Add(values)
	p.NominalY(names...)
	var ticks plot.ConstantTicks
	for power := -1.0; power <= 5; power++ {
		ticks = append(ticks, plot.Tick{Value: power, Label: fmt.Sprintf("%g×", math.Exp2(power))})
	}
	p.X.Min, p.X.Max, p.X.Tick.Marker = -1.1, 5.4, ticks
	return p.Save(9*vg.Inch, 9*vg.Inch, picture)
}
