package guess

import "github.com/sgl/sgl/interp/internal/guess/formula"

// dropIdleAxis solves the table without an axis that makes no difference.
func (c *contest) dropIdleAxis() {
	for axis := 0; axis < len(c.axes) && len(c.axes) > 1 && c.scalar; axis++ {
		if e, idle := c.solveThrough(except(c.axes, axis)); idle {
			c.offer(e)
			return
		}
	}
}

// sortAxes solves a table in which the order of three axes makes no difference, in
// terms of the least, the middle and the greatest.
func (c *contest) sortAxes() {
	if !c.scalar || len(c.axes) != 3 || c.depth > 0 {
		return
	}
	sorted, piles := formula.New(formula.Sorted, formula.New(formula.ListOf, c.axes...)), formula.Variable("piles", formula.List, false)
	f := &formula.Func{Name: "ascending", Params: []*formula.Expr{piles}, Type: c.kind}
	var keys []*formula.Expr
	names := map[*formula.Expr]*formula.Expr{}
	for i, name := range []string{"low", "middle", "high"} {
		key, local := item(sorted, int64(i)), formula.Variable(name, formula.Int, false)
		keys, names[key] = append(keys, key), local
		f.Locals = append(f.Locals, formula.Assign{Var: local, Value: item(piles, int64(i))})
	}
	if e, _ := c.solveThrough(keys); e != nil {
		f.Result = e.Replace(names).Tidied()
		f.Bits = e.Replace(names).Bits()
		c.offer(f.Call(formula.Idiom(formula.NodeBits, sorted)))
	}
}

// solveThrough solves the table that has keys for its variables. It is not ok unless
// they determine the results, and leave at most half as many rows.
func (c *contest) solveThrough(keys []*formula.Expr) (e *formula.Expr, ok bool) {
	r := c.through(0, keys...)
	if len(r.samples) == 0 || 2*len(r.samples) > len(c.rows) {
		return nil, false
	}
	r.standard = c.standard
	return c.reduce(r, func(rest *contest) {
		rest.depth, rest.unasked = c.depth, c.unasked*len(rest.rows)/len(c.rows)
		rest.solve()
	}), true
}
