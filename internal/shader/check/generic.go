package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/texel/texel/internal/shader/token"
	"github.com/texel/texel/internal/shader/tree"
)

// A function that takes images is a template. It is copied for each set of images that it is called
// with, and each copy is checked with the parameters' names standing for those images. Later stages
// see only plain functions, and so know each image's reach and border rule as if a macro had been used.

const maxInstances = 1000

type generics struct {
	templates map[*tree.Func]*template
	instances []*instance
	history   []named             // each declaration at the top level, in order
	checked   map[*tree.Expr]bool // the arguments that the search for a template has checked already
	current   *instance           // whose body is being checked
}

type named struct {
	name string
	symbol
}

type template struct {
	places     []*tree.Stmt // its prototypes and its definition, which its instances replace
	definition *tree.Stmt   // not checked; nil if there is none
	defined    *tree.Stmt   // the place of that
	sees       int          // how much of the history lies before it
	instances  []*instance
}

type instance struct {
	*tree.Func
	template *template
	images   []*tree.Var    // by the template's parameter; nil where that takes a value
	origin   token.Position // of the call in the user's own code that led to it
	called   string         // that call, for messages
}

func declaresImage(d *tree.Decl) bool { return d.Has("image") || d.Has("volume") }

func takesImages(f *tree.Func) bool {
	return slices.ContainsFunc(f.Params, func(p *tree.Var) bool { return p.Traits != nil })
}

// imageWord is the qualifier of a parameter that takes an image, with a space.
func imageWord(p *tree.Var) string {
	switch {
	case p.Traits == nil:
		return ""
	case p.Traits.Volume:
		return "volume "
	}
	return "image "
}

// imageFit lets a volume be passed as an image too, unless another overload asks for a volume.
func imageFit(arg *tree.Expr, p *tree.Var) fit {
	switch v := arg.Var; {
	case arg.Op != tree.Name || v == nil || v.Storage != tree.Image || v.Type != p.Type && v.Type.Known():
		return unfit
	case v.Traits.Volume == p.Traits.Volume:
		return exact
	case v.Traits.Volume:
		return floatToDouble
	}
	return unfit
}

func (c *checker) remember(name string, s *symbol) {
	if s.scope == 1 {
		c.history = append(c.history, named{name, *s})
	}
}

// keep records a prototype or the definition of a template. Written is the function as s declares it.
func (c *checker) keep(s, unchecked *tree.Stmt, written *tree.Func) {
	t := c.templates[s.Func]
	if t == nil {
		t = &template{}
		c.templates[s.Func] = t
	}
	switch t.places = append(t.places, s); {
	case s.Body == nil:
	case t.definition != nil:
		c.errorf(written.Position, "%s is already defined, at %v", written.Name, t.definition.Position)
	default:
		t.definition, t.defined, t.sees = unchecked, s, len(c.history)
	}
}

// callsTemplate checks e as a call of one of the overloads that take images, and reports whether it is that.
func (c *checker) callsTemplate(e *tree.Expr, overloads []*tree.Func) bool {
	if !slices.ContainsFunc(overloads, takesImages) {
		return false
	}
	// Passing an image does not read it, so its name is not checked as a value until it proves to be one.
	args := make([]*tree.Expr, len(e.Args))
	for i, arg := range e.Args {
		if s := c.visible[arg.Text]; arg.Op == tree.Name && s != nil && s.variable != nil && s.variable.Storage == tree.Image {
			args[i] = &tree.Expr{Op: tree.Name, Var: s.variable, Type: s.variable.Type}
		} else {
			e.Args[i] = c.expr(arg)
			args[i], c.checked[e.Args[i]] = e.Args[i], true
		}
	}
	f, _ := c.choose(slices.DeleteFunc(slices.Clone(overloads), func(f *tree.Func) bool { return !takesImages(f) }), args)
	if f == nil {
		return false
	}
	images, values := make([]*tree.Var, len(args)), []*tree.Expr{}
	for i, p := range f.Params {
		if p.Traits != nil {
			images[i] = args[i].Var
		} else {
			values = append(values, c.expr(e.Args[i]))
		}
	}
	e.Args, c.calls[c.function] = values, append(c.calls[c.function], e)
	c.bind(e, c.instance(e, f, images).Func)
	return true
}

// instance returns the copy of f for the images of a call. Its body comes in defineInstances.
func (c *checker) instance(call *tree.Expr, f *tree.Func, images []*tree.Var) *instance {
	t := c.templates[f]
	if i := slices.IndexFunc(t.instances, func(in *instance) bool { return slices.Equal(in.images, images) }); i >= 0 {
		return t.instances[i]
	}
	if len(c.instances) == maxInstances {
		call.Failf("the functions that take images are called with more than %d sets of them", maxInstances)
	}
	in := &instance{Func: &tree.Func{Position: f.Position, Name: f.Name, Result: f.Result, Instance: len(c.instances) + 1}, template: t, images: images}
	var names []string
	for i, p := range f.Params {
		if images[i] == nil {
			in.Params = append(in.Params, p)
		} else {
			names = append(names, images[i].Name)
		}
	}
	if in.origin, in.called = call.Position, f.Name+" with "+strings.Join(names, " and "); c.current != nil && call.InLibrary() {
		in.origin, in.called = c.current.origin, c.current.called
	}
	t.instances, c.instances = append(t.instances, in), append(c.instances, in)
	return in
}

// defineInstances checks the bodies of the instances, and puts them in their templates' places.
func (c *checker) defineInstances() {
	copies := map[*tree.Stmt][]*tree.Stmt{}
	for i := 0; i < len(c.instances); i++ { // one may call for more
		in := c.instances[i]
		if in.template.definition == nil {
			continue
		}
		s := c.defineInstance(in)
		prototype := *s
		prototype.Body = nil
		for _, place := range in.template.places {
			copies[place] = append(copies[place], map[bool]*tree.Stmt{false: &prototype, true: s}[place == in.template.defined])
		}
	}
	var globals []*tree.Stmt
	for _, s := range c.file.Globals.List {
		if c.templates[s.Func] == nil {
			globals = append(globals, s)
		}
		globals = append(globals, copies[s]...)
	}
	c.file.Globals.List = globals
}

func (c *checker) defineInstance(in *instance) *tree.Stmt {
	c.scopes = scopes{visible: map[string]*symbol{}, declared: [][]string{nil}}
	for _, earlier := range c.history[:in.template.sees] {
		c.visible[earlier.name] = &earlier.symbol
	}
	c.current, c.function = in, in.Func
	c.report.Amend = func(e *token.Error) {
		if e.InLibrary() {
			e.Position, e.Message = in.origin, fmt.Sprintf("in %s: %s", in.called, e.Message)
		} else {
			e.Message += fmt.Sprintf(" (in the call of %s at %v)", in.called, in.origin)
		}
	}
	defer func() { c.current, c.function, c.report.Amend = nil, nil, nil }()

	s := in.template.definition.Clone()
	params := s.Params
	s.Func, s.Params, in.Params, in.Body = in.Func, nil, nil, s.Body
	if s.Decl.Spec.Fields != nil || slices.ContainsFunc(params, func(d *tree.Decl) bool { return d.Spec.Fields != nil }) {
		s.Failf("define this struct before %s, which takes an image", in.Name)
	}
	c.push()
	for i, d := range params {
		if name := d.Names[0]; in.images[i] == nil {
			s.Params, in.Params = append(s.Params, d), append(in.Params, c.parameter(d))
		} else if name.Name != "" {
			c.declare(name.Name, &symbol{Position: name.Position, variable: in.images[i], passed: true})
		}
	}
	c.body(in.Func)
	return s
}
