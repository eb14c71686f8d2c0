package shape

import (
	"slices"

	"github.com/sgl/sgl/interp/internal/game"
	"github.com/sgl/sgl/interp/internal/meter"
	"github.com/sgl/sgl/interp/internal/normal"
	"github.com/sgl/sgl/interp/internal/solve"
)

// A grid tabulates a game of two numbers, X and Y, in which no move raises either.
type grid struct {
	*shortcut
	limit    int64
	weight   int64
	status   status
	families []gridFamily
	general  *general
	unshaped string

	rows      []lane // by X, over Y
	columns   []lane // the same cells by Y, over X, if a split needs them
	byColumns bool
	height    int64 // every row is to be this long
	doubts    int64
	point     normal.Point
	options   options
}

type gridFamily struct {
	*layout
	shape  gridMover
	always bool // it has no guard
}

// A gridMover is a mover for a grid, where periods are not sought.
type gridMover interface {
	mark(p *normal.Point, o *options)
	name() string
}

// planGrid returns the grid of the shortcut's game, or nil and why it has none.
func (s *shortcut) planGrid() (*grid, string) {
	g := &grid{shortcut: s, options: options{meter: s.meter}}
	form, obstacle := s.planeForm(0, func(f *normal.Family) normal.Fitness {
		if g.recognise(f).shape == nil {
			return normal.Unfit
		}
		return normal.Good
	})
	if form == nil {
		return nil, obstacle
	}
	g.limit, g.weight, g.status, g.byColumns, g.unshaped = form.Limit, weigh(form), newStatus(form), false, form.Obstacle
	for _, f := range form.Moves {
		g.families = append(g.families, g.recognise(f))
	}
	loops := slices.ContainsFunc(form.Moves, func(f *normal.Family) bool { return len(f.Loops) > 0 })
	switch {
	case form.General != nil && (!loops || !staysIn(s.game.Def, form.General)):
		return nil, form.Obstacle
	case !loops && slices.ContainsFunc(form.Moves, raises):
		return nil, "a move raises one of its numbers"
	case form.General != nil:
		g.general = s.newGeneral(s.game, form.General, g.cellOf)
	}
	return g, ""
}

// raises reports whether every move of a family raises a coordinate.
func raises(f *normal.Family) bool {
	return slices.ContainsFunc(f.Parts, func(p normal.Part) bool {
		return f.Range(p.State[0].Minus(normal.Variable(normal.X))).Lo > 0 || f.Range(p.State[1].Minus(normal.Variable(normal.Y))).Lo > 0
	})
}

// planeForm returns the normal form of a game of two numbers, with the given field as X and the other as Y.
func (s *shortcut) planeForm(x int, rate func(*normal.Family) normal.Fitness) (*normal.Form, string) {
	state := make([]normal.Field, 2)
	state[x].Term, state[1-x].Term = normal.Variable(normal.X), normal.Variable(normal.Y)
	return normal.Of(s.machine, normal.Request{From: normal.Part{Game: s.game, State: state, Heap: -1}, Rate: rate})
}

func (g *grid) recognise(f *normal.Family) gridFamily {
	l, bounded := layOut(f, f.Facts)
	if !bounded || slices.ContainsFunc(f.Parts, func(p normal.Part) bool { return p.Game != g.game }) {
		return gridFamily{}
	}
	always := l.from == 0 && l.until >= largestIndex && l.guards == nil
	if len(l.loops) == 0 {
		return gridFamily{l, newStep(g, f), always}
	}
	if len(l.loops) > 1 || l.loops[0].filters != nil {
		return gridFamily{}
	}
	if r := recogniseRay(g, l); r != nil {
		return gridFamily{l, r, always}
	}
	if c := recogniseCrack(g, l); c != nil {
		return gridFamily{l, c, always}
	}
	return gridFamily{}
}

// cell returns doubtful for a position beyond the grid.
func (g *grid) cell(x, y int64) cell {
	if uint64(x) < uint64(len(g.rows)) && uint64(y) < uint64(len(g.rows[x].words)) {
		return g.rows[x].words[y]
	}
	return doubtful
}

// earlier reports whether a position comes before the one at p in whatever order the grid grows, and if not makes that one doubtful.
func earlier(x, y int64, p *normal.Point, o *options) bool {
	if uint64(x) > uint64(p[normal.X]) || uint64(y) > uint64(p[normal.Y]) || x == p[normal.X] && y == p[normal.Y] {
		o.doubtful = true
		return false
	}
	return true
}

func (g *grid) cellOf(p game.Part) cell {
	if fields := p.Ints(); p.Game == g.game && earlier(fields[0], fields[1], &g.point, &g.options) {
		return g.rows[fields[0]].words[fields[1]]
	}
	return doubtful
}

// reach extends the grid to a position, if that is better than search.
func (g *grid) reach(x, y int64) cell {
	if uint64(x) >= uint64(min(g.limit, largestIndex)/2) || uint64(y) >= uint64(min(g.limit, largestIndex)/2) || g.abandoned() {
		return doubtful
	}
	grown := func(side, coordinate int64) int64 {
		if coordinate < side {
			return side
		}
		return max(coordinate+1, side+side/64)
	}
	width, height := grown(int64(len(g.rows)), x), grown(g.height, y)
	cells := float64(width)*float64(height) - float64(len(g.rows))*float64(g.height)
	if g.affords(cells*float64(g.weight), 0) && g.fits(12*cells+200*float64(width-int64(len(g.rows))+height-g.height)) {
		g.fill(width, height)
	}
	return g.cell(x, y)
}

// abandoned reports whether so much of the grid is doubtful that it is of no use.
func (g *grid) abandoned() bool { return g.doubts > hopelessDoubts+int64(len(g.rows))*g.height*3/4 }

func (g *grid) fill(width, height int64) {
	grow := func(lanes []lane, count int64) []lane {
		for lanes = meter.Grow(g.meter, lanes, int(count)-len(lanes)); int64(len(lanes)) < count; {
			lanes = append(lanes, lane{wide: true})
		}
		return lanes
	}
	if g.byColumns {
		g.columns = grow(g.columns, height)
		for y := range g.columns {
			g.columns[y].reserve(g.meter, width)
		}
	}
	g.rows, g.height = grow(g.rows, width), height
	activity := &g.solver.Activity
	outer := *activity
	*activity = solve.Activity{Game: g.game, Total: width * height}
	for x := range g.rows {
		row := &g.rows[x]
		row.reserve(g.meter, height)
		g.point[normal.X] = int64(x)
		for y := row.len(); y < height; y++ {
			g.point[normal.Y], activity.Done = y, int64(x)*height+y
			c := g.next()
			if row.push(g.meter, c); g.byColumns {
				g.columns[y].push(g.meter, c)
			}
			g.add(1, g.weight)
		}
		if g.doubts > hopelessDoubts+int64(x+1)*height*3/4 && int64(x) > height {
			g.doubts = largestIndex
			break
		}
	}
	*activity = outer
}

func (g *grid) next() cell {
	p, o := &g.point, &g.options
	o.reset()
	if g.status != nil {
		if c := g.status.at(p, o); c != 0 {
			return c
		}
	}
	for i := range g.families {
		if f := &g.families[i]; f.always || f.applies(p, o) {
			f.shape.mark(p, o)
		}
	}
	o.work += 16 * len(g.families)
	if g.general != nil && !g.general.mark(g.game.IntKey(p[:2]), o) {
		g.general, g.families, g.doubts = nil, nil, largestIndex
	}
	if o.doubtful = o.doubtful || g.doubts >= largestIndex; o.doubtful {
		g.doubts++
	}
	return o.value()
}
