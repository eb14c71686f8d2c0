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
	started   bool // there is such a statement
	broken    bool // a block that spans lines
	isCall    bool // the arguments of a call, where = takes no spaces
	isIndex   bool
	listed    bool   // its first item starts a line
	binding   bool   // the last = in it belongs to a let
	first     string // the first word of the statement
	words     int    // how many tokens the statement has had at this level
}

type printer struct {
	file   *source.File
	out    strings.Builder
	levels []level
	last   lexer.Token // the last that was written, comments aside
	before lexer.Token // the one before last
	read   int         // how much of the text has been written
	indent int         // of the current line

	afterComment bool // the last thing written is a comment
}

func (p *printer) top() *level { return &p.levels[len(p.levels)-1] }

func (p *printer) statement(tokens []lexer.Token) {
	spansLines := p.brokenBlocks(tokens)
	for i, t := range tokens {
		if t.Kind == lexer.End {
			p.top().started = false
			continue
		}
		p.token(t)
		if t.Opens() {
			p.open(t, spansLines[i])
		} else if t.Closes() {
			p.levels = p.levels[:len(p.levels)-1]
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
	inner.isCall = t.Text == "(" && follows && !(around.first == "fn" && around.words == 3)
	inner.isIndex = t.Text == "[" && follows
	p.levels = append(p.levels, inner)
}

// token writes t, after the comments and the white space that come before it.
func (p *printer) token(t lexer.Token) {
	l := p.top()
	inBlock := l.opener == "" || l.opener == "{"
	starts := inBlock && !l.started && !t.Closes()
	indent := l.indent
	switch {
	case t.Closes():
		indent = l.outer
	case t.Is("{"), t.Is("else") && p.last.Is("}"):
		indent = l.statement
	case inBlock && !starts:
		indent = l.statement + 1
	case !inBlock && p.continuesItem(t):
		indent = l.indent + 1
	}
	commentIndent := indent
	if t.Closes() {
		commentIndent = l.indent
	}
	breaks := p.comments(t.Start, commentIndent)

	switch {
	case p.afterComment:
	case t.Is("{"), t.Is("else") && p.last.Is("}"):
		breaks = 0
	case l.broken && (p.last.Is("{") || t.Is("}")):
		breaks = 1
	}
	if t.Closes() || !starts && !p.afterComment && (inBlock || p.last.Opens()) {
		breaks = min(breaks, 1)
	}
	switch {
	case p.out.Len() == 0:
	case breaks > 0:
		p.newLine(breaks, indent)
	case starts && !p.last.Is("{"):
		p.out.WriteString("; ")
	case p.spaced(t):
		p.out.WriteByte(' ')
	}
	if starts {
		l.started, l.first, l.statement, l.words = true, t.Text, p.indent, 0
	}
	l.words++
	l.listed = l.listed || breaks > 0 && p.last.Opens()
	l.binding = t.Is("let") || l.binding && !p.last.Is("=")
	p.out.WriteString(t.Text)
	p.before, p.last, p.read, p.afterComment = p.last, t, t.End, false
}

// continuesItem reports whether a line that starts with t goes on with an item that has a line of its own.
func (p *printer) continuesItem(t lexer.Token) bool {
	return p.top().listed && !p.last.Is(",") && !p.last.Opens() && !t.Is("for", "if", "let", "else", "then")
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
		return last.Is("not")
	case t.Is("(", "["):
		return !endsOperand(last)
	}
	return true
}

// endsOperand reports whether a bracket after t would be that of a call or an index.
func endsOperand(t lexer.Token) bool {
	return t.Kind == lexer.Int || t.Kind == lexer.String || t.Kind == lexer.Name && !t.Special || t.Is(")", "]", "true", "false")
}
