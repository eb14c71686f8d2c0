// Package shape tabulates a game far faster than search can, where its rules allow.
//
// Package normal turns the rules into families of moves. Each family that has a known shape
// gets a specialised loop, one to a file, and the rest run as they are. There are three kinds of table:
//
//   - a line runs along one number, the heap, with a strand for each value of the rest of the state.
//     Its shapes are single moves, offsets, windows, splits and triples, and it can prove a period;
//   - a grid covers two numbers, with steps, rays and cracks;
//   - a prefix covers a heap and an allowance that limits the next move.
//
// Tables are filled from the bottom up, so they meet positions that play cannot reach. Nothing
// that goes wrong there is an error: the cell is marked doubtful, as is every cell that depends
// on it, and a question about one is declined and left to search.
package shape

import (
	"slices"

	"github.com/sgl/sgl/interp/internal/compile"
	"github.com/sgl/sgl/interp/internal/game"
	"github.com/sgl/sgl/interp/internal/memo"
	"github.com/sgl/sgl/interp/internal/meter"
	"github.com/sgl/sgl/interp/internal/normal"
	"github.com/sgl/sgl/interp/internal/solve"
	"github.com/sgl/sgl/interp/internal/value"
	"github.com/sgl/sgl/lang/ir"
)

// endless is a heap that search could not come to the bottom of, by small moves.
const endless = 1 << 32

// A shortcut is all the tables of one game. It implements solve.Shortcut.
type shortcut struct {
	account
	machine *compile.Machine
	solver  *solve.Solver
	meter   *meter.Meter
	game    *game.Game
	heaps   []int // the fields that are numbers
	busy    bool

	lines [variants]*line
	forms map[formKey]*normal.Form
	quick [variants]*strand // the strand of a game of one number, if a key is its own index

	grid          *grid
	prefix        *prefix
	planeObstacle string
	planeAttempts patience

	retry    patience // when a position that has been declined is worth another look
	obstacle struct {
		key  int64
		text string
	}
}

// Analyser returns the function for solve.Solver.Analyse.
func Analyser(machine *compile.Machine) func(*solve.Solver, *game.Game) (solve.Shortcut, string) {
	freeAnalysis := map[*ir.Game]*int64{}
	return func(solver *solve.Solver, g *game.Game) (solve.Shortcut, string) {
		s := &shortcut{machine: machine, solver: solver, meter: machine.Meter, game: g, forms: map[formKey]*normal.Form{}}
		for i, field := range g.Def.State {
			if field.Var.Type.Kind == ir.IntKind {
				s.heaps = append(s.heaps, i)
			}
		}
		if s.heaps == nil {
			return nil, "no field of its state is a number"
		}
		if compile.HoldsPositions(g.Def) {
			return nil, "it holds positions"
		}
		if freeAnalysis[g.Def] == nil {
			freeAnalysis[g.Def] = new(int64(firstAnalysis))
		}
		s.freeAnalysis, s.moves = freeAnalysis[g.Def], solver.MoveCounter(g)
		for v := range variants {
			s.lines[v] = &line{shortcut: s, variant: v, strands: map[mode]*strand{}}
		}
		return s, ""
	}
}

// Grundy implements solve.Shortcut.
func (s *shortcut) Grundy(key int64) memo.Cell {
	s.questions++
	if q := s.quick[normalPlay]; q != nil && uint64(key) < uint64(q.len()) {
		return grundyCell(q.at(key))
	}
	if s.grid != nil {
		if c := s.grid.cell(pair(game.Part{Game: s.game, Key: key})); c != doubtful {
			return grundyCell(c)
		}
	}
	return grundyCell(s.answer(normalPlay, key, true))
}

// Lost implements solve.Shortcut.
func (s *shortcut) Lost(key int64) memo.Cell {
	s.questions++
	for _, q := range s.quick[:winOrLose+1] {
		if q != nil && uint64(key) < uint64(q.len()) {
			return lostCell(q.at(key))
		}
	}
	return lostCell(s.answer(winOrLose, key, false))
}

// Misere implements solve.Shortcut.
func (s *shortcut) Misere(key int64) memo.Cell {
	s.questions++
	return grundyCell(s.answer(miserePlay, key, true))
}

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
	if s.misses++; s.busy || s.searched() < int64(s.retry) {
		return doubtful
	}
	return s.tabulate(v, key, exhaustive)
}

func (s *shortcut) tabulate(v variant, key int64, exhaustive bool) cell {
	s.busy, s.obstacle.text = true, ""
	defer func() { s.busy = false }()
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

// Obstacle implements solve.Shortcut.
func (s *shortcut) Obstacle(key int64) string {
	if key != s.obstacle.key {
		return ""
	}
	return s.obstacle.text
}

// Period implements solve.Shortcut.
func (s *shortcut) Period(key int64, field int, misere bool) (solve.Period, bool) {
	const forEver = 1e18 // past this, the rules may overflow
	if s.busy || !slices.Contains(s.heaps, field) {
		return solve.Period{}, false
	}
	s.busy = true
	defer func() { s.busy = false }()
	v := normalPlay
	if misere {
		v = miserePlay
	}
	s.lines[v].attempts, *s.freeAnalysis = 0, firstAnalysis // the caller has a budget of its own
	strand, _ := s.prepare(v, game.Part{Game: s.game, Key: key}, field)
	if strand == nil || strand.line.axis.sign < 0 || strand.limit < forEver || !strand.seek() {
		return solve.Period{}, false
	}
	p := strand.leastPeriod()
	return solve.Period{Start: p.start + strand.line.axis.origin, Length: p.length, Argument: strand.argument()}, true
}

// Propose implements solve.Shortcut.
func (s *shortcut) Propose(key int64, visit func(*ir.Rule, []value.Value) bool) {
	for _, v := range []variant{normalPlay, winOrLose} {
		strand, index := s.strandOf(v, game.Part{Game: s.game, Key: key})
		if strand != nil && strand.period != nil && strand.len() <= index && index <= strand.period.last && !strand.propose(index, visit) {
			return
		}
	}
}
