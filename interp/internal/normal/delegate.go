package normal

import (
	"slices"

	"github.com/sgl/sgl/interp/internal/meter"
	"github.com/sgl/sgl/interp/internal/value"
	"github.com/sgl/sgl/lang/ir"
)

const (
	// effort is the steps that compiled code gets. Play might never run it, so it might never end.
	effort = 1 << 24

	// largestResult bounds what compiled code may return, so that sums of its results cannot overflow.
	largestResult = 1 << 40
)

// closed reports whether an expression depends on no variable.
func (a *analysis) closed(e *ir.Expr, env *binding, p *path) bool {
	return !slices.ContainsFunc(a.machine.Fragment(e).Vars, func(v *ir.Var) bool { return !isGround(env.lookup(v), p) })
}

func isGround(s symbol, p *path) bool {
	t, isTerm := s.(Term)
	_, isKnown := s.(known)
	return isKnown || isTerm && p.resolve(t).IsConstant()
}

// run evaluates a closed expression by its compiled code.
func (a *analysis) run(e *ir.Expr, env *binding, p *path) (branches []branch) {
	fragment := a.machine.Fragment(e)
	if fragment.Asks {
		a.giveUp("it asks about positions")
		return nil
	}
	args := make([]value.Value, len(fragment.Vars))
	for i, v := range fragment.Vars {
		args[i], _ = valueAt(a.machine.Meter, env.lookup(v), v.Type, p, new(Point))
	}
	a.attempt(p, func() { branches = only(p, symbolOf(fragment.Value(args))) })
	return branches
}

// attempt runs compiled code, and notes an error in it as one on p.
func (a *analysis) attempt(p *path, work func()) {
	if err := a.machine.Meter.Try(effort, work); err == meter.ErrBudget {
		a.giveUp("a part of it takes too long")
	} else if err != nil {
		a.emitAll([]*path{p}, Fails)
	}
}

// delegate leaves to compiled code an expression that is not understood. A number
// becomes a call in a term; for anything else the variables must be split into cases.
func (a *analysis) delegate(e *ir.Expr, env *binding, p *path) []branch {
	fragment := a.machine.Fragment(e)
	if fragment.Asks {
		return a.unknown(e)
	}
	args := a.sequence(p, len(fragment.Vars), func(p *path, before row) []branch {
		v := fragment.Vars[len(before)]
		if value.Scalar(e.Type) && value.Scalar(v.Type) {
			return only(p, env.lookup(v))
		}
		return a.ground(env.lookup(v), v.Type, p)
	})
	return flatMap(args, func(b branch) []branch {
		var inner *binding
		for i, arg := range b.value.(row) {
			inner = inner.with(fragment.Vars[i], arg)
		}
		if a.closed(e, inner, b.path) {
			return a.run(e, inner, b.path)
		}
		return a.opaque(e, b.value.(row), b.path)
	})
}

// opaque returns a call of a number's compiled code. The call gives one more than its greatest result where that code fails.
func (a *analysis) opaque(e *ir.Expr, args row, p *path) []branch {
	results := Interval{-largestResult, largestResult}
	if e.Type.Kind == ir.BoolKind {
		results = Interval{0, 1}
	}
	values := make([]value.Value, len(args))
	var places []int
	var terms []Term
	for i, arg := range args {
		if values[i] = fieldOf(arg).Value(); values[i].L == nil {
			places, terms = append(places, i), append(terms, arg.(Term))
		}
	}
	m, fragment := a.machine.Meter, a.machine.Fragment(e)
	var lastNumbers []int64 // several facts ask about one call in a row
	var last int64
	a.functions++
	call := (&function{id: a.functions, values: Interval{results.Lo, results.Hi + 1}, apply: func(numbers []int64) int64 {
		if slices.Equal(numbers, lastNumbers) {
			return last
		}
		for i, n := range numbers {
			values[places[i]] = value.Int(n)
		}
		var result int64
		if m.Try(effort, func() { result = fragment.Value(values).N }) != nil || result < results.Lo || result > results.Hi {
			result = results.Hi + 1
		}
		lastNumbers, last = append(lastNumbers[:0], numbers...), result
		return result
	}}).of(terms...)
	return on(a.require(p, Constant(results.Hi).Minus(call)), call)
}
