package shader

import (
	"reflect"
	"testing"

	"github.com/texel/texel/internal/layout"
)

func TestLanesShareTexels(t *testing.T) {
	k, err := parseText("in float a; out float b; void main() { b = a; for (int i = -1; i <= 1; i++) b += near(a, i, 0) + near(a, 0, i); }")
	if err != nil {
		t.Fatal(err)
	}
	shape := layout.Packing{Format: k.Images[0].DefaultFormat()}
	want := []layout.Point{{}, {X: -1}, {X: 1}, {Y: -1}, {Y: 1}}
	if got := k.Passes(Variant{Packings: []layout.Packing{shape, shape}})[0].Bound[0].Shared(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestNeighboursLendTexels(t *testing.T) {
	source := Source{Name: "k.glsl", Text: []byte("in float a; out float b; void main() { b = a + near(a, -1, 0) + near(a, 1, 0) + near(a, 1, 1); }")}
	for shuffles, want := range map[bool][]Loan{false: nil, true: {{To: 1, From: 0, Across: -1}, {To: 2, From: 0, Across: 1}, {To: 4, From: 3, Across: 1}}} {
		k, err := Parse(source, Dialect{Version: 430, Shuffles: shuffles})
		if err != nil {
			t.Fatal(err)
		}
		shape := layout.Packing{Format: k.Images[0].DefaultFormat()}
		if b := k.Passes(Variant{Packings: []layout.Packing{shape, shape}})[0].Shuffling().Bound[0]; !reflect.DeepEqual(b.Borrowed, want) {
			t.Errorf("of %v, the loans are %v, want %v", b.Shared(), b.Borrowed, want)
		}
	}
}

func TestLocate(t *testing.T) {
	text := Text{main: Position{File: "k.glsl", Line: 9}, origins: []Position{{}, {File: "lib.glsl", Line: 7}}}
	for log, want := range map[string]string{
		"0:2(5): warning: no\n0:2(5): error: `txl_2u' is bad": "lib.glsl:7: `u' is bad",
		`0(2) : error C1115: no "txl_near0_known(float)"`:     `lib.glsl:7: no "near(float)"`,
		"ERROR: 0:2: 'txl_own_sample' : bad":                  "lib.glsl:7: 'sample' : bad",
		"error: unresolved\nreference":                        "k.glsl:9: error: unresolved reference",
	} {
		if got := text.Locate(log).Error(); got != want {
			t.Errorf("%q gave %q, want %q", log, got, want)
		}
	}
}
