package guess

import (
	"slices"

	"github.com/sgl/sgl/interp/internal/guess/formula"
)

// periodLaws looks for an axis along which the table repeats with a period that
// the other axes set, as in n % (m + 1). It returns the remainders and quotients
// by such periods, for the search to build on.
func (c *contest) periodLaws() []seed {
	if !c.scalar || len(c.axes) < 2 || len(c.axes) > 4 {
		return nil
	}
	var seeds []seed
	for axis, n := range c.axes {
		rows, periods, rising := c.linePeriods(axis)
		if len(rows) < 3 {
			continue
		}
		laws := smallSums(except(c.axes, axis))
		for range 2 { // a second law may cover the lines that the first does not
			law, hits := c.bestLaw(laws, rows, periods)
			if hits < 3 || 6*hits < len(rows) {
				break
			}
			seeds = append(seeds, seed{expr: formula.New(formula.Mod, n, law), size: 1},
				seed{expr: formula.New(formula.Mod, n.Plus(-1), law), size: 2}, seed{expr: law, size: 2})
			if rising {
				seeds = append(seeds, seed{expr: formula.New(formula.Div, n, law), size: 1})
			}
			for i, row := range rows {
				if c.eval(law, c.rows[row]) == periods[i] {
					periods[i] = 0
				}
			}
		}
	}
	return seeds
}

// linePeriods returns a row from each line along an axis that has a period above 1, and those periods.
func (c *contest) linePeriods(axis int) (rows []int, periods []int64, rising bool) {
	c.work.charge(len(c.rows) * 2 * lookupWork)
	for _, line := range c.lines(axis) {
		if s, ok := c.series(axis, line); ok && len(rows) < 100 {
			if st, ok := s.leastPeriod(c.kind, c.work); ok && st.lag > 1 {
				rows, periods = append(rows, line[0]), append(periods, s.period(st).Length)
				rising = rising || st.saltus != 0
			}
		}
	}
	return rows, periods, rising
}

// bestLaw returns the first of laws that gives the most periods, not counting repeats of one.
func (c *contest) bestLaw(laws []*formula.Expr, rows []int, periods []int64) (best *formula.Expr, hits int) {
	for _, law := range laws {
		var given []int64
		for i, row := range rows {
			if periods[i] > 0 && c.eval(law, c.rows[row]) == periods[i] {
				given = append(given, periods[i])
			}
		}
		if count := len(given); count > hits && slices.Min(given) != slices.Max(given) {
			best, hits = law, count
		}
	}
	return best, hits
}

// smallSums lists the likely periods in terms of params, simplest first.
func smallSums(params []*formula.Expr) []*formula.Expr {
	var terms []*formula.Expr
	for i, a := range params {
		terms = append(terms, a, a.Times(2), a.Times(3), a.Times(4), formula.New(formula.Mul, a, a), powerOfTwo(a))
		for _, b := range params[:i] {
			sum := formula.New(formula.Add, b, a)
			terms = append(terms, sum, sum.Times(2), b.PlusTimes(2, a), a.PlusTimes(2, b), formula.New(formula.Mul, b, a),
				distance(b, a), formula.New(formula.Max, b, a), formula.New(formula.Min, b, a))
		}
	}
	if len(params) == 3 {
		terms = append(terms, params[0].PlusTimes(1, params[1]).PlusTimes(1, params[2]))
	}
	var sums []*formula.Expr
	for _, offset := range []int64{0, 1, -1, 2, -2, 3, 4} {
		for _, term := range terms {
			sums = append(sums, term.Plus(offset))
		}
	}
	return sums
}
