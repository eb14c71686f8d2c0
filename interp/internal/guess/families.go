package guess

import (
	"slices"

	"github.com/sgl/sgl/interp/internal/guess/formula"
)

// A family is a fitter, and the most work that it may do, in thousandths of
// what is left when its turn comes.
type family struct {
	fit   func(*contest)
	share int64
	dear  bool // tried only while there is no short formula
}

// longFormula is the length at which a formula may well hide a simpler truth.
const longFormula = 90

// families lists the fitters in the order in which they are tried.
func families() []family {
	return []family{
		{fit: (*contest).fitPeriod, share: 300},
		{fit: (*contest).dropIdleAxis, share: 800},
		{fit: (*contest).fitResidues, share: 50},
		{fit: (*contest).fitSparse, share: 50},
		{fit: (*contest).fitGrid, share: 100},
		{fit: (*contest).searchSmall, share: 200},
		{fit: (*contest).fitSteps, share: 50},
		{fit: (*contest).fitGreedy, share: 50},
		{fit: (*contest).fitXors, share: 50},
		{fit: (*contest).fitSeparable, share: 150},
		{fit: (*contest).fitPiles, share: 150},
		{fit: (*contest).fitBoundary, share: 150},
		{fit: (*contest).fitRecurrence, share: 200, dear: true},
		{fit: (*contest).fitRecords, share: 200, dear: true},
		{fit: (*contest).sortAxes, share: 300, dear: true},
		{fit: (*contest).fitRemainder, share: 150, dear: true},
		{fit: (*contest).fitCases, share: 200, dear: true},
		{fit: (*contest).searchLarge, share: 950},
		{fit: (*contest).explainExceptions, share: 1000},
	}
}

// solve runs the families, and returns the winner or nil.
func (c *contest) solve() *formula.Expr {
	for _, f := range families() {
		if c.work.spent() || c.unbeatable() {
			break
		}
		if !f.dear || (c.best == nil || c.toBeat > longFormula) && c.depth < maxDepth {
			c.work.within(c.work.left()/1000*f.share, func() { f.fit(c) })
		}
	}
	return c.best
}

// workingRows is the most rows that any family but the periodic one looks at.
const workingRows = 40_000

// solveLarge is solve for a table of any size.
func (c *contest) solveLarge() *formula.Expr {
	if len(c.rows) <= workingRows {
		return c.solve()
	}
	if c.work.within(c.work.left()/2, c.fitPeriod); c.best != nil {
		return c.best
	}
	stride := 2*len(c.rows)/workingRows + 1
	var missed []int
	for range 3 {
		thin := *c
		thin.table = c.subset(func(i int) bool { return i < workingRows/2 || i%stride == 0 || slices.Contains(missed, i) })
		thin.unasked = c.unasked * len(thin.rows) / len(c.rows)
		if thin.solve() == nil {
			break
		}
		wrong, _ := c.mismatches(thin.best, 0)
		if len(wrong) == 0 {
			c.best = thin.best
			break
		}
		missed = append(missed, wrong...)
	}
	return c.best
}
