package demo

import (
	"bytes"
	"fmt"
	"image"
	"image/gif"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// Wrote prints the name of an output unless writing it failed, and returns err.
func Wrote(name string, err error) error {
	if err == nil {
		fmt.Println("wrote: ", name)
	}
	return err
}

// Save writes what encode produces to the named file.
func Save(name string, encode func(w io.Writer) error) error {
	var data bytes.Buffer
	if err := encode(&data); err != nil {
		return fmt.Errorf("encoding %s: %w", name, err)
	}
	return Wrote(name, os.WriteFile(name, data.Bytes(), 0o666))
}

// SaveGIF writes a film of one or more frames, which rests on the last before it starts again.
func SaveGIF(name string, frames []*image.Paletted) error {
	const frameDelay, lastDelay = 7, 200 // hundredths of a second
	film := &gif.GIF{Image: frames, Delay: make([]int, len(frames))}
	for i := range film.Delay {
		film.Delay[i] = frameDelay
	}
	film.Delay[len(frames)-1] = lastDelay
	return Save(name, func(w io.Writer) error { return gif.EncodeAll(w, film) })
}

// Beside names a second output after the first: Beside("out/a.csv", "-chart.png") is "out/a-chart.png".
func Beside(name, ending string) string {
	return strings.TrimSuffix(name, filepath.Ext(name)) + ending
}
