//go:build mpi

package main

import (
	"errors"
	"flag"
	"image"
	"log"
	"strconv"
	"strings"

	"github.com/texel/texel/gpgpu"
)

type settings struct {
	size            image.Point
	sized           bool // -size was given
	steps, every    int
	out, checkpoint string
	restart         bool
	device          []gpgpu.Option
}

// parseFlags reads the command line, and ends the program if it is wrong.
func parseFlags() *settings {
	s := &settings{size: image.Pt(1024, 768)}
	flag.Func("size", "the plate's cells, as `WxH` (default 1024x768, or the checkpoint's)", s.setSize)
	flag.IntVar(&s.steps, "steps", 1000, "the number of time steps, counting those before a restart")
	flag.StringVar(&s.out, "o", "heat.npy", "the .npy `file` to write")
	flag.StringVar(&s.checkpoint, "checkpoint", "", "a .npy `file` that keeps the latest checkpoint")
	flag.IntVar(&s.every, "every", 100, "the `steps` between checkpoints")
	flag.BoolVar(&s.restart, "restart", false, "go on from the checkpoint, if there is one, on any number of ranks")
	flag.Func("path", "the `path` to run on: auto, fragment or compute; overrides TEXEL_PATH", s.setPath)
	flag.Parse()

	log.SetFlags(0)
	log.SetPrefix("cluster-heat: ")
	switch {
	case flag.NArg() > 0:
		log.Fatalf("unexpected argument %q; -help lists the flags", flag.Arg(0))
	case s.steps < 0:
		log.Fatalf("-steps is %d; it cannot be negative", s.steps)
	case s.every < 1:
		log.Fatalf("-every is %d; give at least 1", s.every)
	case s.restart && s.checkpoint == "":
		log.Fatal("-restart needs -checkpoint FILE")
	}
	return s
}

func (s *settings) setSize(text string) error {
	across, down, _ := strings.Cut(text, "x")
	width, wide := strconv.Atoi(across)
	height, high := strconv.Atoi(down)
	if wide != nil || high != nil {
		return errors.New("give a width and a height, as in 1024x768")
	}
	s.size, s.sized = image.Pt(width, height), true
	return nil
}

func (s *settings) setPath(text string) error {
	var path gpgpu.Path
	err := path.UnmarshalText([]byte(text))
	s.device = []gpgpu.Option{gpgpu.WithPath(path)}
	return err
}
