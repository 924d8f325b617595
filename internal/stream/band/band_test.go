package band

import (
	"image"
	"math"
	"testing"

	"github.com/texel/texel/internal/kernel"
	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
)

func plan(t *testing.T, body string, whole image.Point) (*Plan, error) {
	t.Helper()
	text := "layout(wrap) inout float u; in float a; uniform int n; const int R = 2; void main() { " + body + " }"
	k, err := shader.Parse(shader.Source{Name: "test.glsl", Text: []byte(text)}, shader.Dialect{Version: 130})
	if err != nil {
		t.Fatal(err)
	}
	return NewPlan(kernel.New(nil, nil, k), "stream", []bool{true, true}, layout.Flat(whole), Infer)
}

func TestWhatIsProven(t *testing.T) {
	type outcome struct {
		halo, growth int
		u            shader.Part
	}
	for body, want := range map[string]outcome{
		"u = near(u, 9, -1) + near(a, 0, R + 1);": {3, 1, shader.Proven},
		"u += near(a, 0, 1);":                     {1, 0, shader.Proven},
		"for (int i = -R; i <= R; i++) u += near(u, 0, i) * float(i) * vec2(abs(i), i * i)[i];": {2, 2, shader.Proven},
		"for (int i = -R; i <= R; i++) { u += near(u, 0, i); (i)--; }":                          {2, 2, shader.Checked},
		"for (int i = -R; i <= R; i++) { u += near(u, 0, i); i++; }":                            {2, 2, shader.Checked},
		"for (int i = -1; i < 0; i++) u = near(u, 0, i % 3);":                                   {1, 1, shader.Checked},
		"u = near(u, 0, int(~0u >> 29));":                                                       {7, 7, shader.Proven},
		"u = near(u, 0, n);":                                                                    {0, 0, shader.Checked},
		"u = at(u, cell);":                                                                      {0, 0, shader.Checked},
	} {
		p, err := plan(t, body, image.Pt(10, 10))
		if err != nil {
			t.Fatal(err)
		}
		if got := (outcome{p.Halo, p.Growth, p.Parts[0]}); got != want {
			t.Errorf("%s: got %+v, want %+v", body, got, want)
		}
	}
}

func TestARowLongerThanAnInt(t *testing.T) {
	const length = 1 << 33
	if _, err := plan(t, "u = float(cell.x);", image.Pt(length, 1)); err == nil {
		t.Error("cell was allowed")
	}
	p, err := plan(t, "u = near(u, 1, 0) + near(a, -1, 0);", image.Pt(length, 1))
	if err != nil {
		t.Fatal(err)
	}
	for from, origin := range map[int]int{0: math.MaxInt32 - 1, 10: 9, length / 2: math.MaxInt32 / 2, length - 5: math.MaxInt32 - 6} {
		b := p.Band(from, from+5, 1)
		if got := b.Placement(0); got.Origin != origin || got.Whole.X != math.MaxInt32 || b.Index(b.Own().Min) != from {
			t.Errorf("the band from %d has the placement %+v and starts at %d", from, got, b.Index(b.Own().Min))
		}
	}
}
