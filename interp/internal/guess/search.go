package guess

import (
	"math/bits"
	"slices"

	"github.com/sgl/sgl/interp/internal/guess/formula"
)

// The bounds on the general search.
const (
	smallSize = 4      // the largest terms that are tried before the dearer families
	maxSize   = 9      // the largest that are built at all
	maxStored = 40_000 // terms kept to build on, at half a kilobyte each
	maxRounds = 16     // fresh starts with better probes
	termWork  = 600    // to build a term and test it
)

// A term is an integer expression, known by its values at the probes.
type term struct {
	op     *operator // applied to a and b, unless the term is a seed
	a, b   *term
	seed   *formula.Expr
	size   int
	exotic int
	values *vector
	holes  probeSet // where it is undefined
}

func (t *term) expr() *formula.Expr {
	switch {
	case t.op == nil:
		return t.seed
	case t.op.unary:
		return t.op.build(t.a.expr(), nil)
	}
	return t.op.build(t.a.expr(), t.b.expr())
}

func (t *term) isConstant() bool { return t.op == nil && t.seed.Op == formula.Const }

// kept returns a copy of a term that is being tested, without its values.
func (t *term) kept() *term {
	c := *t
	c.values = nil
	return &c
}

// A round is one bottom-up enumeration, on one choice of probes.
type round struct {
	*contest
	probes    [probeCount]int
	want      vector
	weights   [probeCount]uint64
	wantShape uint64

	levels  [maxSize + 1][]*term // the stored terms of each size
	stored  int
	seen    hashSet          // the hash of every term's values
	byShape map[uint64]*term // total terms, by their values up to a constant
	shapes  hashSet          // the keys of byShape, for the many look-ups that miss

	pieces
	refuting []int // rows that refuted what fitted every probe
}

func (c *contest) searchSmall() { c.search(1, smallSize) }

// searchLarge goes on from searchSmall. With a formula in hand, it only looks briefly for a shorter one.
func (c *contest) searchLarge() {
	switch {
	case c.best == nil || c.toBeat > 2*longFormula:
		c.search(smallSize+1, maxSize)
	case (c.depth == 0 || len(c.best.Funcs()) > 0) && c.toBeat > 8*formula.NodeBits:
		c.work.within(c.work.polish, func() { c.search(smallSize+1, maxSize) })
	}
}

// explainExceptions looks for a rule that covers the exceptions of the best formula.
// A rule is preferred to a list even if it is a little longer, as it may have more cases.
func (c *contest) explainExceptions() {
	if len(c.exceptions) < 2 || c.isSequence() && c.toBeat < c.best.Bits() {
		return
	}
	listed, length := c.best, c.toBeat
	c.refuting = append(c.refuting, c.exceptions...)
	c.toBeat += 5 * formula.NodeBits
	if c.work.within(2*c.work.polish, c.searchSmall); c.best == listed || len(c.exceptions) > 0 {
		c.best, c.toBeat = listed, length
	}
}

// search tries terms up to that size. Those below first have been tried before.
//
// A candidate that fits the probes and fails elsewhere shows that the probes
// hide a difference, and may have merged the right term with a wrong one. The
// search then starts again with the refuting row among its probes.
func (c *contest) search(first, last int) {
	if len(c.shuffled) == 0 || c.bound() <= formula.NodeBits {
		return
	}
	patience := c.work.used + c.work.left()/2
	for i := 1; !c.work.spent(); i++ {
		r := c.newRound()
		again := r.run(first, last, func() bool { return i < maxRounds && c.work.used < patience })
		if c.refuting = append(c.refuting, r.refuting...); !again {
			if c.best == nil && c.depth == 0 && last == smallSize {
				r.noteBranches()
			}
			return
		}
	}
}

func (c *contest) newRound() *round {
	r := &round{contest: c, probes: c.chooseProbes(c.refuting), weights: weights(), byShape: map[uint64]*term{}}
	c.work.charge(len(c.rows) * lookupWork)
	for i, row := range r.probes {
		r.want[i] = c.rows[row].Result
	}
	r.wantShape = r.shape(&r.want)
	r.startPieces()
	return r
}

// run reports whether the search should start again.
func (r *round) run(first, last int, mayRestart func() bool) bool {
	swept := false
	for size := 1; size <= last && size*formula.NodeBits < r.bound() && !r.work.spent(); size++ {
		if r.stored >= maxStored && !swept {
			swept = true
			r.work.within(r.work.left()/3, r.sweep)
		}
		hadNone := r.best == nil
		r.work.within(r.work.left()*7/8, func() { r.grow(size) })
		if size >= first || len(r.contest.refuting) > 0 {
			r.joinPieces()
		}
		if len(r.refuting) > 0 && mayRestart() && !r.unbeatable() && (hadNone && r.best == nil || size <= smallSize) {
			return true
		}
		if r.best != nil && hadNone {
			r.work.limit = min(r.work.limit, r.work.used+r.work.polish)
		}
	}
	return false
}

// try offers e, and notes any row that refutes it.
func (r *round) try(e *formula.Expr) {
	for _, row := range r.offer(e) {
		if len(r.refuting) < 6 && !slices.Contains(r.refuting, row) {
			r.refuting = append(r.refuting, row)
		}
	}
}

// grow builds and tests the terms of one size.
func (r *round) grow(size int) {
	t := &term{size: size, values: &vector{}}
	for _, s := range r.vocabulary() {
		if s.size == size && !r.work.spent() {
			r.plant(s, t)
		}
	}
	for _, op := range operators() {
		if rest := size - op.size; op.unary && rest >= 1 {
			for _, a := range r.levels[rest] {
				r.apply(op, a, a, t)
			}
		}
	}
	// Lopsided terms come first, being the likelier, in case the work runs out.
	for small := 1; 2*small < size; small++ {
		for _, op := range operators() {
			if large := size - op.size - small; !op.unary && large >= small {
				r.applyToAll(op, r.levels[large], r.levels[small], large == small, t)
			}
		}
	}
}

func (r *round) applyToAll(op *operator, large, small []*term, same bool, t *term) {
	for i, a := range large {
		if r.work.spent() {
			return
		}
		if same {
			small = large[i:]
		}
		for _, b := range small {
			if r.apply(op, a, b, t); !op.symmetric && a != b {
				r.apply(op, b, a, t)
			}
		}
	}
}

func (r *round) plant(s seed, t *term) {
	*t = term{seed: s.expr, size: t.size, values: t.values}
	for i, row := range r.probes {
		if t.values[i] = r.eval(s.expr, r.rows[row]); t.values[i] == formula.Undefined {
			if t.holes |= 1 << i; bits.OnesCount64(t.holes) > maxHoles {
				return
			}
		}
	}
	if r.consider(t, !s.final); s.final && r.kind == formula.Bool && t.holes == 0 {
		// Nothing is built on a final seed, but who wins so often goes by parity that it gets this much.
		*t = term{seed: s.expr.Modulo(2), size: t.size, values: t.values}
		for i := range t.values {
			t.values[i] &= 1
		}
		r.consider(t, false)
	}
}

// maxHoles is at how many probes a term may be undefined, and still be a piece of a formula.
const maxHoles = probeCount * 5 / 8

func (r *round) apply(op *operator, a, b, t *term) {
	exotic := a.exotic + int(formula.Truth(op.exotic))
	if !op.unary {
		exotic += b.exotic
	}
	if exotic > maxExotic || a.isConstant() && b.isConstant() || r.work.spent() {
		return
	}
	r.work.charge(termWork * op.size)
	*t = term{op: op, a: a, b: b, size: t.size, exotic: exotic, values: t.values, holes: a.holes | b.holes}
	apply, left, right, values := op.apply, a.values, b.values, t.values
	for i := range values {
		if values[i] = apply(left[i], right[i]); values[i] == formula.Undefined {
			t.holes |= 1 << i
		}
	}
	for rest := t.holes; rest != 0; rest &= rest - 1 {
		values[bits.TrailingZeros64(rest)] = formula.Undefined
	}
	if bits.OnesCount64(t.holes) <= maxHoles {
		r.consider(t, true)
	}
}

// shape is a hash of v that is linear, and the same for v plus any constant.
func (r *round) shape(v *vector) (h uint64) {
	for i := 0; i < probeCount; i += 2 {
		h += uint64(v[i])*r.weights[i] + uint64(v[i+1])*r.weights[i+1]
	}
	return h
}

func (r *round) shaped(shape uint64) *term {
	if !r.shapes.has(shape) {
		return nil
	}
	return r.byShape[shape]
}

// consider tests t in every role, unless an earlier term has the same values.
// Whatever outlasts the call must be a copy, as t is used again.
func (r *round) consider(t *term, buildOn bool) {
	shape := r.shape(t.values)
	identity := mix(mix(shape, t.values[0]), int64(t.holes))
	if shape == 0 && t.holes == 0 && !t.isConstant() || !r.seen.add(identity) {
		return
	}
	final := !buildOn
	if buildOn = buildOn && r.stored < maxStored; buildOn || final {
		values, stored := *t.values, t.kept()
		if t, stored.values = stored, &values; buildOn {
			r.levels[t.size] = append(r.levels[t.size], t)
			r.stored++
		}
	}
	if t.isConstant() {
		return
	}
	r.collect(t, buildOn || final)
	if t.holes != 0 {
		return
	}
	if r.shaped(shape) != nil { // it differs from an earlier term by a constant
		if r.kind == formula.Int && buildOn {
			r.completeXor(t)
		}
		return
	}
	if buildOn || final {
		r.byShape[shape] = t
		r.shapes.add(shape)
	}
	if r.kind == formula.Int {
		r.completeSum(t, shape)
		if buildOn || final {
			r.completeXor(t)
		}
	}
	r.tryKey(t)
}

// completeSum looks for a stored term that makes up the difference between a small
// multiple of t and the results. The hash is linear, so that takes one look-up.
func (r *round) completeSum(t *term, shape uint64) {
	factors := []int64{1, -1, 2, -2, 3, 4}
	if r.stored >= maxStored {
		factors = factors[:2]
	}
	for _, factor := range factors {
		missing := r.wantShape - uint64(factor)*shape
		if missing == 0 {
			r.try(t.expr().Times(factor).Plus(r.want[0] - factor*t.values[0]))
		} else if other := r.shaped(missing); other != nil {
			r.try(other.expr().PlusTimes(factor, t.expr()).Plus(r.want[0] - factor*t.values[0] - other.values[0]))
		} else if other := r.shaped(-missing); other != nil && factor > 0 {
			r.try(t.expr().Times(factor).PlusTimes(-1, other.expr()).Plus(r.want[0] - factor*t.values[0] + other.values[0]))
		}
	}
}

// completeXor looks for a stored term whose xor with t gives the results.
func (r *round) completeXor(t *term) {
	var missing vector
	for i, n := range t.values {
		missing[i] = r.want[i] ^ n
	}
	if other := r.shaped(r.shape(&missing)); other != nil {
		r.try(formula.New(formula.Xor, other.expr().Plus(missing[0]-other.values[0]), t.expr()))
	}
}
