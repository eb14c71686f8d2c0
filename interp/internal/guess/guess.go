// Package guess finds a formula for a table of numbers. It knows nothing of games.
//
// A contest (contest.go) holds a table and the shortest formula so far that
// gives every value in it. Each family of patterns has a file, whose fitter
// reads its parameters off the data and offers the result to the contest; some
// first reduce the table to a smaller one and hold a contest for that. The
// general search (search.go) enumerates small expressions bottom-up, merging
// those that agree on 64 probe rows, and joins them under conditions.
//
// No fitter is trusted. The contest evaluates every offer on every row, and
// takes it only if it is far shorter than the data. All work is counted and none
// is timed, so the same table always gets the same answer.
//
// To add a family, write its fitter and list it in families. A new building
// block for the general search needs only a line in vocabulary.go or operators.go.
package guess

import (
	"slices"

	"github.com/sgl/sgl/interp/internal/guess/formula"
)

// A Variable is one of the names that a formula may use.
type Variable struct {
	Name  string
	Type  formula.Type
	Tuple bool // a List that may only be indexed, by literals
}

// A Sample is a value of each variable, and the result there: 1 or 0 if it is a Bool.
type Sample struct {
	At     []formula.Value
	Result int64
}

// A Problem is a table of values in want of a formula.
type Problem struct {
	Variables []Variable
	Type      formula.Type // of the result: Int or Bool
	Samples   []Sample     // the range that was asked about, in any order

	// More, if set, is called at most once, for samples beyond the range. It
	// returns as many as are cheap, which may be none.
	More func() []Sample

	// Proof, if set, is a period that the result is known to have.
	Proof *Proof

	// Hidden, if set, reports that a built-in function cannot be used.
	Hidden func(name string) bool

	// Poll, if set, is called about every millisecond. It may panic to end the search.
	Poll func()

	// Effort is the percentage of the usual work to spend, or 0 for all of it.
	Effort int
}

// A Finding is a formula that gives every sample of the range.
type Finding struct {
	Formula   *formula.Expr
	Variables []*formula.Expr // those of the problem, in order
	Period    *Period         // nil unless the pattern is periodic
	Proved    bool            // by the problem's Proof
	Beyond    []Sample        // the samples past the range that it gives too
	FailsAt   *Sample         // the first sample past the range that it does not give
}

// fullEffort is the work that one problem gets, in units of about a nanosecond.
const fullEffort = 1_300_000_000

// Find returns the shortest formula that it can find for p, or nil if no formula
// is convincing.
func Find(p Problem) *Finding {
	work := &meter{limit: fullEffort, poll: p.Poll}
	if p.Effort > 0 {
		work.limit = fullEffort / 100 * int64(p.Effort)
	}
	found := find(p, work)
	if found != nil {
		found.Formula = found.Formula.Tidied()
	}
	return found
}

func find(p Problem, work *meter) *Finding {
	if len(p.Samples) == 0 {
		return nil
	}
	effort := work.limit
	asked := tabulate(p, p.Samples, work)
	if asked == nil {
		return nil
	}
	start := func(t *table) *contest {
		return &contest{table: t, work: work, hidden: p.Hidden, standard: convincing, unasked: len(t.rows) - len(asked.rows)}
	}
	if found := start(asked).prove(p.Proof); found != nil {
		return found
	}
	var beyond []Sample
	if p.More != nil {
		beyond = p.More()
	}
	all := asked
	if len(beyond) > 0 {
		if all = tabulate(p, slices.Concat(p.Samples, beyond), work); all == nil {
			return nil
		}
	}
	work.limit = work.used + effort // what came so far is paid for by the size of the range
	if e := start(all).solveLarge(); e != nil {
		return &Finding{Formula: e, Variables: all.vars, Beyond: beyond, Period: start(asked).testedPeriod(all)}
	}
	if len(beyond) == 0 {
		return nil
	}

	// A pattern that breaks past the range is still a fact about the range,
	// but is worth telling only if it is overwhelming there.
	work.limit = work.used + effort/12
	c := start(asked)
	c.standard = overwhelming
	if c.solveLarge() == nil {
		return nil
	}
	found := &Finding{Formula: c.best, Variables: asked.vars, Period: c.testedPeriod(asked)}
	if i := slices.IndexFunc(all.rows, func(row Sample) bool { return c.eval(c.best, row) != row.Result }); i >= 0 {
		found.FailsAt = &all.rows[i]
	} else {
		found.Beyond = beyond
	}
	return found
}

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
		{fit: (*contest).fitSeparable, share: 150},
		{fit: (*contest).fitBoundary, share: 150},
		{fit: (*contest).fitRecurrence, share: 200, dear: true},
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
