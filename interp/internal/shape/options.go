package shape

import (
	"math"
	"math/bits"

	"github.com/sgl/sgl/interp/internal/meter"
)

// options collects the cells of one position's options. It is used again and again.
type options struct {
	meter *meter.Meter
	seen  []uint32 // a number is among them if it has the current stamp here,
	stamp uint32
	sets  []*bitset // or is in one of these,
	cuts  []cut     // or comes from one of these, which have not been scanned yet

	moved    bool // there is an option
	scores   bool // one is over by a goal
	doubtful bool
	work     int // operations that have not been paid for
}

// opsPerStep is how many operations of an inner loop make one step of the meter.
const opsPerStep = 8

func (o *options) reset() {
	if o.stamp++; o.stamp == 0 {
		clear(o.seen)
		o.stamp = 1
	}
	o.sets, o.cuts = o.sets[:0], o.cuts[:0]
	o.moved, o.scores, o.doubtful = false, false, false
	work := o.work
	o.work = 0
	o.meter.Spend(2 + work/opsPerStep)
}

func (o *options) add(c cell) {
	if o.moved = true; int(c) < len(o.seen) && c < hot {
		o.seen[c] = o.stamp
	} else {
		o.addUnusual(c)
	}
}

func (o *options) addUnusual(c cell) {
	switch {
	case c < hot:
		o.cover(c)
		o.seen[c] = o.stamp
	case c == goal:
		o.scores = true
	case c == doubtful:
		o.doubtful = true
	}
}

// cover makes room in seen for every number that has no higher bit than top has.
func (o *options) cover(top cell) {
	if size := 1 << bits.Len32(top|0xff); size > len(o.seen) {
		seen := meter.Make[uint32](o.meter, size)
		copy(seen, o.seen)
		o.seen = seen
	}
}

// value returns the cell of the position.
func (o *options) value() cell {
	if c, ok := o.mark(); ok {
		return c
	}
	for i := range o.cuts {
		o.cuts[i].scan(o, math.MaxInt64)
	}
	return o.least(0)
}

// mark returns the cell of the position if that is no number.
func (o *options) mark() (c cell, ok bool) {
	if o.doubtful {
		return doubtful, true
	}
	return hot, o.scores
}

// least returns the least number, from start on, that has not been seen.
func (o *options) least(start cell) cell {
	for {
		if len(o.sets) > 0 {
			start = firstGap(o.sets, start)
		}
		next, seen, stamp := int(start), o.seen, o.stamp
		for next < len(seen) && seen[next] == stamp {
			next++
		}
		if o.work += next - int(start); len(o.sets) == 0 || next == int(start) {
			return cell(next)
		}
		start = cell(next)
	}
}

// A bitset is a set of numbers in which a gap is quick to find: each level has a bit for each full word of the one below.
type bitset struct{ levels [3][]uint64 }

const fullWord = math.MaxUint64

func (b *bitset) add(c cell) {
	if words := b.levels[0]; int(c/64) < len(words) {
		if words[c/64] |= 1 << (c % 64); words[c/64] != fullWord {
			return
		}
	}
	b.addAtEveryLevel(c)
}

func (b *bitset) addAtEveryLevel(c cell) {
	for i := range b.levels {
		for int(c/64) >= len(b.levels[i]) {
			b.levels[i] = append(b.levels[i], 0)
		}
		word := &b.levels[i][c/64]
		if *word |= 1 << (c % 64); *word != fullWord {
			return
		}
		c /= 64
	}
}

// remove takes out a number that is in the set.
func (b *bitset) remove(c cell) {
	for _, level := range b.levels {
		wasFull := level[c/64] == fullWord
		if level[c/64] &^= 1 << (c % 64); !wasFull {
			return
		}
		c /= 64
	}
}

func (b *bitset) clear() {
	for _, level := range b.levels {
		clear(level)
	}
}

// gap returns the first bit of a level, from start on, that is not set.
func (b *bitset) gap(level int, start uint) uint {
	words := b.levels[level]
	for at, below := start/64, uint64(1)<<(start%64)-1; ; below = 0 {
		if at >= uint(len(words)) {
			return max(start, 64*at)
		}
		if word := words[at] | below; word != fullWord {
			return 64*at + uint(bits.TrailingZeros64(^word))
		}
		if at++; level+1 < len(b.levels) {
			at = b.gap(level+1, at)
		}
	}
}

// firstGap returns the least number, from start on, that is in none of the sets.
func firstGap(sets []*bitset, start cell) cell {
	if len(sets) == 1 {
		return cell(sets[0].gap(0, uint(start)))
	}
	const stretch = 64 // words that are read between two tries at skipping
	at, below := uint(start/64), uint64(1)<<(start%64)-1
	for {
		for _, set := range sets {
			if full := set.levels[1]; at/64 < uint(len(full)) && full[at/64]>>(at%64)&1 == 1 {
				at, below = set.gap(1, at), 0
			}
		}
		end := at + stretch
		if len(sets) <= 3 && below == 0 {
			at = skipFull(sets[0].levels[0], sets[1].levels[0], sets[len(sets)-1].levels[0], at, end)
		}
		for ; at < end; at, below = at+1, 0 {
			for _, set := range sets {
				if words := set.levels[0]; at < uint(len(words)) {
					below |= words[at]
				}
			}
			if below != fullWord {
				return cell(64*at) + cell(bits.TrailingZeros64(^below))
			}
		}
	}
}

// skipFull returns the first index from at on, up to end, where three sets may not fill a word between them.
func skipFull(a, b, c []uint64, at, end uint) uint {
	for at < end && at < uint(len(a)) && at < uint(len(b)) && at < uint(len(c)) && a[at]|b[at]|c[at] == fullWord {
		at++
	}
	return at
}
