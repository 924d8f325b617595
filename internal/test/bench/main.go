// Bench times Texel, through its public API, beside its peers on the same machine, and prints a
// table of ratios. It checks each result before it reports a time.
//
// On an NVIDIA card the peers are in peers.py, which needs Python with CuPy and PyTorch. Elsewhere
// they are plain Go on all cores, and gonum.
package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"

	"github.com/texel/texel/gpgpu"
)

// row is one line of a table.
type row struct {
	key     string // names the work for -run and for peers.py
	work    string
	peer    string
	measure func(b *bench) timing
}

// timing is the seconds that one run takes. Peer is 0 where peers.py has the figure.
type timing struct {
	texel, peer float64
	note        string
}

var alone = flag.Bool("alone", false, "leave out the solvers' peers in Go, which take long")

func main() {
	log.SetFlags(0)
	only := flag.String("run", "", "run only the rows whose key matches this `regexp`")
	script := flag.String("peers", "internal/test/bench/peers.py", "the CUDA peers' `script`; empty to leave them out")
	flag.Parse()
	pattern, err := regexp.Compile(*only)
	if err != nil {
		log.Fatal(err)
	}
	dev, err := gpgpu.Open()
	if err != nil {
		log.Fatal(err)
	}
	info, table, growFrom := dev.Info(), cardRows, 20_000_000
	if !info.Hardware {
		table, growFrom = softwareRows, 200_000
	}
	var rows []row
	for _, r := range table {
		if pattern.MatchString(r.key) {
			rows = append(rows, r)
		}
	}
	var peers map[string]float64
	if strings.Contains(info.Vendor, "NVIDIA") && *script != "" {
		if peers, err = timePeers(*script, rows); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Printf("%v (%s), %v path, %d cores, %s\n\n", info, info.Version, dev.Path(), runtime.NumCPU(), runtime.Version())
	if !report(dev, rows, peers) {
		os.Exit(1)
	}
	if pattern.MatchString("growth") {
		if err := reportGrowth(growFrom); err != nil {
			log.Fatal(err)
		}
	}
}

func timePeers(script string, rows []row) (map[string]float64, error) {
	args := []string{script}
	for _, r := range rows {
		args = append(args, r.key)
	}
	var out bytes.Buffer
	python := exec.Command("python3", args...)
	python.Stdout, python.Stderr = &out, os.Stderr
	if err := python.Run(); err != nil {
		return nil, fmt.Errorf("running %s: %w", script, err)
	}
	var seconds map[string]float64
	return seconds, json.Unmarshal(out.Bytes(), &seconds)
}

// report measures and prints the rows, and reports whether all results were right.
func report(dev *gpgpu.Device, rows []row, peers map[string]float64) bool {
	fmt.Println("| Work | Texel | Peer | Peer's time | Ratio |\n|---|---|---|---|---|")
	right := true
	for _, r := range rows {
		t, err := run(dev, r)
		if err != nil {
			fmt.Printf("| %s | FAILED: %v | | | |\n", r.work, err)
			right = false
			continue
		}
		if t.peer == 0 {
			t.peer = peers[r.key]
		}
		peerTime, ratio := "", ""
		if t.peer > 0 {
			peerTime, ratio = duration(t.peer), fmt.Sprintf("%.3g", t.peer/t.texel)
		}
		fmt.Printf("| %s | %s | %s | %s | %s |\n", r.work+t.note, duration(t.texel), r.peer, peerTime, ratio)
	}
	return right
}

func duration(seconds float64) string {
	if seconds < 1e-4 {
		return fmt.Sprintf("%.3g µs", seconds*1e6)
	}
	if seconds >= 10 {
		return fmt.Sprintf("%.3g s", seconds)
	}
	return fmt.Sprintf("%.4g ms", seconds*1e3)
}
