package guess

import (
	"math/bits"
	"slices"

	"github.com/sgl/sgl/interp/internal/guess/formula"
)

// A condition compares a term with a number.
type condition struct {
	yes, no probeSet // at the other probes it is undefined
	size    int
	term    *term
	op      formula.Op
	number  int64
	negated bool
}

func (c *condition) expr() *formula.Expr {
	return holdsIf(formula.Truth(!c.negated), c.term.expr().Compare(c.op, c.number))
}

// A piece is an expression that gives the result at some probes: a term plus a
// number, a condition, or else just the number.
type piece struct {
	right  probeSet
	size   int
	term   *term
	cond   *condition
	number int64
}

// pieces collects, for each set of probes, the first piece that is right there
// and the first condition that holds there. Both lists ascend roughly by size.
type pieces struct {
	parts      []piece
	conditions []condition
	hasPart    map[probeSet]bool
	hasCond    map[[2]probeSet]bool
	truths     probeSet // where the result is not 0
}

// The bounds on what is collected.
const (
	maxParts      = 60_000
	maxConditions = 30_000
)

func (r *round) startPieces() {
	r.hasPart, r.hasCond = map[probeSet]bool{}, map[[2]probeSet]bool{}
	r.truths = ^where(&r.want, 0)
	for _, result := range r.want {
		r.addPart(piece{right: where(&r.want, result), size: formula.IntBits(result) / formula.NodeBits, number: result})
	}
}

func where(v *vector, n int64) (set probeSet) {
	for i, value := range v {
		set |= probeSet(formula.Truth(value == n)) << i
	}
	return set
}

func whereAbove(v *vector, n int64) (set probeSet) {
	for i, value := range v {
		set |= probeSet(formula.Truth(value > n)) << i
	}
	return set
}

func (r *round) addPart(p piece) {
	if p.right == allProbes {
		r.try(r.pieceExpr(p))
	} else if p.right != 0 && len(r.parts) < maxParts && !r.hasPart[p.right] {
		if r.hasPart[p.right] = true; p.term != nil {
			p.term = p.term.kept()
		}
		r.parts = append(r.parts, p)
		if r.isSequence() && bits.OnesCount64(^p.right) <= maxStrays {
			r.offer(r.pieceExpr(p)) // the probes that it misses may be mere exceptions
		}
	}
}

func (r *round) pieceExpr(p piece) *formula.Expr {
	switch {
	case p.cond != nil:
		return p.cond.expr()
	case p.term != nil:
		return p.term.expr().Plus(p.number)
	}
	return formula.Literal(r.kind, p.number)
}

// collect files t as a piece and as the subject of conditions. A term that is
// not small must come close to the results to be worth the room.
func (r *round) collect(t *term, stored bool) {
	small := stored && (t.size <= smallSize || t.op == nil)
	if small {
		r.collectConditions(t)
	}
	if r.kind == formula.Bool {
		r.collectSeparators(t, small)
		return
	}
	var misses vector
	var right probeSet
	for i, n := range t.values {
		misses[i] = r.want[i] - n
		right |= probeSet(formula.Truth(n == r.want[i])) << i
	}
	if count := bits.OnesCount64(right); small || stored && count >= 8 || count >= 28 {
		r.addPart(piece{right: right, size: t.size, term: t})
	}
	for i := 1; i < probeCount && small; i += 11 {
		if right := where(&misses, misses[i]) &^ t.holes; abs(misses[i]) <= 16 && bits.OnesCount64(right) >= 6 {
			r.addPart(piece{right: right, size: t.size + 2, term: t, number: misses[i]})
		}
	}
}

func (r *round) collectConditions(t *term) {
	r.work.charge(2 * termWork)
	for n := int64(0); n <= 3; n++ {
		r.addCondition(t, formula.Eq, n, int(min(n, 2)))
		r.addCondition(t, formula.Gt, n-1, 1+int(n/2))
	}
	if remainder := t.op == nil && t.seed.Op == formula.Mod || t.op != nil && t.b.isConstant() && t.a.size <= 2; t.size == 1 || remainder {
		values := *t.values
		slices.Sort(values[:])
		for _, n := range slices.Compact(values[:]) {
			if extra := formula.IntBits(n) / formula.NodeBits; n != formula.Undefined {
				r.addCondition(t, formula.Gt, n, extra)
				r.addCondition(t, formula.Gt, n-1, extra)
				r.addCondition(t, formula.Eq, n, extra+1)
			}
		}
	}
}

// collectSeparators adds the comparisons of t that imply one truth value or the other.
func (r *round) collectSeparators(t *term, small bool) {
	low, high := [2]int64{1 << 62, 1 << 62}, [2]int64{-1 << 62, -1 << 62}
	for i, n := range t.values {
		if truth := r.want[i] & 1; n != formula.Undefined {
			low[truth], high[truth] = min(low[truth], n), max(high[truth], n)
		}
	}
	for truth := range 2 {
		if low[truth] == high[truth] {
			r.addCondition(t, formula.Eq, low[truth], formula.IntBits(low[truth])/formula.NodeBits)
		}
		if other := 1 - truth; high[truth] < low[other] || small && high[truth] < high[other] && abs(high[truth]) <= 8 {
			n := high[truth]
			if n < low[other] {
				n = min(max(0, n), low[other]-1) // the least remarkable number in the gap
			}
			r.addCondition(t, formula.Gt, n, formula.IntBits(n)/formula.NodeBits)
		}
	}
}

func (r *round) addCondition(t *term, op formula.Op, n int64, extra int) {
	yes := where(t.values, n)
	if op == formula.Gt {
		yes = whereAbove(t.values, n)
	}
	no := ^yes &^ t.holes
	if r.kind == formula.Bool && t.holes == 0 && (yes == r.truths || no == r.truths) {
		r.try(holdsIf(formula.Truth(yes == r.truths), t.expr().Compare(op, n)))
		return
	}
	if yes == 0 || no == 0 || len(r.conditions) >= maxConditions || r.hasCond[[2]probeSet{min(yes, no), max(yes, no)}] {
		return
	}
	r.hasCond[[2]probeSet{min(yes, no), max(yes, no)}] = true
	c := condition{yes: yes, no: no, size: t.size + 1 + extra, term: t.kept(), op: op, number: n}
	for range 2 {
		if r.conditions = append(r.conditions, c); r.kind == formula.Bool {
			own := c
			r.addPart(piece{right: c.yes&r.truths | c.no&^r.truths, size: c.size, cond: &own})
		}
		c.yes, c.no, c.negated = c.no, c.yes, true
	}
}

// A plan is "if cond then piece else rest", or just the piece if rest is nil.
type plan struct {
	cond  *condition
	piece *piece
	rest  *plan
	size  int
}

func (r *round) planExpr(p *plan) *formula.Expr {
	if p.rest == nil {
		return r.pieceExpr(*p.piece)
	}
	cond, yes, no := p.cond.expr(), r.pieceExpr(*p.piece), r.planExpr(p.rest)
	if cond.Op == formula.Ne && p.rest.rest == nil && r.kind == formula.Int && p.cond.yes|p.cond.no == allProbes {
		return formula.Choose(cond.Negated(), no, yes)
	}
	return formula.Choose(cond, yes, no)
}

// joinPieces offers the smallest ways to cover all probes with a few pieces.
func (r *round) joinPieces() {
	for count := 2; count <= 3+int(formula.Truth(r.kind == formula.Bool)); count++ {
		plans := r.plans(allProbes, count)
		for _, p := range plans[:min(len(plans), 4)] {
			e := r.planExpr(p)
			if e.Bits() >= r.bound() {
				continue
			}
			if _, ok := r.mismatches(e, 0); !ok || r.best != nil || r.earnsItsBranches(e) {
				r.try(e)
			}
		}
		if len(plans) > 0 && plans[0].size < 6*count {
			return
		}
	}
}

// plans returns ways to cover some probes with at most count pieces, smallest first.
func (r *round) plans(probes probeSet, count int) []*plan {
	var plans []*plan
	for _, p := range r.covering(probes, 1) {
		plans = append(plans, &plan{piece: p, size: p.size})
	}
	if count == 1 || r.work.spent() {
		return plans
	}
	add := func(cond *condition, p *piece, rest *plan) {
		plans = append(plans, &plan{cond, p, rest, cond.size + p.size + rest.size + 1})
	}
	for _, leader := range r.leaders(probes, count) {
		if count == 2 { // the leader, unless some other piece is called for
			for _, other := range r.covering(probes&^leader.right, 3) {
				if cond := r.between(probes&^leader.right, other.right, probes); cond != nil {
					add(cond, other, &plan{piece: leader, size: leader.size})
				}
			}
		}
		for _, cond := range r.guards(leader, probes) { // the leader first, where it is safe
			if rests := r.plans(probes&^cond.yes, count-1); len(rests) > 0 {
				add(cond, leader, rests[0])
			}
		}
	}
	slices.SortStableFunc(plans, func(a, b *plan) int { return a.size - b.size })
	return slices.CompactFunc(plans, func(a, b *plan) bool { return a.cond == b.cond && a.size == b.size })
}

// A podium keeps the few entries with the highest scores, the earlier on a tie.
type podium[T any] struct {
	places  int
	entries []*T
	scores  []int
}

func (p *podium[T]) enter(entry *T, score int) {
	if len(p.scores) == p.places && score <= p.scores[p.places-1] {
		return
	}
	place := len(p.scores)
	for place > 0 && p.scores[place-1] < score {
		place--
	}
	size := min(len(p.scores)+1, p.places)
	p.entries, p.scores = slices.Insert(p.entries, place, entry)[:size], slices.Insert(p.scores, place, score)[:size]
}

// covering returns the smallest few pieces that are right at all those probes.
func (r *round) covering(probes probeSet, count int) []*piece {
	best := podium[piece]{places: count}
	for i := range r.parts {
		if p := &r.parts[i]; probes&^p.right == 0 {
			best.enter(p, -p.size)
		}
	}
	r.work.charge(2 * len(r.parts))
	return best.entries
}

// leaders returns the pieces that are likeliest to be in a plan: those that are
// right most often for their size, then the same for the probes that the best one misses.
func (r *round) leaders(probes probeSet, count int) []*piece {
	var leaders []*piece
	if r.kind == formula.Bool {
		for i := range min(len(r.parts), 2) { // true and false
			leaders = append(leaders, &r.parts[i])
		}
		if count > 3 {
			return leaders
		}
	}
	for _, places := range []int{3, 2, 1}[:count] {
		best := podium[piece]{places: places}
		for i := range r.parts {
			p := &r.parts[i]
			if right := bits.OnesCount64(p.right & probes); right > 0 {
				best.enter(p, 2*right-3*p.size)
			}
		}
		r.work.charge(3 * len(r.parts))
		for _, p := range best.entries {
			if !slices.Contains(leaders, p) {
				leaders = append(leaders, p)
			}
		}
		if len(best.entries) > 0 {
			probes &^= best.entries[0].right
		}
	}
	return leaders
}

// between returns the smallest condition that, among probes, holds at all of must and only at may.
func (r *round) between(must, may, probes probeSet) *condition {
	var best *condition
	for i := range r.conditions {
		if c := &r.conditions[i]; must&^c.yes == 0 && probes&^c.no&^(may&c.yes) == 0 && (best == nil || c.size < best.size) {
			best = c
		}
	}
	r.work.charge(2 * len(r.conditions))
	return best
}

// guards returns the conditions that hold most often for their size, and only where p is right.
func (r *round) guards(p *piece, probes probeSet) []*condition {
	best := podium[condition]{places: 2}
	for i := range r.conditions {
		if c := &r.conditions[i]; probes&^c.no&^(p.right&c.yes) == 0 && probes&c.yes != 0 && probes&c.no != 0 {
			best.enter(c, 2*bits.OnesCount64(probes&c.yes)-3*c.size)
		}
	}
	r.work.charge(2 * len(r.conditions))
	return best.entries
}
