package guess

import (
	"maps"
	"slices"

	"github.com/sgl/sgl/interp/internal/guess/formula"
)

// A layout says which variables are piles that all play alike, and which are parameters.
type layout struct {
	group
	params []*formula.Expr
}

// A hand is the piles of one row, and its result.
type hand struct {
	piles  []int64
	result int64
}

// fitPiles finds results that combine one function of every pile: by xor, as sums of
// games do, or by whether any pile passes a test. It reads that function off the
// table, and looks for it as a table of its own.
func (c *contest) fitPiles() {
	for _, l := range c.layouts() {
		if c.hasShortFormula() {
			return
		}
		for _, truth := range c.truthValues() {
			if value := c.perPile(l, formula.Int, func(hands []hand) map[int64]int64 { return pileValues(hands, c.kind, truth) }); value != nil {
				c.offerXor(l.fold(formula.Xor, value), truth)
			}
			if c.kind == formula.Int {
				continue
			}
			if test := c.perPile(l, formula.Bool, func(hands []hand) map[int64]int64 { return decisivePiles(hands, truth) }); test != nil {
				c.offer(holdsIf(truth, formula.New(formula.Any, formula.ForEach("x", l.asList(), test))))
			}
		}
	}
	if len(c.lists) == 1 && len(c.layouts()) == 1 && !c.hasShortFormula() {
		c.fitPlaces(c.layouts()[0])
	}
}

// truthValues lists the results that may stand for a xor of 0.
func (c *contest) truthValues() []int64 {
	if c.kind == formula.Int {
		return []int64{0}
	}
	return []int64{0, 1}
}

// offerXor offers e or, for truth values, the formula that has that one just where e is 0.
func (c *contest) offerXor(e *formula.Expr, truth int64) {
	if c.kind == formula.Bool {
		e = holdsIf(truth, e.Compare(formula.Eq, 0))
	}
	c.offer(e)
}

func (c *contest) layouts() []layout {
	switch last := len(c.axes) - 1; {
	case len(c.lists) == 1:
		return []layout{{group{list: c.lists[0]}, c.params()}}
	case len(c.lists) > 1 || !c.scalar || last < 1:
		return nil
	case last == 1:
		return []layout{{group: group{items: c.axes}}}
	default:
		return []layout{{group: group{items: c.axes}}, {group{items: c.axes[1:]}, c.axes[:1]}, {group{items: c.axes[:last]}, c.axes[last:]}}
	}
}

// perPile returns a formula for what read says of each pile, given the hands that
// share their parameters. It is nil if read ever returns nil, or no formula is found.
func (c *contest) perPile(l layout, kind formula.Type, read func([]hand) map[int64]int64) mapping {
	var settings [][]int64
	hands := map[uint64][]hand{}
	for _, row := range c.rows {
		c.work.charge(4 * lookupWork)
		setting, h := c.evalAll(l.params, row), hand{c.evalAll(l.items, row), row.Result}
		if l.list != nil {
			h.piles = row.At[slices.Index(c.vars, l.list)].List
		}
		if hands[hash(setting)] == nil {
			settings = append(settings, setting)
		}
		hands[hash(setting)] = append(hands[hash(setting)], h)
	}
	x := formula.Variable("x", formula.Int, false)
	r := reduction{keys: append(slices.Clone(l.params), x), kind: kind}
	for _, setting := range settings {
		values := read(hands[hash(setting)])
		if values == nil {
			return nil
		}
		for _, pile := range slices.Sorted(maps.Keys(values)) {
			r.add(values[pile], append(slices.Clone(setting), pile)...)
		}
	}
	if len(r.samples) < 4 {
		return nil
	}
	e := c.reduce(r, everyFamily)
	if e == nil {
		return nil
	}
	return func(pile *formula.Expr) *formula.Expr { return e.Replace(map[*formula.Expr]*formula.Expr{x: pile}) }
}

func (c *contest) evalAll(list []*formula.Expr, row Sample) (values []int64) {
	for _, e := range list {
		values = append(values, c.eval(e, row))
	}
	return values
}

// pileValues returns a value for each pile such that a hand's result is their xor or,
// with truth values, is zero just where their xor is 0. It is nil if there are none.
//
// It goes from the smallest pile up. Where the results leave a choice it takes the
// least value, which is what a mex would have done.
func pileValues(hands []hand, kind formula.Type, zero int64) map[int64]int64 {
	byLargest := map[int64][]hand{}
	for _, h := range hands {
		for _, pile := range h.piles {
			if byLargest[pile] == nil {
				byLargest[pile] = []hand{} // it needs a value even if it is never the largest
			}
		}
		if h.piles = unpaired(h.piles); len(h.piles) > 0 {
			largest := h.piles[len(h.piles)-1]
			byLargest[largest] = append(byLargest[largest], h)
		} else if h.result != zero {
			return nil
		}
	}
	values, taken := map[int64]int64{}, map[int64]bool{}
	for _, pile := range slices.Sorted(maps.Keys(byLargest)) {
		forced, barred := map[int64]bool{}, map[int64]bool{}
		for _, h := range byLargest[pile] {
			rest := int64(0)
			for _, smaller := range h.piles[:len(h.piles)-1] {
				rest ^= values[smaller]
			}
			switch {
			case kind == formula.Int:
				forced[rest^h.result] = true
			case h.result == zero:
				forced[rest] = true
			default:
				barred[rest] = true
			}
		}
		value := int64(0)
		for barred[value] {
			value++
		}
		for n := range forced {
			if value = n; len(forced) > 1 || barred[n] {
				return nil
			}
		}
		if len(forced) == 0 && taken[value] {
			break // the hands that would tell this pile from a smaller one are missing
		}
		values[pile], taken[value] = value, true
	}
	return values
}

// unpaired returns, ascending, the piles that are left when equal ones cancel in pairs.
func unpaired(piles []int64) (left []int64) {
	for _, pile := range slices.Sorted(slices.Values(piles)) {
		if last := len(left) - 1; last >= 0 && left[last] == pile {
			left = left[:last]
		} else {
			left = append(left, pile)
		}
	}
	return left
}

// decisivePiles returns 1 for each pile that gives any hand that truth value, and 0
// for the others. It is nil if some hand has that value without such a pile.
func decisivePiles(hands []hand, truth int64) map[int64]int64 {
	harmless, decisive := map[int64]bool{}, map[int64]int64{}
	for _, h := range hands {
		for _, pile := range h.piles {
			harmless[pile] = harmless[pile] || h.result != truth
			decisive[pile] = formula.Truth(!harmless[pile])
		}
	}
	for _, h := range hands {
		if h.result == truth && !slices.ContainsFunc(h.piles, func(pile int64) bool { return !harmless[pile] }) {
			return nil
		}
	}
	return decisive
}

// fitPlaces finds results in which each place of a list has a weight: either each
// stone there is worth that much, as with coins to turn, or it says whether the
// pile counts at all, as on a staircase. Lists of 0 and 1 show the weights.
func (c *contest) fitPlaces(l layout) {
	for _, truth := range c.truthValues() {
		var weights map[int64]int64
		weight := c.perPile(l, formula.Int, func(hands []hand) map[int64]int64 {
			weights = pileValues(occupiedPlaces(hands), c.kind, truth)
			return weights
		})
		if weight == nil && len(weights) > 0 && c.hasOneLength(l.list) {
			cells := make([]int64, slices.Max(slices.Collect(maps.Keys(weights)))+1)
			for i, n := range weights {
				cells[i] = n
			}
			weight = func(i *formula.Expr) *formula.Expr { return lookup(formula.Int, cells, i) }
		}
		if weight == nil {
			continue
		}
		for _, stones := range []mapping{itself, func(pile *formula.Expr) *formula.Expr { return pile.Modulo(2) }} {
			weighted := formula.ForEach("i", upTo(0, length(l.list), 1), func(i *formula.Expr) *formula.Expr {
				return formula.New(formula.Mul, stones(formula.New(formula.Index, l.list, i)), weight(i))
			})
			c.offerXor(formula.New(formula.XorOf, weighted), truth)
		}
	}
}

// occupiedPlaces returns the hands that hold only 0 and 1, with the places of each 1 as their piles.
func occupiedPlaces(hands []hand) (places []hand) {
	for _, h := range hands {
		if slices.ContainsFunc(h.piles, func(pile int64) bool { return pile>>1 != 0 }) {
			continue
		}
		occupied := hand{result: h.result}
		for i, pile := range h.piles {
			if pile == 1 {
				occupied.piles = append(occupied.piles, int64(i))
			}
		}
		places = append(places, occupied)
	}
	return places
}
