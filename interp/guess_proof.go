package interp

import (
	"slices"

	"github.com/sgl/sgl/interp/internal/compile"
	"github.com/sgl/sgl/interp/internal/game"
	"github.com/sgl/sgl/interp/internal/guess"
	"github.com/sgl/sgl/interp/internal/solve"
	"github.com/sgl/sgl/interp/internal/value"
	"github.com/sgl/sgl/lang/ir"
)

// proofBudget is the steps that a guess may spend on proving a period, besides
// a few times what its range took.
const proofBudget = 10_000_000

// proof returns the period that the evaluator can prove for the query, or nil.
// The query must ask about one part, whose heap is its variable plus a constant
// and which is otherwise the same throughout. Only the bare rules are consulted.
func (g *guesser) proof() *guess.Proof {
	field := g.heapField()
	if field < 0 || len(g.samples) == 0 {
		return nil
	}
	q := g.query.Over(slices.DeleteFunc(slices.Clone(g.query.Stmt.Clauses), func(c *ir.Clause) bool { return c.Kind == ir.IfClause }))
	try := func(budget, n int64, work func()) bool {
		solver := g.machine.Solver
		defer func() { g.machine.Solver = solver }()
		g.machine.Solver = g.bare
		return g.meter.Try(budget, func() {
			q.Bind([]value.Value{value.Int(n)})
			work()
		}) == nil
	}

	n := g.samples[0].At[0].Int
	part := func(position *ir.Expr) game.Part { return g.machine.Games.Terms(q.Function(position)().L)[0].Part }
	var offset int64 // by which the heap exceeds the variable
	var period solve.Period
	proved := false
	budget := g.share(proofBudget) + 8*g.rangeCost
	if !try(budget, n, func() {
		offset = part(g.subject.played()).State()[field].N - n
		period, proved = g.bare.Period(part(g.subject.position), field)
	}) || !proved {
		return nil
	}
	g.argument = period.Argument
	return &guess.Proof{Period: period.Length, From: period.Start - offset, Value: func(n int64) (result int64, ok bool) {
		ok = try(budget, n, func() { result = g.result(q) })
		return result, ok
	}}
}

// heapField returns which state field of the subject's position is the query's
// variable plus a constant, or -1 if there is none or anything else varies too.
func (g *guesser) heapField() int {
	if g.subject.asks == askOther {
		return -1
	}
	position := g.subject.played()
	if position.Op != ir.Position || compile.HasEffects(position) ||
		len(g.query.Vars) != 1 || !slices.Equal(g.vars, g.query.Vars) || g.vars[0].Type.Kind != ir.IntKind {
		return -1
	}
	varying := slices.Clone(g.vars)
	heaps := slices.Clone(g.vars) // those that are the variable plus a constant
	var isHeap func(e *ir.Expr) bool
	isHeap = func(e *ir.Expr) bool {
		switch e.Op {
		case ir.Load:
			return slices.Contains(heaps, e.Var)
		case ir.Add, ir.Sub:
			return isHeap(e.Args[0]) && !uses(e.Args[1], varying) || e.Op == ir.Add && isHeap(e.Args[1]) && !uses(e.Args[0], varying)
		}
		return false
	}
	for _, c := range g.query.Stmt.Clauses {
		switch {
		case c.Kind == ir.ForClause && c.Pattern.Var == nil, c.Kind == ir.LetClause && compile.HasEffects(c.Expr):
			return -1
		case c.Kind == ir.LetClause && uses(c.Expr, varying):
			if isHeap(c.Expr) {
				heaps = append(heaps, c.Pattern.Var)
			}
			varying = append(varying, compile.Variables(c.Pattern)...)
		}
	}

	state := position.Game.State
	field := slices.IndexFunc(position.Args[:len(state)], func(arg *ir.Expr) bool { return arg != nil && isHeap(arg) })
	if field < 0 {
		return -1
	}
	varying = append(varying, state[field].Var)
	for i, f := range slices.Concat(state, position.Game.Params) {
		arg := position.Args[i]
		if arg == nil {
			arg = f.Default
		}
		if i != field && uses(arg, varying) {
			return -1
		}
	}
	return field
}
