package interp

import (
	"slices"

	"github.com/sgl/sgl/interp/internal/compile"
	"github.com/sgl/sgl/interp/internal/guess"
	"github.com/sgl/sgl/interp/internal/guess/formula"
	"github.com/sgl/sgl/interp/internal/value"
	"github.com/sgl/sgl/lang/ir"
)

const (
	spareSteps  = 15_000_000 // what the samples beyond the range may take
	maxBeyond   = 20_000     // how many they may be, unless there is just one integer variable
	maxExtended = 200_000    // a range with more samples than this is left as it is
)

// extend returns samples beyond the range, as many as are cheap. It runs the
// query's own clauses over ever longer ranges, so that its steps, filters and
// dependent bounds keep their meaning. An error out there just ends the attempt.
func (g *guesser) extend() []guess.Sample {
	if g.hasEffects() || len(g.samples) > maxExtended {
		return nil
	}
	room := maxBeyond
	if len(g.vars) == 1 && g.vars[0].Type.Kind == ir.IntKind {
		room = max(room, min(3*len(g.samples), maxExtended))
	}
	isNew := g.newPointFilter()
	for _, sample := range g.samples {
		isNew(sample.At)
	}
	widen := func(budget int64, room int, fixed []*ir.Var) {
		_ = g.meter.Try(budget, func() {
			for _, percent := range []int64{112, 125, 150, 200, 300, 400} {
				wider := g.query.Over(stretcher{query: g.query, percent: percent, fixed: fixed}.clauses(g.query.Stmt.Clauses))
				if !wider.Each(func() bool {
					g.meter.Spend(20)
					if at := g.point(); isNew(at) {
						g.beyond = append(g.beyond, guess.Sample{At: at, Result: g.result(wider)})
					}
					return len(g.beyond) < room
				}) {
					return
				}
			}
		})
	}
	budget := g.share(spareSteps)
	if lengths := g.lengthVariables(); len(lengths) > 0 { // longer lists are so many that they would crowd out larger items
		budget /= 2
		widen(budget, room/2, lengths)
	}
	widen(budget, room, nil)
	return g.beyond
}

// newPointFilter returns a function that reports whether it has not been given a point before.
func (g *guesser) newPointFilter() func(at []formula.Value) bool {
	var seen value.Store
	var key []byte
	return func(at []formula.Value) bool {
		key = key[:0]
		for _, v := range at {
			key = value.PackInts(g.meter, value.PackInt(key, v.Int), v.List)
		}
		_, added := seen.Add(g.meter, key)
		return added
	}
}

// lengthVariables returns those that say how often a later clause repeats a list.
func (g *guesser) lengthVariables() (lengths []*ir.Var) {
	for _, c := range g.query.Stmt.Clauses {
		compile.Reach([]*ir.Expr{c.Expr}, func(e *ir.Expr) {
			for _, v := range g.query.Vars {
				if e.Op == ir.Mul && e.Type.Kind == ir.ListKind && uses(e.Args[1], []*ir.Var{v}) {
					lengths = append(lengths, v)
				}
			}
		})
	}
	return lengths
}

// A stretcher rewrites clauses so that their ranges are that many percent as long.
type stretcher struct {
	query   *compile.Query
	percent int64
	fixed   []*ir.Var // whose ranges are left alone
	bound   []*ir.Var // by the clauses so far
}

func (s stretcher) clauses(clauses []*ir.Clause) []*ir.Clause {
	stretched := make([]*ir.Clause, len(clauses))
	for i, c := range clauses {
		copied := *c
		if stretched[i] = &copied; c.Kind == ir.ForClause && !slices.Contains(s.fixed, c.Pattern.Var) {
			copied.Expr = s.list(c.Expr)
		}
		if c.Pattern != nil {
			s.bound = slices.Concat(s.bound, compile.Variables(c.Pattern))
		}
	}
	return stretched
}

// list stretches the ranges from which e, a list, takes its items.
func (s stretcher) list(e *ir.Expr) *ir.Expr {
	copied := *e
	switch e.Op {
	case ir.Range, ir.RangeBelow:
		copied.Args = s.bounds(e.Args[0], e.Args[1], e.Args[2])
	case ir.Collect, ir.Generate:
		copied.Clauses = s.clauses(e.Clauses)
	case ir.List, ir.Mul, ir.CallBuiltin:
		copied.Args = slices.Clone(e.Args)
		for i, arg := range e.Args {
			if arg != nil && arg.Type.Kind == ir.ListKind {
				copied.Args[i] = s.list(arg)
			}
		}
	}
	return &copied
}

// bounds moves the upper end of a range, unless an earlier variable sets that end
// or the range is 0..1, which stands for no and yes.
func (s stretcher) bounds(first, end, step *ir.Expr) []*ir.Expr {
	args := []*ir.Expr{first, end, step}
	if uses(step, s.bound) {
		return args
	}
	stride := s.query.Function(step)().N
	upper := int(formula.Truth(stride > 0))
	if stride == 0 || uses(args[upper], s.bound) {
		return args
	}
	high, low := s.query.Function(args[upper])().N, int64(0)
	if !uses(args[1-upper], s.bound) {
		low = s.query.Function(args[1-upper])().N
	}
	if low == 0 && high == 1 && !uses(args[1-upper], s.bound) {
		return args
	}
	if stride = max(stride, -stride); 0 < low && low <= high/4 {
		low = 0 // so that 1..100 becomes 1..400
	}
	if extra := float64(high-low) * float64(s.percent-100) / 100; extra > 0 && float64(high)+extra < 9e18 {
		args[upper] = &ir.Expr{Op: ir.Int, Type: end.Type, Span: end.Span, Value: high + int64(extra)/stride*stride}
	}
	return args
}

// uses reports whether evaluating e can read one of vars.
func uses(e *ir.Expr, vars []*ir.Var) (found bool) {
	compile.Reach([]*ir.Expr{e}, func(e *ir.Expr) { found = found || e.Op == ir.Load && slices.Contains(vars, e.Var) })
	return found
}
