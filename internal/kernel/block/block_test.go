package block

import (
	"reflect"
	"strings"
	"testing"

	"github.com/texel/texel/internal/driver"
	"github.com/texel/texel/internal/shader"
)

// A driver may list any subset of a block's members, and the outcome must not depend on which.
func TestAnySubsetOfMembers(t *testing.T) {
	type body struct {
		Position [3]float32
		_        float32
		Velocity [3]float32
		Age      int32
	}
	type counted struct {
		Count  uint32
		_      [3]uint32
		Bodies [5]body
	}
	for _, c := range []struct {
		members     []string
		start       int
		right       reflect.Type
		wrong       reflect.Type
		wrongReason string
	}{
		{[]string{"bodies"}, 0, reflect.TypeFor[body](), reflect.TypeFor[float32](), "at 32 in the shader"},
		{[]string{"count", "bodies"}, 16, reflect.TypeFor[counted](), reflect.TypeFor[struct{ Count uint32 }](), "offset"},
	} {
		all := []driver.Member{
			{Name: "bodies[0].position", Type: shader.Float.Vector(3), Offset: c.start, Count: 1, OuterStride: 32},
			{Name: "bodies[0].velocity", Type: shader.Float.Vector(3), Offset: c.start + 16, Count: 1, OuterStride: 32},
			{Name: "bodies[0].age", Type: shader.Int.Vector(1), Offset: c.start + 28, Count: 1, OuterStride: 32},
		}
		for subset := 1; subset < 1<<len(all); subset++ {
			var reflected driver.Block
			for i, m := range all {
				if m.OuterCount, m.Count = subset%2, subset/2%2; subset>>i&1 != 0 { // either count may be reported as 0 or 1
					reflected.Members = append(reflected.Members, m)
				}
			}
			b := New(reflected, &shader.Variable{Members: c.members, Open: true})
			if err := b.MatchElements(c.right); err != nil {
				t.Errorf("%v, subset %03b: %v", c.members, subset, err)
			}
			if err := b.MatchElements(c.wrong); err == nil || !strings.Contains(err.Error(), c.wrongReason) {
				t.Errorf("%v, subset %03b: a %v gives %v, want %q", c.members, subset, c.wrong, err, c.wrongReason)
			}
			bytes := c.start + 5*32
			if n, open := b.Length(bytes); n != 5 || !open || b.Fits(bytes) != nil {
				t.Errorf("%v, subset %03b: the length is %d, %v and the fit %v; want 5", c.members, subset, n, open, b.Fits(bytes))
			}
		}
	}
}
