package shape

import (
	"math/bits"
	"sort"

	"github.com/sgl/sgl/interp/internal/meter"
)

// sparseSpace spares most of the scan of a heap's splits.
//
// A mask puts each heap in one of two classes, by the parity of the masked bits of its
// value, and perhaps of its index. In many games one class is rare. Two heaps of the same
// class xor to a value of even parity (by the same reckoning, with their total as the index),
// so the odd values among the splits all come from the few with a rare heap. If the least value
// that has not been seen is odd, it is the answer; only while it is even must the scan go on.
type sparseSpace struct {
	mask       cell
	byIndex    cell // 1 if the parity of the index counts
	rareSide   cell
	rare       []rareHeap
	classified int64 // the heaps before this one have been given their class
	review     int64 // the length at which the mask is chosen again
	on         bool
	used       bool
}

type rareHeap struct {
	index int64
	value cell
}

const (
	firstReview = 64
	widestMask  = 14
)

func (s *sparseSpace) class(c cell, index int64) cell {
	return (cell(bits.OnesCount32(c&s.mask)) ^ cell(index)&s.byIndex) & 1
}

// value returns the cell of the next position of l.
func (s *sparseSpace) value(l *lane, o *options) cell {
	total, evenly := o.cuts[0].total, true
	for i := range o.cuts {
		c := &o.cuts[i]
		if c.left != l || c.right != l || c.step != 1 {
			return o.value()
		}
		evenly = evenly && (c.total^total)&1 == 0
	}
	if l.len() >= s.review || s.byIndex == 1 && !evenly {
		s.choose(l, evenly, o)
	}
	if _, marked := o.mark(); marked || !s.on {
		return o.value()
	}
	s.classify(l, o.meter)
	s.used = true
	for i := range o.cuts {
		s.markRare(&o.cuts[i], o)
	}
	least := o.least(0)
	for more, count := true, int64(16); more && s.class(least, total) == 0; count = min(count+16, 256) {
		more = false
		for i := range o.cuts {
			more = o.cuts[i].scan(o, count) || more
		}
		least = o.least(least)
	}
	return least
}

func (s *sparseSpace) classify(l *lane, m *meter.Meter) {
	for ; s.classified < l.len(); s.classified++ {
		if c := l.words[s.classified]; c < hot && s.class(c, s.classified) == s.rareSide {
			s.rare = append(meter.Grow(m, s.rare, 1), rareHeap{s.classified, c})
		}
	}
}

// markRare adds the options of a cut that have a rare heap on either side.
func (s *sparseSpace) markRare(c *cut, o *options) {
	cells := c.left.words
	stampRare(o.seen, o.stamp, cells, c.total, s.between(c.lo, c.hi))
	stampRare(o.seen, o.stamp, cells, c.total, s.between(c.total-c.hi, c.total-c.lo))
	o.work += len(s.rare)
}

// between returns the rare heaps from lo to hi.
func (s *sparseSpace) between(lo, hi int64) []rareHeap {
	before := func(index int64) int {
		if last := len(s.rare) - 1; last < 0 || s.rare[last].index < index {
			return len(s.rare)
		}
		return sort.Search(min(len(s.rare), int(index)), func(i int) bool { return s.rare[i].index >= index })
	}
	return s.rare[before(lo):before(hi+1)]
}

func stampRare(seen []uint32, stamp uint32, cells []uint32, total int64, heaps []rareHeap) {
	for ; len(heaps) >= 2; heaps = heaps[2:] {
		a, b := heaps[0].value^cells[total-heaps[0].index], heaps[1].value^cells[total-heaps[1].index]
		seen[a], seen[b] = stamp, stamp
	}
	for _, heap := range heaps {
		seen[heap.value^cells[total-heap.index]] = stamp
	}
}

// choose finds the mask that leaves the fewest rare heaps, by a Walsh-Hadamard transform of the counts of the values.
func (s *sparseSpace) choose(l *lane, mayUseIndex bool, o *options) {
	n, width := l.len(), bits.Len32(l.top)
	if n < firstReview || width > widestMask {
		*s = sparseSpace{review: max(firstReview, 2*n), used: s.used}
		return
	}
	o.meter.Spend(int(n)/4 + width<<width/4)
	balance := make([]int64, 2<<width) // by the mask, and then by whether the index counts
	for i, c := range l.words {
		if c < hot {
			balance[2*c+cell(i&1)]++
		}
	}
	for half := 1; half < len(balance); half *= 2 {
		for i := range balance {
			if i&half == 0 {
				balance[i], balance[i+half] = balance[i]+balance[i+half], balance[i]-balance[i+half]
			}
		}
	}
	// A mask is of use only if the common class is the one whose values count as odd for the heap's own splits.
	taken := int(n-o.cuts[0].total) & 1
	best, lead := 0, int64(0)
	for i := 2; i < len(balance); i++ {
		excess := -balance[i]
		if i&taken == 1 {
			excess = balance[i]
		}
		if excess > lead && (i%2 == 0 || mayUseIndex) {
			best, lead = i, excess
		}
	}
	rare := (balance[0] - lead) / 2
	*s = sparseSpace{
		mask: cell(best / 2), byIndex: cell(best % 2), rareSide: cell(best & taken),
		rare: s.rare[:0], review: n + n/2, on: best > 0 && rare < n/5, used: s.used,
	}
}
