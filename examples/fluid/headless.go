//go:build !glfw && !windows && !darwin

package main

import (
	"errors"
	"image"

	"github.com/texel/texel/gpgpu"
)

func stir(image.Point, ...gpgpu.Option) error {
	return errors.New("-live needs a window, so build with the tag glfw: go run -tags glfw ./examples/fluid -live")
}
