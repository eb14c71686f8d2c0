// Package format lays out SGL text.
//
// It works on tokens, not on the tree: the author's line breaks, single blank lines,
// comments and parentheses stay, and only white space, full-width forms and idle
// semicolons change. A block that spans lines gets its braces on the usual lines.
package format

import (
	"strings"

	"github.com/sgl/sgl/lang/internal/lexer"
	"github.com/sgl/sgl/lang/internal/syntax"
	"github.com/sgl/sgl/lang/source"
)

const indentation = "    "

// File returns the text of file in the one layout.
func File(file *source.File) (string, error) {
	if errs := syntax.Parse(syntax.Whole(file)).Errors; len(errs) > 0 {
		return "", errs
	}
	p := &printer{file: file, levels: []level{{}}}
	lex := lexer.New(syntax.Whole(file))
	for {
		tokens, _ := lex.Statement() // the parser would have had its error
		if len(tokens) == 0 {
			break
		}
		p.statement(tokens)
	}
	p.comments(len(file.Text), 0)
	if p.out.Len() > 0 {
		p.out.WriteByte('\n')
	}
	return p.out.String(), nil
}

// A level is the top level, or the inside of one pair of brackets.
type level struct {
	opener    string
	outer     int  // the indent of the line that opens it, or for a block of the statement that does
	indent    int  // of the lines that start its statements or items
	statement int  // the indent of the line where its current statement starts
	lead      int  // the indent of the line where the current part of that statement starts
	started   bool // there is such a statement
	broken    bool // a block that spans lines
	isCall    bool // the arguments of a call, where = takes no spaces
	isIndex   bool
	listed    bool   // its first item starts a line
	binding   bool   // the last = in it belongs to a let
	first     string // the first word of the statement
	words     int    // how many tokens the statement has had at this level
}

func (l *level) isBlock() bool { return l.opener == "" || l.opener == "{" }

type printer struct {
	file   *source.File
	out    strings.Builder
	levels []level
	last   lexer.Token // the last that was written, comments aside
	before lexer.Token // the one before last
	read   int         // how much of the text has been written
	indent int         // of the current line

	afterComment bool // the last thing written is a comment
	closedBroken bool // the last bracket that was closed is that of a broken block
}

func (p *printer) top() *level { return &p.levels[len(p.levels)-1] }

func (p *printer) statement(tokens []lexer.Token) {
	spansLines := p.brokenBlocks(tokens)
	for i, t := range tokens {
		if t.Kind == lexer.End {
			p.top().started = false
			continue
		}
		if t.Is("not in") {
			p.notIn(t)
			continue
		}
		p.token(t)
		if t.Opens() {
			p.open(t, spansLines[i])
		} else if t.Closes() {
			p.closedBroken = p.top().broken
			p.levels = p.levels[:len(p.levels)-1]
		}
	}
}

// notIn writes the two words one by one, as a comment may stand between them.
func (p *printer) notIn(t lexer.Token) {
	scanner := lexer.NewScanner(source.Span{File: p.file, Start: t.Start, End: t.End})
	for word := scanner.Next(); word.Kind != lexer.EOF; word = scanner.Next() {
		if word.Kind == lexer.Keyword {
			p.token(word)
		}
	}
}

// brokenBlocks returns the indices of the braces whose block spans lines.
func (p *printer) brokenBlocks(tokens []lexer.Token) map[int]bool {
	broken := map[int]bool{}
	var open []int
	for i, t := range tokens {
		if t.Is("{") {
			open = append(open, i)
		} else if t.Is("}") {
			start := open[len(open)-1]
			open = open[:len(open)-1]
			broken[start] = strings.Contains(p.file.Text[tokens[start].End:t.Start], "\n")
		}
	}
	return broken
}

func (p *printer) open(t lexer.Token, broken bool) {
	around := p.top()
	inner := level{opener: t.Text, outer: p.indent, broken: broken}
	if t.Text == "{" {
		inner.outer = around.statement
	}
	inner.indent = inner.outer + 1
	follows := endsOperand(p.before)
	declaresArguments := around.first == "fn" && around.words == 3 // fn name (
	inner.isCall = t.Text == "(" && follows && !declaresArguments
	inner.isIndex = t.Text == "[" && follows
	p.levels = append(p.levels, inner)
}

// token writes t, after the comments and the white space that come before it.
func (p *printer) token(t lexer.Token) {
	l := p.top()
	starts := l.isBlock() && !l.started && !t.Closes()
	indent := p.indentOf(t, starts)
	commentIndent := indent
	if t.Closes() {
		commentIndent = l.indent
	}
	switch breaks := p.breaksBefore(t, starts, p.comments(t.Start, commentIndent)); {
	case p.out.Len() == 0:
	case breaks > 0:
		p.newLine(breaks, indent)
		l.listed = l.listed || p.last.Opens()
		if leadsLine(t) {
			l.lead = indent
		}
	case starts && !p.last.Is("{"):
		p.out.WriteString("; ")
	case p.spaced(t):
		p.out.WriteByte(' ')
	}
	p.out.WriteString(t.Text)

	if starts {
		l.started, l.first, l.statement, l.lead, l.words = true, t.Text, p.indent, p.indent, 0
	}
	l.words++
	l.binding = t.Is("let") || l.binding && !p.last.Is("=")
	p.before, p.last, p.read, p.afterComment = p.last, t, t.End, false
}

// leadsLine reports whether t starts a part of a statement, which further lines may hang from.
func leadsLine(t lexer.Token) bool {
	return t.Is("for", "if", "let", "then", "else", "->") || t.Special
}

// hugs reports whether t belongs on the line of the token before it, whatever the author did.
func (p *printer) hugs(t lexer.Token) bool {
	return t.Is("{") || t.Is("else") && p.last.Is("}") || t.Is("if") && p.last.Is("else") && p.before.Is("}")
}

// indentOf returns the indent of t if it starts a line.
func (p *printer) indentOf(t lexer.Token, startsStatement bool) int {
	switch l := p.top(); {
	case t.Closes():
		return l.outer
	case startsStatement:
		return l.indent
	case p.hugs(t):
		return l.statement
	case l.isBlock() && (p.last.Kind == lexer.Binary || p.last.Is("then", "else", "=")):
		return l.lead + 1
	case l.isBlock():
		return l.statement + 1
	case l.listed && !p.last.Is(",") && !p.last.Opens() && !leadsLine(t):
		return l.indent + 1
	default:
		return l.indent
	}
}

// breaksBefore returns how many line ends come before t, where the author has written that many.
func (p *printer) breaksBefore(t lexer.Token, startsStatement bool, written int) int {
	switch l := p.top(); {
	case p.afterComment && (t.Closes() || p.hugs(t)):
		return 1
	case p.afterComment:
		return written
	case p.hugs(t):
		return 0
	case l.broken && (p.last.Is("{") || t.Is("}")):
		return 1
	case startsStatement && p.last.Is("}") && p.closedBroken:
		return max(written, 1)
	case t.Closes() || p.last.Opens() || l.isBlock() && !startsStatement:
		return min(written, 1)
	}
	return written
}

// comments writes the comments up to the offset end, and returns the number of line ends after the last of them.
func (p *printer) comments(end, indent int) (breaks int) {
	if p.read == end {
		return 0
	}
	scanner := lexer.NewScanner(source.Span{File: p.file, Start: p.read, End: end})
	for t := scanner.Next(); t.Kind != lexer.EOF; t = scanner.Next() {
		switch {
		case t.Is("\n"):
			breaks++
			continue
		case t.Kind != lexer.Comment:
			continue
		case p.out.Len() == 0:
		case breaks == 0:
			p.out.WriteString(p.gapBefore(t))
		case p.last.Opens() && !p.afterComment:
			p.newLine(1, indent)
		default:
			p.newLine(breaks, indent)
		}
		p.out.WriteString(t.Text)
		breaks, p.afterComment = 0, true
	}
	return breaks
}

// gapBefore returns the space before a comment at the end of a line: at least two
// columns, and more if the author has lined comments up.
func (p *printer) gapBefore(comment lexer.Token) string {
	text := p.file.Text[:comment.Start]
	return strings.Repeat(" ", max(2, len(text)-len(strings.TrimRight(text, " "))))
}

func (p *printer) newLine(breaks, indent int) {
	p.out.WriteString("\n\n"[:min(breaks, 2)])
	p.out.WriteString(strings.Repeat(indentation, indent))
	p.indent = indent
}

// spaced reports whether a space stands between the last token and t on one line.
func (p *printer) spaced(t lexer.Token) bool {
	l, last := p.top(), p.last
	isTight := func(t lexer.Token) bool { return t.Is("..", "..<") || t.Is("=") && l.isCall && !l.binding }
	switch {
	case t.Is("}"):
		return !last.Is("{")
	case last.Is("(", "["), t.Is(")", "]", ",", ":"), isTight(t), isTight(last):
		return false
	case last.Is(":"):
		return !l.isIndex
	case last.Kind == lexer.Prefix:
		return last.Is("not") || last.Is("-") && t.Is("-")
	case t.Is("(", "["):
		return !endsOperand(last)
	}
	return true
}

// endsOperand reports whether a bracket after t would be that of a call or an index.
func endsOperand(t lexer.Token) bool {
	return t.Kind == lexer.Int || t.Kind == lexer.String || t.Kind == lexer.Name && !t.Special || t.Is(")", "]", "true", "false")
}
