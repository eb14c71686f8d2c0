package interp

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/sgl/sgl/interp/internal/compile"
	"github.com/sgl/sgl/interp/internal/game"
	"github.com/sgl/sgl/interp/internal/value"
	"github.com/sgl/sgl/lang"
	"github.com/sgl/sgl/lang/ir"
	"github.com/sgl/sgl/lang/source"
)

// Find returns the move that a player has typed: the name of a rule and the values of
// its for clauses, and then the part if several would do. The values are expressions.
//
//	take 2
//	slide i=0, k=1e9
//	take(2) in Bash(10, m=3)
//	take 2 in part 3
//
// The position that the move leaves will also do, where there are not too many to look through.
func (t *Turn) Find(ctx context.Context, text string) (move Move, err error) {
	if t.Ending != "" {
		return move, errors.New("the game is over")
	}
	s := t.session
	var refusal error
	err = s.run(ctx, func() {
		var found placedMove
		if found, refusal = t.find(text); refusal == nil {
			move = t.newMove(found)
		}
	})
	return move, errors.Join(err, refusal)
}

// A typedMove is a move as it was typed, taken apart.
type typedMove struct {
	name, values, part string
}

func parseMove(text string) (typed typedMove) {
	text = strings.TrimSpace(text)
	if pieces := splitOutside(text, " in "); len(pieces) > 1 {
		typed.part = strings.TrimSpace(pieces[len(pieces)-1])
		text = strings.Join(pieces[:len(pieces)-1], " in ")
	}
	typed.name = text
	if end := strings.IndexFunc(text, func(r rune) bool { return unicode.IsSpace(r) || narrow(r) == '(' }); end >= 0 {
		typed.name, typed.values = text[:end], strings.TrimSpace(text[end:])
	}
	return typed
}

// narrow returns the ASCII twin of a full-width form, and any other character as it is.
func narrow(r rune) rune {
	if p := width.LookupRune(r); p.Kind() == width.EastAsianFullwidth {
		return p.Narrow()
	}
	return r
}

// splitOutside splits text at each separator that is outside brackets and strings, and drops empty pieces.
func splitOutside(text, separator string) (pieces []string) {
	runes, mark := []rune(text), []rune(separator)
	start, depth, quoted := 0, 0, false
	for i := 0; i < len(runes); i++ {
		switch r := narrow(runes[i]); {
		case quoted && r == '\\':
			i++
		case strings.ContainsRune(`"“”`, r):
			quoted = !quoted
		case quoted:
		case strings.ContainsRune("([【", r):
			depth++
		case strings.ContainsRune(")]】", r):
			depth--
		case depth == 0 && strings.Map(narrow, string(runes[i:min(len(runes), i+len(mark))])) == separator:
			pieces, start = append(pieces, string(runes[start:i])), i+len(mark)
			i = start - 1
		}
	}
	return slices.DeleteFunc(append(pieces, string(runes[start:])), func(piece string) bool { return strings.TrimSpace(piece) == "" })
}

func (t *Turn) find(text string) (placedMove, error) {
	s, typed := t.session, parseMove(text)
	places, err := t.places(typed.part)
	if err != nil {
		return placedMove{}, err
	}
	var names []string
	var found []placedMove
	var illegal placedMove
	var refusal error
	bindings := map[*ir.Rule][]game.Binding{}
	for _, p := range places {
		for _, rule := range p.Game.Def.Moves {
			name := ruleName(p.Game.Def, rule)
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
			if keyword, _, _ := strings.Cut(name, "#"); typed.name != name && typed.name != keyword {
				continue
			}
			if _, done := bindings[rule]; !done {
				if bindings[rule], err = s.bind(name, rule, typed.values); refusal == nil {
					refusal = err
				}
			}
			if bindings[rule] == nil {
				continue
			}
			if move, legal := s.replay(p, rule, bindings[rule]); legal {
				found = append(found, move)
			} else {
				illegal = placedMove{p, game.Move{Rule: rule, Bindings: bindings[rule]}}
			}
		}
	}
	switch {
	case len(found) > 0:
		return t.onlyMove(found)
	case illegal.Rule != nil && len(places) == 1:
		return illegal, fmt.Errorf("%s is not allowed\n  the rule is: %s", s.describeMove(illegal, t.twins), describeRule(illegal.Game.Def, illegal.Rule))
	case illegal.Rule != nil:
		return illegal, fmt.Errorf("no part allows %s\n  the rule is: %s", s.nameMove(illegal), describeRule(illegal.Game.Def, illegal.Rule))
	case refusal != nil:
		return placedMove{}, refusal
	}
	if e, err := s.scope.Expr(&source.File{Text: text}); err == nil && e.Type.Kind == ir.GameKind {
		return t.moveTo(s.machine.Eval(e), names)
	}
	if near := lang.Suggest(typed.name, names); len(near) > 0 {
		return placedMove{}, fmt.Errorf("no move is called %s; did you mean %s?", typed.name, near[0])
	}
	return placedMove{}, fmt.Errorf("no move is called %s; the moves are %s", typed.name, strings.Join(names, ", "))
}

// places returns the parts that a player may mean by some text: all for "", or one by its number or as it is written.
func (t *Turn) places(text string) (places []place, err error) {
	s := t.session
	s.eachPlace(t.position, func(p place) bool {
		places = append(places, p)
		return true
	})
	if text == "" {
		return places, nil
	}
	if n, err := strconv.Atoi(strings.TrimSpace(strings.TrimPrefix(strings.Map(narrow, text), "part "))); err == nil {
		if n < 1 || n > len(places) {
			return nil, fmt.Errorf("there is no part %d: the position has %s", n, plural(int64(len(places)), "part"))
		}
		return places[n-1 : n], nil
	}
	wanted, err := s.typedValue(text, game.PositionType)
	if err != nil {
		return nil, err
	}
	terms := s.machine.Games.Terms(wanted.L)
	if places = slices.DeleteFunc(places, func(p place) bool { return len(terms) != 1 || p.Part != terms[0].Part }); len(places) > 0 {
		return places, nil
	}
	return nil, fmt.Errorf("%s is not a part of this position", text)
}

// bind reads the values of a rule's variables, by position or by name. It returns nil only with an error.
func (s *Session) bind(name string, rule *ir.Rule, text string) ([]game.Binding, error) {
	vars := compile.LoopVariables(rule.Clauses)
	readings := [][]string{splitOutside(text, ","), splitOutside(text, " ")}
	if runes := []rune(text); len(runes) >= 2 && narrow(runes[0]) == '(' && narrow(runes[len(runes)-1]) == ')' {
		readings = append(readings, splitOutside(string(runes[1:len(runes)-1]), ","))
	}
	chosen := slices.IndexFunc(readings, func(values []string) bool { return len(values) == len(vars) })
	if chosen < 0 {
		form := []string{name}
		for _, v := range vars {
			form = append(form, v.Name+"=...")
		}
		return nil, fmt.Errorf("%s needs %s: %s", name, plural(int64(len(vars)), "value"), strings.Join(form, " "))
	}
	bindings := make([]game.Binding, len(vars))
	for i, text := range readings[chosen] {
		if sides := splitOutside(text, "="); len(sides) == 2 && !strings.Contains(text, "==") {
			label := strings.TrimSpace(sides[0])
			if i, text = slices.IndexFunc(vars, func(v *ir.Var) bool { return v.Name == label }), sides[1]; i < 0 {
				return nil, fmt.Errorf("%s has no value called %s", name, label)
			}
		}
		if bindings[i].Var != nil {
			return nil, fmt.Errorf("%s is given twice", vars[i].Name)
		}
		v, err := s.typedValue(strings.TrimSpace(text), vars[i].Type)
		if err != nil {
			return nil, err
		}
		bindings[i] = game.Binding{Var: vars[i], Value: v}
	}
	return bindings, nil
}

// typedValue evaluates an expression that must be of some type.
func (s *Session) typedValue(text string, want *ir.Type) (value.Value, error) {
	e, err := s.scope.Expr(&source.File{Name: "move", Text: text})
	if err != nil {
		return value.Value{}, err
	}
	plain := func(t *ir.Type) string { return strings.ReplaceAll(t.String(), "nat", "int") }
	if empty := e.Op == ir.List && len(e.Args) == 0; plain(e.Type) != plain(want) && !(empty && want.Kind == ir.ListKind) {
		return value.Value{}, &source.Error{Span: e.Span, Message: "got " + plain(e.Type) + ", want " + plain(want)}
	}
	return s.machine.Eval(e), nil
}

// onlyMove returns the first of some moves, if all the others come to the same.
func (t *Turn) onlyMove(moves []placedMove) (placedMove, error) {
	s, first := t.session, moves[0]
	for _, other := range moves[1:] {
		if !other.peer(first.place) {
			return first, fmt.Errorf("that can be played in several parts; say which, as in: %s in part %d", s.nameMove(first), first.number)
		} else if !slices.Equal(other.Result, first.Result) {
			return first, fmt.Errorf("that may be %s or %s; say which", s.nameMove(first), s.nameMove(other))
		}
	}
	return first, nil
}

// moveTo looks for a move that leaves the given position.
func (t *Turn) moveTo(goal value.Value, names []string) (found placedMove, err error) {
	s, missing := t.session, true
	if s.meter.Try(listEffort, func() {
		missing = s.eachMove(t.position, func(move placedMove) bool {
			found = move
			return !value.Equal(s.meter, value.Of(s.after(t.position, move)), goal)
		})
	}) != nil {
		return found, fmt.Errorf("there are too many moves to look through; type one by its name: %s", strings.Join(names, ", "))
	}
	if missing {
		return found, fmt.Errorf("no move leaves %s", s.machine.Games.Brief(goal, game.PositionType))
	}
	return found, nil
}
