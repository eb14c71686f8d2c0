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
	reached, unknown := reachable(r.def)
	t.MayEnd, t.MayScore = unknown, unknown
	for _, def := range reached {
		t.MayEnd, t.MayScore = t.MayEnd || len(def.Goals)+len(def.Fouls) > 0, t.MayScore || len(def.Goals) > 0
	}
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

// reachable returns the games that play from def can come to, def included, and
// whether it can also come to positions in top-level lets, which might be of any game.
func reachable(def *ir.Game) (games []*ir.Game, unknown bool) {
	seen := map[*ir.Game]bool{def: true}
	games = []*ir.Game{def}
	for i := 0; i < len(games); i++ {
		Reach(append(PlayRoots(games[i]), RuleRoots(games[i].Reduces)...), func(e *ir.Expr) {
			unknown = unknown || e.Op == ir.Load && e.Var.Global && value.HoldsPositions(e.Type)
			if e.Op == ir.Position && !seen[e.Game] {
				seen[e.Game], games = true, append(games, e.Game)
			}
		})
	}
	return games, unknown
}
