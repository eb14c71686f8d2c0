package shape

import (
	"slices"

	"github.com/sgl/sgl/interp/internal/game"
	"github.com/sgl/sgl/interp/internal/value"
)

// endless is a heap that search could not come to the bottom of, by small moves.
const endless = 1 << 32

// answer returns the cell of a key, or doubtful. Only if exhaustive is set would search have to value every option.
func (s *shortcut) answer(v variant, key int64, exhaustive bool) cell {
	if s.cells > 0 {
		if c, known := s.recall(v, key); known {
			return c
		}
		if v == winOrLose {
			if c, known := s.recall(normalPlay, key); known {
				return c
			}
		}
	}
	if s.miss(); s.busy || s.searched() < int64(s.retry) {
		return doubtful
	}
	return s.tabulate(v, key, exhaustive)
}

func (s *shortcut) tabulate(v variant, key int64, exhaustive bool) cell {
	s.busy, s.obstacle.text = true, ""
	defer func() { s.busy, s.lastMiss = false, s.meter.Steps() }()
	c, known := s.extend(v, game.Part{Game: s.game, Key: key}, exhaustive || s.misses >= headStart)
	if !known && s.obstacle.text == "" {
		searched := s.searched()
		s.retry = patience(searched + searched/8 + 8*cellsPerPosition)
	}
	return c
}

// recall returns a cell that is in a table, or under a period.
func (s *shortcut) recall(v variant, key int64) (c cell, known bool) {
	p := game.Part{Game: s.game, Key: key}
	if q := s.quick[v]; q != nil {
		return q.cell(key)
	}
	if s.grid != nil && v == normalPlay {
		if c := s.grid.cell(pair(p)); c != doubtful {
			return c, true
		}
	}
	if s.prefix != nil && v != miserePlay {
		x, y := pair(p)
		if s.prefix.heap == 1 {
			x, y = y, x
		}
		if c := s.prefix.cell(v, x, y); c != doubtful {
			return c, true
		}
	}
	if strand, index := s.strandOf(v, p); strand != nil {
		return strand.cell(index)
	}
	return doubtful, false
}

func pair(p game.Part) (x, y int64) {
	if p.Key < 0 {
		fields := p.Ints()
		return fields[0], fields[1]
	}
	return p.Key >> (p.Game.Width & 63), p.Key & (1<<(p.Game.Width&63) - 1)
}

// strandOf returns a planned strand that a part lies on, or nil, and its index there.
func (s *shortcut) strandOf(v variant, p game.Part) (found *strand, index int64) {
	if len(s.lines[v].strands) == 0 {
		return nil, 0
	}
	for _, heap := range s.heaps {
		if strand, i := s.lines[v].find(p, heap); strand != nil && (found == nil || i > index) {
			found, index = strand, i
		}
	}
	return found, index
}

// extend tries each kind of table that suits a part.
func (s *shortcut) extend(v variant, p game.Part, exhaustive bool) (c cell, known bool) {
	if v != miserePlay {
		if c = s.extendPlane(v, p); c != doubtful {
			return c, true
		}
	}
	return s.extendLine(v, p, exhaustive)
}

func (s *shortcut) extendLine(v variant, p game.Part, exhaustive bool) (c cell, known bool) {
	heap := s.heapOf(p)
	if heap < 0 {
		return doubtful, false
	}
	strand, index := s.prepare(v, p, heap)
	if strand == nil && v == winOrLose {
		strand, index = s.prepare(normalPlay, p, heap)
	}
	if strand == nil {
		return doubtful, false
	}
	if c, known = strand.reach(index, exhaustive); !known && v == normalPlay {
		s.obstacle.key, s.obstacle.text = p.Key, strand.hopeless(index)
	}
	return c, known
}

func (s *shortcut) prepare(v variant, p game.Part, heap int) (*strand, int64) {
	l := s.lines[v]
	strand, index := l.prepare(p, heap)
	if len(s.game.Def.State) == 1 && l.axis.origin == 0 && l.axis.sign == 1 {
		s.quick[v] = strand
	}
	return strand, index
}

// heapOf returns the field along which a line would suit a part, or -1. Beside other numbers a heap must dwarf them.
func (s *shortcut) heapOf(p game.Part) int {
	const long, dwarfing = 1 << 9, 16
	if len(s.game.Def.State) == 1 {
		return 0
	}
	state := p.State()
	heap := slices.MaxFunc(s.heaps, func(i, j int) int { return value.Compare(s.meter, value.Int(state[i].N), value.Int(state[j].N)) })
	size := state[heap].N
	if size < long || size < endless && slices.ContainsFunc(s.heaps, func(i int) bool { return i != heap && state[i].N > size/dwarfing }) {
		return -1
	}
	return heap
}

// extendPlane tries the tables for a game of two numbers.
func (s *shortcut) extendPlane(v variant, p game.Part) cell {
	if len(s.heaps) != 2 || len(s.game.Def.State) != 2 {
		return doubtful
	}
	if s.grid == nil && s.prefix == nil {
		if obstacle, tried := s.analyse(&s.planeAttempts, s.planPlane); tried {
			s.planeObstacle = obstacle
		}
	}
	x, y := pair(p)
	switch {
	case s.grid != nil:
		return s.grid.reach(x, y)
	case s.prefix != nil && s.prefix.heap == 0:
		return s.prefix.reach(v, x, y)
	case s.prefix != nil:
		return s.prefix.reach(v, y, x)
	}
	return doubtful
}

func (s *shortcut) planPlane() (obstacle string) {
	for _, heap := range s.heaps {
		if s.prefix = s.planPrefix(heap); s.prefix != nil {
			return ""
		}
	}
	s.grid, obstacle = s.planGrid()
	return obstacle
}
