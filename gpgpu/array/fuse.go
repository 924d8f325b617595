package array

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/texel/texel/internal/layout"
	"github.com/texel/texel/internal/shader"
)

// fusion writes an expression as GLSL: the macro ELEMENT, its value at the kernel's cell, and the
// function load, its values in a quad. The text depends on the expression's form alone.
type fusion struct {
	code    strings.Builder
	images  []*node
	scalars []scalar

	body     strings.Builder
	values   map[*node]string // the variable that holds each node's element
	direct   []*node          // the images whose own element is used
	included []string
}

func glslType(kind layout.Element) string { return shader.ScalarFor(kind).String() }

func (f *fusion) write(root *node) {
	f.values = map[*node]string{}
	result := f.value(root)
	var parameters, here, quads string
	var lanes [4]string
	for _, n := range f.direct {
		image, name, t := f.image(n), f.values[n], shader.ScalarFor(n.kind)
		parameters += ", " + t.String() + " " + name
		here += ", " + image
		quads += fmt.Sprintf("%v %s = quad(%s, q, y); ", t.Vector(4), name, image)
		for lane := range lanes {
			lanes[lane] += ", " + name + "." + "xyzw"[lane:lane+1]
		}
	}
	t := shader.ScalarFor(root.kind)
	fmt.Fprintf(&f.code, "%v element(int x, int y%s) {\n%sreturn %s;\n}\n", t, parameters, f.body.String(), result)
	fmt.Fprintf(&f.code, "#define ELEMENT element(cell.x, cell.y%s)\n", here)
	fmt.Fprintf(&f.code, "%v load(int q, int y) {\n%sreturn %[1]v(", t.Vector(4), quads)
	fmt.Fprintf(&f.code, "element(4 * q, y%s), element(4 * q + 1, y%s), element(4 * q + 2, y%s), element(4 * q + 3, y%s));\n}\n",
		lanes[0], lanes[1], lanes[2], lanes[3])
}

// image declares an evaluated node as an input, once, and returns its name.
func (f *fusion) image(n *node) string {
	i := slices.Index(f.images, n)
	if i < 0 {
		i, f.images = len(f.images), append(f.images, n)
		fmt.Fprintf(&f.code, "in %s input%d;\n", glslType(n.kind), i)
	}
	return "input" + strconv.Itoa(i)
}

// value writes what computes n's element, once, and returns the variable that holds it.
func (f *fusion) value(n *node) string {
	if name, ok := f.values[n]; ok {
		return name
	}
	var code string
	if n.formula != nil {
		code = f.expand(n)
	}
	name := "v" + strconv.Itoa(len(f.values))
	f.values[n] = name
	if n.formula == nil {
		f.direct = append(f.direct, n)
		return name
	}
	if floating(n.kind) {
		f.body.WriteString("PRECISE ")
	}
	f.body.WriteString(glslType(n.kind) + " " + name + " = " + wrapped(n.kind, code) + ";\n")
	return name
}

// wrapped gives a narrow integer the value that storing it would.
func wrapped(kind layout.Element, code string) string {
	spare := 32 - 8*kind.Bytes()
	if spare <= 0 {
		return code
	}
	return fmt.Sprintf("((%s) << %d >> %[2]d)", code, spare)
}

// expand returns n's code with its placeholders filled.
func (f *fusion) expand(n *node) string {
	m := n.formula
	operands := make([]string, len(m.operands))
	for i, operand := range m.operands {
		operands[i] = f.value(operand)
	}
	for _, file := range m.needs {
		f.include(file, n.kind)
	}
	function := "function" + strconv.Itoa(len(f.values))
	f.code.WriteString(strings.Replace(m.function, "&", function, 1))
	firstScalar := len(f.scalars)
	for _, c := range m.scalars {
		f.code.WriteString("uniform " + c.typ.String() + " s" + strconv.Itoa(len(f.scalars)) + ";\n")
		f.scalars = append(f.scalars, c)
	}

	var out strings.Builder
	code := m.code
	if m.function != "" {
		code = strings.Replace(code, "&", function, 1)
	}
	for {
		at := strings.IndexAny(code, "$@#")
		if at < 0 {
			return out.String() + code
		}
		out.WriteString(code[:at])
		rest := strings.TrimLeft(code[at+1:], "0123456789")
		i, _ := strconv.Atoi(code[at+1 : len(code)-len(rest)]) // formulas are ours
		switch code[at] {
		case '$':
			out.WriteString(operands[i])
		case '@':
			out.WriteString(f.image(m.tables[i]))
		default:
			out.WriteString("s" + strconv.Itoa(firstScalar+i))
		}
		code = rest
	}
}

// functions returns GLSL that reads a file of functions for one type.
func functions(file string, kind layout.Element) string {
	wide := kind == layout.Float64
	constant := map[bool]string{false: "x", true: "x##lf"}[wide]
	return define("F", glslType(kind)) + flag("WIDE", wide) + define("K(x)", constant) + include(file) + "#undef F\n#undef WIDE\n#undef K\n"
}

// include writes functions(file, kind), once.
func (f *fusion) include(file string, kind layout.Element) {
	if text := functions(file, kind); !slices.Contains(f.included, text) {
		f.included = append(f.included, text)
		f.code.WriteString(text)
	}
}

// fusible returns n as an expression that a kernel with a loop of its own can take in.
func (s *scope) fusible(n *node) *node {
	loops := false
	n.walk(map[*node]bool{}, func(m *node) { loops = loops || m.formula != nil && m.formula.loops })
	if loops {
		s.evaluate(n)
	}
	return n
}
