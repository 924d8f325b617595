//go:build glfw && linux

package main

import (
	"image"
	"testing"
	"time"

	"github.com/texel/texel/internal/test/testdisplay"
	"github.com/texel/texel/internal/test/testgl"
)

func TestMain(m *testing.M) { testdisplay.Main(m) }

func TestDraggingLeavesInk(t *testing.T) {
	done := make(chan error, 1)
	go func() { done <- stir(image.Pt(80, 50)) }()
	awaitInk := func(x, y int) {
		t.Helper()
		for deadline := time.Now().Add(30 * time.Second); testdisplay.Screenshot(t, x+1, y+1).RGBAAt(x, y).R < 200; {
			select {
			case err := <-done:
				t.Fatalf("the window closed early: %v", err)
			case <-time.After(10 * time.Millisecond):
			}
			if time.Now().After(deadline) {
				t.Fatalf("pixel (%d, %d) has no ink", x, y)
			}
		}
	}
	awaitInk(25, 76) // the jet
	testdisplay.Act(t, "mousemove 220 20 mousedown 1")
	awaitInk(220, 20)
	testdisplay.Act(t, "mouseup 1 search --name ^Fluid windowfocus --sync")
	testdisplay.Act(t, "key Escape")
	testgl.Must(t, <-done)
}
