package solve

import (
	"slices"

	"github.com/sgl/sgl/interp/internal/game"
	"github.com/sgl/sgl/interp/internal/memo"
)

// A part is tame if it, and everything that play can reach from it, has normal
// and misère values that are equal, or are 0 and 1 swapped. A sum of tame parts is
// tame, and is swapped just when all its parts are, so its misère value needs no search.
//
// The cell of the question is wild, or twice the normal value plus 1 if it is swapped.
const wild = memo.Hot

type genus struct {
	normal  int64
	swapped bool
}

func (g genus) misere() int64 { return g.normal ^ memo.Truth(g.swapped).Number() }

func (g genus) cell() memo.Cell { return memo.Number(2*g.normal + memo.Truth(g.swapped).Number()) }

// addTame adds a term to a genus. It returns the term's cell, which is no number if it is wild or left on the path.
func (s *Solver) addTame(g *genus, t game.Term) memo.Cell {
	c := s.ask(t.Part, tame)
	if c.IsNumber() {
		g.normal ^= c.Number() / 2 * (t.Copies % 2)
		g.swapped = g.swapped && c.Number()%2 == 1
	}
	return c
}

func (s *Solver) searchTame(n *node, p game.Part) memo.Cell {
	if p.Game.Traits.Ends {
		return wild
	}
	if c := s.byShortcut(n, p, tame); c != memo.Unknown {
		return c
	}
	var misere memo.Mex
	misere.Reset()
	normal, stuck, last := &s.sink(n, collectMex).mex, true, memo.Zero
	if !p.Game.Rules.Moves(p, game.SinkFunc(func(option []game.Term) bool {
		n.stats.Moves++
		sum := genus{swapped: true}
		for _, t := range option {
			if last = s.addTame(&sum, t); !last.IsNumber() {
				return false
			}
		}
		normal.Add(s.Meter, memo.Number(sum.normal))
		misere.Add(s.Meter, memo.Number(sum.misere()))
		stuck = false
		return true
	})) {
		return last
	}
	a, b := normal.Least(s.Meter).Number(), misere.Least(s.Meter).Number()
	switch {
	case stuck || a+b == 1:
		return genus{a, true}.cell()
	case a == b:
		return genus{a, false}.cell()
	}
	return wild
}

// byTameness values a multiset of several pieces, if all are tame. A lone piece is as quick to search, unless it has a shortcut.
func (s *Solver) byTameness(n *node, p game.Part) (c memo.Cell, decided bool) {
	ids := s.misere.members(p, make([]int64, 0, 32))
	if len(ids) == 1 {
		c = s.byMisereShortcut(s.misere.pieces[ids[0]].part)
	}
	if len(ids) < 2 {
		return c, c != memo.Unknown
	}
	sum := genus{swapped: true}
	for _, id := range slices.Backward(ids) {
		s.Meter.Tick()
		if c := s.addTame(&sum, game.Term{Part: s.misere.pieces[id].part, Copies: 1}); !c.IsNumber() {
			return memo.Unknown, c == memo.Unknown
		}
	}
	n.usedRules.tame = true
	return memo.Number(sum.misere()), true
}

// tameMove finds a move that reaches the aim in a misere sum of tame parts. It values
// each candidate from the one part that changes, where search would build the whole sum.
func (s *Solver) tameMove(a aim) (found game.Move, ok bool) {
	inner, isMisere := s.misere.Inner(a.part)
	if !isMisere || s.mode == Plain {
		return found, false
	}
	terms := s.Games.Terms(inner)
	var total, firm int64 // firm counts the parts that are not swapped
	for _, t := range terms {
		if s.Meter.Tick(); s.node(t.Game).get(tame, t.Key) == memo.Unknown && s.misere.ids[t.Part] >= 0 {
			return found, false // the sum was valued without it, and to find out may take much longer
		}
		c := s.resolve(t.Part, tame)
		if c == wild {
			return found, false
		}
		total, firm = total^c.Number()/2, firm+1-c.Number()%2
	}
	tried := map[game.Part]bool{}
	for i, t := range terms {
		if tried[t.Part] {
			continue
		}
		tried[t.Part] = true
		own := s.resolve(t.Part, tame).Number()
		if !t.Game.Rules.List(t.Part, func(move game.Move) bool {
			sum := genus{normal: total ^ own/2, swapped: firm == 1-own%2}
			for _, part := range move.Result {
				s.resolve(part.Part, tame) // it is, as the part that moves is
				s.addTame(&sum, part)
			}
			found = move
			return sum.misere() != a.want
		}) {
			return writtenRules{Misere: s.misere}.lift(inner, i, found), true
		}
	}
	return found, false
}
