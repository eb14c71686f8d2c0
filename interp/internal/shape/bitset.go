package shape

import (
	"math"
	"math/bits"
)

// A bitset is a set of numbers in which a gap is quick to find.
type bitset struct {
	words []uint64
	full  *bitset // the words that are, or nil while none has been
}

const fullWord = math.MaxUint64

func (b *bitset) add(c cell) {
	for int(c/64) >= len(b.words) {
		b.words = append(b.words, 0)
	}
	if b.words[c/64] |= 1 << (c % 64); b.words[c/64] == fullWord {
		if b.full == nil {
			b.full = &bitset{}
		}
		b.full.add(c / 64)
	}
}

// addQuickly adds a number whose word exists, and reports whether that was all there is to do.
func (b *bitset) addQuickly(c cell) bool {
	if int(c/64) >= len(b.words) {
		return false
	}
	b.words[c/64] |= 1 << (c % 64)
	return b.words[c/64] != fullWord
}

// remove takes out a number that is in the set.
func (b *bitset) remove(c cell) {
	if b.words[c/64] == fullWord {
		b.full.remove(c / 64)
	}
	b.words[c/64] &^= 1 << (c % 64)
}

func (b *bitset) clear() {
	for ; b != nil; b = b.full {
		clear(b.words)
	}
}

// gap returns the least number, from start on, that is not in the set.
func (b *bitset) gap(start uint) uint {
	if b == nil {
		return start
	}
	for at, below := start/64, uint64(1)<<(start%64)-1; ; at, below = b.full.gap(at+1), 0 {
		if at >= uint(len(b.words)) {
			return max(start, 64*at)
		}
		if word := b.words[at] | below; word != fullWord {
			return 64*at + uint(bits.TrailingZeros64(^word))
		}
	}
}

// firstGap returns the least number, from start on, that is in none of the sets.
func firstGap(sets []*bitset, start cell) cell {
	if len(sets) == 1 {
		return cell(sets[0].gap(uint(start)))
	}
	const stretch = 64 // words that are read between two tries at skipping
	at, below := uint(start/64), uint64(1)<<(start%64)-1
	for {
		for _, set := range sets {
			if at < uint(len(set.words)) && set.words[at] == fullWord {
				at, below = set.full.gap(at), 0
			}
		}
		end := at + stretch
		if len(sets) <= 3 && below == 0 {
			at = skipFull(sets[0].words, sets[1].words, sets[len(sets)-1].words, at, end)
		}
		for ; at < end; at, below = at+1, 0 {
			for _, set := range sets {
				if words := set.words; at < uint(len(words)) {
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
