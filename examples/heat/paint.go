package main

import (
	"image"
	"image/color"
)

// glow is the colour of hot metal, at even steps of temperature from 0 to 1.
var glow = [...][3]float32{{8, 6, 24}, {80, 18, 110}, {180, 48, 90}, {240, 115, 35}, {252, 205, 70}, {255, 255, 225}}

// paint draws temperatures from 0 to 1.
func paint(temperatures []float32, width, height int) *image.Paletted {
	palette := make(color.Palette, 256)
	for i := range palette {
		position := float32(i*(len(glow)-1)) / float32(len(palette))
		stop := int(position)
		mix := func(c int) uint8 {
			return uint8(glow[stop][c] + (glow[stop+1][c]-glow[stop][c])*(position-float32(stop)))
		}
		palette[i] = color.RGBA{R: mix(0), G: mix(1), B: mix(2), A: 255}
	}
	picture := image.NewPaletted(image.Rect(0, 0, width, height), palette)
	for i, u := range temperatures {
		picture.Pix[i] = uint8(255*min(max(u, 0), 1) + 0.5)
	}
	return picture
}
