// Package demo holds what the examples share: the command line, the report and films.
package demo

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"time"

	"github.com/texel/texel/gpgpu"
)

// Main adds -path to the example's flags, parses them, opens a device, prints which, and calls run
// with it. It ends the program if any of that fails.
func Main(run func(dev *gpgpu.Device) error) {
	log.SetFlags(0)
	log.SetPrefix(filepath.Base(os.Args[0]) + ": ")
	dev, err := open(flag.CommandLine, os.Args[1:])
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("device: %v\npath:   %v\n", dev.Info(), dev.Path())
	if err := errors.Join(run(dev), dev.Close()); err != nil {
		log.Fatal(err)
	}
}

func open(flags *flag.FlagSet, args []string) (*gpgpu.Device, error) {
	var path gpgpu.Path
	flags.TextVar(&path, "path", gpgpu.Auto, "the `path` to run on: auto, fragment or compute; overrides TEXEL_PATH")
	if err := flags.Parse(args); err != nil {
		return nil, err
	}
	if flags.NArg() > 0 {
		return nil, fmt.Errorf("unexpected argument %q; -help lists the flags", flags.Arg(0))
	}
	// Any WithPath overrides TEXEL_PATH, so it is passed only when the flag is given.
	var opts []gpgpu.Option
	flags.Visit(func(f *flag.Flag) {
		if f.Name == "path" {
			opts = append(opts, gpgpu.WithPath(path))
		}
	})
	return gpgpu.Open(opts...)
}

// ReportTime prints the time since start.
func ReportTime(start time.Time) {
	fmt.Printf("time:   %v, with compiling\n", time.Since(start).Round(time.Millisecond))
}
