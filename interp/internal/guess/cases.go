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
