package guess

import (
	"math"
	"slices"

	"github.com/sgl/sgl/interp/internal/guess/formula"
)

// A contest looks for the shortest convincing formula for a table.
type contest struct {
	*table
	work     *meter
	hidden   func(name string) bool
	standard standard
	unasked  int // how many of the rows lie beyond the range
	depth    int // how many contests wait for this one

	best       *formula.Expr
	exceptions []int // the rows that best merely lists
	toBeat     int   // an offer must have fewer bits than this, unless it is 0

	evaluator formula.Evaluator
	seeds     []seed          // the vocabulary of the search, once it is known
	refuting  []int           // rows that have refuted a candidate of the search
	branches  []branch        // what the small search has found of a formula in pieces
	keysTried map[uint64]bool // the ways to group the rows that have been tried
}

// A standard says how much shorter than the data a formula must be.
type standard uint8

const (
	plausible standard = iota // for a part of a formula, which is judged again as a whole
	convincing
	overwhelming // for a formula that is likely to fail past the range
)

// maxDepth bounds how often a table is reduced to a smaller one.
const maxDepth = 2

// allowance is the length of the longest formula that the data can vouch for.
func (c *contest) allowance() int {
	switch c.standard {
	case plausible:
		return max(c.evidence*3/4, 13)
	case overwhelming:
		return (c.evidence - 60) / 5
	}
	return (c.evidence - 6) / 2
}

// bound is the length that an offer must stay below.
func (c *contest) bound() int {
	if c.toBeat > 0 {
		return c.toBeat
	}
	return c.allowance() + 1
}

// unbeatable reports that the best formula is too short to be worth improving.
func (c *contest) unbeatable() bool { return c.best != nil && c.toBeat <= 4*formula.NodeBits }

// hasShortFormula reports that no formula made of several parts is likely to beat the best.
func (c *contest) hasShortFormula() bool { return c.best != nil && c.toBeat < 12*formula.NodeBits }

func (c *contest) eval(e *formula.Expr, row Sample) int64 {
	n, _ := c.evaluator.Eval(e, c.vars, row.At)
	c.work.charge(nodeWork * (c.evaluator.Steps + 2))
	return n
}

// mismatches lists the rows that e gets wrong. It stops, and is not ok, on
// finding more than tolerated outside the core.
func (c *contest) mismatches(e *formula.Expr, tolerated int) (wrong []int, ok bool) {
	for _, i := range c.shuffled {
		if c.eval(e, c.rows[i]) != c.rows[i].Result {
			if wrong = append(wrong, i); len(wrong) > tolerated {
				return wrong, false
			}
		}
	}
	for i, row := range c.rows[:c.core] {
		if c.eval(e, row) != row.Result {
			wrong = append(wrong, i)
		}
	}
	return wrong, true
}

// offer enters e, with exceptions for any few small rows that it gets wrong.
// If it is short enough but wrong elsewhere, offer returns a row that shows so.
func (c *contest) offer(e *formula.Expr) (counterexample []int) { return c.enter(e, c.bound()) }

// offerRegular is offer for a pattern that is vouched for by how often it
// repeats, however little information the data holds. That goes only if the
// rows that it spells out are no more than half of the range.
func (c *contest) offerRegular(e *formula.Expr, spelt int) {
	if c.toBeat > 0 || 2*spelt > len(c.rows)-c.unasked {
		c.offer(e)
	} else {
		c.enter(e, math.MaxInt)
	}
}

func (c *contest) enter(e *formula.Expr, bound int) (counterexample []int) {
	c.work.charge(50 * lookupWork)
	if e == nil {
		return nil
	}
	bare := e.Bits()
	if bare >= bound {
		return nil
	}
	wrong, ok := c.mismatches(e, maxStrays)
	strays := slices.DeleteFunc(slices.Clone(wrong), func(row int) bool { return row < c.core })
	if len(strays) > 0 && !(ok && c.excuses(e, wrong)) {
		return strays[:1]
	}
	slices.Sort(wrong)
	e = c.withExceptions(e, wrong)
	if c.hidden != nil && e.UsesBuiltin(c.hidden) {
		return nil
	}
	length := e.Bits()
	quick, overflows := c.tryHuge(e)
	if !quick || (bare+length)/2 >= bound { // exceptions explain nothing, but neither can they fit by luck
		return nil
	}
	if overflows {
		length += overflowBits
	}
	if c.toBeat == 0 || length < c.toBeat {
		c.best, c.toBeat, c.exceptions = e, length, wrong
	}
	return nil
}

// maxStrays is how many exceptions a sequence may have outside its core.
const maxStrays = 4

// excuses reports whether e is worth having with those exceptions, some of them
// outside the core: they must be long over by the end of the table, and cheap.
func (c *contest) excuses(e *formula.Expr, wrong []int) bool {
	return c.isSequence() && c.standard == convincing && slices.Max(wrong) < len(c.rows)/4 &&
		2*c.withExceptions(e, wrong).Bits() < c.allowance()
}

// tidied returns the tidy form of e, unless that overflows in the table or needs a hidden function.
func (c *contest) tidied(e *formula.Expr) *formula.Expr {
	tidy := e.Tidied()
	if tidy == e || c.hidden != nil && tidy.UsesBuiltin(c.hidden) {
		return e
	}
	if wrong, _ := c.mismatches(tidy, 0); len(wrong) > 0 {
		return e
	}
	return tidy
}

// overflowBits is the handicap of a formula that fails at huge arguments.
const overflowBits = 9

// tryHuge evaluates e with each integer variable near 10^18, and with all of them.
func (c *contest) tryHuge(e *formula.Expr) (quick, overflows bool) {
	last := c.rows[len(c.rows)-1].At
	for chosen := -1; chosen < len(c.vars); chosen++ {
		at := slices.Clone(last)
		for i, v := range c.vars {
			if v.Type == formula.Int && (chosen == i || chosen < 0) {
				at[i].Int = 999_999_999_999_999_989 - int64(i)*87_654_321_987_654_321
			}
		}
		_, fault := c.evaluator.Eval(e, c.vars, at)
		c.work.charge(nodeWork * c.evaluator.Steps)
		if fault == formula.TooSlow && chosen >= 0 { // all at once may be too much even for the best method
			return false, false
		}
		overflows = overflows || fault == formula.Invalid && chosen < 0
	}
	return true, overflows
}

// earnsItsBranches reports whether every branch of e corrects enough rows to pay
// for itself. Without this test, a good formula for most rows could be completed
// by any expression that happens to fit the few others.
func (c *contest) earnsItsBranches(e *formula.Expr) bool {
	for _, simpler := range prunings(e) {
		saved := e.Bits() - simpler.Bits()
		wrong, few := c.mismatches(simpler, saved)
		if n := float64(len(wrong)); few && slices.ContainsFunc(wrong, func(i int) bool { return i >= c.core }) &&
			n*(1+math.Log2(float64(len(c.rows))/n)) < 1.5*float64(saved) {
			return false
		}
	}
	return true
}

// prunings lists the formulas that lack one branch of e.
func prunings(e *formula.Expr) []*formula.Expr {
	if e.Op != formula.If && e.Op != formula.And && e.Op != formula.Or {
		return nil
	}
	last := len(e.Args) - 1
	list := slices.Clone(e.Args[last-1:])
	for _, rest := range prunings(e.Args[last]) {
		list = append(list, formula.New(e.Op, append(slices.Clone(e.Args[:last]), rest)...))
	}
	return list
}
