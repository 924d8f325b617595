package shader

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/texel/texel/internal/shader/preprocess"
	"github.com/texel/texel/internal/shader/syntax"
	"github.com/texel/texel/internal/shader/token"
	"github.com/texel/texel/internal/shader/tree"
)

// A shader that was written for Vulkan is turned into OpenGL's GLSL before it is checked. Descriptor
// sets go, since arguments are found by name. Push constants become plain uniforms, and specialisation
// constants plain constants, whose values Define may give.

// Push describes a block of push constants.
type Push struct {
	Block, Instance string // the instance may be ""
	Members         []string
}

var sizeIDs = map[string]string{"local_size_x_id": "local_size_x", "local_size_y_id": "local_size_y", "local_size_z_id": "local_size_z"}

// withoutConstants returns src less the Defines that name a specialisation constant or a group size
// that is one, and those Defines. As macros they would replace the very name that is declared.
func withoutConstants(src Source) (rest Source, constants map[string]Define) {
	bare, names := src, map[string]bool{}
	bare.Defines = nil
	p := preprocess.New(src.Files)
	p.Directive = func(token.Token, []token.Token) {}
	_ = token.Catch(func() { // a source that needs its macros to get this far has no such constants
		wanted := false
		tokens := bare.tokens(p)
		for i, t := range tokens {
			names[sizeIDs[t.Text]] = true
			if wanted = wanted || t.Text == "constant_id"; wanted && t.Text == "const" && i+2 < len(tokens) {
				names[tokens[i+2].Text], wanted = true, false
			}
		}
	})
	constants = map[string]Define{}
	for _, d := range src.Defines {
		if names[d.Name] {
			constants[d.Name] = d
		} else {
			bare.Defines = append(bare.Defines, d)
		}
	}
	return bare, constants
}

// fromVulkan rewrites the globals of a file that has not been checked. Values holds what Define has given.
func (n *Native) fromVulkan(f *tree.File, values map[string]Define) {
	given := func(at Position, name string) *tree.Expr {
		d, ok := values[name]
		if !ok {
			return nil
		}
		return syntax.Expression(at, placed(token.Scan(at.File, d.Value)[0], at))
	}
	byID := map[string]*tree.Expr{} // a size that is given is also the constant with its ID
	for _, s := range f.Globals.List {
		for i := 0; s.Kind == tree.Declaration && i < len(s.Decl.Layout()); i++ {
			if q := s.Decl.Layout()[i]; sizeIDs[q.Word] != "" && q.Value != nil {
				byID[q.Value.Text] = given(q.Position, sizeIDs[q.Word])
			}
		}
	}
	var globals []*tree.Stmt
	for _, s := range f.Globals.List {
		if globals = append(globals, s); s.Kind != tree.Declaration {
			continue
		}
		if id := n.dropLayout(s.Decl, "constant_id"); id != nil && len(s.Decl.Names) == 1 && id.Value != nil {
			name := &s.Decl.Names[0]
			name.Init = cmp.Or(given(name.Position, name.Name), byID[id.Value.Text], name.Init)
			byID[id.Value.Text] = name.Init
		}
		if n.dropLayout(s.Decl, "set") != nil {
			n.dropLayout(s.Decl, "binding") // two sets may use one number
		}
		if n.dropLayout(s.Decl, "push_constant") != nil && s.Decl.Spec != nil && s.Decl.Spec.Block {
			globals = append(globals[:len(globals)-1], n.pushed(s)...)
		}
	}
	f.Globals.List = globals
	for _, s := range globals {
		for _, word := range slices.Sorted(maps.Keys(sizeIDs)) {
			if s.Kind != tree.Declaration || !slices.ContainsFunc(s.Decl.Layout(), func(q tree.Qualifier) bool { return q.Word == word && q.Value != nil }) {
				continue
			}
			id, size := n.dropLayout(s.Decl, word), tree.Qualifier{Word: sizeIDs[word], Value: &tree.Expr{Text: "1"}}
			if written := n.dropLayout(s.Decl, size.Word); written != nil {
				size.Value = written.Value
			}
			size.Value = cmp.Or(byID[id.Value.Text].Clone(), size.Value)
			s.Decl.Qualifiers = slices.Insert(s.Decl.Qualifiers, 0, tree.Qualifier{Word: "layout", Items: []tree.Qualifier{size}})
		}
	}
}

// dropLayout takes an item out of d's layout qualifiers, and returns it, or nil if there is none.
func (n *Native) dropLayout(d *tree.Decl, word string) (dropped *tree.Qualifier) {
	for i, q := range d.Qualifiers {
		if at := slices.IndexFunc(q.Items, func(item tree.Qualifier) bool { return item.Word == word }); at >= 0 {
			dropped, n.vulkan = new(q.Items[at]), true
			if d.Qualifiers[i].Items = slices.Delete(q.Items, at, at+1); len(q.Items) == 1 {
				d.Qualifiers = slices.Delete(d.Qualifiers, i, i+1)
			}
			break
		}
	}
	return dropped
}

// pushed returns the declarations of uniforms that stand for a block of push constants.
func (n *Native) pushed(s *tree.Stmt) (uniforms []*tree.Stmt) {
	d, uniform := s.Decl, []tree.Qualifier{{Position: s.Position, Word: "uniform"}}
	if n.Push != nil {
		s.Failf("a shader has one block of push constants, and %s is the second", d.Spec.Name)
	}
	n.Push = &Push{Block: d.Spec.Name}
	for _, member := range d.Spec.Fields {
		for _, name := range member.Names {
			n.Push.Members = append(n.Push.Members, name.Name)
		}
		member.Qualifiers = nil // its offset
		uniforms = append(uniforms, &tree.Stmt{Position: member.Spec.Position, Kind: tree.Declaration, Decl: &tree.Decl{Qualifiers: uniform, Spec: member.Spec, Names: member.Names}})
	}
	if d.Names == nil {
		return uniforms
	}
	n.Push.Instance, d.Qualifiers, d.Spec.Block = d.Names[0].Name, uniform, false
	return []*tree.Stmt{s}
}

// Suit lets a shader that was written for Vulkan, where 460 is the usual version, try the newest that a driver has.
func (n *Native) Suit(version int) {
	if n.vulkan && n.Version > version && version >= 430 {
		n.setVersion(version)
	}
}

// setVersion replaces the #version line with one of desktop GLSL.
func (n *Native) setVersion(version int) {
	_, rest, _ := strings.Cut(n.head.Code, "\n")
	n.Version, n.ES, n.head.Code = version, false, fmt.Sprintf("#version %d\n%s", version, rest)
}
