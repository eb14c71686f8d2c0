package shape

import (
	"cmp"
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"github.com/sgl/sgl/interp/internal/normal"
)

// offsets is moves that take amounts which do not depend on the heap, each allowed from some size on.
type offsets struct {
	target  *strand
	takes   []int
	deepest int64
	waiting []offset // by from
}

type offset struct{ take, from int64 }

// mergeOffsets returns the families with the single moves that are fixed offsets made into one for each target.
func mergeOffsets(families []family) (merged []family) {
	type kind struct {
		target *strand
		until  int64
	}
	lists := map[kind]*offsets{}
	for _, f := range families {
		target, take := f.offset()
		if target == nil {
			merged = append(merged, f)
			continue
		}
		k := kind{target, f.until}
		if f.until >= largestIndex {
			k.until = math.MaxInt64
		}
		if lists[k] == nil {
			lists[k] = &offsets{target: target}
			merged = append(merged, family{layout: &layout{until: k.until}, shape: lists[k]})
		}
		lists[k].waiting = append(lists[k].waiting, offset{take, f.from})
	}
	for _, list := range lists {
		slices.SortFunc(list.waiting, func(a, b offset) int { return cmp.Compare(a.from, b.from) })
	}
	return merged
}

// offset returns the target and the amount of a family that is a fixed offset, or nil.
func (f family) offset() (target *strand, take int64) {
	m, ok := f.shape.(*single)
	if !ok || len(f.Parts) != 1 || len(m.strands) != 1 || f.guards != nil {
		return nil, 0
	}
	if index := m.indices[0]; index.plain && index.x == 1 && index.constant < 0 {
		return m.strands[0], -index.constant
	}
	return nil, 0
}

func (m *offsets) name() string { return "fixed offsets" }

// repeats is never called: proofs go by the families that were merged.
func (m *offsets) repeats(in *induction) { in.refuse(unevenLoop) }

func (m *offsets) admit(n int64) {
	for ; len(m.waiting) > 0 && m.waiting[0].from <= n; m.waiting = m.waiting[1:] {
		take := m.waiting[0].take
		if take <= 0 {
			take = math.MaxInt64 // it does not lead back, so it too makes every position doubtful
		}
		m.takes, m.deepest = append(m.takes, int(take)), max(m.deepest, take)
	}
}

func (m *offsets) mark(p *normal.Point, o *options) {
	n, target := p[normal.X], m.target
	if m.admit(n); len(m.takes) == 0 || !target.ready(n-m.deepest, n-1, n, o) {
		return
	}
	o.cover(target.top)
	o.moved = true
	switch {
	case n-m.deepest < target.marked:
		o.work += 2 * len(m.takes)
		for _, take := range m.takes {
			o.add(target.at(n - int64(take)))
		}
	case target.wide:
		o.work += len(m.takes)
		stampBack(o.seen, o.stamp, target.words[:n], m.takes)
	case target.line.variant == winOrLose:
		found := findLoss(target.bytes[:n], m.takes)
		if o.work += found; found < len(m.takes) {
			o.add(0)
		}
	default:
		o.work += len(m.takes)
		stampBytesBack((*[256]uint32)(o.seen), o.stamp, target.bytes[:n], m.takes)
	}
}

func stampBack(seen []uint32, stamp uint32, cells []uint32, takes []int) {
	for _, take := range takes {
		seen[cells[len(cells)-take]] = stamp
	}
}

func stampBytesBack(seen *[256]uint32, stamp uint32, cells []uint8, takes []int) {
	n := len(cells)
	for ; len(takes) >= 4; takes = takes[4:] {
		a, b, c, d := cells[n-takes[0]], cells[n-takes[1]], cells[n-takes[2]], cells[n-takes[3]]
		seen[a], seen[b], seen[c], seen[d] = stamp, stamp, stamp, stamp
	}
	for _, take := range takes {
		seen[cells[n-take]] = stamp
	}
}

// findLoss returns the index of the first take that leads to a 0, or the number of takes.
func findLoss(cells []uint8, takes []int) int {
	for i, take := range takes {
		if cells[len(cells)-take] == 0 {
			return i
		}
	}
	return len(takes)
}

// block is the longest run that dash adds.
const block = 64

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
	var small [block / 8]uint64 // the same masks, a byte each, while every value is below 8
	var near [mostTakes]int
	nearTakes, cells := near[:0], s.bytes[:end]
	for _, take := range m.takes {
		switch run := cells[n-int64(take):]; {
		case take < block:
			nearTakes = append(nearTakes, take)
		case s.top < 8:
			addToSmallMasks(&small, (*[block]uint8)(run[:block]))
		default:
			addToMasks(&masks, (*[block]uint8)(run[:block]))
		}
	}
	most := uint8(mostTakes)
	if s.line.variant == winOrLose {
		most = 1
	}
	for i, mask := range masks[:end-n] {
		before := cells[:int(n)+i]
		mask |= small[i/8] >> (i % 8 * 8) & 0xff
		for _, take := range nearTakes {
			mask |= 1 << (before[len(before)-take] % 64)
		}
		c := min(uint8(bits.TrailingZeros64(^mask)), most)
		cells[len(before)], s.top = c, s.top|cell(c)
	}
	s.bytes, s.doubts = cells, 0
	return end - n
}

func addToMasks(masks *[block]uint64, cells *[block]uint8) {
	for i, c := range cells {
		masks[i] |= 1 << (c % 64)
	}
}

// addToSmallMasks works on eight cells at once. It shifts a 1 in each byte by 1, 2 and 4 where the cell has those bits.
func addToSmallMasks(masks *[block / 8]uint64, cells *[block]uint8) {
	const ones = 0x0101010101010101
	for i := range masks {
		eight := binary.LittleEndian.Uint64(cells[8*i:])
		bit := ones + eight&ones
		bit += bit & (eight >> 1 & ones * 3) * 3
		bit += bit & (eight >> 2 & ones * 15) * 15
		masks[i] |= bit
	}
}
