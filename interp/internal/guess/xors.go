package guess

import (
	"math/big"
	"slices"

	"github.com/sgl/sgl/interp/internal/guess/formula"
)

// A xor is known by the low sampleBits of its value at up to xorRows rows.
const (
	xorRows    = 128
	sampleBits = 16
)

// A xorSum is the xor of some terms.
type xorSum struct {
	values big.Int // at the sampled rows, the first one highest
	terms  big.Int // a bit for each term that it holds
}

// A xorBasis holds sums by the highest bit of their values, for Gaussian elimination.
type xorBasis map[int]*xorSum

// reduce cancels the bits of s from the top for as long as it can.
func (b xorBasis) reduce(s *xorSum) {
	for other := b[s.values.BitLen()]; other != nil; other = b[s.values.BitLen()] {
		s.values.Xor(&s.values, &other.values)
		s.terms.Xor(&s.terms, &other.terms)
	}
}

// fitXors finds the xor of any number of simple terms in the axes, or whether that
// is 0. It is a system of linear equations over the bits of the terms.
func (c *contest) fitXors() {
	if !c.scalar || len(c.axes) < 2 || len(c.axes) > 6 || c.hasShortFormula() {
		return
	}
	terms := xorTerms(c.axes)
	if c.kind == formula.Int {
		c.solveXor(terms)
	} else {
		c.solveVanishingXor(terms, c.rarer())
	}
}

// solveXor looks for the terms whose xor is the result.
func (c *contest) solveXor(terms []*formula.Expr) {
	rows := c.shuffled[:min(len(c.shuffled), xorRows)]
	var want xorSum
	for _, row := range rows {
		want.push(c.rows[row].Result)
	}
	basis := xorBasis{}
	for i := range terms {
		if s := c.sample(terms, i, rows); s != nil {
			if basis.reduce(s); s.values.BitLen() > 0 {
				basis[s.values.BitLen()] = s
			}
		}
		if basis.reduce(&want); want.values.BitLen() == 0 {
			c.offer(want.expr(terms))
			return
		}
	}
}

// solveVanishingXor looks for terms whose xor is 0 just where the result has that truth value.
func (c *contest) solveVanishingXor(terms []*formula.Expr, truth int64) {
	var zeros, others []int
	for _, row := range c.shuffled {
		if c.rows[row].Result == truth && len(zeros) < xorRows {
			zeros = append(zeros, row)
		} else if c.rows[row].Result != truth && len(others) < xorRows/8 {
			others = append(others, row)
		}
	}
	rows, basis := slices.Concat(zeros, others), xorBasis{}
	for i := range terms {
		s := c.sample(terms, i, rows)
		if s == nil {
			continue
		}
		if basis.reduce(s); s.values.BitLen() > len(others)*sampleBits {
			basis[s.values.BitLen()] = s
		} else if s.values.BitLen() > 0 {
			c.offer(holdsIf(truth, s.expr(terms).Compare(formula.Eq, 0)))
		}
	}
}

// sample returns terms[i] as a sum, or nil if it is negative or undefined at one of rows.
func (c *contest) sample(terms []*formula.Expr, i int, rows []int) *xorSum {
	s := &xorSum{}
	s.terms.SetBit(&s.terms, i, 1)
	for _, row := range rows {
		c.work.charge(lookupWork)
		n := c.eval(terms[i], c.rows[row])
		if n < 0 || c.work.spent() {
			return nil
		}
		s.push(n)
	}
	return s
}

func (s *xorSum) push(n int64) {
	s.values.Lsh(&s.values, sampleBits).Or(&s.values, big.NewInt(n&(1<<sampleBits-1)))
}

// expr returns the xor of the terms that s holds, or nil if there are none.
func (s *xorSum) expr(terms []*formula.Expr) (e *formula.Expr) {
	for i, term := range terms {
		if s.terms.Bit(i) == 1 {
			e = chain(formula.Xor, e, term)
		}
	}
	return e
}

// xorTerms lists the likely operands of a xor, the simpler first: elimination
// writes its answer in the earliest terms that it can.
func xorTerms(axes []*formula.Expr) []*formula.Expr {
	var piles, gaps, paired []*formula.Expr
	for i, x := range axes {
		piles = append(piles, x, x.Plus(-1), x.Plus(1), x.Plus(-2))
		for j, y := range axes {
			if i == j {
				continue
			}
			gap := formula.New(formula.Sub, x, y)
			gaps = append(gaps, gap, gap.Plus(-1))
			paired = append(paired, formula.New(formula.Mod, x, y.Plus(1)), formula.New(formula.Mod, x, y), formula.New(formula.Div, x, y))
			if i < j {
				paired = append(paired, distance(x, y), distance(x, y).Plus(-1), formula.New(formula.Add, x, y), formula.New(formula.Min, x, y))
			}
		}
	}
	terms := slices.Concat(piles, gaps, []*formula.Expr{formula.Number(1)}, paired)
	for _, x := range axes {
		terms = append(terms, features(x)...)
	}
	for _, gap := range gaps {
		terms = append(terms, gap.Over(2), gap.Modulo(3), gap.Modulo(4))
	}
	return terms
}
