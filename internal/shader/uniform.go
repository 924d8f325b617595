package shader

import (
	"fmt"

	"github.com/texel/texel/internal/shader/lower"
	"github.com/texel/texel/internal/shader/tree"
)

// Uniform is a declared parameter.
type Uniform struct {
	Name       string
	Linked     string // its name in the generated code
	Type       Type
	Length     int // 0 unless it is an array
	HasDefault bool
	Used       bool
	Offset     int // of its value among a run's words; even, so that doubles are aligned
}

// addUniform records the uniform that d declares.
func (k *Kernel) addUniform(d tree.Declarator) {
	u := &Uniform{Name: d.Name, Linked: lower.Spell(d.Name), Type: d.Var.Type.Base(), HasDefault: d.Init != nil, Used: k.uses.Named[d.Var], Offset: k.Words}
	if d.Var.Type.IsArray() {
		u.Length = d.Var.Type.Len()
	}
	k.Words += (u.Words() + 1) &^ 1
	k.Uniforms = append(k.Uniforms, u)
}

// Count is the number of values: 1 unless u is an array.
func (u *Uniform) Count() int { return max(1, u.Length) }

// Words is the size of u in 32-bit words.
func (u *Uniform) Words() int { return u.Count() * u.Type.Words() }

// Declared is u's type as GLSL spells it.
func (u *Uniform) Declared() string {
	if u.Length > 0 {
		return fmt.Sprintf("%v[%d]", u.Type, u.Length)
	}
	return u.Type.String()
}
