package shader

import (
	"slices"
	"strconv"
	"strings"

	"github.com/texel/texel/internal/fault"
)

// symbol is what a name that the user declared stands for.
type symbol struct {
	image    int // index into Kernel.Images, plus 1
	uniform  *Uniform
	function *function
	fields   []variable // of a struct type
	value    int64      // of an integer constant
	constant bool
	twinned  bool  // see twin
	turns    int64 // of a loop's counter, which starts at value
	wayward  bool  // the counter may take other values too
}

// function gathers all overloads of a name.
type function struct {
	loops bool
	calls []*function
}

// parser copies tokens from in to out, rewriting them as it follows declarations and scopes.
type parser struct {
	kernel   *Kernel
	in, out  []token
	last     Position // of the last token taken
	scopes   []map[string]*symbol
	within   *function
	startup  function // stands for the initialisers of globals
	depth    int
	zeroed   int  // statements written to clear globals
	copying  bool // the innermost brackets cannot change a variable that stands alone in them
	counters []counterUse
	changed  []int // the outputs that the statement may change
}

func newParser(k *Kernel, tokens []token) *parser {
	first := slices.IndexFunc(tokens, func(t token) bool {
		suffixed := t.kind == number && strings.HasSuffix(strings.ToLower(t.text), "lf")
		return (suffixed || types[t.text].Scalar == Double) && (!t.library || !strings.HasPrefix(t.File, "<"))
	})
	if first >= 0 && !k.Dialect.Doubles {
		t := tokens[first]
		panic(&Error{t.Position, t.text + " needs doubles, which this device lacks; use float", fault.ErrUnsupported})
	}
	for i, t := range tokens {
		if t.kind != wideNumber {
			continue
		}
		if first >= 0 {
			tokens[i].text += "lf"
		} else if f, err := strconv.ParseFloat(t.text, 32); err != nil || f == 0 {
			t.failf("the constant %s is outside the range of a float", t.text)
		}
	}
	if checkDepth(tokens); k.Dialect.LoopLimit {
		checkBranches(tokens)
	}
	spellDoubles(tokens)
	return &parser{kernel: k, in: tokens, last: Position{k.Name, 1}, scopes: []map[string]*symbol{{}}}
}

func (p *parser) file() *Kernel {
	for len(p.in) > 0 {
		p.within = &p.startup
		p.global()
	}
	k := p.kernel
	if k.main.Line == 0 {
		p.last.failf("the kernel has no void main()")
	}
	outputs := 0
	for _, m := range k.Images {
		if outputs += int(truth(m.Access&Out != 0)); outputs > MaxOutputs {
			m.failf("a kernel has at most %d outputs", MaxOutputs)
		}
	}
	if outputs == 0 {
		k.main.failf("the kernel has no output; declare one, such as: out float result;")
	}
	p.startup.calls = append(p.startup.calls, p.lookup("main").function)
	k.Loops = p.startup.reachesLoop(map[*function]bool{})
	k.body = p.out
	for _, use := range p.counters {
		use.image.Guessed = use.image.Guessed || use.counter.wayward
	}
	return k
}

func (f *function) reachesLoop(seen map[*function]bool) bool {
	if seen[f] {
		return false
	}
	seen[f] = true
	return f.loops || slices.ContainsFunc(f.calls, func(g *function) bool { return g.reachesLoop(seen) })
}

// peek returns the token i places ahead.
func (p *parser) peek(i int) token {
	if i < len(p.in) {
		return p.in[i]
	}
	return token{Position: p.last, text: "the end of the file"}
}

// take consumes a token without writing it.
func (p *parser) take() token {
	t := p.peek(0)
	if t.kind == end {
		t.failf("the file ends too soon; is a } or a ; missing?")
	}
	p.in, p.last = p.in[1:], t.Position
	return t
}

func (p *parser) write(tokens ...token) { p.out = append(p.out, tokens...) }

// accept copies the next token if it is text.
func (p *parser) accept(text string) bool {
	if p.peek(0).text != text {
		return false
	}
	p.write(p.take())
	return true
}

// expect copies the next token, which must be text.
func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.last.failf("expected %s before %s", text, p.peek(0).text)
	}
}

// name consumes a name that is being declared.
func (p *parser) name() token {
	t := p.take()
	if _, isType := types[t.text]; t.kind != identifier || isType {
		t.failf("expected a name, not %s", t.text)
	}
	if strings.HasPrefix(t.text, "gl_") {
		refuseNative(t)
	}
	return t
}

// detached runs parse and returns what it wrote, which does not stay in the output.
func (p *parser) detached(parse func()) []token {
	written := slices.Clone(p.written(parse))
	p.out = p.out[:len(p.out)-len(written)]
	return written
}

// written runs parse and returns what it wrote.
func (p *parser) written(parse func()) []token {
	start := len(p.out)
	parse()
	return p.out[start:]
}

// nested runs parse one level deeper.
func (p *parser) nested(parse func()) {
	if p.depth++; p.depth > maxNesting {
		p.last.refuseNesting()
	}
	parse()
	p.depth--
}

// scoped runs parse in a new scope.
func (p *parser) scoped(parse func()) {
	p.scopes = append(p.scopes, map[string]*symbol{})
	p.nested(parse)
	p.scopes = p.scopes[:len(p.scopes)-1]
}

func (p *parser) declare(name token, s *symbol) {
	scope := p.scopes[len(p.scopes)-1]
	if scope[name.text] != nil {
		name.failf("%s is already declared", name.text)
	}
	scope[name.text] = s
}

func (p *parser) lookup(name string) *symbol {
	for _, scope := range slices.Backward(p.scopes) {
		if s := scope[name]; s != nil {
			return s
		}
	}
	return nil
}

// constant evaluates tokens that may use the integer constants in scope.
func (p *parser) constant(tokens []token) (int64, bool) { return p.constantIn(nil, tokens) }

// constantIn is constant with values for more names.
func (p *parser) constantIn(more map[string]int64, tokens []token) (int64, bool) {
	return evaluate(tokens, func(name string) (int64, bool) {
		if v, ok := more[name]; ok {
			return v, true
		}
		if s := p.lookup(strings.TrimPrefix(name, ownPrefix)); s != nil {
			return s.value, s.constant
		}
		return 0, false
	})
}
