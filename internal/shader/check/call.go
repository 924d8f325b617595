package check

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/texel/texel/internal/shader/token"
	"github.com/texel/texel/internal/shader/tree"
	"github.com/texel/texel/internal/shader/types"
)

// call checks anything of the form name(arguments). What the user declared wins over a built-in.
func (c *checker) call(e *tree.Expr) *tree.Expr {
	s := c.visible[e.Text]
	_, isType := types.Named[e.Text]
	a, isAccessor := accessors[e.Text]
	switch {
	case isType || s != nil && s.isType():
		e.Op = tree.Construct
		return c.construct(e, c.typeNamed(e.Position, e.Text))
	case s != nil || c.Native:
	case isAccessor && (c.Trusted || !a.trusted):
		return c.access(e, a)
	case e.Text == "assert" || e.Text == "trace":
		return c.diagnostic(e)
	}
	if s != nil && c.callsTemplate(e, s.overloads) {
		return e
	}
	known := c.operands(e)
	builtIn := c.candidates(e.Text, true)
	switch {
	case s != nil && s.variable != nil:
		if s.variable.Type.Known() {
			c.errorf(e.Position, "%s is %s, declared at %v, and cannot be called", e.Text, s.kind(), s.Position)
		}
	case s != nil:
		return c.userCall(e, s.overloads, builtIn, known)
	case builtIn != nil && known:
		return c.builtInCall(e, builtIn, builtIn)
	case c.Native && IsBuiltIn(e.Text):
		e.Type = texelType(e)
	case builtIn == nil && !c.report.Full():
		names := slices.Concat(slices.Sorted(maps.Keys(builtIns())), slices.Sorted(maps.Keys(types.Named)))
		if names = slices.DeleteFunc(names, func(name string) bool { return strings.Contains(name, "_") }); !c.Native {
			names = append([]string{"near", "at", "lerpAt", "size", "addAt", "minAt", "maxAt", "assert", "trace"}, names...)
		}
		c.undeclared(e.Position, e.Text, "function", func(s *symbol) bool { return s.variable == nil }, names)
	}
	return e
}

// userCall checks a call of a name that the user has defined. If no overload of theirs fits, a built-in may.
func (c *checker) userCall(e *tree.Expr, overloads, builtIn []*tree.Func, known bool) *tree.Expr {
	f, ambiguous := c.choose(slices.DeleteFunc(slices.Clone(overloads), takesImages), e.Args)
	switch {
	case f != nil:
		c.calls[c.function] = append(c.calls[c.function], e)
		return c.bind(e, f)
	case !known && ambiguous: // any of them may stand for it in the bounds on a native shader's size and depth
		e.Func = overloads[slices.IndexFunc(overloads, func(f *tree.Func) bool { return len(f.Params) == len(e.Args) })]
		return e
	case !known:
		return e
	case builtIn != nil && !ambiguous:
		return c.builtInCall(e, builtIn, overloads)
	}
	c.mismatch(e, overloads, ambiguous)
	return e
}

// builtInCall checks a call of one of the overloads. If none fits, the error lists those in named.
func (c *checker) builtInCall(e *tree.Expr, overloads, named []*tree.Func) *tree.Expr {
	f, ambiguous := c.choose(overloads, e.Args)
	if f == nil && !c.Native && doubleMaths[e.Text] && slices.ContainsFunc(e.Args, isDouble) {
		return c.doubleCall(e)
	}
	if f == nil {
		c.mismatch(e, named, ambiguous)
		return e
	}
	c.checkAvailable(e.Position, e.Text, f)
	if c.bind(e, f); f.Params != nil && e.Targets() == nil && !strings.HasPrefix(e.Text, "noise") {
		return c.typed(e, f.Result)
	}
	return e
}

// doubleMaths are the functions that GLSL has for floats only, and Texel for doubles too.
var doubleMaths = token.Set("sin cos tan asin acos atan sinh cosh tanh exp exp2 log log2 pow")

func isDouble(e *tree.Expr) bool { return e.Type.Scalar == types.Double }

// doubleCall checks a call of one of doubleMaths.
func (c *checker) doubleCall(e *tree.Expr) *tree.Expr {
	if c.learnt.DoubleMaths = c.Doubles && (c.Version >= 400 || c.Emulated); !c.Emulated {
		c.needsVersion(e.Position, e.Text+" of a double", 400)
	}
	s := c.visible[token.Prefix+e.Text]
	if s == nil {
		e.Type = e.Args[0].Type.With(types.Double) // so that the rest is checked, until the file is read again
		return e
	}
	if c.userCall(e, s.overloads, nil, true); e.Func != nil {
		e.Text = e.Func.Name
	}
	return e
}

func (c *checker) mismatch(e *tree.Expr, overloads []*tree.Func, ambiguous bool) {
	const mostListed = 4
	if c.report.Full() {
		return
	}
	given, counts := typesOf(e.Args), map[int]bool{}
	for _, f := range overloads {
		counts[len(f.Params)] = true
	}
	doubles := slices.ContainsFunc(e.Args, isDouble)
	switch {
	case ambiguous:
		c.errorf(e.Position, "%s%s could mean several overloads; convert the arguments to the types of one", e.Text, given)
	case overloads[0].BuiltIn && doubles && len(c.candidates(e.Text, false)) == len(overloads):
		c.errorf(e.Position, "%s cannot take %s, since GLSL has it for floats only; convert with float(...)", e.Text, given)
	case len(overloads) <= mostListed && slices.ContainsFunc(overloads, takesImages):
		c.errorf(e.Position, "%s takes %s, not %s; an image is passed by its bare name, and has the parameter's type", e.Text, signatures(overloads), given)
	case slices.ContainsFunc(overloads, takesImages):
		c.errorf(e.Position, "%s cannot take %s; it takes %s, among others. Pass a whole image of such a type by its name, and pick a channel from the result; an expression must first be written to an image by another kernel", e.Text, given, signatures(overloads[:mostListed]))
	case len(overloads) <= mostListed:
		c.errorf(e.Position, "%s takes %s, not %s", e.Text, signatures(overloads), given)
	case len(counts) == 1 && !counts[len(e.Args)]:
		c.errorf(e.Position, "%s takes %d arguments, not %d", e.Text, len(overloads[0].Params), len(e.Args))
	default:
		c.errorf(e.Position, "%s cannot take %s", e.Text, given)
	}
}

func typesOf(args []*tree.Expr) string {
	const mostListed = 12
	var names []string
	for _, arg := range args[:min(len(args), mostListed)] {
		names = append(names, arg.Type.String())
	}
	if len(args) > mostListed {
		names = append(names, "...")
	}
	return "(" + strings.Join(names, ", ") + ")"
}

func signatures(overloads []*tree.Func) string {
	var all []string
	for _, f := range overloads {
		var params []string
		for _, p := range f.Params {
			params = append(params, map[tree.Direction]string{tree.Out: "out ", tree.InOut: "inout "}[p.Access]+imageWord(p)+p.Type.String())
		}
		all = append(all, "("+strings.Join(params, ", ")+")")
	}
	return strings.Join(all, " or ")
}

// bind makes e a call of f, which takes its arguments.
func (c *checker) bind(e *tree.Expr, f *tree.Func) *tree.Expr {
	for i, p := range f.Params {
		if p.Access == tree.In {
			e.Args[i] = c.convert(e.Args[i], p.Type, "the argument")
		} else {
			c.assignable(e.Args[i], fmt.Sprintf("passed to %s, which writes to it", e.Text))
		}
	}
	e.Func, e.Type = f, f.Result
	return e
}

func (c *checker) construct(e *tree.Expr, t types.Type) *tree.Expr {
	switch known := c.operands(e); {
	case !t.Known():
	case len(e.Args) == 0:
		c.errorf(e.Position, "%v(...) needs arguments", t)
	case !known:
	case t.IsArray() || t.Struct != nil:
		return c.aggregate(e, t)
	case !t.Basic():
		c.errorf(e.Position, "%v has no constructor", t)
	case c.fills(e, t):
		return c.typed(e, t)
	}
	return e
}

// fills reports whether the arguments of e give the components of the basic type t.
func (c *checker) fills(e *tree.Expr, t types.Type) bool {
	given := 0
	for _, arg := range e.Args {
		switch {
		case !arg.Type.Basic():
			c.errorf(arg.Start(), "%v cannot be made from %v", t, arg.Type)
		case t.IsMatrix() && arg.Type.IsMatrix() && len(e.Args) > 1:
			c.errorf(arg.Start(), "a matrix that is made from a matrix takes no other arguments")
		case given >= t.Components():
			c.errorf(arg.Start(), "%v has too many arguments: it is full before this one", t)
		default:
			given += arg.Type.Components()
			continue
		}
		return false
	}
	if first := e.Args[0].Type; given < t.Components() && (len(e.Args) > 1 || !first.IsScalar() && (!first.IsMatrix() || !t.IsMatrix())) {
		c.errorf(e.Position, "%v needs %d components, and its arguments have %d", t, t.Components(), given)
		return false
	}
	return true
}

// aggregate checks the constructor of an array or a struct.
func (c *checker) aggregate(e *tree.Expr, t types.Type) *tree.Expr {
	t = closed(t, e.Args[0].Type.Array(len(e.Args)))
	count := t.Len()
	if !t.IsArray() {
		count = len(t.Struct.Fields)
	}
	if t.Open() || count != len(e.Args) {
		c.errorf(e.Position, "%v takes %d values, not %d", t, count, len(e.Args))
		return e
	}
	for i, arg := range e.Args {
		if t.IsArray() {
			e.Args[i] = c.convert(arg, t.Elem(), "an element")
		} else {
			e.Args[i] = c.convert(arg, t.Struct.Fields[i].Type, "the field "+t.Struct.Fields[i].Name)
		}
	}
	return c.typed(e, bounded(e.Position, t))
}
