package shape

import (
	"github.com/sgl/sgl/interp/internal/compile"
	"github.com/sgl/sgl/interp/internal/game"
	"github.com/sgl/sgl/interp/internal/meter"
	"github.com/sgl/sgl/lang/ir"
)

// general runs the rules that have no shape, so that the others can keep theirs. It is a game.BatchSink.
type general struct {
	game     *game.Game
	generate func(game.Part, game.BatchSink) bool
	cellOf   func(game.Part) cell
	options  *options
}

// staysIn reports whether some rules lead only to positions of their own game, and ask about none.
func staysIn(def *ir.Game, rules []*ir.Rule) bool {
	roots, stays := compile.RuleRoots(rules), true
	compile.Reach(roots, func(e *ir.Expr) { stays = stays && (e.Op != ir.Position || e.Game == def) })
	return stays && !compile.Asks(roots...)
}

func (s *shortcut) newGeneral(g *game.Game, rules []*ir.Rule, cellOf func(game.Part) cell) *general {
	return &general{game: g, generate: s.machine.Generator(g.Def, rules), cellOf: cellOf}
}

// mark adds the options of the position with a key. Play might never reach it, so it
// gets a budget; mark reports whether that was enough.
func (g *general) mark(key int64, o *options) bool {
	const effort = 1 << 26
	g.options = o
	err := o.meter.Try(effort, func() { g.generate(game.Part{Game: g.game, Key: key}, g) })
	o.doubtful = o.doubtful || err != nil
	return err != meter.ErrBudget
}

func (g *general) Eager() bool { return true }

func (g *general) Single(option game.Part) bool {
	g.options.add(g.cellOf(option))
	return true
}

func (g *general) Sum(option []game.Term) bool {
	var sum cell
	for _, t := range option {
		if c := g.cellOf(t.Part); c >= hot || t.Copies%2 == 1 {
			sum = plus(sum, c)
		}
	}
	g.options.add(sum)
	return true
}

func (g *general) Batch(columns []game.Column) bool {
	for i, key := range columns[0].Keys {
		sum := g.cellOf(game.Part{Game: columns[0].Game, Key: key})
		for _, column := range columns[1:] {
			sum = plus(sum, g.cellOf(game.Part{Game: column.Game, Key: column.Keys[i]}))
		}
		g.options.add(sum)
	}
	return true
}
