package solve

import (
	"github.com/sgl/sgl/interp/internal/game"
	"github.com/sgl/sgl/interp/internal/memo"
)

const (
	// A formula that takes more steps than this is worth remembering.
	cheapFormula = 64

	// How many moves are checked for a goal before a search that may stop early.
	goalLookahead = 1 << 12
)

// fromGrundy answers a question from the part's Grundy cell.
func (q question) fromGrundy(c memo.Cell) memo.Cell {
	if q >= lost && c != memo.Unknown {
		return memo.Truth(c.Lost(int64(q - lost)))
	}
	return c
}

// glance answers a question where that needs no task: from the Grundy value if it
// is known, and from a goal, a foul, a formula or a shortcut, in that order.
func (s *Solver) glance(n *node, p game.Part, q question) memo.Cell {
	if q == steps || q == tame {
		return memo.Unknown
	}
	if q != grundy {
		if c := n.get(grundy, p.Key); c > memo.Busy {
			return q.fromGrundy(c)
		}
	}
	if c := s.ending(n, p); c != memo.Unknown {
		s.table(n, q).Add(p.Key, q.fromGrundy(c))
		return q.fromGrundy(c)
	}
	if n.formulas != 0 {
		if p.Game.Traits.Recursive {
			return memo.Unknown
		}
		if c := s.rememberFormula(n, p, q); c != memo.Unknown {
			return c
		}
	}
	if n.reduces {
		return memo.Unknown
	}
	return s.byShortcut(n, p, q)
}

// ending returns memo.Goal or memo.Foul for a part that is over, and otherwise memo.Unknown.
func (s *Solver) ending(n *node, p game.Part) memo.Cell {
	if !p.Game.Traits.Ends {
		return memo.Unknown
	}
	switch c := n.get(grundy, p.Key); c {
	case memo.Goal, memo.Foul:
		return c
	case memo.Unknown:
		return [...]memo.Cell{game.Open: memo.Unknown, game.Goal: memo.Goal, game.Foul: memo.Foul}[p.Game.Rules.Ending(p)]
	}
	return memo.Unknown
}

// sumEnding is ending for a sum.
func (s *Solver) sumEnding(terms []game.Term) (c memo.Cell) {
	for _, t := range terms {
		if t.Game.Traits.Ends {
			c = max(c, s.ending(s.node(t.Game), t.Part))
		}
	}
	return c
}

// rememberFormula is byFormula outside a task. A cheap formula is quicker to work out again than to look up.
func (s *Solver) rememberFormula(n *node, p game.Part, q question) memo.Cell {
	if q == lost && n.formulas == game.GrundyFormula { // keep the value, and not just who wins
		return q.fromGrundy(s.rememberFormula(n, p, grundy))
	}
	before := s.Meter.Steps()
	c := s.byFormula(n, p, q)
	dear := s.Meter.Steps()-before > cheapFormula || p.Game.Width == 0 // a stored state has to be unpacked, too
	if c != memo.Unknown && dear && n.get(q, p.Key) == memo.Unknown {
		s.table(n, q).Add(p.Key, c)
	}
	return c
}

func (s *Solver) byFormula(n *node, p game.Part, q question) memo.Cell {
	kinds := n.formulas
	if q != lost {
		kinds &= game.GrundyFormula
	}
	if kinds == 0 {
		return memo.Unknown
	}
	formula, result := p.Game.Rules.Formula(p, kinds)
	if formula == nil {
		return memo.Unknown
	}
	n.usedRules.formula = true
	if game.KindOf(formula) == game.WinsFormula {
		return memo.Truth(result == 0)
	}
	return q.fromGrundy(memo.Number(result))
}

// evaluate answers the question of the last task, which glance could not.
func (s *Solver) evaluate(n *node, p game.Part, q question) memo.Cell {
	switch {
	case q == steps:
		return s.searchSteps(n, p)
	case q == tame:
		return s.searchTame(n, p)
	case p.Game == s.misere.written:
		return s.ask(s.misere.multisetOf(p), q)
	case p.Game == s.misere.multisets && s.mode != Plain:
		if c, decided := s.byTameness(n, p); decided {
			return q.fromGrundy(c)
		}
	}
	recursive := n.formulas != 0 && p.Game.Traits.Recursive
	if recursive {
		if c := s.byFormula(n, p, q); c != memo.Unknown {
			return c
		}
	}
	if n.reduces {
		if rule, result := p.Game.Rules.Reduce(p); rule != nil {
			return s.byReduce(n, p, q, rule, result)
		}
	}
	// A shortcut that declined before this task was cut off may have changed its mind.
	if recursive || n.reduces || s.path[len(s.path)-1].stalled {
		if c := s.byShortcut(n, p, q); c != memo.Unknown {
			return c
		}
	}
	switch q {
	case heat:
		if s.hasGoalMove(n, p, -1) {
			return memo.Hot
		}
		return memo.Zero
	case grundy:
		return s.searchGrundy(n, p)
	}
	return s.searchLost(n, p, int64(q-lost))
}

func (s *Solver) searchGrundy(n *node, p game.Part) memo.Cell {
	if p.Game.Traits.MayScore && n.get(heat, p.Key) < memo.Zero && s.hasGoalMove(n, p, -1) {
		return memo.Hot
	}
	k := s.sink(n, collectMex)
	if !s.run(p, k) {
		return k.answer
	}
	return k.mex.Least(s.Meter)
}

// searchLost decides whether p beside a Nim pile is lost, and stops at the first winning move.
func (s *Solver) searchLost(n *node, p game.Part, pile int64) memo.Cell {
	if p.Game.Traits.MayScore && n.get(heat, p.Key) < memo.Zero && s.hasGoalMove(n, p, goalLookahead) {
		return memo.Truth(false)
	}
	for smaller := range question(pile) {
		switch s.ask(p, lost+smaller) {
		case memo.Unknown:
			return memo.Unknown
		case memo.Truth(true):
			return memo.Truth(false)
		}
	}
	k := s.sink(n, findLoss)
	k.pile = pile
	if !s.run(p, k) && !k.found {
		return k.answer
	}
	return memo.Truth(!k.found)
}

// hasGoalMove looks through the first moves of p, or all if limit is negative, for one that ends the game by a goal.
func (s *Solver) hasGoalMove(n *node, p game.Part, limit int64) bool {
	k := s.sink(n, findGoal)
	k.left = limit
	s.run(p, k)
	return k.found
}

func (s *Solver) searchSteps(n *node, p game.Part) memo.Cell {
	refuseEndings(s.Meter, "steps", p.Game)
	longestEven, shortest, moves := int64(-1), int64(-1), int64(0)
	if !p.Game.Rules.Moves(p, game.SinkFunc(func(option []game.Term) bool {
		c := s.sumSteps(option)
		length := c.Number()
		if moves++; length%2 == 0 {
			longestEven = max(longestEven, length)
		} else if shortest < 0 || length < shortest {
			shortest = length
		}
		return c != memo.Unknown
	})) {
		return memo.Unknown
	}
	if n.stats.Moves += moves; longestEven >= 0 {
		return memo.Number(longestEven + 1)
	}
	return memo.Number(shortest + 1)
}

func (s *Solver) sumSteps(terms []game.Term) memo.Cell {
	longest := memo.Zero
	for _, t := range terms {
		s.Meter.Tick()
		c := s.ask(t.Part, steps)
		if c == memo.Unknown {
			return c
		}
		longest = max(longest, c)
	}
	return longest
}
