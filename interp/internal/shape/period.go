package shape

import (
	"math"

	"github.com/sgl/sgl/interp/internal/arith"
)

const (
	// longestStride bounds the period of a game's rules themselves.
	longestStride = 1 << 28

	// huntEffort is the steps spent on the period of a game, for a position that cannot be tabulated.
	huntEffort = 1 << 32
)

// A period says that cells repeat from start on, up to the index last.
type period struct{ start, length, last int64 }

func (p *period) fold(i int64) int64 { return p.start + (i-p.start)%p.length }

// A hunt is the search for the period of a strand and of all that play can reach from it.
type hunt struct {
	stride   int64  // the rules repeat after this many sizes; 0 until they have been looked at
	obstacle string // why no period can be proved
	steps    int64
	wanted   int64 // the length at which a period that has been seen would be proved, if moves split

	// A table that grows a little at a time is looked at too, now and then.
	looked   int64 // its length the last time
	unlooked int64 // the steps spent on it since
}

// worthALook reports whether a table of some length is short, or has cost so much that a look for its period would add little.
func (s *strand) worthALook(length int64) bool {
	const short, dear = 1 << 16, 32
	h := &s.hunt
	return length >= 4*h.looked && (length < short || h.unlooked > dear*length) && s.provable()
}

// provable reports whether a period could be proved, if the cells had one.
func (s *strand) provable() bool {
	if h := &s.hunt; h.stride == 0 {
		group, far := s.behind(math.MaxInt64), min(largestIndex, s.limit/2)
		next := hunt{stride: 1}
		for before := int64(0); next.stride != before && next.obstacle == ""; {
			before = next.stride
			_, _, next.obstacle = next.attempt(group, period{length: 1}, far, 1)
		}
		*h = next
	}
	return s.hunt.obstacle == ""
}

// nextLook returns the length at which to look for a period next. Where a cell costs more as the table grows, it pays to look often.
func (s *strand) nextLook() int64 {
	n := s.len()
	if s.period != nil && s.period.last >= n {
		n = min(s.period.last, largestIndex)
	}
	if wanted := s.hunt.wanted; n < wanted && wanted < 2*n {
		return wanted
	}
	if s.wide {
		return n + n/4 + 64
	}
	return 2*n + 64
}

// prove looks for a period in the cells before length, and gives it to every strand that it holds for.
func (s *strand) prove(length int64) {
	group, h := s.behind(math.MaxInt64), &s.hunt
	seen, ok := observe(group, length)
	if h.wanted = 0; ok && s.wide {
		h.wanted = 2*(seen.start+seen.length) + 64
	}
	for before := int64(0); ok && h.stride != before; {
		before = h.stride
		p := period{start: seen.start, length: seen.length / int64(arith.GCD(uint64(seen.length), uint64(h.stride))) * h.stride}
		if p.length <= 0 || p.length > length-max(p.start, s.line.seeds) {
			return
		}
		var holds bool
		if p.last, holds, _ = h.attempt(group, p, length-p.length, h.stride); !holds {
			continue
		}
		for _, member := range group {
			if member.period == nil || member.period.last < p.last {
				member.period = &p
			}
		}
		return
	}
}

// observe returns the least period that the last quarter of the cells before length has had, and from where it has held.
func observe(group []*strand, length int64) (period, bool) {
	const factor = 0x9E3779B97F4A7C15
	m := group[0].line.meter
	row := func(i int64) (hash uint64) {
		m.Spend(len(group))
		for _, s := range group {
			hash = (hash + uint64(s.at(i)) + 1) * 0xD6E8FEB86659FD93
		}
		return hash ^ hash>>29
	}
	width := length / 4
	var want, weight uint64 = 0, 1
	for i := length - 1; i >= length-width; i-- {
		want, weight = want*factor+row(i), weight*factor
	}
	for shift, hash := int64(1), want; shift <= length-width; shift++ {
		if hash = hash*factor + row(length-width-shift) - weight*row(length-shift); hash != want {
			continue
		}
		p := period{length: shift}
		for _, s := range group {
			p.start = max(p.start, s.repeatsFrom(length-shift, shift))
		}
		if p.start <= length-width-shift {
			return p, true
		}
	}
	return period{}, false
}

// repeatsFrom returns the least index from which, up to end, each cell equals the one that is shift further on.
func (s *strand) repeatsFrom(end, shift int64) int64 {
	for end > 0 && s.at(end-1) == s.at(end-1+shift) {
		s.line.meter.Tick()
		end--
	}
	return end
}

// leastPeriod returns the strand's own least period, which divides the one that was proved.
func (s *strand) leastPeriod() period {
	p := *s.period
	for _, prime := range s.line.machine.Primes.Factors(p.length) {
		if shorter := p.length / prime; s.repeatsFrom(p.start+p.length-shorter, shorter) <= p.start {
			p.length = shorter
		}
	}
	p.start = s.repeatsFrom(p.start, p.length)
	return p
}
