package interp

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sgl/sgl/interp/internal/compile"
	"github.com/sgl/sgl/interp/internal/guess"
	"github.com/sgl/sgl/interp/internal/guess/formula"
	"github.com/sgl/sgl/lang/ir"
)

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
	names := map[*ir.Var]string{} // what stands for each variable inside the game
	var others []int              // the fields that are no variable
	for i, arg := range position.Args {
		if v, offset := shifted(arg); slices.Contains(g.vars, v) && names[v] == "" && offset == 0 {
			names[v] = fields[i].Var.Name
		} else {
			others = append(others, i)
		}
	}
	with := map[*formula.Expr]*formula.Expr{}
	var inner []*formula.Expr
	for i, v := range g.vars {
		name, offset := names[v], int64(0)
		for k := 0; name == "" && k < len(others); k++ {
			if base, shift := shifted(position.Args[others[k]]); base == v {
				name, offset = fields[others[k]].Var.Name, shift
				names[v], others = fmt.Sprintf("(%s - %d)", name, offset), slices.Delete(others, k, k+1)
			}
		}
		if name == "" && d.Formula.Contains(func(e *formula.Expr) bool { return e == d.Variables[i] }) {
			return ""
		} else if name == "" {
			continue
		}
		inner = append(inner, formula.Variable(name, d.Variables[i].Type, false))
		with[d.Variables[i]] = inner[len(inner)-1].Plus(-offset)
	}

	conditions, ok := g.rangeConditions(names, d.Proved)
	for _, i := range others {
		text, known := renamed(cmp.Or(position.Args[i], fields[i].Default), names, fields)
		conditions, ok = append(conditions, fields[i].Var.Name+" == "+text), ok && known
	}
	if !ok {
		return ""
	}
	e, kind := d.Formula.Replace(with).Tidied(), asks
	if asks == askLoses {
		e, kind = e.Negated().Tidied(), askWins
	}
	text, _ := e.SGL(inner, g.defines())
	if text = "formula " + string(kind) + " = " + text; len(conditions) > 0 {
		text += " if " + strings.Join(conditions, " and ")
	}
	return text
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

// rangeConditions describes the range without its upper ends. A proof holds from
// the start on, whatever the steps and filters. It is not ok if some part of the
// description cannot be said inside the game.
func (g *guesser) rangeConditions(names map[*ir.Var]string, proved bool) (conditions []string, ok bool) {
	ok = true
	add := func(prefix string, e *ir.Expr) {
		text, known := renamed(e, names, nil)
		conditions, ok = append(conditions, prefix+text), ok && known
	}
	for i, v := range g.vars {
		if names[v] != "" {
			conditions = append(conditions, extentConditions(names[v], v.Type, g.samples, i, proved)...)
		}
	}
	for _, c := range g.query.Stmt.Clauses {
		switch e := c.Expr; {
		case proved:
		case c.Kind == ir.IfClause:
			add("", e)
		case c.Kind == ir.ForClause && names[c.Pattern.Var] != "" && (e.Op == ir.Range || e.Op == ir.RangeBelow) && e.Args[2].Op == ir.Int && e.Args[2].Value > 0:
			if uses(e.Args[0], g.query.Vars) {
				add(names[c.Pattern.Var]+" >= ", e.Args[0])
			}
			if uses(e.Args[1], g.query.Vars) {
				add(names[c.Pattern.Var]+map[ir.Op]string{ir.Range: " <= ", ir.RangeBelow: " < "}[e.Op], e.Args[1])
			}
		}
	}
	return conditions, ok
}

// extentConditions says where the values of variable i start and how they step, or how long they are.
func extentConditions(name string, t *ir.Type, samples []guess.Sample, i int, proved bool) (conditions []string) {
	first := samples[0].At[i]
	least, step, shortest, sameLength := first.Int, int64(0), len(first.List), true
	leastItem := int64(1 << 62)
	for _, s := range samples {
		v := s.At[i]
		least, step = min(least, v.Int), formula.Binary(formula.Gcd)(step, v.Int-first.Int)
		shortest, sameLength = min(shortest, len(v.List)), sameLength && len(v.List) == len(first.List)
		for _, n := range v.List {
			leastItem = min(leastItem, n)
		}
	}
	add := func(when bool, format string, args ...any) {
		if when {
			conditions = append(conditions, fmt.Sprintf(format, args...))
		}
	}
	switch t.Kind {
	case ir.IntKind:
		add(step == 0 && !proved, "%s == %d", name, least)
		add((step > 0 || proved) && least != 0, "%s >= %d", name, least)
		if step > 1 && !proved {
			add(true, "%s %% %d == %d", name, step, formula.Binary(formula.Mod)(least, step))
		}
	case ir.ListKind:
		add(sameLength, "len(%s) == %d", name, shortest)
		add(!sameLength && shortest > 0, "len(%s) >= %d", name, shortest)
		add(shortest > 0 && leastItem > 0, "min(%s) >= %d", name, leastItem)
	}
	return conditions
}

// renamed returns the text of e, as an operand, with names for its variables. It
// is not ok if e uses one that a game with those fields cannot see.
func renamed(e *ir.Expr, names map[*ir.Var]string, fields []*ir.Field) (text string, ok bool) {
	var loads []*ir.Expr
	ok = !compile.HasEffects(e)
	compile.Reach([]*ir.Expr{e}, func(part *ir.Expr) {
		inside := part.Span.File == e.Span.File && e.Span.Start <= part.Span.Start && part.Span.End <= e.Span.End
		if part.Op != ir.Load || !inside {
			return
		}
		declared := part.Var.Span.File == e.Span.File && e.Span.Start <= part.Var.Span.Start && part.Var.Span.End <= e.Span.End
		switch {
		case names[part.Var] != "":
			loads = append(loads, part)
		case declared, part.Var.Name == "", part.Var.Global && !part.Var.Mutable:
		default:
			ok = ok && slices.ContainsFunc(fields, func(f *ir.Field) bool { return f.Var == part.Var })
		}
	})
	slices.SortFunc(loads, func(a, b *ir.Expr) int { return b.Span.Start - a.Span.Start })
	text = e.Span.Text()
	for _, part := range slices.CompactFunc(loads, func(a, b *ir.Expr) bool { return a.Span == b.Span }) {
		text = text[:part.Span.Start-e.Span.Start] + names[part.Var] + text[part.Span.End-e.Span.Start:]
	}
	if ok = ok && !strings.Contains(text, "#"); e.Op == ir.Or || e.Op == ir.If || fields != nil && ir.Eq <= e.Op && e.Op <= ir.Let {
		text = "(" + text + ")"
	}
	return oneLine(text), ok
}
