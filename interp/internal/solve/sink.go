package solve

import (
	"slices"

	"github.com/sgl/sgl/interp/internal/game"
	"github.com/sgl/sgl/interp/internal/memo"
)

// A purpose is what a sink does with options.
type purpose uint8

const (
	collectMex purpose = iota // note every Grundy value
	findLoss                  // stop at one that is lost beside the pile
	findGoal                  // stop at one that is over by a goal
)

// A sink takes the options of the task at one depth. It stops the generator when
// it has found what it looks for, or when a question has been left on the path.
type sink struct {
	solver  *Solver
	node    *node
	purpose purpose
	found   bool
	pile    int64
	left    int64 // options that findGoal may still look at, if not negative
	mex     memo.Mex
	option  []game.Term

	// A shortcut that declined the task may change its mind as the search goes on. It is asked again when the game has had look moves.
	look   int64
	answer memo.Cell
}

// movesPerLook is how many moves a task goes through before its game's shortcut is asked again.
const movesPerLook = 1 << 12

func (s *Solver) sink(n *node, purpose purpose) *sink {
	for len(s.sinks) <= s.depth {
		s.sinks = append(s.sinks, &sink{solver: s})
	}
	k := s.sinks[s.depth]
	k.node, k.purpose, k.found, k.look, k.answer = n, purpose, false, n.stats.Moves+movesPerLook, memo.Unknown
	if purpose == collectMex {
		k.mex.Reset()
	}
	return k
}

func (s *Solver) run(p game.Part, k *sink) bool {
	if s.mode == Plain {
		return p.Game.Rules.Moves(p, k)
	}
	return p.Game.Rules.Batches(p, k)
}

// overtaken reports whether the shortcut now has the answer to the sink's task.
func (k *sink) overtaken() bool {
	if k.look = k.node.stats.Moves + movesPerLook; k.node.shortcut != nil && k.purpose != findGoal {
		t := k.solver.path[len(k.solver.path)-1]
		k.answer = k.solver.byShortcut(k.node, k.solver.part(t), t.question)
	}
	return k.answer != memo.Unknown
}

func (k *sink) Eager() bool { return k.purpose != findLoss }

func (k *sink) Single(option game.Part) bool {
	if k.node.stats.Moves++; k.node.stats.Moves > k.look && k.overtaken() {
		return false
	}
	s := k.solver
	switch k.purpose {
	case collectMex:
		if option.Game == k.node.game && k.node.tables[grundy] != nil { // most are known, and of the same game
			if c := k.node.tables[grundy].Get(option.Key); c > memo.Busy {
				k.mex.Add(s.Meter, c)
				return true
			}
		}
		return k.take(s.ask(option, grundy))
	case findLoss:
		return k.take(s.ask(option, lost+question(k.pile)))
	}
	return k.take(s.ending(s.node(option.Game), option))
}

func (k *sink) Sum(option []game.Term) bool {
	if k.node.stats.Moves++; k.node.stats.Moves > k.look && k.overtaken() {
		return false
	}
	switch k.purpose {
	case collectMex:
		return k.take(k.solver.sumGrundy(option))
	case findLoss:
		return k.take(k.solver.sumLost(option, k.pile))
	}
	return k.take(k.solver.sumEnding(option))
}

// take notes the answer for one option, and reports whether to go on.
func (k *sink) take(c memo.Cell) bool {
	switch k.purpose {
	case collectMex:
		k.mex.Add(k.solver.Meter, c)
		return c != memo.Unknown
	case findLoss:
		k.found = c == memo.Truth(true)
		return c == memo.Truth(false)
	}
	k.found = c == memo.Goal
	k.left--
	return !k.found && k.left != 0
}

// Batch first takes the options whose parts are all in tables. It saves the
// others, since asking about them runs rules, and then takes those one by one.
func (k *sink) Batch(columns []game.Column) bool {
	s, lanes := k.solver, len(columns[0].Keys)
	base := len(s.keys)
	var games [game.MaxColumns]*game.Game
	var tables [game.MaxColumns]*memo.Table
	asked := grundy
	if k.purpose == findLoss && len(columns) == 1 {
		asked = lost + question(k.pile)
	}
	for i, column := range columns {
		games[i], tables[i] = column.Game, s.table(s.node(column.Game), asked)
	}
	if k.purpose == collectMex && len(columns) == 1 {
		s.keys = k.mex.AddKnown(tables[0], columns[0].Keys, s.keys)
	} else if !k.takeKnown(columns, tables[:len(columns)], asked) {
		s.keys = s.keys[:base]
		return false
	}
	end, more := len(s.keys), true
	k.node.stats.Moves += int64(lanes - (end-base)/len(columns))
	for at := base; more && at < end; at += len(columns) {
		if len(columns) == 1 {
			more = k.Single(game.Part{Game: games[0], Key: s.keys[at]})
			continue
		}
		k.option = k.option[:0]
		for i := range columns {
			k.option = append(k.option, game.Term{Part: game.Part{Game: games[i], Key: s.keys[at+i]}, Copies: 1})
		}
		more = k.Sum(k.option)
	}
	s.keys = s.keys[:base]
	return more && (k.node.stats.Moves <= k.look || !k.overtaken())
}

func (k *sink) takeKnown(columns []game.Column, tables []*memo.Table, asked question) bool {
	s, lanes := k.solver, len(columns[0].Keys)
	s.cells = slices.Grow(s.cells[:0], 2*lanes)[:2*lanes]
	sums, next := s.cells[:lanes], s.cells[lanes:]
	tables[0].GetAll(columns[0].Keys, sums)
	for i, table := range tables[1:] {
		table.GetAll(columns[i+1].Keys, next)
		for lane, c := range next[:len(sums)] {
			if sum := sums[lane]; min(sum, c) <= memo.Busy {
				sums[lane] = memo.Unknown
			} else {
				sums[lane] = sum.Plus(c)
			}
		}
	}
	for lane, sum := range sums {
		switch {
		case sum <= memo.Busy:
			for _, column := range columns {
				s.keys = append(s.keys, column.Keys[lane])
			}
		case k.purpose == collectMex:
			k.mex.Add(s.Meter, sum)
		case k.purpose == findLoss && asked == grundy:
			if !k.take(memo.Truth(sum.Lost(k.pile))) {
				return false
			}
		case k.purpose == findLoss && sum == memo.Truth(false):
		case !k.take(sum):
			return false
		}
	}
	return true
}
