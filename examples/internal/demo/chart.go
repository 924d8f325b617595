package demo

import (
	"image/color"
	"image/png"
	"io"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
)

// Line is one series of a chart.
type Line struct {
	Name   string
	First  int // the x of Values[0]; each further value is one to the right
	Values []float64
	Color  color.RGBA
	Width  float64 // in points
}

// SaveChart writes a line chart as a PNG.
func SaveChart(name, xLabel string, lines ...Line) error {
	chart := plot.New()
	chart.X.Label.Text = xLabel
	chart.Legend.Top, chart.Legend.Left, chart.Legend.XOffs = true, true, 12
	chart.Legend.Padding = 4
	for _, style := range []*draw.TextStyle{&chart.X.Label.TextStyle, &chart.X.Tick.Label, &chart.Y.Tick.Label, &chart.Legend.TextStyle} {
		style.Font.Variant = "Sans"
	}
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = color.Gray{Y: 230}, color.Gray{Y: 230}
	chart.Add(grid)
	for _, line := range lines {
		points := make(plotter.XYs, len(line.Values))
		for i, y := range line.Values {
			points[i] = plotter.XY{X: float64(line.First + i), Y: y}
		}
		drawn, err := plotter.NewLine(points)
		if err != nil {
			return err
		}
		drawn.Color, drawn.Width = line.Color, vg.Points(line.Width)
		chart.Add(drawn)
		chart.Legend.Add(line.Name, drawn)
	}
	const margin = 12
	canvas := vgimg.New(10*vg.Inch, 5*vg.Inch)
	chart.Draw(draw.Crop(draw.New(canvas), margin, -margin, margin, -margin))
	return save(name, func(w io.Writer) error { return png.Encode(w, canvas.Image()) })
}
