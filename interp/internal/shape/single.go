package shape

import (
	"github.com/sgl/sgl/interp/internal/game"
	"github.com/sgl/sgl/interp/internal/memo"
	"github.com/sgl/sgl/interp/internal/normal"
)

// A single is one move with no loop, to any number of parts.
type single struct {
	line    *line
	strands []*strand
	indices []formula
	fixed   []normal.Part // the parts on no strand, until they have been valued
	rest    cell          // their sum
}

func recogniseSingle(s *strand, l *layout, parts []place) (mover, normal.Fitness) {
	if len(l.loops) > 0 {
		return nil, normal.Unfit
	}
	m := &single{line: s.line}
	for _, part := range parts {
		if part.strand == nil {
			m.fixed = append(m.fixed, part.fixed)
		} else {
			m.strands, m.indices = append(m.strands, part.strand), append(m.indices, newFormula(part.index))
		}
	}
	if l.Effect == normal.Fails {
		m.rest = doubtful
	} else if len(parts) == 0 && s.line.variant == miserePlay {
		m.rest = 1
	}
	return m, normal.Good
}

func (m *single) name() string { return "single moves" }

func (m *single) mark(p *normal.Point, o *options) {
	for ; len(m.fixed) > 0; m.fixed = m.fixed[1:] {
		m.rest = plus(m.rest, m.line.search(m.fixed[0]))
	}
	sum := m.rest
	for i, target := range m.strands {
		index := m.indices[i].at(p, o)
		if !target.ready(index, index, p[normal.X], o) {
			return
		}
		sum = plus(sum, target.at(index))
	}
	o.work += 8
	o.add(sum)
}

func (m *single) repeats(in *induction) {
	for _, index := range m.indices {
		in.follows(in.Of(index.term))
	}
}

// search has the solver value a part that is on no strand. Play might never reach it, so it gets a budget.
func (s *shortcut) search(part normal.Part) cell {
	const effort = 1 << 24
	answer := memo.Unknown
	_ = s.meter.Try(effort, func() { // without an answer it is doubtful
		if p, valid := s.machine.Part(part.Game, values(part.State)); valid {
			answer = s.solver.Grundy([]game.Term{{Part: p, Copies: 1}})
		}
	})
	for _, mark := range []cell{hot, goal, foul} {
		if answer == grundyCell(mark) {
			return mark
		}
	}
	const largest = 1 << 24 // a table of what has been seen must hold it
	if !answer.IsNumber() || answer.Number() >= largest {
		return doubtful
	}
	return cell(answer.Number())
}

// A failure is a loop in which the rules raise an error for the values that pass its filters.
// To be simple it doubts every position whose loop ends at or after the first of those.
type failure struct {
	loop  *loop
	next  int64 // the values before this are sound
	found bool
}

func recogniseFailure(_ *strand, l *layout, _ []place) (mover, normal.Fitness) {
	if l.Effect != normal.Fails || len(l.loops) != 1 {
		return nil, normal.Unfit
	}
	k := normal.Variable(l.loops[0].v)
	for _, counter := range []normal.Term{k, normal.Variable(normal.X).Minus(k)} {
		renamed, ok := l.renamed(counter)
		if !ok {
			continue
		}
		if loop, first := &renamed.loops[0], l.Range(counter).Lo; loop.filters == nil {
			return &failure{loop: loop, found: true}, normal.Good
		} else if loop.filtersAreOwn() && first > -deepestOrigin {
			return &failure{loop: loop, next: first}, normal.Fair
		}
	}
	return nil, normal.Unfit
}

func (m *failure) name() string { return "" }

func (m *failure) mark(p *normal.Point, o *options) {
	first, last := m.loop.span(p, o)
	for !m.found && m.next <= last {
		o.meter.Spend(4)
		passes, ok := m.loop.passes(m.next)
		if m.found = passes || !ok; !m.found {
			m.next++
		}
	}
	if m.found && first <= last && (m.loop.filters == nil || m.next <= last) {
		o.doubtful = true
	}
}

func (m *failure) repeats(in *induction) {
	if m.loop.filters != nil {
		in.refuse(unevenLoop)
	}
	in.span(m.loop)
}
