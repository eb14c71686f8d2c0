package repl

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"github.com/sgl/sgl/interp"
)

// Play runs the files and code of config, and then a game from a position against
// a perfect opponent, who moves first if second is set. It returns nil when the
// game is over, whoever has won, and when the player quits or the input ends.
func (c *Console) Play(config Config, position string, second bool) error {
	r, err := c.start(config)
	if err != nil {
		return err
	}
	defer r.finish()
	err = r.compute(func(ctx context.Context) error {
		return r.session.Run(ctx, slices.Concat(config.Files, config.Code)...)
	})
	if err != nil {
		return err
	}
	if err := r.play(position, second); err != nil {
		return err
	}
	return r.settle(nil)
}

// A match is a game in progress.
type match struct {
	*repl
	turn    *interp.Turn   // the player's
	moves   []interp.Move  // that have numbers: the turn's, and then a hint that is not among them
	earlier []*interp.Turn // the player's, for undo
	typed   history
	over    bool
}

func (r *repl) play(position string, second bool) error {
	m := &match{repl: r}
	err := r.compute(func(ctx context.Context) (err error) {
		if m.turn, err = r.session.Play(ctx, position); err != nil {
			return err
		}
		m.say("Type a move or its number, or hint, undo, help or quit.")
		if second {
			m.showPosition(m.turn)
			return m.reply(ctx, m.turn)
		}
		m.begin(m.turn)
		return nil
	})
	for err == nil && !m.over {
		var text string
		text, err = r.read(prompt{first: "move> ", more: " ...> ", history: m.typed.entries, complete: m.complete})
		if errors.Is(err, context.Canceled) && text != "" && r.InputIsTerminal() {
			err = nil
		} else if err == nil {
			m.typed.add(text)
			err = m.respond(text)
		}
	}
	if err == io.EOF {
		return nil
	}
	return err
}

func (m *match) respond(text string) error {
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line == "" || m.over {
			continue
		}
		if err := m.settle(m.compute(func(ctx context.Context) error { return m.act(ctx, line) })); err != nil {
			return err
		}
	}
	return nil
}

var playHelp = [][2]string{
	{"2", "the move with that number in the list"},
	{"take 5", "a move by its name and values, which may be expressions"},
	{"take 5 in 2", "the same in part 2, or in a part written out: take 5 in Nim(9)"},
	{"Nim(4) + Nim(1)", "the move that leaves this position"},
	{"hint", "show a winning move, if there is one"},
	{"undo", "take back your last move"},
	{"moves", "show the position and its moves again"},
	{"quit", "end the game"},
}

func (m *match) act(ctx context.Context, line string) error {
	switch word := strings.TrimPrefix(width.Fold.String(line), ":"); word {
	case "quit", "q", "exit":
		return io.EOF
	case "help", "?":
		m.out.printTerms(playHelp)
	case "moves":
		m.begin(m.turn)
	case "hint", "h":
		return m.hint(ctx)
	case "undo", "u":
		last := len(m.earlier) - 1
		if last < 0 {
			return errors.New("there is no move to take back")
		}
		m.say("Your last move is taken back.")
		m.begin(m.earlier[last])
		m.earlier = m.earlier[:last]
	default:
		return m.move(ctx, line)
	}
	return nil
}

func (m *match) hint(ctx context.Context) error {
	move, wins, err := m.turn.Best(ctx)
	if err != nil {
		return err
	}
	if !wins {
		m.say("No move wins against perfect play.")
		return nil
	}
	index := slices.IndexFunc(m.moves, func(listed interp.Move) bool { return listed.Text == move.Text && listed.Result == move.Result })
	if index < 0 {
		index, m.moves = len(m.moves), append(m.moves, move)
	}
	m.moves[index] = move // two long moves may look alike once they are shortened
	m.say(fmt.Sprintf("A winning move: %s (number %d)", move.Text, index+1))
	return nil
}

// move plays the player's move and the reply. If either fails, the turn stays as it was.
func (m *match) move(ctx context.Context, text string) error {
	from := m.turn
	move, err := m.choose(ctx, text)
	if err != nil {
		return err
	}
	next, err := from.After(ctx, move)
	if err != nil {
		return err
	}
	m.say("You play " + move.Text + ", which leaves " + next.Position)
	if err := m.reply(ctx, next); err != nil {
		m.status.freshLine()
		m.say("Your move is taken back, as no reply was found.")
		return err
	}
	m.earlier = append(m.earlier, from)
	return nil
}

func (m *match) choose(ctx context.Context, text string) (interp.Move, error) {
	n, err := strconv.ParseUint(width.Fold.String(text), 10, 64)
	if err != nil {
		return m.turn.Find(ctx, text)
	}
	if n < 1 || n > uint64(len(m.moves)) {
		return interp.Move{}, fmt.Errorf("the list has no move %d; it ends at %d\n  to give values, start with a name such as %s", n, len(m.moves), strings.Fields(m.moves[0].Text)[0])
	}
	return m.moves[n-1], nil
}

// reply plays the opponent's turn, and begins the player's.
func (m *match) reply(ctx context.Context, turn *interp.Turn) error {
	if turn.Ending != "" {
		m.end(turn, !turn.Won)
		return nil
	}
	move, _, err := turn.Best(ctx)
	if err == nil {
		turn, err = turn.After(ctx, move)
	}
	if err == nil {
		m.say("I play " + move.Text)
		m.begin(turn)
	}
	return err
}

// begin makes a turn the player's, and shows it.
func (m *match) begin(turn *interp.Turn) {
	m.turn, m.moves = turn, slices.Clone(turn.Moves)
	if m.showPosition(turn); turn.Ending != "" {
		m.end(turn, turn.Won)
		return
	}
	digits := len(strconv.Itoa(len(turn.Moves)))
	var items []string
	for i, move := range turn.Moves {
		// A position of one part need not name it in each move.
		item := fmt.Sprintf("%*d. %s", digits, i+1, strings.TrimSuffix(move.Text, " in "+turn.Position))
		if len(turn.Rules) == 0 { // or else these are only samples of what to type
			item += " -> " + move.Result
		}
		items = append(items, item)
	}
	m.out.printColumns(items)
	if len(turn.Rules) > 0 {
		m.say("There are too many moves to list. Type any other by its name and values:")
		for _, line := range turn.Rules {
			m.out.println(wrap("  "+line, m.out.width(), "      "))
		}
	}
}

func (m *match) showPosition(turn *interp.Turn) {
	m.out.println("")
	m.out.println(m.out.paint(bold, wrap("Position: "+turn.Position, m.out.width(), "  ")))
}

func (m *match) end(turn *interp.Turn, playerWon bool) {
	winner := m.out.paint(red, "I win")
	if m.over = true; playerWon {
		winner = m.out.paint(green, "You win")
	}
	m.out.println(winner + ": " + turn.Ending + ".")
}

func (m *match) say(text string) { m.out.println(wrap(text, m.out.width(), "    ")) }

func (m *match) complete(before string) completion {
	word := lastWord(before)
	if word != strings.TrimLeft(before, " ") {
		return completeName(before, m.session.Names())
	}
	all := plainChoices("hint", "undo", "moves", "help", "quit")
	for _, move := range m.turn.Moves {
		all = append(all, choice{text: strings.Fields(move.Text)[0] + " "})
	}
	for _, line := range m.turn.Rules {
		if rule, indented := strings.CutPrefix(line, "  "); indented {
			all = append(all, choice{text: strings.Fields(rule)[0] + " "})
		}
	}
	return choose(word, all)
}
