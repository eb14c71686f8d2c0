package syntax

import (
	"math"

	"github.com/sgl/sgl/lang/internal/lexer"
	"github.com/sgl/sgl/lang/source"
)

// The levels of precedence, loosest first.
const (
	orLevel = iota + 1
	andLevel
	notLevel
	compareLevel
	rangeLevel
	bitOrLevel
	xorLevel
	bitAndLevel
	shiftLevel
	sumLevel
	productLevel
	signLevel
	powerLevel
)

var levels = map[string]int{
	"or": orLevel, "and": andLevel,
	"==": compareLevel, "!=": compareLevel, "<": compareLevel, "<=": compareLevel, ">": compareLevel, ">=": compareLevel,
	"in": compareLevel, "not in": compareLevel,
	"..": rangeLevel, "..<": rangeLevel, "by": rangeLevel,
	"|": bitOrLevel, "^": xorLevel, "&": bitAndLevel, "<<": shiftLevel, ">>": shiftLevel,
	"+": sumLevel, "-": sumLevel, "*": productLevel, "/": productLevel, "%": productLevel, "**": powerLevel,
}

func (p *parser) expr(n *exprNode) *Expr {
	if n == nil {
		return nil
	}
	c := climber{parser: p, at: n.Operands[0].start()}
	for _, operand := range n.Operands {
		if operand.Compound != nil {
			c.compounds = append(c.compounds, operand.Compound)
		}
	}
	return c.climb(orLevel)
}

func (p *parser) exprs(nodes []*exprNode) []*Expr {
	exprs := make([]*Expr, len(nodes))
	for i, n := range nodes {
		exprs[i] = p.expr(n)
	}
	return exprs
}

func (n *operandNode) start() int {
	if n.Plain != nil {
		return n.Plain.start
	}
	return n.Compound.Pos.Offset
}

// A climber applies precedence to a flat list of operands.
type climber struct {
	*parser
	compounds []*compoundNode // those not yet used
	at        int             // the next token: a prefix or binary operator, or the start of an atom
	depth     int             // of prefixes and powers
	tooDeep   bool            // the rest of the expression is skipped
}

// level returns the precedence of the next binary operator, or 0 after the last operand.
func (c *climber) level() int {
	if c.tooDeep || c.tokens[c.at].Kind != lexer.Binary {
		return 0
	}
	return levels[c.tokens[c.at].Text]
}

func (c *climber) operator() Word {
	c.at++
	return c.word(c.at - 1)
}

// climb reads operands for as long as the operators bind at least as tightly as loosest.
func (c *climber) climb(loosest int) *Expr {
	left := c.prefixed(loosest)
	for level := c.level(); level >= loosest; level = c.level() {
		chain := &Expr{Kind: Arith, Args: []*Expr{left}}
		for c.level() == level {
			op := c.operator()
			chain.Words = append(chain.Words, op)
			if level == powerLevel {
				chain.Args = append(chain.Args, c.deeper(op, signLevel))
			} else {
				chain.Args = append(chain.Args, c.climb(level+1))
			}
		}
		chain.Span = join(left.Span, chain.Args[len(chain.Args)-1].Span)
		switch level {
		case orLevel, andLevel:
			chain.Kind = Logic
		case compareLevel:
			chain.Kind = Compare
		case rangeLevel:
			chain.Kind = Range
			c.checkRange(chain.Words)
		}
		if level == powerLevel {
			left = c.nested(chain)
		} else {
			left = measured(chain)
		}
	}
	return left
}

// deeper climbs the operand of op, unless that nests too deep.
func (c *climber) deeper(op Word, loosest int) *Expr {
	if c.depth == lexer.MaxNesting {
		c.report(lexer.TooDeep(op.Span, "operators"))
		c.tooDeep = true
		return &Expr{Span: op.Span}
	}
	c.depth++
	defer func() { c.depth-- }()
	return c.climb(loosest)
}

func (c *climber) checkRange(ops []Word) {
	for i, op := range ops {
		if isStep := op.Text == "by"; isStep && i != 1 {
			c.fail(op.Span, "by must follow a range", "as in: 0..10 by 2")
			return
		} else if !isStep && i != 0 {
			c.fail(op.Span, "a range has only two ends", "for a step, write a..b by s")
			return
		}
	}
}

func (c *climber) prefixed(loosest int) *Expr {
	if c.tokens[c.at].Kind != lexer.Prefix {
		return c.operand()
	}
	op, level := c.operator(), signLevel
	if op.Text == "not" {
		if level = notLevel; loosest > notLevel {
			c.fail(op.Span, "not binds more loosely than the operator before it", "put not and its operand in parentheses")
		}
	}
	if op.Text == "-" && c.isLeastInt() {
		return &Expr{Kind: Int, Span: join(op.Span, c.operator().Span), Value: math.MinInt64}
	}
	operand := c.deeper(op, level)
	return c.nested(&Expr{Kind: Unary, Span: join(op.Span, operand.Span), Words: []Word{op}, Args: []*Expr{operand}})
}

// isLeastInt reports whether the whole operand of a minus sign is 2^63, which fits only with that sign.
func (c *climber) isLeastInt() bool {
	if c.tokens[c.at].Kind != lexer.Int || c.tokens[c.at+1].Is("**", "[", "(") {
		return false
	}
	value, _ := lexer.Magnitude(c.tokens[c.at].Text)
	return value > math.MaxInt64
}

func (c *climber) operand() *Expr {
	if len(c.compounds) == 0 || c.compounds[0].Atom.Pos.Offset != c.at {
		return c.plainOperand()
	}
	n := c.compounds[0]
	c.compounds = c.compounds[1:]
	e := c.atom(n.Atom)
	c.at = n.Atom.EndPos.Offset
	for _, sub := range n.Subscripts {
		brackets := c.span(c.at, sub.Close.Pos.Offset+1)
		c.at = sub.Close.Pos.Offset + 1
		e = &Expr{Kind: Index, Span: join(e.Span, brackets), Args: []*Expr{e, c.expr(sub.From)}}
		if sub.Colon {
			e.Kind, e.Args = Slice, append(e.Args, c.expr(sub.To))
		} else if sub.From == nil {
			c.fail(brackets, "an index is missing between these brackets")
		}
		c.nested(e)
	}
	return e
}

func (p *parser) leaf(i int) *Expr {
	t := p.tokens[i]
	e := &Expr{Span: p.span(i, i+1)}
	switch t.Kind {
	case lexer.Name:
		e.Kind, e.Text = Name, t.Text
	case lexer.String:
		e.Kind, e.Text = Str, lexer.Unquote(t.Text)
	case lexer.Int:
		value, _ := lexer.Magnitude(t.Text) // the lexer has tried it
		if value > math.MaxInt64 {
			p.report(lexer.TooLarge(e.Span, t.Text))
		}
		e.Kind, e.Value = Int, int64(value)
	default:
		if e.Kind = Bool; t.Text == "true" {
			e.Value = 1
		}
	}
	return e
}

func (p *parser) atom(n *atomNode) *Expr {
	first, span := n.Pos.Offset, p.span(n.Pos.Offset, n.EndPos.Offset)
	e := &Expr{Span: span}
	switch {
	case n.Call != nil:
		e.Kind, e.Words = Call, []Word{p.word(first)}
		for _, arg := range n.Call.Args {
			e.Args = append(e.Args, p.argument(arg))
		}
	case n.Parens != nil:
		if len(p.loop(n.Parens.Loop)) > 0 {
			p.fail(span, "a generator can stand only as an argument", "for a list, write it in [ ]")
		}
		return bracketed(p.tokens[first], p.exprs(n.Parens.Items), span)
	case n.List != nil && len(n.List.Loop) > 0:
		e = p.comprehension(Collect, p.exprs(n.List.Items), n.List.Loop)
		e.Span = span
		return e
	case n.List != nil:
		return bracketed(p.tokens[first], p.exprs(n.List.Items), span)
	case p.tokens[first].Is("["):
		e.Kind = List
	case n.Else != nil:
		e.Kind = If
		for _, arm := range n.Arms {
			e.Args = append(e.Args, p.expr(arm.Cond), p.expr(arm.Value))
		}
		e.Args = append(e.Args, p.expr(n.Else))
		return p.nested(e)
	default:
		return p.leaf(first)
	}
	return measured(e)
}

// bracketed returns the list, tuple or parenthesised expression that opener starts.
func bracketed(opener lexer.Token, items []*Expr, span source.Span) *Expr {
	e := &Expr{Kind: Tuple, Span: span, Args: items}
	if opener.Is("[") {
		e.Kind = List
	} else if len(items) == 1 {
		e.Kind = Paren
	}
	return measured(e)
}

func (p *parser) argument(n *argNode) *Expr {
	var label *Word
	arg := p.expr(n.First)
	if n.Value != nil {
		if arg.Kind != Name {
			p.fail(arg.Span, "only the name of an argument can stand before =", "to compare, write ==")
		}
		label, arg = &Word{arg.Text, arg.Span}, p.expr(n.Value)
	}
	if len(n.Loop) > 0 {
		arg = p.comprehension(Generator, []*Expr{arg}, n.Loop)
	}
	arg.Label = label
	return arg
}

func (p *parser) comprehension(kind ExprKind, items []*Expr, loop []*clauseNode) *Expr {
	if len(items) > 1 {
		p.fail(join(items[0].Span, items[len(items)-1].Span), "a loop takes one value before its for",
			"for a tuple, put these in parentheses")
	}
	e := &Expr{Kind: kind, Args: items[:1], Clauses: p.loop(loop)}
	e.Span = join(items[0].Span, e.Clauses[len(e.Clauses)-1].Expr.Span)
	// Each clause runs inside those before it.
	measured(e).Nesting += int32(len(e.Clauses))
	if e.Nesting > lexer.MaxNesting {
		p.report(lexer.TooDeep(e.Span, "clauses"))
	}
	return e
}

// measured sets the Height and Nesting of e from its parts.
func measured(e *Expr) *Expr {
	include := func(part *Expr) {
		if part != nil {
			e.Height, e.Nesting = max(e.Height, part.Height+1), max(e.Nesting, part.Nesting)
		}
	}
	for _, arg := range e.Args {
		include(arg)
	}
	for _, clause := range e.Clauses {
		include(clause.Expr)
	}
	return e
}

// nested is measured for an operator that counts towards the nesting limit.
func (p *parser) nested(e *Expr) *Expr {
	if measured(e).Nesting++; e.Nesting > lexer.MaxNesting {
		p.report(lexer.TooDeep(e.Span, "operators"))
	}
	return e
}

func join(first, last source.Span) source.Span {
	first.End = last.End
	return first
}
