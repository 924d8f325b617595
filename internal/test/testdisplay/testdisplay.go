//go:build glfw && linux

// Package testdisplay gives a package's tests an X server of their own, and plays its user.
package testdisplay

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
)

// folder is where Xvfb keeps its screen, as a file.
var folder string

// Main runs the tests with DISPLAY set to a new Xvfb, so that they never touch a real desktop.
func Main(m *testing.M) {
	if err := serve(m); err != nil {
		log.Fatalf("these tests need Xvfb (Debian's xvfb): %v", err)
	}
}

func serve(m *testing.M) (err error) {
	if folder, err = os.MkdirTemp("", "xvfb"); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1024x768x24", "-fbdir", folder, "-nolisten", "tcp", "-noreset", "-nocursor")
	runtime.LockOSThread() // the signal comes when this thread ends
	server.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
	out, err := server.StdoutPipe()
	if err != nil {
		return err
	}
	if err := server.Start(); err != nil {
		return err
	}
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		return err
	}
	if err := os.Setenv("DISPLAY", ":"+strings.TrimSpace(number)); err != nil {
		return err
	}
	m.Run()
	return nil
}

// Act runs xdotool's commands, such as "mousemove 3 4 click 1". With no window manager, a new window
// lies at the screen's top left corner.
func Act(t testing.TB, format string, args ...any) {
	t.Helper()
	commands := fmt.Sprintf(format, args...)
	if out, err := exec.Command("xdotool", strings.Fields(commands)...).CombinedOutput(); err != nil {
		t.Fatalf("xdotool %s: %v: %s", commands, err, out)
	}
}

// Screenshot returns the top left part of the screen.
func Screenshot(t testing.TB, width, height int) *image.RGBA {
	t.Helper()
	dump, err := os.ReadFile(filepath.Join(folder, "Xvfb_screen0"))
	if err != nil {
		t.Fatal(err)
	}
	// The file is in XWD format: a header, a table of colours, and rows of blue, green, red and a spare byte.
	field := func(i int) int { return int(binary.BigEndian.Uint32(dump[4*i:])) }
	headerBytes, rowBytes, colors := field(0), field(12), field(19)
	pixels, shot := dump[headerBytes+12*colors:], image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			p := pixels[y*rowBytes+4*x:]
			shot.SetRGBA(x, y, color.RGBA{R: p[2], G: p[1], B: p[0], A: 255})
		}
	}
	return shot
}
