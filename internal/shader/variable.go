package shader

import (
	"slices"
	"strings"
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
	Used       bool
	Stored     bool // it is used other than by imageLoad and imageSize
	Loaded     bool // it is used other than by imageStore and imageSize

	Members []string // of a block
	Open    bool     // a block's last member is an array with no length
}

// Has reports whether v has the qualifier.
func (v *Variable) Has(qualifier string) bool { return slices.Contains(v.Qualifiers, qualifier) }

var (
	storages = map[string]string{"uniform": "uniform", "buffer": "buffer", "in": "in", "varying": "in", "out": "out", "const": "const"}

	otherQualifiers = strings.Fields("readonly writeonly coherent volatile restrict highp mediump lowp " +
		"flat smooth noperspective centroid sample invariant precise")

	vulkanLayouts = strings.Fields("set push_constant constant_id local_size_x_id local_size_y_id local_size_z_id input_attachment_index")
	vulkanTypes   = strings.Fields("sampler texture2D itexture2D utexture2D subpassInput")
)

// findGlobals reads the declarations outside functions. What is malformed is left to the driver.
func (n *Native) findGlobals() {
	passed := map[[2]string]int{} // how often a function has a name as its first argument
	for i := 2; i < len(n.body); i++ {
		if call := n.body[i-2].text; strings.HasPrefix(call, "image") {
			passed[[2]string{call, n.body[i].text}]++
		}
	}
	var kept []token
	constants := map[string]int64{}
	start, depth, function := 0, 0, false
	for i, t := range n.body {
		if t.text == "{" && depth == 0 {
			function = i > 0 && n.body[i-1].text == ")"
		}
		if depth += int(truth(t.text == "{") - truth(t.text == "}")); depth > maxNesting {
			t.failf("brackets are nested more than %d deep", maxNesting)
		}
		switch {
		case depth == 0 && t.text == ";":
			if n.declare(n.body[start:i], constants) {
				kept = append(kept, n.body[start:i+1]...)
			}
			start = i + 1
		case depth == 0 && t.text == "}" && function:
			kept, start = append(kept, n.body[start:i+1]...), i+1
		}
	}
	n.body = append(kept, n.body[start:]...)
	for i := range n.Globals {
		v := &n.Globals[i]
		besides := func(call string) bool {
			return n.mentions[v.Name] > 1+passed[[2]string{call, v.Name}]+passed[[2]string{"imageSize", v.Name}]
		}
		v.Used, v.Stored, v.Loaded = n.mentions[v.Name] > 1, besides("imageLoad"), besides("imageStore")
	}
	n.findBuiltInOutputs()
}

func (n *Native) findBuiltInOutputs() {
	for i, t := range n.body {
		v := Variable{Position: t.Position, Name: t.text, Storage: "out", TypeName: "vec4", Type: Float.Vector(4), Used: true}
		if t.text == "gl_FragData" {
			index, _ := enclosed(n.body[i+1:])
			at, ok := evaluate(index, func(string) (int64, bool) { return 0, false })
			if !ok || at < 0 || at >= MaxOutputs {
				t.unsupportedf("gl_FragData needs a number from 0 to %d as its index", MaxOutputs-1)
			}
			v.Name, v.Location = t.text+"["+string(rune('0'+at))+"]", int(at)
		} else if t.text != "gl_FragColor" {
			continue
		}
		if !slices.ContainsFunc(n.Globals, func(g Variable) bool { return g.Name == v.Name }) {
			n.Globals = append(n.Globals, v)
		}
	}
}

// enclosed returns what lies in the brackets that open tokens, and what follows them.
func enclosed(tokens []token) (inside, after []token) {
	depth := 0
	for i, t := range tokens {
		if depth += bracket(t); depth <= 0 {
			return tokens[min(1, i):i], tokens[i+1:]
		}
	}
	return nil, nil
}

func bracket(t token) int {
	return int(truth(t.text == "(" || t.text == "[" || t.text == "{") - truth(t.text == ")" || t.text == "]" || t.text == "}"))
}

// cut splits tokens at each separator outside brackets, and drops empty parts.
func cut(tokens []token, separator string) (parts [][]token) {
	start, depth := 0, 0
	for i, t := range tokens {
		if depth += bracket(t); depth == 0 && t.text == separator {
			parts, start = append(parts, tokens[start:i]), i+1
		}
	}
	return slices.DeleteFunc(append(parts, tokens[start:]), func(part []token) bool { return len(part) == 0 })
}

func wholeNumber(tokens []token, constants map[string]int64) int {
	v, ok := evaluate(tokens, func(name string) (int64, bool) { v, ok := constants[name]; return v, ok })
	if !ok || v < 0 || v > maxArrayLength {
		return -1
	}
	return int(v)
}

// qualify reads the qualifiers that start tokens into v, and returns the rest.
func (v *Variable) qualify(tokens []token, constants map[string]int64) []token {
	for len(tokens) > 0 {
		word := tokens[0].text
		switch {
		case word == "layout":
			var inside []token
			inside, tokens = enclosed(tokens[1:])
			for _, item := range cut(inside, ",") {
				if slices.Contains(vulkanLayouts, item[0].text) {
					item[0].with("layout(" + item[0].text + ")").refuseVulkan()
				}
				if item[0].text == "local_size_variable" {
					item[0].unsupportedf("a work group's size is fixed in Texel; give local_size_x, perhaps as a macro from Define")
				}
				if item[0].text == "location" && len(item) > 2 {
					v.Location = wholeNumber(item[2:], constants)
				}
				v.Qualifiers = append(v.Qualifiers, strings.ToLower(item[0].text))
			}
		case storages[word] != "":
			v.Storage, tokens = storages[word], tokens[1:]
		case slices.Contains(otherQualifiers, word):
			v.Qualifiers, tokens = append(v.Qualifiers, word), tokens[1:]
		default:
			return tokens
		}
	}
	return nil
}

// measure reads the array length that starts tokens, if any, and returns the rest.
func (v *Variable) measure(tokens []token, constants map[string]int64) []token {
	for len(tokens) > 0 && tokens[0].text == "[" {
		var inside []token
		inside, tokens = enclosed(tokens)
		v.Length = wholeNumber(inside, constants)
	}
	return tokens
}

// readBlock reads an interface block, from its name on, into v.
func (v *Variable) readBlock(tokens []token, constants map[string]int64) {
	v.Position, v.Name = tokens[0].Position, tokens[0].text
	inside, after := enclosed(tokens[1:])
	writable := false
	for _, line := range cut(inside, ";") {
		var member Variable
		rest := member.qualify(line, constants)
		if len(rest) < 2 {
			continue
		}
		open := func(t []token) bool { return len(t) > 2 && t[1].text == "[" && t[2].text == "]" }
		for _, declarator := range cut(member.measure(rest[1:], constants), ",") {
			v.Members, v.Open = append(v.Members, declarator[0].text), open(rest) || open(declarator)
		}
		writable = writable || !member.Has("readonly")
	}
	if !writable {
		v.Qualifiers = append(v.Qualifiers, "readonly")
	}
	if len(after) > 0 {
		v.Aliases = []string{after[0].text}
	} else if len(v.Members) == 1 {
		v.Aliases = v.Members
	}
}

// declare reads one declaration, and reports whether the driver should see it. It should not see a
// block that nothing uses, since some drivers would want a buffer for it and others not.
func (n *Native) declare(tokens []token, constants map[string]int64) (keep bool) {
	v := Variable{Location: -1}
	if tokens = v.qualify(tokens, constants); v.Storage == "" || len(tokens) < 2 {
		return true
	}
	if tokens[1].text == "{" {
		v.readBlock(tokens, constants)
		n.Globals = append(n.Globals, v)
		names := v.Members
		if v.Aliases != nil {
			names = v.Aliases
		}
		return len(names) == 0 || v.Storage == "in" || slices.ContainsFunc(names, func(name string) bool { return n.mentions[name] > 1 })
	}
	if v.Storage == "uniform" && slices.Contains(vulkanTypes, tokens[0].text) {
		tokens[0].with("the type " + tokens[0].text).refuseVulkan()
	}
	v.TypeName, v.Type = tokens[0].text, types[tokens[0].text]
	for _, declarator := range cut(v.measure(tokens[1:], constants), ",") {
		each := v
		each.Position, each.Name = declarator[0].Position, declarator[0].text
		rest := each.measure(declarator[1:], constants)
		if each.HasDefault = len(rest) > 0; v.Storage != "const" {
			n.Globals = append(n.Globals, each)
		} else if each.HasDefault && wholeNumber(rest[1:], constants) >= 0 {
			constants[each.Name] = int64(wholeNumber(rest[1:], constants))
		}
	}
	return true
}
