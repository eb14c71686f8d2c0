package interp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sgl/sgl/interp/internal/game"
	"github.com/sgl/sgl/interp/internal/solve"
	"github.com/sgl/sgl/interp/internal/value"
	"github.com/sgl/sgl/lang/ir"
)

// A place is a part as a player sees it: one of a sum, or of a sum inside misere(...).
type place struct {
	game.Part
	path   []int // its index in each of those sums, outermost first
	number int   // among all the places of the position, from 1
}

// A placedMove is a move, and the part in which it is made.
type placedMove struct {
	place
	game.Move
}

// peer reports whether two places hold equal parts in the same sum, so that it cannot matter which of them moves.
func (p place) peer(q place) bool {
	return p.Part == q.Part && slices.Equal(p.path[:len(p.path)-1], q.path[:len(q.path)-1])
}

// eachPlace visits the parts of a position from left to right, looking inside misere(...).
func (s *Session) eachPlace(position *value.List, visit func(place) bool) bool {
	number := 0
	var walk func(sum *value.List, outer []int) bool
	walk = func(sum *value.List, outer []int) bool {
		for i, t := range s.machine.Games.Terms(sum) {
			s.meter.Spend(4)
			path := append(slices.Clip(outer), i)
			if inner, ok := s.machine.Misere.Inner(t.Part); ok && s.canMove(inner) {
				if !walk(inner, path) {
					return false
				}
			} else if number++; !visit(place{t.Part, path, number}) {
				return false
			}
		}
		return true
	}
	return walk(position, nil)
}

// twins returns the parts that a position has in places that are not peers, so that naming the part does not tell the place.
func (s *Session) twins(position *value.List) map[game.Part]bool {
	first, twins := map[game.Part]place{}, map[game.Part]bool{}
	if !slices.ContainsFunc(s.machine.Games.Terms(position), s.isMisere) {
		return twins
	}
	s.eachPlace(position, func(p place) bool {
		if other, seen := first[p.Part]; !seen {
			first[p.Part] = p
		} else if !p.peer(other) {
			twins[p.Part] = true
		}
		return true
	})
	return twins
}

func (s *Session) isMisere(t game.Term) bool {
	_, is := s.machine.Misere.Inner(t.Part)
	return is
}

// canMove reports whether a position that is not over has a move.
func (s *Session) canMove(position *value.List) bool {
	return !s.machine.Solver.Moves(s.machine.Games.Terms(position), func(solve.Choice) bool { return false })
}

// eachMove visits the moves of a position that is not over, in the order of options(...).
func (s *Session) eachMove(position *value.List, visit func(placedMove) bool) bool {
	return s.eachPlace(position, func(p place) bool {
		return p.Game.Rules.List(p.Part, func(move game.Move) bool { return visit(placedMove{p, move}) })
	})
}

// after returns the position that a move leaves.
func (s *Session) after(position *value.List, move placedMove) *value.List {
	games, index, result := s.machine.Games, move.path[0], move.Result
	if len(move.path) > 1 {
		inner, _ := s.machine.Misere.Inner(games.Terms(position)[index].Part)
		move.path = move.path[1:]
		result = []game.Term{{Part: s.machine.Misere.Of(s.after(inner, move)), Copies: 1}}
	}
	return games.Replace(position, index, result)
}

// locate finds the part in which the solver's choice is made. Of misere(...), the
// solver tells the inner move and all that it leaves, but not the inner part.
func (s *Session) locate(position *value.List, choice solve.Choice) (found placedMove) {
	games := s.machine.Games
	s.eachPlace(position, func(p place) bool {
		if p.path[0] != choice.Index {
			return true
		} else if found = (placedMove{p, choice.Move}); len(p.path) == 1 {
			return false
		}
		move, legal := s.replay(p, choice.Rule, choice.Bindings)
		found = move
		return !legal || !slices.Equal(s.after(position, move).Ints(), games.Replace(position, choice.Index, choice.Result).Ints())
	})
	return found
}

// replay returns the move of a rule that has these bindings, if there is one.
func (s *Session) replay(p place, rule *ir.Rule, bindings []game.Binding) (placedMove, bool) {
	if _, stuck := s.machine.Misere.Inner(p.Part); stuck && rule == nil {
		return placedMove{place: p}, true
	} else if !slices.Contains(p.Game.Def.Moves, rule) {
		return placedMove{}, false
	}
	rest, complete := bindings, true
	var assemble func(*ir.Pattern) value.Value
	assemble = func(pattern *ir.Pattern) (v value.Value) {
		if pattern.Var != nil {
			v, rest = rest[0].Value, rest[1:]
			return v
		}
		var items []value.Value
		for _, item := range pattern.Items {
			items = append(items, assemble(item))
		}
		if complete = complete && items != nil; !complete {
			return v
		} else if pattern.Type.Kind == ir.TupleKind {
			return value.Of(value.Tuple(s.meter, items...))
		}
		return value.Of(value.ListOf(s.meter, items))
	}
	var values []value.Value
	for _, c := range rule.Clauses {
		if c.Kind == ir.ForClause {
			values = append(values, assemble(c.Pattern))
		}
	}
	if complete {
		move, legal := p.Game.Rules.Replay(p.Part, rule, values)
		return placedMove{p, move}, legal
	}
	// A pattern with _ has values that no binding tells, so the move has to be looked for.
	var found game.Move
	missing := p.Game.Rules.List(p.Part, func(move game.Move) bool {
		found = move
		return move.Rule != rule || !slices.EqualFunc(move.Bindings, bindings, func(a, b game.Binding) bool { return value.Equal(s.meter, a.Value, b.Value) })
	})
	return placedMove{p, found}, !missing
}

// ruleName returns what players call a rule: its name, or else its keyword,
// with a number if the game has several rules without a name.
func ruleName(def *ir.Game, rule *ir.Rule) string {
	if rule.Name != "" {
		return rule.Name
	}
	name := "move"
	if strings.HasPrefix(rule.Span.Text(), "split") {
		name = "split"
	}
	if slices.ContainsFunc(def.Moves, func(other *ir.Rule) bool { return other != rule && other.Name == "" }) {
		name += fmt.Sprintf("#%d", slices.Index(def.Moves, rule)+1)
	}
	return name
}

// nameMove returns a move's name and bindings, as in "take k=2".
func (s *Session) nameMove(move placedMove) string {
	if move.Rule == nil {
		return "claim the win"
	}
	return strings.TrimSpace(ruleName(move.Game.Def, move.Rule) + " " + s.machine.Games.BriefBindings(move.Bindings, "="))
}

// describeMove returns a move as in "take k=2 in Bash(10, m=3)", or for one of the position's twins, "take k=2 in part 3".
func (s *Session) describeMove(move placedMove, twins map[game.Part]bool) string {
	if twins[move.Part] {
		return fmt.Sprintf("%s in part %d", s.nameMove(move), move.number)
	}
	text, _ := s.spell(game.Term{Part: move.Part, Copies: 1})
	return s.nameMove(move) + " in " + text
}

// spell returns a sum in full if that takes a few lines at most, and otherwise its start.
func (s *Session) spell(terms ...game.Term) (text string, whole bool) {
	const longest = 240 // bytes
	games := s.machine.Games
	if len(terms) < longest && s.meter.Try(20*longest, func() { text = games.SumText(terms...) }) == nil && len(text) <= longest {
		return text, true
	}
	return games.BriefSum(terms...), false
}
