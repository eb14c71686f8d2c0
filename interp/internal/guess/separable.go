package guess

import (
	"slices"

	"github.com/sgl/sgl/interp/internal/guess/formula"
)

// fitSeparable finds results that combine a value for each pile, as sums of games
// do. It reads that value off the table, and looks for it as a sequence of its own.
func (c *contest) fitSeparable() {
	if !c.hasShortFormula() && c.scalar && len(c.axes) >= 2 && c.kind == formula.Int {
		c.fitCombination(formula.Xor, func(whole, rest int64) int64 { return whole ^ rest })
		c.fitCombination(formula.Add, func(whole, rest int64) int64 { return whole - rest })
		c.fitTartan()
	}
}

// edge returns the results along an axis through a row, each changed by adjust.
func (c *contest) edge(row, axis int, adjust func(int64) int64) reduction {
	r := reduction{keys: c.axes[axis : axis+1], kind: formula.Int}
	low, high := c.bounds(axis)
	for n := low; n <= high && n-low < workingRows; n++ {
		if result, ok := c.moved(row, axis, n); ok {
			r.add(adjust(result), n)
		}
	}
	return r
}

// fitCombination finds f(x) op g(y) op ..., where undo is the inverse of op.
func (c *contest) fitCombination(op formula.Op, undo func(whole, rest int64) int64) {
	origin, combine := c.rows[0].Result, formula.Binary(op)
	for _, row := range c.shuffled[:min(len(c.shuffled), 300)] {
		total := origin
		for axis, n := range c.coords[row] {
			result, ok := c.moved(0, axis, n)
			if total = combine(total, undo(result, origin)); !ok {
				return
			}
		}
		if total != c.rows[row].Result {
			return
		}
	}

	// Each part is known only up to a constant, and the likeliest ones leave it as it is or start it at 0.
	var e *formula.Expr
	for axis := range c.axes {
		part := c.reduce(c.edge(0, axis, func(n int64) int64 { return undo(n, origin) }), everyFamily)
		for start := int64(1); start <= 2 && op == formula.Xor && (part == nil || part.Bits() > 20); start++ {
			other := c.reduce(c.edge(0, axis, func(n int64) int64 { return n ^ origin ^ start }), everyFamily)
			if part == nil || other != nil && other.Bits() < part.Bits() {
				part = other
			}
		}
		if part == nil {
			return
		}
		if !part.Is(0) {
			e = chain(op, e, part)
		}
	}
	if e == nil {
		return
	}
	if rest := undo(origin, c.eval(e, c.rows[0])); op == formula.Add {
		e = e.Plus(rest)
	} else if rest != 0 {
		e = formula.New(op, e, formula.Number(rest))
	}
	c.offer(e)
}

// chain returns left op right, or right if there is no left yet.
func chain(op formula.Op, left, right *formula.Expr) *formula.Expr {
	if left == nil {
		return right
	}
	return formula.New(op, left, right)
}

// fitTartan finds nim products of a value for each axis, as in games that turn
// coins on a grid. The first row with the result 1 shows the factors.
func (c *contest) fitTartan() {
	unit := slices.IndexFunc(c.rows, func(row Sample) bool { return row.Result == 1 })
	if unit < 0 {
		return
	}
	for _, row := range c.shuffled[:min(len(c.shuffled), 100)] {
		product := int64(1)
		for axis, n := range c.coords[row] {
			factor, _ := c.moved(unit, axis, n)
			product = formula.Binary(formula.Nimmul)(product, factor)
		}
		if product != c.rows[row].Result {
			return
		}
	}
	var e *formula.Expr
	for axis := range c.axes {
		factor := c.reduce(c.edge(unit, axis, func(n int64) int64 { return n }), everyFamily)
		if factor == nil {
			return
		}
		e = chain(formula.Nimmul, e, factor)
	}
	c.offer(e)
}
