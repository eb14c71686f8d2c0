package guess

import "github.com/sgl/sgl/interp/internal/guess/formula"

// fitCases splits the table in two in the commonest ways, and solves each half by
// itself. So any two families can be the pieces of a formula.
func (c *contest) fitCases() {
	if c.depth > 0 || !c.scalar || len(c.axes) > 3 {
		return
	}
	conditions := c.splits()
	share := c.work.left() / int64(len(conditions)+1)
	for _, cond := range conditions {
		if yes := c.solveWhere(cond, share); yes != nil {
			if no := c.solveWhere(cond.Negated(), c.work.left()/2); no != nil {
				c.offer(formula.Choose(cond, yes, no))
				return
			}
		}
	}
}

// splits lists the conditions that fitCases tries, the likelier first.
func (c *contest) splits() (conditions []*formula.Expr) {
	if len(c.axes) == 3 { // whether the last is as large as the others together, as matters once they are sorted
		conditions = append(conditions, formula.New(formula.Le, c.axes[0].PlusTimes(1, c.axes[1]), c.axes[2]))
	}
	for _, axis := range c.axes {
		conditions = append(conditions, axis.Modulo(2).Compare(formula.Eq, 0))
	}
	if len(c.axes) == 2 {
		conditions = append(conditions, formula.New(formula.Lt, c.axes...), c.axes[0].PlusTimes(1, c.axes[1]).Modulo(2).Compare(formula.Eq, 0))
		for i, axis := range c.axes { // the least value of a parameter often makes another game
			low, _ := c.bounds(i)
			conditions = append(conditions, axis.Compare(formula.Gt, low))
		}
	}
	return conditions
}

// solveWhere returns a formula that is convincing on just the rows where cond holds, or nil.
func (c *contest) solveWhere(cond *formula.Expr, units int64) *formula.Expr {
	r := reduction{keys: c.axes, kind: c.kind, standard: convincing}
	for i, row := range c.rows {
		if c.eval(cond, row) == 1 {
			r.add(row.Result, c.coords[i]...)
		}
	}
	return c.reduce(r, func(half *contest) {
		half.unasked = c.unasked * len(half.rows) / len(c.rows)
		c.work.within(units, func() { half.solve() })
	})
}

// dropIdleAxis solves the table without an axis that makes no difference.
func (c *contest) dropIdleAxis() {
	for axis := 0; axis < len(c.axes) && len(c.axes) > 1 && c.scalar; axis++ {
		if c.solveThrough(except(c.axes, axis)) {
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
	sorted := formula.New(formula.Sorted, formula.New(formula.ListOf, c.axes...))
	var keys []*formula.Expr
	for i := range int64(3) {
		keys = append(keys, formula.Idiom(formula.NodeBits, item(sorted, i)))
	}
	c.solveThrough(keys)
}

// solveThrough solves the table that has keys for its variables, if they determine
// the results and leave at most half as many rows. It reports whether they do.
func (c *contest) solveThrough(keys []*formula.Expr) bool {
	r := c.through(0, keys...)
	if len(r.samples) == 0 || 2*len(r.samples) > len(c.rows) {
		return false
	}
	r.standard = c.standard
	c.offer(c.reduce(r, func(rest *contest) {
		rest.depth, rest.unasked = c.depth, c.unasked*len(rest.rows)/len(c.rows)
		rest.solve()
	}))
	return true
}
