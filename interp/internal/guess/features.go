package guess

import "github.com/sgl/sgl/interp/internal/guess/formula"

// featureSeeds looks, for each axis, for the coarsest feature of it that the result
// depends on, such as its lowest bit. The search gets those as if they were variables.
func (c *contest) featureSeeds() (seeds []seed) {
	if !c.scalar || len(c.axes) < 2 || len(c.axes) > 4 {
		return nil
	}
	for axis, x := range c.axes {
		c.work.charge(len(c.rows) * 2 * lookupWork)
		lines := c.lines(axis)
		low, high := c.bounds(axis)
		var coarsest []seed
		fewest := int(min((high-low+1)/2, workingRows))
		for _, feature := range features(x) {
			count, ok := c.classesOf(feature, lines)
			if !ok || count < 2 || count > fewest {
				continue
			}
			if count < fewest {
				coarsest, fewest = nil, count
			}
			coarsest = append(coarsest, seed{expr: feature, size: 1})
		}
		seeds = append(seeds, coarsest...)
	}
	return seeds
}

// features lists what may be all that matters about x.
func features(x *formula.Expr) []*formula.Expr {
	var list []*formula.Expr
	for _, n := range []*formula.Expr{x, x.Plus(1), x.Plus(-1)} {
		list = append(list, formula.New(formula.Ctz, n), lowBit(n), formula.New(formula.Bitlen, n), highBit(n),
			formula.New(formula.Popcount, n), formula.New(formula.Isqrt, n), triangularRoot(n), factorCount(n))
		for k := int64(2); k <= 8; k++ {
			list = append(list, n.Modulo(k), n.Over(k))
		}
	}
	return list
}

// classesOf counts the values of feature. It is not ok unless, outside the core, rows
// of one line that have the same value also have the same result.
func (c *contest) classesOf(feature *formula.Expr, lines [][]int) (count int, ok bool) {
	values, results := map[int64]bool{}, map[int64]int64{}
	for i := range lines {
		clear(results)
		for _, row := range lines[(i+len(lines)/2)%len(lines)] { // the first lines are apt to be flat
			if row < c.core {
				continue
			}
			c.work.charge(2 * lookupWork)
			value := c.eval(feature, c.rows[row])
			if result, seen := results[value]; seen && result != c.rows[row].Result || value == formula.Undefined || c.work.spent() {
				return 0, false
			}
			values[value], results[value] = true, c.rows[row].Result
		}
	}
	return len(values), true
}
