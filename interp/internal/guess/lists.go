package guess

import (
	"slices"

	"github.com/sgl/sgl/interp/internal/guess/formula"
)

// A group is some piles: a list, or else separate items.
type group struct {
	list  *formula.Expr
	items []*formula.Expr
}

// A mapping makes a formula of one pile.
type mapping func(pile *formula.Expr) *formula.Expr

func itself(pile *formula.Expr) *formula.Expr { return pile }

// fold combines each(pile) for all piles by Xor, Add, Min or Max.
func (g group) fold(op formula.Op, each mapping) *formula.Expr {
	if g.list == nil {
		var e *formula.Expr
		for _, pile := range g.items {
			e = chain(op, e, asInt(each(pile)))
		}
		return e
	}
	mapped := formula.ForEach("x", g.list, each)
	switch {
	case op == formula.Xor:
		return formula.New(formula.XorOf, mapped)
	case op == formula.Min:
		return formula.New(formula.MinOf, mapped, formula.Number(0))
	case op == formula.Max:
		return formula.New(formula.MaxOf, mapped, formula.Number(0))
	case mapped.Op == formula.Each && mapped.Args[0].Type == formula.Bool && mapped != g.list:
		return formula.New(formula.Count, mapped)
	}
	return formula.New(formula.SumOf, mapped)
}

// asList returns the piles as one list.
func (g group) asList() *formula.Expr {
	if g.list != nil {
		return g.list
	}
	return formula.New(formula.ListOf, g.items...)
}

// listSeeds returns the usual summaries of each list, and of axes that may be piles.
func (c *contest) listSeeds() []seed {
	var seeds []seed
	params := c.params()
	for _, list := range c.lists {
		seeds = slices.Concat(seeds, pileSeeds(group{list: list}, params, 0), orderSeeds(list, params), setSeeds(list))
		if !c.scalar {
			seeds = append(seeds, seed{expr: length(list), size: 1}, seed{expr: item(list, 0), size: 2},
				seed{expr: formula.New(formula.Last, list), size: 2}, seed{expr: item(list, 1), size: 3})
		}
	}
	if len(c.lists) == 2 {
		a, b := c.lists[0], c.lists[1]
		gaps := formula.ForEach("i", upTo(0, length(a), 1), func(i *formula.Expr) *formula.Expr {
			return distance(formula.New(formula.Index, a, i), formula.New(formula.Index, b, i))
		})
		seeds = append(seeds, pileSeeds(group{list: formula.Idiom(common, gaps)}, params, 1)...)
	}
	if len(c.lists) > 0 || len(c.axes) < 2 {
		return seeds
	}
	all := group{items: c.axes}
	seeds = append(seeds, pileSeeds(all, nil, 1)...)
	if last := len(c.axes) - 1; last >= 2 {
		seeds = slices.Concat(seeds, c.diagonalSeeds(), rankSeeds(all.asList()),
			pileSeeds(group{items: c.axes[1:]}, c.axes[:1], 2), pileSeeds(group{items: c.axes[:last]}, c.axes[last:], 2))
	}
	return seeds
}

// diagonalSeeds returns how far along the diagonal two piles are, in blocks that a third axis sets.
func (c *contest) diagonalSeeds() (seeds []seed) {
	for i, k := range c.axes {
		if len(c.axes) == 3 && i != 1 {
			piles := except(c.axes, i)
			low := formula.New(formula.Min, piles...)
			for _, block := range []*formula.Expr{k, k.Plus(1)} {
				along := formula.New(formula.Div, low, block)
				seeds = append(seeds, seed{expr: formula.New(formula.Mod, low.Plus(1), block), size: 3},
					seed{expr: formula.New(formula.Mod, low, block), size: 3}, seed{expr: along.PlusTimes(1, piles[0]).PlusTimes(1, piles[1]), size: 3})
			}
		}
	}
	return seeds
}

// mappings lists what is commonly done to each pile before the piles are combined.
func mappings(params []*formula.Expr) []mapping {
	list := []mapping{lowBit, triangularRoot, factorCount}
	for _, op := range []formula.Op{formula.Ctz, formula.Bitlen, formula.Popcount, formula.Isqrt} {
		list = append(list, func(x *formula.Expr) *formula.Expr { return formula.New(op, x) })
	}
	divisors := []*formula.Expr{formula.Number(2), formula.Number(3), formula.Number(4), formula.Number(5), formula.Number(6)}
	for _, k := range params {
		divisors = append(divisors, k, k.Plus(1))
	}
	for _, shift := range []int64{0, -1, 1} {
		if shift != 0 {
			list = append(list, func(x *formula.Expr) *formula.Expr { return x.Plus(shift) })
		}
		for i, k := range divisors {
			if shift == 0 || i == 0 || k.Op != formula.Const && shift < 0 {
				list = append(list, func(x *formula.Expr) *formula.Expr { return formula.New(formula.Mod, x.Plus(shift), k) },
					func(x *formula.Expr) *formula.Expr { return formula.New(formula.Div, x.Plus(shift), k) })
			}
		}
	}
	return list
}

// pileSeeds returns summaries that ignore the order of the piles, at a level raised by extra.
func pileSeeds(g group, params []*formula.Expr, extra int) []seed {
	var seeds []seed
	add := func(size int, e *formula.Expr) {
		seeds = append(seeds, seed{expr: e, size: min(size+extra, 4), final: size+extra > 3 || size > 2})
	}
	for _, op := range []formula.Op{formula.Xor, formula.Add, formula.Max, formula.Min} {
		add(1, g.fold(op, itself))
	}
	least, most := g.fold(formula.Min, itself), g.fold(formula.Max, itself)
	for _, test := range []mapping{
		func(x *formula.Expr) *formula.Expr { return x.Compare(formula.Gt, 0) },
		func(x *formula.Expr) *formula.Expr { return x.Compare(formula.Gt, 1) },
		func(x *formula.Expr) *formula.Expr { return x.Compare(formula.Eq, 1) },
		func(x *formula.Expr) *formula.Expr { return x.Modulo(2).Compare(formula.Eq, 1) },
		func(x *formula.Expr) *formula.Expr { return x.Modulo(2).Compare(formula.Eq, 0) },
		func(x *formula.Expr) *formula.Expr { return formula.New(formula.Eq, x, least) },
		func(x *formula.Expr) *formula.Expr { return formula.New(formula.Eq, x, most) },
	} {
		if len(g.items) != 2 {
			add(2, formula.Idiom(unusual, group{list: g.asList()}.fold(formula.Add, test)))
		}
	}
	for _, each := range mappings(params) {
		for _, op := range []formula.Op{formula.Xor, formula.Add, formula.Max, formula.Min} {
			add(3+int(formula.Truth(op != formula.Xor)), g.fold(op, each))
		}
	}
	if len(g.items) == 2 {
		return seeds
	}
	add(3, formula.Idiom(unusual, length(formula.New(formula.Unique, g.asList()))))
	add(3, formula.Idiom(unusual+formula.NodeBits, countOf("x", g.asList(), func(x *formula.Expr) *formula.Expr { // the piles that do not pair off
		return countOf("y", g.asList(), func(y *formula.Expr) *formula.Expr { return formula.New(formula.Eq, y, x) }).Modulo(2).Compare(formula.Eq, 1)
	})))
	moduli := []*formula.Expr{formula.Number(3), formula.Number(4), formula.Number(5)}
	for _, k := range params {
		moduli = append(moduli, k.Plus(1), k)
	}
	for _, modulus := range moduli {
		add(3, unbalancedDigits(g.asList(), modulus))
	}
	return seeds
}

// unbalancedDigits counts the binary digits whose total over list is no multiple of modulus, as in Moore's Nim.
func unbalancedDigits(list, modulus *formula.Expr) *formula.Expr {
	width := formula.New(formula.Bitlen, formula.New(formula.MaxOf, list, formula.Number(0)))
	return formula.Idiom(unusual, countOf("bit", upTo(0, width, 1), func(bit *formula.Expr) *formula.Expr {
		total := group{list: list}.fold(formula.Add, func(x *formula.Expr) *formula.Expr { return formula.New(formula.Shr, x, bit).Modulo(2) })
		return formula.New(formula.Mod, total, modulus).Compare(formula.Ne, 0)
	}), modulus)
}

// rankSeeds returns the middle one of a few piles, and their Welter function.
func rankSeeds(list *formula.Expr) []seed {
	seeds := []seed{{expr: formula.Idiom(3*unusual, welter(list)), size: 4, final: true}}
	for i := 1; i < len(list.Args)-1; i++ {
		seeds = append(seeds, seed{expr: formula.Idiom(unusual+formula.NodeBits, item(formula.New(formula.Sorted, list), int64(i))), size: 3})
	}
	return seeds
}

// setSeeds returns what decides games that fill up or pack together a set of numbers.
func setSeeds(list *formula.Expr) []seed {
	size, most := length(list), group{list: list}.fold(formula.Max, itself)
	divisor := commonDivisor().Call(list)
	packed := formula.New(formula.Mul, size, size.Plus(-1)).Over(2)
	second := formula.New(formula.Index, formula.New(formula.Sorted, list), size.Plus(-2))
	var seeds []seed
	for _, e := range []*formula.Expr{
		formula.New(formula.Mex, list), formula.New(formula.Mex, formula.New(formula.Join, list, formula.Numbers([]int64{0}))),
		divisor, formula.New(formula.Div, most, divisor), most.PlusTimes(-1, second), formula.New(formula.SumOf, list).PlusTimes(-1, packed),
	} {
		seeds = append(seeds, seed{expr: formula.Idiom(unusual+formula.NodeBits, e), size: 2})
	}
	return seeds
}

// commonDivisor returns the helper that gives the gcd of a list.
func commonDivisor() *formula.Func {
	list, divisor, i := formula.Variable("xs", formula.List, false), formula.Variable("divisor", formula.Int, true), formula.Variable("i", formula.Int, true)
	return &formula.Func{
		Name: "gcd_of", Params: []*formula.Expr{list},
		Locals: []formula.Assign{{Var: divisor, Value: formula.Number(0)}, {Var: i, Value: formula.Number(0)}},
		While:  formula.New(formula.Lt, i, length(list)),
		Steps:  []formula.Assign{{Var: divisor, Value: formula.New(formula.Gcd, divisor, formula.New(formula.Index, list, i))}, {Var: i, Value: i.Plus(1)}},
		Result: divisor,
	}
}

// orderSeeds returns summaries that depend on the order of list, as it is or sorted.
func orderSeeds(list *formula.Expr, params []*formula.Expr) []seed {
	var seeds []seed
	add := func(size int, e *formula.Expr) {
		seeds = append(seeds, seed{expr: e, size: min(size, 4), final: size > 2})
	}
	sorted := formula.New(formula.Sorted, list)
	for i := range int64(3) {
		add(2, formula.Idiom(common, item(sorted, i)))
	}
	for _, extreme := range []formula.Op{formula.Min, formula.Max} {
		add(2, formula.Idiom(unusual, formula.New(formula.Find, list, group{list: list}.fold(extreme, itself))))
	}
	add(3, formula.Idiom(unusual, formula.New(formula.Index, sorted, length(list).Over(2))))
	add(3, formula.Idiom(unusual, formula.New(formula.Index, sorted, length(list).Plus(-2))))
	add(2, formula.Idiom(unusual, leadingOnes(list)))
	add(3, formula.Idiom(2*unusual, welter(list)))
	for order, piles := range []*formula.Expr{list, sorted} {
		for i, view := range views(piles, length(list)) {
			g := group{list: formula.Idiom(unusual+order*formula.NodeBits, view)}
			add(2+order+int(formula.Truth(i >= 4)), g.fold(formula.Xor, itself))
			add(3, g.fold(formula.Add, itself))
			add(4, g.fold(formula.Max, itself))
			for _, each := range mappings(params) {
				if sample := each(piles); order == 0 && sample.Op == formula.Mod && sample.Args[0] == piles {
					add(4, g.fold(formula.Xor, each))
				}
			}
		}
	}
	return seeds
}

// views returns the lists that staircase games reduce to: every other or every
// third pile, and the gaps between neighbours, counted from either end.
func views(piles, size *formula.Expr) []*formula.Expr {
	at := func(i *formula.Expr) *formula.Expr { return formula.New(formula.Index, piles, i) }
	gap := func(less int64) mapping {
		return func(i *formula.Expr) *formula.Expr {
			inner := formula.New(formula.Sub, at(i), at(i.Plus(-1))).Plus(-less)
			return formula.Choose(i.Compare(formula.Eq, 0), at(i), inner)
		}
	}
	fromOne := func(i *formula.Expr) *formula.Expr {
		return formula.Choose(i.Compare(formula.Eq, 0), at(i), formula.New(formula.Sub, at(i), at(i.Plus(-1)))).Plus(-1)
	}
	drop := func(i *formula.Expr) *formula.Expr {
		return formula.Choose(formula.New(formula.Eq, i.Plus(1), size), at(i), formula.New(formula.Sub, at(i), at(i.Plus(1))))
	}
	starting := func(from *formula.Expr) *formula.Expr {
		return formula.New(formula.Range, from, size, formula.Number(2))
	}
	evens, odds, toLast := upTo(0, size, 2), upTo(1, size, 2), starting(size.Plus(1).Modulo(2))
	var list []*formula.Expr
	add := func(each mapping, ranges ...*formula.Expr) {
		for _, indices := range ranges {
			list = append(list, formula.ForEach("i", indices, each))
		}
	}
	add(at, evens, odds, toLast, starting(size.Modulo(2)), upTo(0, size, 3), upTo(1, size, 3), upTo(2, size, 3))
	for _, each := range []mapping{gap(0), gap(1), fromOne, drop} {
		add(each, odds, toLast, evens, upTo(0, size, 1), upTo(1, size, 1))
	}
	add(func(i *formula.Expr) *formula.Expr { return formula.New(formula.Sub, at(i), i) }, upTo(0, size, 1))
	for shift := range int64(2) { // each stone, or each head, is a game of its own, worth its place
		add(func(i *formula.Expr) *formula.Expr { return formula.New(formula.Mul, at(i).Modulo(2), i.Plus(shift)) }, upTo(0, size, 1))
	}
	return list
}

// leadingOnes counts the piles of 1 before the first other pile, not counting the last.
func leadingOnes(list *formula.Expr) *formula.Expr {
	last := formula.New(formula.Max, length(list).Plus(-1), formula.Number(0))
	return formula.New(formula.MinOf, formula.ForEach("i", upTo(0, length(list), 1), func(i *formula.Expr) *formula.Expr {
		return formula.Choose(formula.New(formula.Index, list, i).Compare(formula.Eq, 1), last, i)
	}), formula.Number(0))
}

// welter is Welter's function of distinct cells: their xor, and that of d ^ (d - 1) for each distance d.
func welter(list *formula.Expr) *formula.Expr {
	xorBelow := func(name string, end *formula.Expr, each mapping) *formula.Expr {
		return formula.New(formula.XorOf, formula.ForEach(name, upTo(0, end, 1), each))
	}
	return formula.New(formula.Xor, formula.New(formula.XorOf, list), xorBelow("i", length(list), func(i *formula.Expr) *formula.Expr {
		return xorBelow("j", i, func(j *formula.Expr) *formula.Expr {
			d := distance(formula.New(formula.Index, list, i), formula.New(formula.Index, list, j))
			return formula.New(formula.Xor, d, d.Plus(-1))
		})
	}))
}
