package shape

import (
	"encoding/binary"
	"math/bits"
)

// block is the longest run that dash adds.
const block = 64

// bitOf is quicker than a shift by a variable.
var bitOf = func() (bits [256]uint64) {
	for c := range 64 {
		bits[c] = 1 << c
	}
	return bits
}()

// dash adds a run of cells, up to length, to a strand whose only moves just now are
// offsets into itself, and whose values all fit in a bit mask. It returns how many.
func (s *strand) dash(length int64) int64 {
	const mostTakes = 63 // so that no value is more
	n := s.len()
	if n >= s.change || len(s.active) != 1 || len(s.activeStatus) > 0 || s.general != nil || s.wide || s.top > mostTakes {
		return 0
	}
	m, ok := s.active[0].shape.(*offsets)
	if !ok || m.target != s {
		return 0
	}
	m.admit(n)
	end := min(length, s.change, n+block)
	if len(m.waiting) > 0 {
		end = min(end, m.waiting[0].from)
	}
	if len(m.takes) == 0 || len(m.takes) > mostTakes || n-m.deepest < s.marked {
		return 0
	}
	s.line.meter.Spend(int(end-n) * (4 + len(m.takes)) / opsPerStep)

	// Takes that reach back past the whole run are read for all of it at once.
	var masks [block]uint64
	var small smallMasks
	var near [mostTakes]int
	nearTakes, cells := near[:0], s.bytes[:end]
	for _, take := range m.takes {
		switch run := cells[n-int64(take):]; {
		case take < block:
			nearTakes = append(nearTakes, take)
		case !small.add((*[block]uint8)(run[:block])):
			addToMasks(&masks, (*[block]uint8)(run[:block]))
		}
	}
	most := uint8(mostTakes)
	if s.line.variant == winOrLose {
		most = 1
	}
	for i, mask := range masks[:end-n] {
		before := cells[:int(n)+i]
		mask |= uint64(small.low[i]) | uint64(small.high[i])<<8
		for _, take := range nearTakes {
			mask |= bitOf[before[len(before)-take]]
		}
		c := min(uint8(bits.TrailingZeros64(^mask)), most)
		cells[len(before)], s.top = c, s.top|cell(c)
	}
	s.bytes, s.doubts = cells, 0
	return end - n
}

func addToMasks(masks *[block]uint64, cells *[block]uint8) {
	for i, c := range cells {
		masks[i] |= bitOf[c]
	}
}

// smallMasks is the same masks in two bytes each, for runs in which every value is below 16.
type smallMasks struct{ low, high [block]uint8 }

// add reports whether it could add all the cells. It works on eight at once, shifting a 1 in each byte by 1, 2 and 4 where the cell has those bits.
func (masks *smallMasks) add(cells *[block]uint8) bool {
	const ones = 0x0101010101010101
	le := binary.LittleEndian
	for i := 0; i <= block-8; i += 8 {
		eight := le.Uint64(cells[i : i+8])
		if eight&(ones*0xf0) != 0 {
			return false
		}
		bit := ones + eight&ones
		bit += bit & (eight >> 1 & ones * 3) * 3
		bit += bit & (eight >> 2 & ones * 15) * 15
		high := bit & (eight >> 3 & ones * 255)
		le.PutUint64(masks.low[i:i+8], le.Uint64(masks.low[i:i+8])|(bit^high))
		le.PutUint64(masks.high[i:i+8], le.Uint64(masks.high[i:i+8])|high)
	}
	return true
}
