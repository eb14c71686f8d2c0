package shape

import (
	"fmt"
	"math"

	"github.com/sgl/sgl/interp/internal/game"
	"github.com/sgl/sgl/interp/internal/normal"
)

// searchBytes is the least memory that search takes for a position.
const searchBytes = 1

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
// is better than search. That would have to visit at least the given number of positions.
func (s *strand) reach(index, searched int64) (c cell, known bool) {
	l := s.line
	for {
		if c, known = s.cell(index); known || index < 0 {
			return c, known
		}
		seeking := index/2 > s.len()+64 && s.provable()
		length := min(index, largestIndex) + 1
		if seeking {
			length = min(length, s.nextLook())
		} else {
			length = max(length, min(length+length/64+64, s.limit))
		}
		group := s.behind(length)
		if seeking && s.hunt.steps > huntEffort && !l.fits(bytesFor(group, index)) || !l.fits(bytesFor(group, length)) ||
			!l.affords(cellsFor(group, length), searched) {
			return doubtful, false
		}
		before := l.meter.Steps()
		if !l.fill(group, length, seeking) {
			return s.cell(index)
		}
		if seeking {
			s.prove(length)
			s.hunt.steps += l.meter.Steps() - before
		}
	}
}

func cellsFor(group []*strand, length int64) (cells float64) {
	for _, s := range group {
		cells += float64(max(length-s.len(), 0))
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

// searchBound returns a number of positions that a search for the Grundy value at an index is sure to visit.
func (s *strand) searchBound(index int64) (visits int64) {
	// Above floor no position is over.
	floor := int64(0)
	for _, l := range s.status {
		if l.Effect != normal.Fails && l.from <= index {
			floor = max(floor, min(l.until, index))
		}
	}
	p := normal.Point{normal.X: index}
	for _, f := range s.families {
		if f.from > index || f.until < index || floor == index {
			continue
		}
		if target, take := f.offset(); target == s {
			visits = max(visits, (index-max(floor, f.from))/take)
		}
		if len(f.loops) != 1 || f.loops[0].filters != nil || !f.holdsExactly(&p) {
			continue
		}
		first, last, ok := f.loops[0].exactSpan(&p)
		if !ok || last < first {
			continue
		}
		switch m := f.shape.(type) {
		case *split:
			if m.left == s {
				visits = max(visits, last-first)
			}
		case *window:
			if m.target == s {
				visits = max(visits, last-first, m.chain(f.layout, index-max(floor, f.from), first, last, &p))
			}
		case *sequence:
			if m.target == s && len(m.takes) > 0 && f.guards == nil {
				visits = max(visits, (index-max(floor, s.len()))/int64(m.takes[0]))
			}
		}
	}
	return visits
}

// chain returns how many moves in a row a window allows within a distance, if it is the same at every size.
func (w *window) chain(l *layout, distance, first, last int64, p *normal.Point) int64 {
	for _, b := range append(w.loop.lower[:len(w.loop.lower):len(w.loop.lower)], w.loop.upper...) {
		if !b.plain {
			return 0
		}
	}
	base, ok := w.index.base.term.At(p)
	_, nearest := w.index.ends(base, first, last)
	take, half := p[normal.X]-nearest, normal.Point{normal.X: p[normal.X] - distance/2}
	if !ok || l.guards != nil || take <= 0 || last-first > largestIndex {
		return 0
	}
	// Bounds are linear, so a move that is allowed at both ends of a stretch is allowed all along it.
	first, last, ok = w.loop.exactSpan(&half)
	base, _ = w.index.base.term.At(&half)
	if lo, hi := w.index.ends(base, first, last); !ok || !w.index.base.plain || first > last || half[normal.X]-take < lo || half[normal.X]-take > hi ||
		w.index.step*w.index.step != 1 {
		return 0
	}
	return distance / 2 / take
}

// holdsExactly reports whether the guards hold at a point that may be beyond any table.
func (l *layout) holdsExactly(p *normal.Point) bool {
	for _, guard := range l.guards {
		if n, ok := guard.term.At(p); n < 0 || !ok {
			return false
		}
	}
	return l.from <= p[normal.X] && p[normal.X] <= l.until
}

// exactSpan is span for a point that may be beyond any table.
func (l *loop) exactSpan(p *normal.Point) (first, last int64, ok bool) {
	ok = true
	least := func(bounds []bound) int64 {
		least := int64(math.MaxInt64)
		for _, b := range bounds {
			n, defined := b.term.At(p)
			least, ok = min(least, b.quotient(n)), ok && defined
		}
		return least
	}
	first, last = -least(l.lower), least(l.upper)
	return first, last, ok
}

// hopeless explains why neither a table nor search can value an index, or returns "".
func (s *strand) hopeless(index int64) string {
	if index < s.len() || index > s.limit || s.doubts >= hopelessDoubts || s.line.fits(searchBytes*float64(s.searchBound(index))) {
		return ""
	}
	switch {
	case !s.provable():
		return fmt.Sprintf("%d positions were tabulated; no period can be proved, as %s", s.len(), s.hunt.obstacle)
	case s.period != nil && s.period.last >= s.len():
		return fmt.Sprintf("%d positions were tabulated; their period holds only until its rules change, after %d more", s.len(), s.period.last+1-s.len())
	}
	return fmt.Sprintf("%d positions were tabulated, and no period could be proved from them", s.len())
}
