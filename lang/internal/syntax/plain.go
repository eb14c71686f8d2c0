package syntax

import (
	"github.com/alecthomas/participle/v2"
	plex "github.com/alecthomas/participle/v2/lexer"

	"github.com/sgl/sgl/lang/internal/lexer"
)

// A plainRun is a stretch of an expression that holds only names, literals,
// operators, and tuples and lists of these. Its tokens say all there is to say, so
// it needs no nodes. Most of a program is such runs, and all of a long table of
// data, and participle would spend microseconds on each of their tokens.
type plainRun struct{ start int }

// Parse takes the longest run, and leaves whatever else there is, errors too, to the grammar.
func (r *plainRun) Parse(stream *plex.PeekingLexer) error {
	r.start = stream.Peek().Pos.Offset
	if !skipRun(stream) {
		return participle.NextMatch
	}
	return nil
}

func skipRun(stream *plex.PeekingLexer) bool {
	end, found := stream.MakeCheckpoint(), false
	for skipOperand(stream) {
		end, found = stream.MakeCheckpoint(), true
		if stream.Next().Type != typeOf(lexer.Binary) {
			break
		}
	}
	stream.LoadCheckpoint(end)
	return found
}

func skipOperand(stream *plex.PeekingLexer) bool {
	t := stream.Next()
	for t.Type == typeOf(lexer.Prefix) {
		t = stream.Next()
	}
	switch {
	case t.Type == typeOf(lexer.Name), t.Type == typeOf(lexer.Int), t.Type == typeOf(lexer.String):
	case t.Value == "true", t.Value == "false":
	case t.Value == "[" && stream.Peek().Value == "]":
		stream.Next()
	case t.Value == "(", t.Value == "[":
		after := ","
		for after == "," {
			if !skipRun(stream) {
				return false
			}
			after = stream.Next().Value
		}
		if after != lexer.Closer(t.Value) {
			return false
		}
	default:
		return false
	}
	next := stream.Peek().Value
	return next != "(" && next != "["
}

// plainOperand reads the next operand of a plain run from its tokens.
func (c *climber) plainOperand() *Expr {
	first := c.at
	if c.at++; !c.tokens[first].Opens() {
		return c.leaf(first)
	}
	var items []*Expr
	for !c.tooDeep && !c.tokens[c.at].Closes() {
		if items = append(items, c.climb(orLevel)); c.tokens[c.at].Is(",") {
			c.at++
		}
	}
	if !c.tooDeep {
		c.at++
	}
	return bracketed(c.tokens[first], items, c.span(first, c.at))
}
