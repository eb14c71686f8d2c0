package batch

import (
	"math/bits"
	"slices"

	"github.com/sgl/sgl/interp/internal/arith"
	"github.com/sgl/sgl/interp/internal/value"
	"github.com/sgl/sgl/lang/ir"
)

// A node is one step of a loop, and the register for its result. A bool is 1 or 0.
type node struct {
	lo, hi int64 // bounds of every live lane; if they are equal, lanes is not kept up
	lanes  *[lanes]int64

	kind    kind
	op      ir.Op
	a, b, c *node
	cell    *int64
	fetch   func() (value.Value, bool)
	list    *value.List
	each    func(a, b int64) (int64, bool)
	carried []*node // for a filter: the registers that are still needed after it
	divisor divisor
	lastUse int
}

type kind uint8

const (
	given     kind = iota // the loop's item, or a literal
	load                  // of cell, a variable from outside the loop
	invariant             // what fetch gives
	operator              // a op b
	least                 // min(a, b)
	greatest              // max(a, b)
	choice                // if a then b else c
	pointwise             // each(a, b), lane by lane
	filter                // drop the lanes where a is false
	within                // fail unless b <= a <= c in every lane
)

func (n *node) uniform() bool { return n.lo == n.hi }

func (n *node) set(v int64) bool {
	n.lo, n.hi = v, v
	return true
}

// all returns the live lanes, even of a uniform value.
func (n *node) all(live int) []int64 {
	if n.uniform() {
		count(n.lanes, live, n.lo, 0)
	}
	return n.lanes[:live]
}

// measure makes the bounds exact.
func (n *node) measure(live int) {
	lo, hi := n.lanes[0], n.lanes[0]
	for _, v := range n.lanes[:live] {
		lo, hi = min(lo, v), max(hi, v)
	}
	n.lo, n.hi = lo, hi
}

// evaluate reports false if the step might raise an error.
func (n *node) evaluate(l *Loop) (ok bool) {
	a, b := n.a, n.b
	switch n.kind {
	case load:
		return n.set(*n.cell)
	case invariant:
		v, ok := n.fetch()
		n.list = v.L
		return n.set(v.N) && ok
	case operator:
		return n.operate(l.live)
	case least:
		n.lo, n.hi = min(a.lo, b.lo), min(a.hi, b.hi)
		return n.apply(minKernel, a, b, l.live)
	case greatest:
		n.lo, n.hi = max(a.lo, b.lo), max(a.hi, b.hi)
		return n.apply(maxKernel, a, b, l.live)
	case choice:
		return n.choose(l.live)
	case pointwise:
		l.meter.Spend(max(l.live, 0))
		return n.laneByLane(l.live, n.each)
	case filter:
		l.live = n.compact(l.live)
		return true
	}
	if (a.lo < b.lo || a.hi > n.c.hi) && l.live > 0 && !a.uniform() {
		a.measure(l.live)
	}
	return b.lo <= a.lo && a.hi <= n.c.hi
}

// apply runs a kernel once n's bounds are set.
func (n *node) apply(k kernel, a, b *node, live int) bool {
	if live > 0 && !n.uniform() {
		k.run(n.lanes, a.operand(), b.operand(), live)
	}
	return true
}

func (n *node) operand() operand {
	if !n.uniform() {
		return operand{n.lanes, 1}
	}
	*(*[4]int64)(n.lanes[:]) = [4]int64{n.lo, n.lo, n.lo, n.lo}
	return operand{n.lanes, 0}
}

func (n *node) laneByLane(live int, f func(a, b int64) (int64, bool)) (ok bool) {
	if n.a.uniform() && n.b.uniform() {
		v, ok := f(n.a.lo, n.b.lo)
		return n.set(v) && ok
	}
	if live == boundsOnly {
		return false
	}
	a, b := n.a.operand(), n.b.operand()
	for i := range live {
		if n.lanes[i], ok = f(a.at(i), b.at(i)); !ok {
			return false
		}
	}
	n.measure(live)
	return true
}

func (n *node) operate(live int) bool {
	a, b := n.a, n.b
	switch n.op {
	case ir.Gt:
		n.lo, n.hi = value.Bool(a.lo > b.hi).N, value.Bool(a.hi > b.lo).N
		return n.apply(greaterKernel, a, b, live)
	case ir.Ge:
		n.lo, n.hi = value.Bool(a.lo >= b.hi).N, value.Bool(a.hi >= b.lo).N
		return n.apply(atLeastKernel, a, b, live)
	case ir.Eq, ir.Ne:
		n.lo, n.hi = value.Bool(a.uniform() && b.uniform() && a.lo == b.lo).N, value.Bool(a.lo <= b.hi && b.lo <= a.hi).N
		if n.op == ir.Eq {
			return n.apply(equalKernel, a, b, live)
		}
		n.lo, n.hi = 1-n.hi, 1-n.lo
		return n.apply(unequalKernel, a, b, live)
	}
	if a.uniform() && b.uniform() {
		v, ok := arith.Apply(n.op, a.lo, b.lo)
		return n.set(v) && ok
	}
	if k, safe := n.bound(); safe {
		if k == divideKernel || k == remainderKernel {
			return n.divide(k, live)
		}
		return n.apply(k, a, b, live)
	}
	return n.laneByLane(live, func(a, b int64) (int64, bool) { return arith.Apply(n.op, a, b) })
}

// bound sets n's bounds and returns its kernel, if the operands' bounds show that the operator is safe.
func (n *node) bound() (k kernel, safe bool) {
	a, b := n.a, n.b
	var low, high bool
	switch n.op {
	case ir.Add:
		n.lo, low = arith.Add(a.lo, b.lo)
		n.hi, high = arith.Add(a.hi, b.hi)
		return addKernel, low && high
	case ir.Sub:
		n.lo, low = arith.Sub(a.lo, b.hi)
		n.hi, high = arith.Sub(a.hi, b.lo)
		return subtractKernel, low && high
	case ir.Mul:
		return n.boundProduct()
	case ir.BitAnd:
		n.boundBits()
		for _, operand := range [2]*node{a, b} {
			if operand.lo >= 0 {
				n.lo, n.hi = 0, min(n.hi, operand.hi)
			}
		}
		return andKernel, true
	case ir.BitOr:
		if n.boundBits(); n.lo == 0 {
			n.lo = max(a.lo, b.lo)
		}
		return orKernel, true
	case ir.Xor:
		n.boundBits()
		return xorKernel, true
	}
	if a.lo < 0 || b.lo < 0 {
		return 0, false
	}
	switch {
	case n.op == ir.Shl:
		n.hi, high = arith.Apply(ir.Shl, a.hi, b.hi)
		n.lo = a.lo << b.lo
		return shiftLeftKernel, high
	case n.op == ir.Shr:
		n.lo, n.hi = a.lo>>b.hi, a.hi>>b.lo
		return shiftRightKernel, true
	case n.op == ir.Div && b.lo > 0:
		n.lo, n.hi = a.lo/b.hi, a.hi/b.lo
		return divideKernel, true
	case n.op == ir.Mod && b.lo > 0:
		n.lo, n.hi = 0, min(a.hi, b.hi-1)
		return remainderKernel, true
	}
	return 0, false
}

func (n *node) boundProduct() (k kernel, safe bool) {
	a, b := n.a, n.b
	n.lo, n.hi = a.lo*b.lo, a.lo*b.lo
	for _, corner := range [4][2]int64{{a.lo, b.lo}, {a.lo, b.hi}, {a.hi, b.lo}, {a.hi, b.hi}} {
		product, ok := arith.Mul(corner[0], corner[1])
		if !ok {
			return 0, false
		}
		n.lo, n.hi = min(n.lo, product), max(n.hi, product)
	}
	if min(a.lo, b.lo) >= -1<<31 && max(a.hi, b.hi) < 1<<31 {
		return multiplyNarrowKernel, true
	}
	return multiplyKernel, true
}

// boundBits bounds any bitwise result by the most bits that an operand has.
func (n *node) boundBits() {
	lo, hi := min(n.a.lo, n.b.lo), max(n.a.hi, n.b.hi)
	n.lo, n.hi = 0, int64(uint64(1)<<bits.Len64(uint64(max(hi, ^lo)))-1)
	if lo < 0 {
		n.lo = ^n.hi
	}
}

func (n *node) divide(k kernel, live int) bool {
	a, b := n.a, n.b
	if live <= 0 || n.uniform() || !b.uniform() || max(a.hi, b.hi) >= 1<<31 {
		return n.apply(k, a, b, live)
	}
	if n.divisor.value != b.lo {
		n.divisor = newDivisor(b.lo)
	}
	divideNarrow(n.lanes, a.lanes, live, &n.divisor, k == remainderKernel)
	return true
}

func (n *node) choose(live int) bool {
	yes, no := n.b, n.c
	if n.a.hi == 0 {
		yes = no
	} else if n.a.lo == 1 {
		no = yes
	}
	if n.lo, n.hi = min(yes.lo, no.lo), max(yes.hi, no.hi); live <= 0 || n.uniform() {
		return true
	}
	condition, x, y := n.a.operand(), yes.operand(), no.operand()
	for i := range live {
		n.lanes[i] = y.at(i) ^ (x.at(i)^y.at(i))&-condition.at(i)
	}
	return true
}

// compact returns how many lanes pass the filter, and moves them to the front.
func (n *node) compact(live int) int {
	switch {
	case n.a.hi == 0:
		return 0
	case n.a.lo == 1 || live == boundsOnly:
		return live
	}
	kept := -1
	for _, register := range n.carried {
		if register != n.a && !register.uniform() {
			kept = pack(register.lanes, n.a.lanes, live)
		}
	}
	if kept < 0 || slices.Contains(n.carried, n.a) {
		kept = pack(n.a.lanes, n.a.lanes, live)
	}
	return kept
}
