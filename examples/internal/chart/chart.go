// Package chart draws the examples' line charts. It is apart from package demo so that an example
// without a chart does not build gonum/plot.
package chart

import (
	"image/color"
	"image/png"
	"io"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"

	"github.com/texel/texel/examples/internal/demo"
)

// Line is one series of a chart.
type Line struct {
	Name   string // for the legend, which leaves out a line without one
	First  int    // the x of Values[0]; each further value is one to the right
	Values []float64
	Color  color.RGBA
	Width  float64 // in points
}

// Panel is lines that share a y axis.
type Panel []Line

// Save writes a PNG of one or more panels, one above another, with the same x axis.
func Save(name, xLabel string, panels ...Panel) error {
	rows := make([][]*plot.Plot, len(panels))
	left, right := math.Inf(1), math.Inf(-1)
	for i, lines := range panels {
		p, err := newPlot(lines)
		if err != nil {
			return err
		}
		rows[i], left, right = []*plot.Plot{p}, min(left, p.X.Min), max(right, p.X.Max)
	}
	rows[len(rows)-1][0].X.Label.Text = xLabel
	for _, row := range rows {
		row[0].X.Min, row[0].X.Max = left, right
	}
	const margin = 12
	canvas := vgimg.New(10*vg.Inch, vg.Length(3+2*len(rows))*vg.Inch)
	inside := draw.Crop(draw.New(canvas), margin, -margin, margin, -margin)
	for i, tiles := range plot.Align(rows, draw.Tiles{Rows: len(rows), Cols: 1, PadY: margin}, inside) {
		rows[i][0].Draw(tiles[0])
	}
	return demo.Save(name, func(w io.Writer) error { return png.Encode(w, canvas.Image()) })
}

func newPlot(lines Panel) (*plot.Plot, error) {
	p := plot.New()
	p.Legend.Top, p.Legend.Left, p.Legend.XOffs = true, true, 12
	p.Legend.Padding = 4
	for _, style := range []*draw.TextStyle{&p.X.Label.TextStyle, &p.X.Tick.Label, &p.Y.Tick.Label, &p.Legend.TextStyle} {
		style.Font.Variant = "Sans"
	}
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = color.Gray{Y: 230}, color.Gray{Y: 230}
	p.Add(grid)
	named := 0.0
	for _, line := range lines {
		points := make(plotter.XYs, len(line.Values))
		for i, y := range line.Values {
			points[i] = plotter.XY{X: float64(line.First + i), Y: y}
		}
		drawn, err := plotter.NewLine(points)
		if err != nil {
			return nil, err
		}
		drawn.Color, drawn.Width = line.Color, vg.Points(line.Width)
		p.Add(drawn)
		if line.Name != "" {
			p.Legend.Add(line.Name, drawn)
			named++
		}
	}
	p.Y.Max += 0.1 * named * (p.Y.Max - p.Y.Min) // room for the legend
	return p, nil
}
