package compile

import (
	"slices"

	"github.com/sgl/sgl/interp/internal/builtin"
	"github.com/sgl/sgl/interp/internal/game"
	"github.com/sgl/sgl/interp/internal/value"
	"github.com/sgl/sgl/lang/ir"
)

func (r *rules) traits() *game.Traits {
	if r.known != nil {
		return r.known
	}
	t := &game.Traits{Ends: len(r.def.Goals)+len(r.def.Fouls) > 0, Reduces: len(r.def.Reduces) > 0}
	for _, f := range r.def.Formulas {
		t.Formulas |= game.KindOf(f)
		t.Recursive = t.Recursive || Asks(f.Value, f.Cond)
	}
	ahead := r.m.endingsAhead(r.def)
	t.MayEnd, t.MayScore = ahead != 0, ahead&byGoal != 0
	if HoldsPositions(r.def) {
		t.OnlyHeld, t.MayEnd, t.MayScore = !t.MayEnd, true, true
	}
	r.known = t
	return t
}

// HoldsPositions reports whether a game's state or parameters can hold a position.
func HoldsPositions(def *ir.Game) bool {
	return slices.ContainsFunc(slices.Concat(def.Params, def.State), func(f *ir.Field) bool { return value.HoldsPositions(f.Var.Type) })
}

// Asks reports whether evaluating some expressions can run the rules of a game.
func Asks(roots ...*ir.Expr) (asks bool) {
	seen := map[*ir.Game]bool{}
	for len(roots) > 0 {
		var made []*ir.Expr
		Reach(roots, func(e *ir.Expr) {
			asks = asks || e.Op == ir.CallBuiltin && builtin.Lookup(e.Builtin.Name).Asks
			if def := e.Game; e.Op == ir.Position && !seen[def] {
				seen[def] = true
				made = slices.Concat(made, defaults(def.Params), defaults(def.State), def.ParamWhere, def.Where)
			}
		})
		roots = made
	}
	return asks
}

// HasEffects reports whether evaluating e can read, print or draw a random number.
func HasEffects(e *ir.Expr) (effects bool) {
	Reach([]*ir.Expr{e}, func(e *ir.Expr) {
		effects = effects || e.Op == ir.CallBuiltin && (e.Builtin.Use == ir.UseInput || e.Builtin.Use == ir.UseOutput)
	})
	return effects
}

// endings is a set of the ways in which a game can be over.
type endings uint8

const (
	byGoal endings = 1 << iota
	byFoul
)

// endingsAhead returns the endings of the games that play from def can come to, def
// included. It settles all those games at once, so a long chain of them takes linear time.
func (m *Machine) endingsAhead(def *ir.Game) endings {
	if ahead, known := m.ahead[def]; known {
		return ahead
	}
	games, sources := []*ir.Game{def}, map[*ir.Game][]*ir.Game{}
	m.ahead[def] = 0
	for i := 0; i < len(games); i++ {
		from := games[i]
		if len(from.Goals) > 0 {
			m.ahead[from] |= byGoal
		}
		if len(from.Fouls) > 0 {
			m.ahead[from] |= byFoul
		}
		Reach(append(PlayRoots(from), RuleRoots(from.Reduces)...), func(e *ir.Expr) {
			if e.Op == ir.Load && e.Var.Global && value.HoldsPositions(e.Type) {
				m.ahead[from] = byGoal | byFoul // a top-level let might hold any game
			}
			if e.Op != ir.Position {
				return
			}
			if _, known := m.ahead[e.Game]; !known {
				m.ahead[e.Game], games = 0, append(games, e.Game)
			}
			m.ahead[from] |= m.ahead[e.Game]
			sources[e.Game] = append(sources[e.Game], from)
		})
	}
	for ; len(games) > 0; games = games[1:] {
		for _, from := range sources[games[0]] {
			if more := m.ahead[games[0]] &^ m.ahead[from]; more != 0 {
				m.ahead[from], games = m.ahead[from]|more, append(games, from)
			}
		}
	}
	return m.ahead[def]
}
