package guess

import (
	"slices"

	"github.com/sgl/sgl/interp/internal/guess/formula"
)

// fitBoundary finds truth values that along one axis change just once, or differ
// at just one place, and then looks for that place as a formula in the other axes.
func (c *contest) fitBoundary() {
	if !c.scalar || c.kind != formula.Bool || len(c.axes) < 2 || len(c.axes) > 4 || c.hasShortFormula() {
		return
	}
	c.fitStraightBoundary()
	if c.best == nil && c.depth == 0 && len(c.axes) == 2 {
		low, high := formula.New(formula.Min, c.axes...), formula.New(formula.Max, c.axes...)
		c.offer(c.reduce(c.through(0, low, high), (*contest).fitStraightBoundary))
		c.offer(c.reduce(c.through(0, distance(c.axes[0], c.axes[1]), low), (*contest).fitStraightBoundary))
	}
}

func (c *contest) fitStraightBoundary() {
	rare := c.rarer()
	for axis, x := range slices.Backward(c.axes) {
		c.work.charge(len(c.rows) * 2 * lookupWork)
		lines := c.lines(axis)
		for _, shape := range []struct {
			op    formula.Op
			truth int64
		}{{formula.Ge, 1}, {formula.Ge, 0}, {formula.Eq, rare}} {
			places := c.boundary(axis, lines, shape.op, shape.truth)
			if len(places.samples) < 5 {
				continue
			}
			if place := c.reduce(places, everyFamily); place != nil {
				c.offer(holdsIf(shape.truth, formula.New(shape.op, x, place)))
				c.offerWithEdge(holdsIf(shape.truth, formula.New(shape.op, x, place)), axis)
			}
		}
	}
}

// offerWithEdge offers e with a constant for the first line of each other axis,
// where no boundary may be in sight, as when the pile is empty.
func (c *contest) offerWithEdge(e *formula.Expr, along int) {
	for axis, x := range c.axes {
		if low, _ := c.bounds(axis); axis != along {
			c.offer(formula.Choose(x.Compare(formula.Eq, low), formula.Literal(formula.Bool, 0), e))
			c.offer(formula.Choose(x.Compare(formula.Eq, low), formula.Literal(formula.Bool, 1), e))
		}
	}
}

// boundary returns, for each line where it shows, the place p such that the result
// is truth just where op(axis, p) holds. It is empty if some line has another shape.
func (c *contest) boundary(axis int, lines [][]int, op formula.Op, truth int64) reduction {
	r := reduction{keys: except(c.axes, axis), kind: formula.Int}
	holds := formula.Binary(op)
	for _, line := range lines {
		first := slices.IndexFunc(line, func(row int) bool { return c.rows[row].Result == truth })
		if first < 0 {
			continue
		}
		place := c.coords[line[first]][axis]
		for _, row := range line {
			if holds(c.coords[row][axis], place) != formula.Truth(c.rows[row].Result == truth) && row >= c.core {
				return reduction{}
			}
		}
		if first > 0 || op == formula.Eq || place <= 1 {
			r.add(place, except(c.coords[line[first]], axis)...)
		}
	}
	return r
}
