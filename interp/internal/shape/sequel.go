package shape

import (
	"math"
	"slices"
)

// Where the rules change only far up, the period up to there gives the cells just before the
// change. A new line starts from those, so the stretch between need not be tabulated.

// leastSkip is the fewest cells that are worth a new line.
const leastSkip = 1 << 16

// A sequel is the strand that goes on where another's period ends.
type sequel struct {
	*strand
	shift int64 // the index, in the first strand, of the sequel's first cell
}

// canSkip reports whether a sequel might come to an index sooner than the strand itself.
func (s *strand) canSkip(index int64) bool {
	if s.period == nil || s.noSequel || s.line.axis.sign < 0 || index <= s.period.last || index > s.limit || s.period.last < leastSkip+2*s.len() {
		return false
	}
	// A split needs the small heaps too.
	return !slices.ContainsFunc(s.behind(math.MaxInt64), (*strand).splits)
}

func (s *strand) splits() bool {
	return slices.ContainsFunc(s.families, func(f family) bool { return len(f.Loops) > 0 && len(f.Parts) > 1 })
}

// skip reaches an index through the strand's sequel. If that is of no use, it is given up.
func (s *strand) skip(index int64, exhaustive bool) (c cell, known bool) {
	if s.sequel.strand == nil {
		s.sequel = s.line.sequelOf(s)
	}
	if s.sequel.strand != nil {
		if c, known = s.sequel.reach(index-s.sequel.shift, exhaustive); c != doubtful || !known && s.sequel.doubts < hopelessDoubts {
			return c, known
		}
	}
	s.sequel, s.noSequel = sequel{}, true
	return s.reach(index, exhaustive)
}

// sequelOf plans the sequel of a strand. It starts with as many known cells as any move that has been seen can look back.
func (l *line) sequelOf(s *strand) sequel {
	seeds := max(s.len(), leastSkip/2)
	shift := s.period.last + 1 - seeds
	next := &line{shortcut: l.shortcut, variant: l.variant, axis: axis{l.axis.origin + shift, 1, true}, strands: map[mode]*strand{}, seeds: seeds}
	root := next.strandOf(s.game, s.heap, s.state)
	if next.plan(root) != "" {
		return sequel{}
	}
	for m, later := range next.strands {
		if !later.planned {
			continue
		}
		earlier := l.strands[m]
		later.reserve(l.meter, seeds)
		for i := range seeds {
			c := doubtful
			if l.meter.Tick(); earlier != nil {
				c, _ = earlier.cell(shift + i)
			}
			later.push(l.meter, c)
		}
	}
	return sequel{root, shift}
}

// holder returns the strand, this one or a sequel, that an index falls to, and the index there.
func (s *strand) holder(index int64) (*strand, int64) {
	for s.sequel.strand != nil && index > s.period.last && index >= s.len() && index >= s.sequel.shift {
		s, index = s.sequel.strand, index-s.sequel.shift
	}
	return s, index
}
