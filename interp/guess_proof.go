package interp

import (
	"slices"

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
	field := heapField(g.query, g.subject)
	if field < 0 || !slices.Equal(g.vars, g.query.Vars) || len(g.samples) == 0 {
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

	var period solve.Period
	proved := false
	budget := g.share(proofBudget) + 8*g.rangeCost
	if !try(budget, g.samples[0].At[0].Int, func() { period, proved = g.provePeriod(q, g.subject, field) }) || !proved {
		return nil
	}
	g.argument = period.Argument
	return &guess.Proof{Period: period.Length, From: period.Start, Value: func(n int64) (result int64, ok bool) {
		ok = try(budget, n, func() { result = g.result(q) })
		return result, ok
	}}
}
