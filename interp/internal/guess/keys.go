package guess

import "github.com/sgl/sgl/interp/internal/guess/formula"

// maxKeys bounds how many terms get a contest of their own.
const maxKeys = 10

// tryKey tests whether the result depends on t alone. If it does, the table
// reduces to a sequence, and every family gets a chance at that.
func (r *round) tryKey(t *term) {
	if r.depth >= maxDepth || len(r.keysTried) >= maxKeys || (t.size+2)*formula.NodeBits >= r.bound() {
		return
	}
	repeats, ok := r.repeatsOf(t)
	if !ok || repeats < 12 && (r.isSequence() || t.size > smallSize) {
		return
	}
	key := t.expr()
	grouping, ok := r.grouping(key)
	if !ok || r.keysTried[grouping] {
		return
	}
	reduced := r.through(0, key)
	if len(reduced.samples) == 0 {
		reduced = r.through(r.core, key)
	}
	if len(reduced.samples) == 0 {
		return
	}
	if r.keysTried == nil {
		r.keysTried = map[uint64]bool{}
	}
	r.keysTried[grouping] = true
	r.try(r.reduce(reduced, everyFamily))
}

// repeatsOf counts the probes at which t has a value that it had before. It is not
// ok if the results there differ.
func (r *round) repeatsOf(t *term) (repeats int, ok bool) {
	var slots [256]uint8 // 1 + the last probe whose value has that hash
	for i, n := range t.values {
		slot := &slots[uint64(n)*0x9e3779b97f4a7c15>>56]
		if j := int(*slot) - 1; j >= 0 && t.values[j] == n && r.probes[i] != r.probes[j] {
			if r.want[i] != r.want[j] {
				return 0, false
			}
			repeats++
		}
		*slot = uint8(i + 1)
	}
	return repeats, true
}

// grouping digests how key groups some small rows, so that keys such as n % 3 and
// 2 * (n % 3) count as one. It is not ok if a group has two results, or most hold one row.
func (r *round) grouping(key *formula.Expr) (digest uint64, ok bool) {
	rows := r.rows[r.core:min(len(r.rows), r.core+300)]
	first := map[int64]int{}
	for i, row := range rows {
		r.work.charge(lookupWork)
		value := r.eval(key, row)
		j, seen := first[value]
		if !seen {
			first[value], j = i, i
		}
		if rows[j].Result != row.Result || 5*len(first) > 2*len(rows) {
			return 0, false
		}
		digest = mix(digest, int64(j))
	}
	return digest, true
}
