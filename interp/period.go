package interp

import (
	"slices"

	"github.com/sgl/sgl/interp/internal/compile"
	"github.com/sgl/sgl/interp/internal/game"
	"github.com/sgl/sgl/interp/internal/solve"
	"github.com/sgl/sgl/lang/ir"
)

// provePeriod returns a proved period of the subject's Grundy values, in terms of the query's variable.
// It starts from the current binding, and can take long. The field is what heapField returned.
func (s *Session) provePeriod(q *compile.Query, about subject, field int) (solve.Period, bool) {
	part := func(position *ir.Expr) game.Part { return s.machine.Games.Terms(q.Function(position)().L)[0].Part }
	period, proved := s.machine.Solver.Period(part(about.position), field)
	period.Start -= part(about.played()).State()[field].N - q.Var(0).N
	return period, proved
}

// heapField returns which state field of the subject's position is the query's one
// variable plus a constant, or -1 if there is none or anything else varies too.
func heapField(q *compile.Query, about subject) int {
	if about.asks == askOther {
		return -1
	}
	position := about.played()
	if position.Op != ir.Position || compile.HasEffects(position) || len(q.Vars) != 1 || q.Vars[0].Type.Kind != ir.IntKind {
		return -1
	}
	varying := slices.Clone(q.Vars)
	heaps := slices.Clone(q.Vars) // those that are the variable plus a constant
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
	for _, c := range q.Stmt.Clauses {
		switch {
		case c.Kind == ir.ForClause && c.Pattern.Var == nil, compile.HasEffects(c.Expr):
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
