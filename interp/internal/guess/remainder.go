package guess

import (
	"slices"

	"github.com/sgl/sgl/interp/internal/guess/formula"
)

// A branch is a piece of a formula, and a condition under which it seems right.
type branch struct {
	cond, value *formula.Expr
	gain        int // how many rows it explains, less its length
}

// maxBranches is for how many branches the remainder is solved.
const maxBranches = 2

// noteBranches keeps the likeliest pieces of a round that has found no whole formula.
func (r *round) noteBranches() {
	for _, leader := range r.leaders(allProbes, 3) {
		for _, cond := range r.guards(leader, allProbes) {
			r.branches = append(r.branches, branch{cond: cond.expr(), value: r.pieceExpr(*leader)})
		}
	}
}

// fitRemainder finds two-piece formulas of which the search has seen only the simpler
// piece. It solves the rows that are left as a table of their own.
func (c *contest) fitRemainder() {
	if !c.scalar || c.best != nil {
		return
	}
	for i := range c.branches {
		c.branches[i].gain = c.gainOf(c.branches[i])
	}
	slices.SortStableFunc(c.branches, func(a, b branch) int { return b.gain - a.gain })
	branches := slices.CompactFunc(c.branches, func(a, b branch) bool { return a.gain == b.gain })
	share := c.work.left() / maxBranches
	for _, b := range branches[:min(len(branches), maxBranches)] {
		if b.gain <= 0 || c.best != nil {
			return
		}
		if rest := c.solveWhere(b.cond.Negated(), share); rest != nil {
			c.offer(formula.Choose(b.cond, b.value, rest))
		}
	}
}

// gainOf returns the gain of b, or 0 if it is ever wrong outside the core.
func (c *contest) gainOf(b branch) int {
	explained := 0
	for _, i := range c.shuffled {
		holds := c.eval(b.cond, c.rows[i])
		if holds == formula.Undefined || holds == 1 && c.eval(b.value, c.rows[i]) != c.rows[i].Result || c.work.spent() {
			return 0
		}
		explained += int(holds)
	}
	return explained - b.cond.Bits() - b.value.Bits()
}
