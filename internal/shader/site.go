package shader

import (
	"fmt"
	"slices"
)

// maxQuoted is the most bytes of source that a site keeps.
const maxQuoted = 80

// site is a place in the source that a probe can report. Generated code knows it by its index.
type site struct {
	Position
	image int    // into Kernel.Images, for a read or a write
	quote string // the argument of assert or trace
}

func (k *Kernel) addSite(s site) int {
	k.sites = append(k.sites, s)
	return len(k.sites) - 1
}

// inProbe returns the token as a probe spells it.
func (t token) inProbe() string {
	if t.probed != "" {
		return t.probed
	}
	return t.text
}

// surround makes a probe, and no other pass, put code around tokens.
func surround(before string, tokens []token, after string) {
	first, last := &tokens[0], &tokens[len(tokens)-1]
	first.probed = before + first.inProbe()
	last.probed = last.inProbe() + after
}

// diagnostic rewrites a call of assert or trace. Outside a probe it calls an empty function, so the
// argument keeps its type check and its side effects, and the compiler drops the rest.
func (p *parser) diagnostic(call token) {
	args, length := splitList(p.in[min(1, len(p.in)):])
	if p.peek(0).text != "(" || length > 0 && (len(args) != 1 || len(args[0]) == 0) {
		call.failf("%s is called as %[1]s(%s)", call.text, map[string]string{"assert": "condition", "trace": "value"}[call.text])
	}
	s := site{Position: call.Position}
	if length > 0 {
		if s.quote = join(args[0][:min(len(args[0]), maxQuoted+1)]); len(s.quote) > maxQuoted {
			s.quote = s.quote[:maxQuoted] + "…"
		}
	}
	open := p.take()
	open.probed = fmt.Sprintf("(%d, ", p.kernel.addSite(s))
	p.write(call.with(prefix+call.text), open)
	outer := p.copying
	p.copying = true
	p.nested(p.operand)
	p.copying = outer
	p.expect(")")
	p.kernel.Asserts = p.kernel.Asserts || call.text == "assert"
	p.kernel.Traces = p.kernel.Traces || call.text == "trace"
}

// guardRead makes a probe check the accessor whose name and parenthesis start written.
func (p *parser) guardRead(accessor string, index int, written []token) {
	if p.kernel.Images[index].HasBorder || accessor != "near" && accessor != "at" && accessor != "lerpAt" {
		return
	}
	written[0].probed = fmt.Sprintf("%s%s%d_guarded", prefix, accessor, index)
	written[1].probed = fmt.Sprintf("(%d, ", p.kernel.addSite(site{Position: written[0].Position, image: index}))
}

// noteWrite records that the statement may change the output just taken.
func (p *parser) noteWrite(index int) {
	if p.kernel.Images[index].Floating() && (p.mayChange() || p.peek(0).text == "[") && !slices.Contains(p.changed, index) {
		p.changed = append(p.changed, index)
	}
}

// expressionStatement copies a statement, after which a probe looks at the outputs it may have changed.
func (p *parser) expressionStatement() {
	p.changed = nil
	written := p.written(p.simpleStatement)
	for _, index := range p.changed {
		s := p.kernel.addSite(site{Position: written[0].Position, image: index})
		surround("{ ", written, fmt.Sprintf(" %swrote%d(%d); }", prefix, index, s))
	}
}

// guardLoop makes a probe leave a loop once the cell has a fault, after which it might never end.
func guardLoop(condition []token) {
	if len(condition) > 0 && !slices.ContainsFunc(condition, func(t token) bool { return t.text == "=" }) {
		surround(prefix+"sound() && (", condition, ")")
	}
}

// counted reports whether a for loop runs from one constant to another. A compiler may unroll it,
// which spares llvmpipe's budget of turns, so a probe leaves it as it is.
func (p *parser) counted(start, condition []token) bool {
	if len(start) < 5 || len(condition) < 3 {
		return false
	}
	_, first := p.constant(start[3 : len(start)-1])
	_, last := p.constant(condition[2:])
	return first && last
}
