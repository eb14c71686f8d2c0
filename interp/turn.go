package interp

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sgl/sgl/interp/internal/game"
	"github.com/sgl/sgl/interp/internal/memo"
	"github.com/sgl/sgl/interp/internal/meter"
	"github.com/sgl/sgl/interp/internal/solve"
	"github.com/sgl/sgl/interp/internal/value"
	"github.com/sgl/sgl/lang/ir"
)

const (
	listedMoves = 40        // the most that a turn lists
	listEffort  = 5_000_000 // steps that looking for more moves may take
	shownPlaces = 12        // parts whose moves a turn describes, where it cannot list them
)

// A Turn is a position in a game that is being played. It never changes, so
// keeping one is all that it takes to undo a move. It is good until its session
// replaces a definition, and its methods count as the session's.
type Turn struct {
	Position string // as a program would write it, shortened if it is very long

	// Moves are all the moves, unless there are too many. Then they are the first few,
	// and Rules has a line for each part and each of its rules, to show what [Turn.Find] takes.
	Moves []Move
	Rules []string

	// Ending says why the game is over, or is "". If it is over, Won says whether the player to move has won.
	Ending string
	Won    bool

	session  *Session
	position *value.List
	twins    map[game.Part]bool
}

// A Move is one of the moves of a turn.
type Move struct {
	Text   string // as in "take k=2 in Bash(10, m=3)"
	Result string // what it leaves of that part

	placed placedMove
}

// Play returns the first turn of a game from the position that an expression gives.
func (s *Session) Play(ctx context.Context, position string) (t *Turn, err error) {
	start, err := s.evalPosition(ctx, position)
	if err != nil {
		return nil, err
	}
	err = s.run(ctx, func() {
		s.solver.Wins(s.machine.Games.Terms(start)) // a game that cannot be solved is refused before it begins
		t = s.newTurn(start)
	})
	return t, err
}

func (s *Session) newTurn(position *value.List) *Turn {
	t := &Turn{session: s, position: position, twins: s.twins(position)}
	t.Position, _ = s.spell(s.machine.Games.Terms(position)...)
	if t.Ending, t.Won = s.ending(position); t.Ending != "" {
		return t
	}
	complete := false
	err := s.meter.Try(listEffort, func() {
		complete = s.eachMove(position, func(move placedMove) bool {
			t.Moves = append(t.Moves, t.newMove(move))
			return len(t.Moves) <= listedMoves
		})
	})
	if err != nil && !errors.Is(err, meter.ErrBudget) {
		s.eachMove(position, func(placedMove) bool { return true }) // raise the error in its place
	}
	if !complete {
		const samples = 3
		if t.Moves, t.Rules = t.Moves[:min(samples, len(t.Moves))], s.describeRules(position); len(t.Moves) == 0 {
			s.eachMove(position, func(move placedMove) bool {
				t.Moves = append(t.Moves, t.newMove(move))
				return false
			})
		}
	}
	return t
}

func (t *Turn) newMove(move placedMove) Move {
	return Move{Text: t.session.describeMove(move, t.twins), Result: t.session.machine.Games.BriefSum(move.Result...), placed: move}
}

func (s *Session) ending(position *value.List) (why string, won bool) {
	terms := s.machine.Games.Terms(position)
	if s.solver.Over(terms) {
		if s.solver.Wins(terms) {
			return "that is a foul", true
		}
		return "that is the goal", false
	}
	// Where the formal last move of misere(...) is all that is left, nobody need make it.
	var moves []solve.Choice
	s.solver.Moves(terms, func(choice solve.Choice) bool {
		moves = append(moves, choice)
		return choice.Rule == nil && len(moves) == 1
	})
	if len(moves) == 0 {
		return "no move is left", false
	} else if len(moves) == 1 && moves[0].Rule == nil && s.solver.Wins(terms) {
		return "no move is left, and whoever moved last loses", true
	}
	return "", false
}

func (s *Session) describeRules(position *value.List) (lines []string) {
	var previous *ir.Game
	s.eachPlace(position, func(p place) bool {
		if p.number > shownPlaces {
			lines = append(lines, "and so on")
			return false
		}
		lines = append(lines, fmt.Sprintf("part %d is %s", p.number, s.machine.Games.BriefPart(p.Part)))
		if p.Game.Def != previous {
			for _, rule := range p.Game.Def.Moves {
				lines = append(lines, "  "+describeRule(p.Game.Def, rule))
			}
		}
		previous = p.Game.Def
		return true
	})
	return lines
}

// describeRule returns a rule up to its arrow, as in "take for k in 1..n".
func describeRule(def *ir.Game, rule *ir.Rule) string {
	words := []string{ruleName(def, rule)}
	for _, c := range rule.Clauses {
		switch text := c.Expr.Span.Text(); c.Kind {
		case ir.ForClause:
			words = append(words, "for", c.Pattern.Span.Text(), "in", text)
		case ir.LetClause:
			words = append(words, "let", c.Pattern.Span.Text(), "=", text)
		default:
			words = append(words, "if", text)
		}
	}
	return oneLine(strings.Join(words, " "))
}

// After returns the turn that follows one of t's moves.
func (t *Turn) After(ctx context.Context, move Move) (next *Turn, err error) {
	s := t.session
	if move.placed.path == nil {
		return nil, errors.New("that is not a move")
	}
	err = s.run(ctx, func() { next = s.newTurn(s.after(t.position, move.placed)) })
	return next, err
}

// Best returns a winning move if there is one, and otherwise a move that does not give the game away at once.
func (t *Turn) Best(ctx context.Context) (move Move, wins bool, err error) {
	s := t.session
	if t.Ending != "" {
		return move, false, errors.New("the game is over")
	}
	err = s.run(ctx, func() {
		var choice solve.Choice
		if choice, wins = s.solver.Best(s.machine.Games.Terms(t.position)); wins {
			move = t.newMove(s.locate(t.position, choice))
			return
		}
		move = t.Moves[0]
		_ = s.meter.Try(listEffort, func() { // any move will do, if this takes long
			s.eachMove(t.position, func(other placedMove) bool {
				rash := s.isRash(other.Result)
				if !rash {
					move = t.newMove(other)
				}
				return rash
			})
		})
	})
	return move, wins, err
}

// isRash reports whether a move with this result is a foul, or lets the opponent reach a goal.
func (s *Session) isRash(result []game.Term) bool {
	mayEnd := slices.ContainsFunc(result, func(t game.Term) bool { return t.Game.Traits.MayEnd })
	return mayEnd && slices.Contains([]memo.Cell{memo.Foul, memo.Hot}, s.solver.Grundy(result))
}
