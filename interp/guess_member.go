package interp

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sgl/sgl/interp/internal/compile"
	"github.com/sgl/sgl/interp/internal/guess/formula"
	"github.com/sgl/sgl/lang/ir"
)

// An alias is what stands for one of the query's variables inside the game.
type alias struct {
	field  *ir.Var
	offset int64 // by which the field exceeds the variable
}

func (a alias) String() string {
	switch {
	case a.offset > 0:
		return fmt.Sprintf("(%s - %d)", a.field.Name, a.offset)
	case a.offset < 0:
		return fmt.Sprintf("(%s + %d)", a.field.Name, -a.offset)
	}
	return a.field.Name
}

// member returns d as a formula member of the game that the query asks about: in
// the names of its fields, and under a condition that keeps it to positions like
// those in the range. It returns "" if the query is not about the fields of one game,
// or if d is known to fail on such a position.
func (g *guesser) member(d *discovery, asks inquiry) string {
	position := g.subject.position
	if asks == askOther || d.FailsAt != nil || position.Op != ir.Position {
		return ""
	}
	fields := slices.Concat(position.Game.State, position.Game.Params)
	aliases, others := g.aliases(fields)
	with := map[*formula.Expr]*formula.Expr{}
	var inner []*formula.Expr
	for i, v := range g.vars {
		if a, ok := aliases[v]; ok {
			field := formula.Variable(a.field.Name, d.Variables[i].Type, false)
			inner, with[d.Variables[i]] = append(inner, field), field.Plus(-a.offset)
		} else if d.Formula.Contains(func(e *formula.Expr) bool { return e == d.Variables[i] }) {
			return ""
		}
	}

	conditions, ok := g.rangeConditions(aliases, d.Proved)
	for _, i := range others {
		text, known := renamed(cmp.Or(position.Args[i], fields[i].Default), aliases, fields)
		conditions, ok = append(conditions, fields[i].Var.Name+" == "+text), ok && known
	}
	if !ok {
		return ""
	}
	e := d.Formula.Replace(with)
	if asks == askLoses {
		e, asks = e.Negated(), askWins
	}
	text, _ := g.tidied(e).SGL(inner, g.defines())
	if text = fmt.Sprintf("formula %s = %s", asks, text); len(conditions) > 0 {
		text += " if " + strings.Join(conditions, " and ")
	}
	return text
}

// aliases pairs variables with the fields that are given them, as they are if
// possible or else shifted. It also returns the indices of the other fields.
func (g *guesser) aliases(fields []*ir.Field) (aliases map[*ir.Var]alias, others []int) {
	aliases = map[*ir.Var]alias{}
	for i := range fields {
		others = append(others, i)
	}
	for _, mayShift := range []bool{false, true} {
		others = slices.DeleteFunc(others, func(i int) bool {
			v, offset := shifted(g.subject.position.Args[i])
			if _, taken := aliases[v]; taken || !slices.Contains(g.vars, v) || offset != 0 && !mayShift {
				return false
			}
			aliases[v] = alias{fields[i].Var, offset}
			return true
		})
	}
	return aliases, others
}

// shifted takes apart a variable, or a variable plus or minus a literal.
func shifted(e *ir.Expr) (v *ir.Var, offset int64) {
	switch {
	case e == nil:
	case e.Op == ir.Load:
		return e.Var, 0
	case e.Op == ir.Add && e.Args[0].Op == ir.Load && e.Args[1].Op == ir.Int:
		return e.Args[0].Var, e.Args[1].Value
	case e.Op == ir.Sub && e.Args[0].Op == ir.Load && e.Args[1].Op == ir.Int:
		return e.Args[0].Var, -e.Args[1].Value
	}
	return nil, 0
}

// renamed returns the text of e, as an operand, with aliases for its variables. It
// is not ok if e uses one that a game with those fields cannot see.
func renamed(e *ir.Expr, aliases map[*ir.Var]alias, fields []*ir.Field) (text string, ok bool) {
	var loads []*ir.Expr
	ok = !compile.HasEffects(e)
	compile.Reach([]*ir.Expr{e}, func(part *ir.Expr) {
		inside := part.Span.File == e.Span.File && e.Span.Start <= part.Span.Start && part.Span.End <= e.Span.End
		if part.Op != ir.Load || !inside {
			return
		}
		declared := part.Var.Span.File == e.Span.File && e.Span.Start <= part.Var.Span.Start && part.Var.Span.End <= e.Span.End
		switch {
		case aliases[part.Var].field != nil:
			loads = append(loads, part)
		case declared, part.Var.Name == "", part.Var.Global && !part.Var.Mutable:
		default:
			ok = ok && slices.ContainsFunc(fields, func(f *ir.Field) bool { return f.Var == part.Var })
		}
	})
	slices.SortFunc(loads, func(a, b *ir.Expr) int { return b.Span.Start - a.Span.Start })
	text = e.Span.Text()
	for _, part := range slices.CompactFunc(loads, func(a, b *ir.Expr) bool { return a.Span == b.Span }) {
		text = text[:part.Span.Start-e.Span.Start] + aliases[part.Var].String() + text[part.Span.End-e.Span.Start:]
	}
	if ok = ok && !strings.Contains(text, "#"); e.Op == ir.Or || e.Op == ir.If || fields != nil && ir.Eq <= e.Op && e.Op <= ir.Let {
		text = "(" + text + ")"
	}
	return oneLine(text), ok
}
