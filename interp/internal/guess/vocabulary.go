package guess

import (
	"slices"

	"github.com/sgl/sgl/interp/internal/guess/formula"
)

// A seed is an integer expression that the search starts from.
type seed struct {
	expr  *formula.Expr
	size  int  // the level at which it joins
	final bool // whether it is only tested, and not built upon
}

// vocabulary returns the seeds for the table.
func (c *contest) vocabulary() []seed {
	if c.seeds != nil {
		return c.seeds
	}
	for _, axis := range c.axes {
		c.seeds = append(c.seeds, seed{expr: axis, size: 1 + int(formula.Truth(len(c.axes) > 4 && len(c.lists) > 0))})
	}
	c.seeds = slices.Concat(c.seeds, constantSeeds(), c.periodLaws(), c.featureSeeds(), c.listSeeds(), c.linearSeeds(), c.divisionSeeds(), c.beattySeeds())
	if len(c.axes) <= 3 {
		valuation, strip := trailingDigits(false), trailingDigits(true)
		for i, n := range c.axes {
			c.seeds = slices.Concat(c.seeds, c.primeSeeds(n), c.digitSeeds(n, except(c.axes, i), valuation, strip))
		}
	}
	c.work.charge(len(c.seeds) * 30 * lookupWork)
	return c.seeds
}

func constantSeeds() []seed {
	var seeds []seed
	for n := range int64(17) {
		seeds = append(seeds, seed{expr: formula.Number(n), size: 1 + int(formula.Truth(n > 3)+formula.Truth(n > 8))})
	}
	return seeds
}

// primeSeeds returns what is commonly read off the prime factors of n.
func (c *contest) primeSeeds(n *formula.Expr) []seed {
	factors := formula.New(formula.Factors, n)
	primes := formula.New(formula.Unique, factors)
	least, greatest := item(factors, 0), formula.New(formula.Last, factors)
	exponents := formula.ForEach("p", primes, func(p *formula.Expr) *formula.Expr {
		return countOf("q", factors, func(q *formula.Expr) *formula.Expr { return formula.New(formula.Eq, q, p) })
	})
	isPrime := func(e *formula.Expr) *formula.Expr { return asInt(formula.New(formula.IsPrime, e)) }
	var seeds []seed
	add := func(size int, list ...*formula.Expr) {
		for _, e := range list {
			seeds = append(seeds, seed{expr: formula.Idiom(2*size+3, e, n), size: size + int(formula.Truth(len(c.axes) > 1)), final: size > 3})
		}
	}
	add(2, length(factors))
	add(3, length(primes), length(formula.New(formula.Divisors, n)), least, greatest,
		length(formula.New(formula.Primes, least)), length(formula.New(formula.Factors, oddPart(n))))
	add(4, length(formula.New(formula.Primes, greatest)), length(formula.New(formula.Primes, n)),
		formula.New(formula.XorOf, exponents), formula.New(formula.MaxOf, exponents, formula.Number(0)),
		formula.New(formula.SumOf, factors), formula.New(formula.XorOf, factors), length(formula.New(formula.Divisors, oddPart(n))))
	for _, e := range []*formula.Expr{n, n.Over(2), n.Plus(1), n.Plus(-1), oddPart(n)} {
		seeds = append(seeds, seed{expr: isPrime(e), size: 3, final: e != n})
	}
	return seeds
}

// digitSeeds returns what is commonly read off the digits of n, in small bases
// and in those that the other axes give.
func (c *contest) digitSeeds(n *formula.Expr, others []*formula.Expr, valuation, strip *formula.Func) []seed {
	var bases []*formula.Expr
	for _, other := range others {
		bases = append(bases, other, other.Plus(1))
	}
	for _, base := range []int64{3, 10, 4, 5, 6, 7} {
		if len(others) == 0 || base == 3 {
			bases = append(bases, formula.Number(base))
		}
	}
	root := formula.New(formula.Isqrt, n)
	seeds := []seed{
		{expr: highBit(n), size: 3},
		{expr: formula.Idiom(common, formula.New(formula.Sub, n, formula.New(formula.Mul, root, root)), n), size: 3},
		{expr: formula.Idiom(unusual, formula.New(formula.Sub, n, formula.New(formula.Mul, triangularRoot(n), triangularRoot(n).Plus(1)).Over(2)), n), size: 3},
		{expr: formula.Idiom(unusual, formula.New(formula.Xor, n, n.Over(2)), n), size: 3},
	}
	for i, base := range bases {
		digits := formula.New(formula.Digits, n, base)
		for _, e := range []*formula.Expr{
			valuation.Call(n, base), strip.Call(n, base), valuation.Call(n.Plus(1), base),
			formula.New(formula.SumOf, digits), length(digits), item(digits, 0), formula.New(formula.XorOf, digits), formula.New(formula.MaxOf, digits),
		} {
			seeds = append(seeds, seed{expr: formula.Idiom(common, e, n, base), size: 4, final: i > 0 || len(others) > 0})
		}
	}
	return seeds
}

// linearSeeds returns small linear forms in two axes, for thresholds on a ratio,
// stripes, and the pieces of piecewise linear results.
func (c *contest) linearSeeds() []seed {
	if len(c.axes) < 2 || len(c.axes) > 3 {
		return nil
	}
	var pairs [][2]*formula.Expr
	for i, y := range c.axes {
		for _, x := range c.axes[:i] {
			pairs = append(pairs, [2]*formula.Expr{x, y})
		}
	}
	var seeds []seed
	limit := int64(4)
	if len(c.axes) == 2 {
		low, high := formula.New(formula.Min, c.axes...), formula.New(formula.Max, c.axes...)
		seeds = []seed{{expr: low, size: 2}, {expr: high, size: 2}}
		pairs, limit = append(pairs, [2]*formula.Expr{high, low}), 7
	}
	for _, pair := range pairs {
		for a := int64(1); a <= limit; a++ {
			for b := -limit; b <= limit; b++ {
				form := pair[0].Times(a).PlusTimes(b, pair[1])
				if formula.Binary(formula.Gcd)(a, b) == 1 {
					seeds = append(seeds, seed{expr: form, size: 4, final: true})
				}
				for shift := int64(-1); shift <= 1 && c.kind == formula.Int && a <= 3 && abs(b) <= 3; shift++ {
					seeds = append(seeds, seed{expr: form.Plus(shift).Over(2), size: 4, final: true}, seed{expr: form.Plus(shift).Over(3), size: 5, final: true})
				}
			}
		}
	}
	return seeds
}

// divisionSeeds returns rounded quotients, stripes and shifted nim products. The
// search would build them all, but too late for them to be pieces of a formula.
func (c *contest) divisionSeeds() []seed {
	if len(c.axes) > 3 {
		return nil
	}
	var seeds []seed
	add := func(e *formula.Expr) { seeds = append(seeds, seed{expr: e, size: smallSize, final: true}) }
	for i, x := range c.axes {
		for k := int64(3); k <= 10; k++ {
			for _, shift := range []int64{1, -1, k - 1} {
				add(x.Plus(shift).Over(k))
				add(x.Plus(shift).Modulo(k))
			}
			for _, y := range c.axes[:i] {
				add(y.PlusTimes(1, x).Modulo(k))
				add(y.PlusTimes(-1, x).Modulo(k))
			}
		}
	}
	for shifts := int64(0); shifts < 9 && len(c.axes) == 2 && c.kind == formula.Int; shifts++ {
		add(formula.New(formula.Nimmul, c.axes[0].Plus(shifts/3-1), c.axes[1].Plus(shifts%3-1)))
	}
	return seeds
}
