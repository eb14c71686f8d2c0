package guess

import (
	"cmp"
	"slices"

	"github.com/sgl/sgl/interp/internal/guess/formula"
)

// A descent leads from a row to a much smaller one, whose result may explain its own.
type descent struct {
	to      []*formula.Expr // a new value for each axis
	related []*formula.Expr // what else such a recurrence tends to use
	leap    *formula.Expr   // if set, many steps of the one axis that moves, at once
	score   int
}

// fitRecurrence finds results that follow from the result at a smaller row, such
// as f(n / 2). It gives the search that result as one more variable.
func (c *contest) fitRecurrence() {
	if !c.scalar || len(c.axes) == 0 || len(c.axes) > 3 {
		return
	}
	descents := c.descents()
	for i := range descents {
		descents[i].score = c.relevance(descents[i])
	}
	slices.SortStableFunc(descents, func(a, b descent) int { return cmp.Compare(b.score, a.score) })
	leaping := slices.IndexFunc(descents, func(d descent) bool { return d.leap != nil && 2*d.score > descents[0].score })
	if leaping > 0 { // it goes before its near twins, which are slow for large parameters
		descents = slices.Concat(descents[leaping:leaping+1], except(descents, leaping)[:3])
	} else {
		descents = descents[:3]
	}
	if len(c.axes) == 2 { // any descent that keeps the ratio would outscore Euclid's
		low, high := formula.New(formula.Min, c.axes...), formula.New(formula.Max, c.axes...)
		d := descent{to: []*formula.Expr{low, formula.New(formula.Mod, high, low)}, related: []*formula.Expr{formula.New(formula.Div, high, low)}}
		d.score = c.relevance(d)
		descents = append(descents, d)
	}
	before, share := c.best, c.work.left()/int64(len(descents))
	for _, d := range descents {
		if d.score > 0 && c.best == before {
			c.work.within(share, func() { c.fitDescent(d) })
		}
	}
}

func (c *contest) descents() []descent {
	var list []descent
	for axis, n := range c.axes {
		add := func(to, leap *formula.Expr, related ...*formula.Expr) {
			d := descent{to: slices.Clone(c.axes), related: related, leap: leap}
			d.to[axis] = to
			list = append(list, d)
		}
		var divisors []*formula.Expr
		for d := int64(2); d <= 10; d++ {
			divisors = append(divisors, formula.Number(d))
		}
		for _, k := range except(c.axes, axis) {
			divisors = append(divisors, k, k.Plus(1))
		}
		for _, k := range divisors {
			quotient, rest := formula.New(formula.Div, n, k), formula.New(formula.Mod, n, k)
			for _, part := range []*formula.Expr{quotient, formula.New(formula.Div, n.Plus(-1), k), formula.New(formula.Div, n.Plus(1), k)} {
				add(part, nil, quotient, rest)
				add(part.Plus(-1), nil, quotient, rest)
				add(formula.New(formula.Sub, n, part), nil, quotient, rest)
				var leap *formula.Expr
				if stride := quotient.Plus(1); part == quotient && k.Op != formula.Const {
					// The stride stays the same until n reaches or passes a multiple of k.
					leap = n.PlusTimes(-1, formula.New(formula.Mul, formula.New(formula.Div, rest.PlusTimes(1, quotient), stride), stride))
				}
				add(formula.New(formula.Sub, n, part).Plus(-1), leap, quotient, rest)
			}
		}
		add(formula.New(formula.Sub, n, highBit(n)), nil, highBit(n))
		add(formula.New(formula.Isqrt, n), nil)
	}
	if len(c.axes) >= 2 {
		for _, shift := range []int64{0, 1, -1} {
			var d descent
			for _, n := range c.axes {
				d.to, d.related = append(d.to, n.Plus(shift).Over(2)), append(d.related, n.Modulo(2))
			}
			list = append(list, d)
		}
	}
	return list
}

// below returns the result at the row that d leads to, if that is another row.
func (c *contest) below(d descent, row int) (int64, bool) {
	var buffer [3]int64
	point := buffer[:len(d.to)]
	for i, e := range d.to {
		point[i] = c.eval(e, c.rows[row])
	}
	c.work.charge(lookupWork)
	result, ok := c.at(point)
	return result, ok && !slices.Equal(point, c.coords[row])
}

// relevance says by how many bits the results at the end of d foretell a sample of
// rows better than the results of unrelated rows do.
func (c *contest) relevance(d descent) int {
	var own, lower, hints []int64
	for _, row := range c.shuffled[:min(len(c.shuffled), 200)] {
		if result, ok := c.below(d, row); ok {
			own, lower, hints = append(own, c.rows[row].Result), append(lower, result), append(hints, 0)
			if len(d.related) > 0 {
				hints[len(hints)-1] = c.eval(d.related[len(d.related)-1], c.rows[row])
			}
		}
	}
	c.work.charge(len(own) * 12 * lookupWork)
	gain, paired, unpaired := 0, make([]int64, len(own)), make([]int64, len(own))
	for _, relate := range []func(own, lower, hint int64) int64{
		func(own, lower, _ int64) int64 { return own - lower },
		func(own, lower, _ int64) int64 { return own - 2*lower },
		func(own, lower, hint int64) int64 { return int64(mix(mix(uint64(own), lower), min(hint, 8))) },
		func(own, lower, hint int64) int64 { return int64(mix(uint64(own-hint), min(max(lower-hint, -2), 2))) },
	} {
		for i := range own {
			paired[i] = relate(own[i], lower[i], hints[i])
			unpaired[i] = relate(own[i], lower[(i+1)%len(own)], hints[i])
		}
		gain = max(gain, entropy(unpaired)-entropy(paired)-12)
	}
	return gain
}

func (c *contest) fitDescent(d descent) {
	known := &formula.Func{Type: c.kind, Shortcut: func(args []formula.Value) (int64, bool) {
		point := make([]int64, len(args))
		for i, arg := range args {
			point[i] = arg.Int
		}
		return c.at(point)
	}}
	lower := known.Call(d.to...)
	inner := &contest{work: c.work, hidden: c.hidden, standard: c.standard, depth: maxDepth, table: c.subset(func(row int) bool {
		_, ok := c.below(d, row)
		return ok
	})}
	if len(inner.shuffled) == 0 {
		return
	}
	inner.seeds = append(constantSeeds(), seed{expr: asInt(lower), size: 1})
	for _, e := range slices.Concat(c.axes, d.related) {
		inner.seeds = append(inner.seeds, seed{expr: e, size: 1})
	}
	if inner.search(1, 5); inner.best == nil {
		return
	}
	if len(inner.best.Funcs()) == 0 {
		c.offer(inner.best)
		return
	}
	for _, body := range c.withBaseCases(inner.best, d) {
		c.offer(c.loop(body, known, d))
		c.offer(c.recursion(body, known, lower))
	}
}

func asInt(e *formula.Expr) *formula.Expr {
	if e.Type == formula.Bool {
		return formula.New(formula.ToInt, e)
	}
	return e
}

// withBaseCases lists body as it is, and with ways to stop at the edge of the table.
func (c *contest) withBaseCases(body *formula.Expr, d descent) []*formula.Expr {
	var least *formula.Expr
	edge := int64(1 << 62)
	for axis, n := range c.axes {
		if low, _ := c.bounds(axis); d.to[axis] != n {
			least, edge = chain(formula.Min, least, n), min(edge, low)
		}
	}
	bodies := []*formula.Expr{body}
	if last := d.to[len(d.to)-1]; last.Op == formula.Mod && c.kind == formula.Int { // the last step of Euclid's algorithm
		for shift := int64(-1); shift <= 1; shift++ {
			exact := formula.Choose(last.Compare(formula.Eq, 0), d.related[0].Plus(shift), body)
			bodies = append(bodies, exact, formula.Choose(least.Compare(formula.Eq, 0), formula.Number(0), exact))
		}
	}
	for _, limit := range []int64{edge - 1, edge} {
		for _, result := range slices.Compact([]int64{0, 1, max(c.rows[0].Result, 1)}) {
			bodies = append(bodies, formula.Choose(least.Compare(formula.Le, limit), formula.Literal(c.kind, result), body))
		}
	}
	return bodies
}

// helper returns a function with a parameter for each axis, and which stands for which.
func (c *contest) helper(body *formula.Expr) (*formula.Func, map[*formula.Expr]*formula.Expr) {
	f := &formula.Func{Name: "f", Type: c.kind, Bits: body.Bits()}
	params := map[*formula.Expr]*formula.Expr{}
	for _, axis := range c.axes {
		params[axis] = formula.Variable(cmp.Or(axis.Name, "x"), formula.Int, false)
		f.Params = append(f.Params, params[axis])
	}
	return f, params
}

// recursion returns the call of a helper that computes body, calling itself for
// lower. It is nil if that would take two calls at a time, and so far too long.
func (c *contest) recursion(body *formula.Expr, known *formula.Func, lower *formula.Expr) *formula.Expr {
	f, params := c.helper(body)
	f.Result = body.Replace(params).Rewrite(func(_, e *formula.Expr) *formula.Expr {
		if e.Func == known {
			return f.Call(e.Args...)
		}
		return e
	})
	if calls(body, lower) <= 1 {
		return f.Call(c.axes...)
	}

	// Name the result below, in a second helper that the base cases guard.
	if body.Op != formula.If || calls(body.Args[0], lower)+calls(body.Args[1], lower) > 0 {
		return nil
	}
	step, stepParams := c.helper(formula.Number(0))
	stepParams[lower] = formula.Variable("below", c.kind, false)
	step.Name, step.Params, step.Result = "step", append(step.Params, stepParams[lower]), body.Args[2].Replace(stepParams)
	rest := step.Call(append(slices.Clone(c.axes), f.Call(lower.Args...))...)
	f.Result = formula.New(formula.If, body.Args[0], body.Args[1], rest).Replace(params)
	return f.Call(c.axes...)
}

// calls is the most times that evaluating e can evaluate call.
func calls(e, call *formula.Expr) int {
	if e == call {
		return 1
	}
	if e.Op == formula.If {
		return calls(e.Args[0], call) + max(calls(e.Args[1], call), calls(e.Args[2], call))
	}
	total := 0
	for _, arg := range e.Args {
		total += calls(arg, call)
	}
	return total
}

// loop is recursion for a body that either answers or just descends, where d can
// leap. It is nil for any other.
func (c *contest) loop(body *formula.Expr, known *formula.Func, d descent) *formula.Expr {
	if d.leap == nil || body.Op != formula.If {
		return nil
	}
	goOn, result, other := body.Args[0], body.Args[2], body.Args[1]
	if other.Func != known {
		goOn, result, other = goOn.Negated(), other, result
	}
	if other.Func != known || len(goOn.Funcs())+len(result.Funcs()) > 0 {
		return nil
	}
	f, params := c.helper(body)
	rest := formula.Variable("rest", formula.Int, false)
	for axis, n := range c.axes {
		if d.to[axis] != n {
			f.Locals, params[n] = []formula.Assign{{Var: rest, Value: params[n]}}, rest
		}
	}
	f.Doc = "Each turn of the loop takes at once all the steps that have the same length."
	f.While, f.Steps, f.Result = goOn.Replace(params), []formula.Assign{{Var: rest, Value: d.leap.Replace(params)}}, result.Replace(params)
	return f.Call(c.axes...)
}
