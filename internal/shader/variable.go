package shader

import (
	"fmt"
	"slices"
	"strings"

	"github.com/texel/texel/internal/shader/analysis"
	"github.com/texel/texel/internal/shader/check"
	"github.com/texel/texel/internal/shader/token"
	"github.com/texel/texel/internal/shader/tree"
	"github.com/texel/texel/internal/shader/types"
)

// Variable is a global of a native shader, or an interface block. It holds what a driver's
// reflection leaves out.
type Variable struct {
	Position
	Name       string
	Aliases    []string // a block's instance, or else its only member
	Storage    string   // uniform, buffer, in or out
	Qualifiers []string // the other words before its type, and those in its layout
	Location   int      // -1 unless its layout gives one
	TypeName   string   // "" for a block
	Type       Type     // zero unless it is a scalar, vector or matrix
	Length     int      // 0 unless it is an array; -1 if that is not plain to see
	HasDefault bool
	analysis.Usage
	analysis.Places // of a compute shader

	Members []string // of a block
	Open    bool     // a block's last member is an array with no length
}

// Has reports whether v has the qualifier.
func (v *Variable) Has(qualifier string) bool { return slices.Contains(v.Qualifiers, qualifier) }

var (
	storages = map[string]string{"uniform": "uniform", "buffer": "buffer", "in": "in", "varying": "in", "out": "out"}

	vulkanTypes = token.Set("sampler texture2D itexture2D utexture2D subpassInput")
)

type usages struct {
	of     map[*tree.Var]analysis.Usage
	places map[*tree.Var]analysis.Places
}

// findGlobals reads the declarations outside functions, and returns what the driver should see. It should
// not see a block that nothing uses, since some drivers would want a buffer for it and others not.
func (n *Native) findGlobals(f *tree.File) *tree.Stmt {
	globals, kept := f.Globals, &tree.Stmt{}
	usage := usages{of: analysis.FindUsage(globals)}
	if n.Compute {
		usage.places = analysis.FindPlaces(analysis.FindLive(f))
	}
	for _, s := range globals.List {
		if s.Kind != tree.Declaration || n.declare(s.Decl, usage) {
			kept.List = append(kept.List, s)
		}
	}
	outputs := map[string]bool{}
	globals.WalkExprs(func(e *tree.Expr) {
		if v, ok := builtInOutput(e); ok && !outputs[v.Name] {
			outputs[v.Name] = true
			if !slices.ContainsFunc(n.Globals, func(g Variable) bool { return g.Name == v.Name }) {
				n.Globals = append(n.Globals, v)
			}
		}
	})
	return kept
}

// declare reads one declaration, and reports whether the driver should see it.
func (n *Native) declare(d *tree.Decl, usage usages) (keep bool) {
	v := qualified(d)
	switch {
	case v.Storage == "" || d.Spec == nil:
		return true
	case d.Spec.Block:
		return n.declareBlock(v, d, usage)
	case v.Storage == "uniform" && vulkanTypes[d.Spec.Name]:
		refuseVulkan(d.Spec.Position, "the type "+d.Spec.Name)
	}
	if v.TypeName, v.Type = d.Spec.Name, types.Named[d.Spec.Name]; v.TypeName == "" {
		v.TypeName = "struct"
	}
	for _, name := range d.Names {
		each := v
		each.Position, each.Name, each.HasDefault, each.Usage, each.Places = name.Position, name.Name, name.Init != nil, usage.of[name.Var], usage.places[name.Var]
		if lengths := slices.Concat(d.Spec.Lengths, name.Lengths); lengths != nil {
			each.Length = wholeNumber(lengths[len(lengths)-1])
		}
		n.Globals = append(n.Globals, each)
	}
	return true
}

// qualified returns a Variable with d's qualifiers.
func qualified(d *tree.Decl) Variable {
	v := Variable{Location: -1}
	for _, q := range d.Qualifiers {
		if storages[q.Word] != "" {
			v.Storage = storages[q.Word]
		} else {
			v.Qualifiers = append(v.Qualifiers, q.Word)
		}
	}
	for _, item := range d.Layout() {
		switch item.Word {
		case "local_size_variable":
			item.Unsupportedf("a work group's size is fixed in Texel; give local_size_x, perhaps as a macro from Define")
		case "location":
			v.Location = wholeNumber(item.Value)
		}
		v.Qualifiers = append(v.Qualifiers, strings.ToLower(item.Word))
	}
	return v
}

// wholeNumber returns the value of a length or a location, or -1.
func wholeNumber(e *tree.Expr) int {
	if n, ok := e.Int(); ok && n >= 0 && n <= check.MaxUniformLength {
		return n
	}
	return -1
}

// declareBlock completes v as the interface block that d declares, and reports whether the driver should see it.
func (n *Native) declareBlock(v Variable, d *tree.Decl, usage usages) (keep bool) {
	v.Position, v.Name = d.Spec.Position, d.Spec.Name
	names, writable := d.Names, false
	for _, member := range d.Spec.Fields {
		for _, name := range member.Names {
			v.Members, v.Open = append(v.Members, name.Name), slices.Contains(slices.Concat(member.Spec.Lengths, name.Lengths), nil)
		}
		if d.Names == nil {
			names = append(names, member.Names...)
		}
		writable = writable || !slices.Contains(qualified(member).Qualifiers, "readonly")
	}
	if !writable {
		v.Qualifiers = append(v.Qualifiers, "readonly")
	}
	for _, name := range names {
		v.Own |= usage.places[name.Var].Own
	}
	if len(names) == 1 {
		v.Aliases = []string{names[0].Name}
	}
	n.Globals = append(n.Globals, v)
	return v.Storage == "in" || slices.ContainsFunc(names, func(name tree.Declarator) bool { return usage.of[name.Var].Used })
}

// builtInOutput returns the output that e stands for, if it is gl_FragColor or an element of gl_FragData.
func builtInOutput(e *tree.Expr) (v Variable, ok bool) {
	v = Variable{Position: e.Position, Name: e.Text, Storage: "out", TypeName: "vec4", Type: Float.Vector(4), Usage: analysis.Usage{Used: true}}
	switch {
	case e.Op == tree.Index && e.Args[0].Text == "gl_FragData":
		if v.Location = wholeNumber(e.Args[1]); v.Location < 0 || v.Location >= MaxOutputs {
			v.Unsupportedf("gl_FragData needs a number from 0 to %d as its index", MaxOutputs-1)
		}
		v.Name = fmt.Sprintf("gl_FragData[%d]", v.Location)
	case e.Op != tree.Name || e.Text != "gl_FragColor":
		return v, false
	}
	return v, true
}
