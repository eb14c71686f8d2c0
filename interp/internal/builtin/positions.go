package builtin

import (
	"github.com/sgl/sgl/interp/internal/game"
	"github.com/sgl/sgl/interp/internal/meter"
	"github.com/sgl/sgl/interp/internal/solve"
	"github.com/sgl/sgl/interp/internal/value"
	"github.com/sgl/sgl/lang/ir"
)

func positionFuncs() []*Func {
	const entry = "(int, str, [int])"
	asking := []*Func{
		define("sg", "The Grundy value: the mex of the options' values, and for a sum the xor of its parts' values.", "sg(Nim(3) + Nim(5))", func(c Call) value.Value {
			terms := c.terms()
			return value.Int(c.Solver.Value(c.Solver.Grundy(terms), terms))
		}, "(p: game) -> int"),
		define("wins", "Whether the player to move wins.", "wins(Bash(10, m=3))", func(c Call) value.Value {
			return value.Bool(c.Solver.Wins(c.terms()))
		}, "(p: game) -> bool"),
		define("loses", "Whether the player to move loses.", "loses(Nim(4) + Nim(4))", func(c Call) value.Value {
			return value.Bool(!c.Solver.Wins(c.terms()))
		}, "(p: game) -> bool"),
		define("options", "The position after each move: parts left to right, rules top to bottom, bindings in order.", "options(Nim(2))", func(c Call) value.Value {
			return c.forEachMove(c.option)
		}, "(p: game) -> [game]"),
		define("moves", "For each option, the index of the part that moves, the move's name, and the integers that its for clauses bound.", "moves(Nim(2))", func(c Call) value.Value {
			return c.forEachMove(c.entry)
		}, "(p: game) -> ["+entry+"]"),
		define("best", "An option that wins. In a lost position it is an error.", "best(Nim(3) + Nim(5))", func(c Call) value.Value {
			return c.option(c.best())
		}, "(p: game) -> game").restricted(ir.UseInHints),
		define("best_move", "The entry of moves(p) for best(p).", "best_move(Nim(3) + Nim(5))", func(c Call) value.Value {
			return c.entry(c.best())
		}, "(p: game) -> "+entry).restricted(ir.UseInHints),
		define("steps", "How long play lasts if every turn moves in every part that can move, the winner drags it out and the loser hurries.", "steps(Bash(7, m=2))", func(c Call) value.Value {
			return value.Int(c.Solver.Steps(c.terms()))
		}, "(p: game) -> int"),
		define("outcome", `"win", "lose" or "draw" for the player to move. It alone accepts games whose positions can repeat.`, "outcome(Token(0, next=[[1], [0]]))", func(c Call) value.Value {
			return c.text(c.Solver.Outcome(c.list(0)).String())
		}, "(p: game) -> str"),
	}
	for _, f := range asking {
		f.Asks = true
	}
	return append(asking,
		define("parts", "The parts of a sum, as written.", "parts(Nim(1) + Nim(2))", func(c Call) value.Value {
			terms := c.terms()
			parts := meter.Make[*value.List](c.Meter, len(terms))
			for i, t := range terms {
				parts[i] = c.Games.Position(t)
			}
			return value.Of(value.Refs(parts))
		}, "(p: game) -> [game]"),
		define("misere", "One part: p, played so that whoever cannot move wins.", "wins(misere(Nim(1) + Nim(1)))", func(c Call) value.Value {
			return value.Of(c.Games.Position(game.Term{Part: c.Misere.Of(c.list(0)), Copies: 1}))
		}, "(p: game) -> game"),
	)
}

func (c Call) terms() []game.Term { return c.Games.Terms(c.list(0)) }

func (c Call) forEachMove(describe func(solve.Choice) value.Value) value.Value {
	var all value.Builder
	c.Solver.Moves(c.terms(), func(choice solve.Choice) bool {
		all.Add(c.Meter, describe(choice))
		return true
	})
	return value.Of(all.List())
}

func (c Call) option(choice solve.Choice) value.Value {
	return value.Of(c.Games.Replace(c.list(0), choice.Index, choice.Result))
}

func (c Call) entry(choice solve.Choice) value.Value {
	name := ""
	if choice.Rule != nil {
		name = choice.Rule.Name
	}
	var numbers []int64
	for _, binding := range choice.Bindings {
		if binding.Var.Type.Kind == ir.IntKind {
			numbers = append(numbers, binding.Value.N)
		}
	}
	return value.Of(value.Tuple(c.Meter, value.Int(int64(choice.Index)), c.text(name), intList(numbers)))
}

func (c Call) best() solve.Choice {
	choice, ok := c.Solver.Best(c.terms())
	if ok {
		return choice
	}
	if c.Solver.Over(c.terms()) {
		c.fail("%s is over, so it has no move", c.brief(0))
	}
	err := c.Meter.Errorf("%s is lost, so no move wins", c.brief(0))
	err.Notes = []string{"ask wins(...) first"}
	panic(err)
}
