package shape

import (
	"sync"

	"github.com/sgl/sgl/interp/internal/game"
)

// find returns the planned strand of a part, or nil, and the part's index on it.
func (l *line) find(p game.Part, heap int) (*strand, int64) {
	state := p.State()
	if s := l.strands[l.modeOf(p.Game, heap, state)]; s != nil && s.planned {
		return s, l.axis.indexOf(state[heap].N)
	}
	return nil, 0
}

// prepare is find, but plans the strand if the account allows.
func (l *line) prepare(p game.Part, heap int) (*strand, int64) {
	if s, i := l.find(p, heap); s != nil {
		return s, i
	}
	root := l.strandOf(p.Game, heap, p.State())
	obstacle, tried := l.analyse(&l.attempts, func() string { return l.plan(root) })
	if tried {
		l.obstacle = obstacle
	}
	if !root.planned {
		for m, s := range l.strands {
			if !s.planned {
				delete(l.strands, m)
			}
		}
	}
	return l.find(p, heap)
}

// reach extends the tables until the cell at an index is known, for as long as that
// is better than search. If exhaustive is set, that would have to value every option.
func (s *strand) reach(index int64, exhaustive bool) (c cell, known bool) {
	l := s.line
	searched := sync.OnceValue(func() int64 { return s.searchBound(index) })
	affords := func(cells float64) bool { return l.affords(cells, 0) || exhaustive && l.affords(cells, searched()) }
	for {
		if c, known = s.cell(index); known || index < 0 {
			return c, known
		}
		if s.canSkip(index) {
			return s.skip(index, exhaustive)
		}
		if s.weight > cellsPerPosition && !s.worthItsWeight(index) {
			return doubtful, false
		}
		seeking := index/2 > s.len()+64 && s.provable()
		length := min(index, largestIndex) + 1
		if seeking {
			length = min(length, s.nextLook())
		} else {
			length = max(length, min(length+length/64+64, s.limit))
		}
		group := s.behind(length)
		if !affords(cellsFor(group, length)) || !s.advance(group, length, index, seeking) {
			return s.cell(index)
		}
	}
}

// worthItsWeight reports whether a strand that is no quicker than search might soon have a period, or must.
func (s *strand) worthItsWeight(index int64) bool {
	const shortStride = 1 << 12
	return s.provable() && (s.hunt.stride <= shortStride || index >= endless)
}

// advance fills a group to a length on the way to an index, and reports whether it could.
func (s *strand) advance(group []*strand, length, index int64, seeking bool) bool {
	l, before := s.line, s.line.meter.Steps()
	if seeking && s.hunt.steps > huntEffort && !l.fits(bytesFor(group, index)) || !l.fits(bytesFor(group, length)) || !l.fill(group, length, seeking) {
		return false
	}
	if seeking {
		s.prove(length)
		s.hunt.steps += l.meter.Steps() - before
	} else if s.hunt.unlooked += l.meter.Steps() - before; s.worthALook(length) {
		s.hunt.looked, s.hunt.unlooked = length, 0
		s.prove(length)
	}
	return true
}

// seek looks for a period that holds for as long as the rules have a meaning, and reports whether it has found one.
func (s *strand) seek() bool {
	for s.period == nil || s.period.last < s.limit {
		if length := s.nextLook(); !s.provable() || !s.advance(s.behind(length), length, s.limit, true) {
			return false
		}
	}
	return true
}

func cellsFor(group []*strand, length int64) (cells float64) {
	for _, s := range group {
		cells += float64(max(length-s.len(), 0)) * float64(s.weight)
	}
	return cells
}

func bytesFor(group []*strand, length int64) (bytes float64) {
	for _, s := range group {
		if need := float64(length); s.wide && 4*need > float64(s.size()) {
			bytes += 4 * need
		} else if need > float64(s.size()) {
			bytes += need
		}
	}
	return bytes
}
