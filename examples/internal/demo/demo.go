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

// Main is Start for an example that needs only a device.
func Main(run func(dev *gpgpu.Device) error) {
	Start(func(opts ...gpgpu.Option) error { return WithDevice(run, opts...) })
}

// Start adds -path to the example's flags, parses them, and calls run with the options for a
// device. It ends the program if any of that fails.
func Start(run func(opts ...gpgpu.Option) error) {
	log.SetFlags(0)
	log.SetPrefix(filepath.Base(os.Args[0]) + ": ")
	opts, err := parse(flag.CommandLine, os.Args[1:])
	if err == nil {
		err = run(opts...)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// WithDevice opens a device, prints which, calls run with it, and closes it.
func WithDevice(run func(dev *gpgpu.Device) error, opts ...gpgpu.Option) error {
	dev, err := gpgpu.Open(opts...)
	if err != nil {
		return err
	}
	ReportDevice(dev)
	return errors.Join(run(dev), dev.Close())
}

func parse(flags *flag.FlagSet, args []string) ([]gpgpu.Option, error) {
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
	return opts, nil
}

// ReportDevice prints the device and its path.
func ReportDevice(dev *gpgpu.Device) {
	fmt.Printf("device: %v\npath:   %v\n", dev.Info(), dev.Path())
}

// ReportTime prints the time since start.
func ReportTime(start time.Time) {
	fmt.Printf("time:   %v, with compiling\n", time.Since(start).Round(time.Millisecond))
}
