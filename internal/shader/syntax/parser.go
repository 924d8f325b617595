// Package syntax parses preprocessed tokens into a tree. It takes the grammar of GLSL 4.60 and knows
// no names: whether a word is a type, a qualifier or a variable follows from the words beside it.
package syntax

import (
	"strings"

	"github.com/texel/texel/internal/shader/token"
	"github.com/texel/texel/internal/shader/tree"
	"github.com/texel/texel/internal/shader/types"
)

// Limits on a source. A driver walks its tree by recursion, and crashes on a deep one.
const (
	MaxNesting   = 200  // of brackets, and of statements
	maxOperators = 2000 // one inside another
	maxLinks     = 1000 // in a chain of else-ifs
)

type parser struct {
	tokens  []token.Token
	closers []int // for each opening bracket the index of its closing one, or 0
	next    int
	report  token.Report
	fatal   bool // the error that is under way ends the parse

	unfinished string // the message for tokens that run out

	brackets, statements, operators int // how many are open
}

func newParser(tokens []token.Token) *parser {
	p := &parser{tokens: tokens, closers: make([]int, len(tokens)), unfinished: "the file ends too soon; is a } or a ; missing?"}
	var braces, others []int
	for i, t := range tokens {
		open := &others
		if t.Text == "{" || t.Text == "}" {
			open = &braces
		}
		switch t.Text {
		case "(", "[", "{":
			*open = append(*open, i)
		case ")", "]", "}":
			if last := len(*open) - 1; last >= 0 {
				p.closers[(*open)[last]], *open = i, (*open)[:last]
			}
		}
		if open == &braces {
			others = nil
		}
	}
	return p
}

// File parses a whole shader, which starts at start.
func File(start token.Position, tokens []token.Token) (*tree.File, *token.Error) {
	p := newParser(tokens)
	f := &tree.File{Globals: &tree.Stmt{}, End: start}
	for _, t := range tokens {
		double := types.Named[t.Text].Scalar == types.Double || t.Kind == token.Number && strings.HasSuffix(strings.ToLower(t.Text), "lf")
		f.End, f.Doubles = t.Position, f.Doubles || double && !t.InLibrary()
	}
	if err := token.Catch(func() {
		for p.next < len(tokens) {
			f.Globals.List = append(f.Globals.List, p.recovering(p.global))
		}
	}); err != nil {
		p.report.Add(err)
	}
	return f, p.report.First()
}

// Expression parses an expression that stands alone, at start. It may Fail.
func Expression(start token.Position, tokens []token.Token) *tree.Expr {
	if len(tokens) == 0 {
		start.Failf("the expression is empty")
	}
	p := newParser(tokens)
	p.unfinished = "the expression ends too soon"
	e, _ := p.expression()
	if p.next < len(tokens) {
		p.peek(0).Failf("expected an operator before %s", p.peek(0).Text)
	}
	return e
}

// recovering runs parse. If that fails, it records the error and skips the statement, so that the
// faults after it are found too.
func (p *parser) recovering(parse func() *tree.Stmt) (s *tree.Stmt) {
	start, statements := p.next, p.statements
	err := token.Catch(func() { s = parse() })
	if err == nil {
		return s
	}
	if p.fatal = p.fatal || p.next == len(p.tokens) || p.report.Full(); p.fatal {
		panic(err)
	}
	p.report.Add(err)
	p.brackets, p.statements, p.operators = 0, statements, 0
	p.skip(start)
	return &tree.Stmt{}
}

// skip moves past the statement that begins at start and has a fault at the next token.
func (p *parser) skip(start int) {
	failed := p.next
	for p.next = start; p.next < len(p.tokens); p.next++ {
		text := p.peek(0).Text
		if text == "}" && p.next >= failed && p.next > start {
			return
		}
		p.next = max(p.next, p.closers[p.next])
		ends := text == ";" || text == "}" || text == "{" && p.peek(1).Text != ";"
		if ends && p.next >= failed && p.peek(1).Text != "else" {
			p.next++
			return
		}
	}
}

// peek returns the token i places ahead.
func (p *parser) peek(i int) token.Token {
	if p.next+i < len(p.tokens) {
		return p.tokens[p.next+i]
	}
	return token.Token{Position: p.tokens[len(p.tokens)-1].Position}
}

func (p *parser) isWord(i int) bool { return p.peek(i).Kind == token.Word }

// pastLengths returns how far ahead the first token lies that follows any square brackets i places ahead.
func (p *parser) pastLengths(i int) int {
	for p.peek(i).Text == "[" && p.closers[p.next+i] > 0 {
		i = p.closers[p.next+i] + 1 - p.next
	}
	return i
}

func (p *parser) take() token.Token {
	t := p.peek(0)
	if t.Kind == token.End {
		p.expected("more")
	}
	p.next++
	return t
}

func (p *parser) accept(text string) bool {
	found := p.peek(0).Text == text
	if found {
		p.next++
	}
	return found
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.expected(text)
	}
}

// semicolon ends a statement. One that is missing at the end of a line is reported, and taken as read.
func (p *parser) semicolon() {
	switch {
	case p.accept(";"):
	case p.isWord(0) && !p.peek(0).SameLine(p.peek(-1).Position):
		p.report.Add(p.lacks(";"))
	default:
		p.expected(";")
	}
}

func (p *parser) expected(what string) { panic(p.lacks(what)) }

// lacks returns the error for something that should come next. If the next token is on a later
// line, the error points to the end of the one before.
func (p *parser) lacks(what string) *token.Error {
	t := p.peek(0)
	if t.Kind == token.End {
		return t.Errorf(nil, "%s", p.unfinished)
	}
	at := t.Position
	if p.next > 0 && len(what) == 1 {
		if last := p.peek(-1); !last.SameLine(at) {
			at = last.After(last.Text)
		}
	}
	return at.Errorf(nil, "expected %s before %s", what, t.Text)
}

// refusef ends the parse for a source that is past a limit.
func (p *parser) refusef(format string, args ...any) {
	p.fatal = true
	p.peek(-1).Failf(format, args...)
}

// enter counts one more open bracket or statement, until the caller takes it off again.
func (p *parser) enter(open *int) {
	if *open++; *open > MaxNesting {
		p.refusef("brackets and statements are nested more than %d deep", MaxNesting)
	}
}
