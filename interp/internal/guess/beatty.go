package guess

import (
	"fmt"

	"github.com/sgl/sgl/interp/internal/guess/formula"
)

// An irrational is the number whose continued fraction is [whole; a, b, a, b, ...].
// These are the slopes of Beatty sequences, and the thresholds of Euclid's game and its kin.
type irrational struct{ whole, a, b int64 }

var golden = irrational{1, 1, 1}

// irrationals lists the slopes that are tried, likeliest first.
func irrationals() []irrational {
	var list []irrational
	for _, tail := range [][2]int64{{1, 1}, {2, 2}, {1, 2}, {2, 1}, {3, 3}, {4, 4}, {1, 3}, {3, 1}, {5, 5}, {4, 1}, {1, 4}, {2, 4}, {6, 6}} {
		for _, whole := range []int64{1, 0, 2, 3} {
			list = append(list, irrational{whole, tail[0], tail[1]})
		}
		if tail[0] == tail[1] && tail[0] > 2 {
			list = append(list, irrational{tail[0] + 1, tail[0], tail[1]})
		}
	}
	return list
}

// String spells r as a quadratic surd.
func (r irrational) String() string {
	product := r.a * r.b
	offset, square, divisor := 2*r.a*r.whole-product, product*product+4*product, 2*r.a
	for d := divisor; d > 1; d-- {
		if offset%d == 0 && divisor%d == 0 && square%(d*d) == 0 {
			offset, square, divisor = offset/d, square/(d*d), divisor/d
		}
	}
	text := fmt.Sprintf("sqrt(%d)", square)
	if offset != 0 {
		text = fmt.Sprintf("(%d + %s)", offset, text)
	}
	if divisor != 1 {
		text += fmt.Sprintf(" / %d", divisor)
	}
	return text
}

// floorTimes is the floor of n times r, where the square of n is safe to take.
func (r irrational) floorTimes(n int64) (int64, bool) {
	product := r.a * r.b
	if n < 0 || n > 1<<20 || r.a < 1 || r.a > 1<<5 {
		return 0, false
	}
	root := formula.Unary(formula.Isqrt)(n * n * (product*product + 4*product))
	return r.whole*n + (root-product*n)/(2*r.a), true
}

// function returns the helper that gives the floor of n times r.
func (r irrational) function() *formula.Func {
	f := &formula.Func{
		Name: "floor_times", Doc: fmt.Sprintf("The floor of n * %s, by continued fractions, so that nothing overflows.", r),
		Bits:     2*formula.NodeBits + int(r.a+r.b),
		Shortcut: func(args []formula.Value) (int64, bool) { return r.floorTimes(args[0].Int) },
	}
	if r == golden {
		f.Name, f.Bits = "floor_phi", formula.NodeBits
	}
	defineFloorTimes(f, r.whole, formula.Number(r.a), formula.Number(r.b))
	return f
}

// wythoffSlope returns the helper that gives the floor of n times [1; k, k, ...], for any k >= 1.
func wythoffSlope() *formula.Func {
	k := formula.Variable("k", formula.Int, true)
	f := &formula.Func{
		Name: "floor_times", Doc: "The floor of n * (2 - k + sqrt(k * k + 4)) / 2, by continued fractions, so that nothing overflows.",
		Params: []*formula.Expr{k}, Bits: 2 * formula.NodeBits,
		Shortcut: func(args []formula.Value) (int64, bool) {
			return irrational{1, args[1].Int, args[1].Int}.floorTimes(args[0].Int)
		},
	}
	defineFloorTimes(f, 1, k, k)
	return f
}

// defineFloorTimes puts n before the parameters of f, and gives f its body.
//
// It writes n greedily as a sum of denominators q of convergents p / q. The same
// sum of numerators is within 1 of the product, and is too large just if the
// last convergent used is.
func defineFloorTimes(f *formula.Func, whole int64, a, b *formula.Expr) {
	variable := func(name string) *formula.Expr { return formula.Variable(name, formula.Int, true) }
	n, p, q, oldP, oldQ, over := variable("n"), variable("p"), variable("q"), variable("old_p"), variable("old_q"), variable("over")
	newP, newQ := variable("new_p"), variable("new_q")
	others := f.Params
	quotient := a
	if a != b && !b.Is(a.Value) {
		quotient = formula.Choose(over.Compare(formula.Eq, 0), a, b)
	}
	advance := func(now, old *formula.Expr) *formula.Expr {
		if quotient.Is(1) {
			return now.PlusTimes(1, old)
		}
		return formula.New(formula.Mul, quotient, now).PlusTimes(1, old)
	}
	room := formula.New(formula.Sub, n, oldQ)
	if !quotient.Is(1) {
		room = formula.New(formula.Div, room, quotient)
	}
	rest := formula.New(formula.Mod, n, q)
	f.Params = append([]*formula.Expr{n}, others...)
	f.Locals = []formula.Assign{
		{Var: p, Value: formula.Number(whole)}, {Var: q, Value: formula.Number(1)},
		{Var: oldP, Value: formula.Number(1)}, {Var: oldQ, Value: formula.Number(0)}, {Var: over, Value: formula.Number(0)},
	}
	f.While = formula.New(formula.Le, q, room)
	f.Steps = []formula.Assign{
		{Var: newP, Value: advance(p, oldP)}, {Var: newQ, Value: advance(q, oldQ)},
		{Var: oldP, Value: p}, {Var: oldQ, Value: q}, {Var: p, Value: newP}, {Var: q, Value: newQ},
		{Var: over, Value: formula.New(formula.Sub, formula.Number(1), over)},
	}
	f.Result = formula.New(formula.Mul, formula.New(formula.Div, n, q), p).PlusTimes(1,
		formula.Choose(rest.Compare(formula.Eq, 0), over.Times(-1), f.Call(append([]*formula.Expr{rest}, others...)...)))
}

// beattySeeds returns Beatty sequences of each axis, and the quantities that
// vanish on Beatty pairs or change sign at an irrational ratio of two axes.
func (c *contest) beattySeeds() []seed {
	if !c.scalar || len(c.axes) > 3 {
		return nil
	}
	var seeds []seed
	for _, r := range irrationals() {
		f, size := r.function(), 4
		if r == golden {
			size = 3
		}
		add := func(e *formula.Expr) { seeds = append(seeds, seed{expr: e, size: size, final: r != golden}) }
		if c.isSequence() {
			n := c.axes[0]
			add(f.Call(n))
			add(f.Call(n.Plus(1)))
			if r.whole == 0 { // these are 1 just on a Beatty sequence
				add(formula.New(formula.Sub, f.Call(n.Plus(1)), f.Call(n)))
				add(formula.New(formula.Sub, f.Call(n.Plus(2)), f.Call(n.Plus(1))))
			}
		} else if len(c.axes) == 2 && r.whole > 0 && c.kind == formula.Bool {
			x, y := c.axes[0], c.axes[1]
			low, high := formula.New(formula.Min, x, y), formula.New(formula.Max, x, y)
			add(formula.New(formula.Sub, high, f.Call(low)))
			add(formula.New(formula.Sub, x, f.Call(y)))
			add(formula.New(formula.Sub, y, f.Call(x)))
			if r.whole == 1 && r.a == r.b {
				seeds = append(seeds, beattyPairs(x, y, formula.Number(r.a), f)...)
			}
		}
	}
	if len(c.axes) == 3 && c.kind == formula.Bool {
		f := wythoffSlope()
		for i, k := range c.axes {
			piles := except(c.axes, i)
			seeds = append(seeds, beattyPairs(piles[0], piles[1], k, f)...)
			seeds = append(seeds, beattyPairs(piles[0], piles[1], k.Plus(1), f)...)
		}
	}
	return seeds
}

// beattyPairs returns two quantities that are both 0 where x and y differ by
// some multiple n of stride, and the smaller is slope(n).
func beattyPairs(x, y, stride *formula.Expr, slope *formula.Func) []seed {
	gap := distance(x, y)
	args := []*formula.Expr{formula.New(formula.Div, gap, stride), stride}
	if stride.Is(1) {
		args[0] = gap
	}
	miss := formula.New(formula.Sub, formula.New(formula.Min, x, y), slope.Call(args[:len(slope.Params)]...))
	return []seed{{expr: miss, size: 3, final: true}, {expr: formula.New(formula.Mod, gap, stride), size: 3, final: true}}
}
