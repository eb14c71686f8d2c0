package compile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sgl/sgl/interp/internal/game"
	"github.com/sgl/sgl/interp/internal/value"
	"github.com/sgl/sgl/lang/ir"
)

// A maker fills in the defaults of one list of fields, and tests their conditions.
type maker struct {
	unit     *unit
	ready    bool // it is compiled when it is first needed, and that can be interrupted
	fields   []*ir.Field
	cells    []*value.Value
	params   []*value.Value // which state fields can see
	defaults []func() value.Value
	nat      []bool
	where    []*ir.Expr
	holds    []func() bool
}

// An origin is where a position is written. The zero origin is a position that is not, with every field given.
type origin struct {
	expr *ir.Expr
	unit *unit
}

func (o origin) arg(i int) *ir.Expr {
	if o.expr == nil {
		return nil
	}
	return o.expr.Args[i]
}

func (r *rules) prepare(k *maker, fields []*ir.Field, where []*ir.Expr) {
	u := r.newUnit()
	k.unit, k.fields, k.where = u, fields, where // first, as compiling the rest asks which unit this is
	k.cells, k.params = u.fieldCells(fields), u.fieldCells(r.def.Params)
	k.nat = each(fields, func(f *ir.Field) bool { return hasNat(f.Var.Type) })
	k.defaults, k.holds = u.defaults(fields), each(where, u.bool)
	k.ready = true
}

func (u *unit) fieldCells(fields []*ir.Field) []*value.Value {
	return each(fields, func(f *ir.Field) *value.Value { return u.cell(f.Var) })
}

// A flaw is the index of the field that is negative or of the condition that is false; the other is -1.
type flaw struct{ negative, broken int }

var flawless = flaw{-1, -1}

// complete fills in the values that the origin leaves out, from its argument number offset on.
func (k *maker) complete(g *game.Game, values []value.Value, from origin, offset int) flaw {
	k.unit.enter()
	k.unit.setGame(g, k.params)
	found := flawless
	for i, cell := range k.cells {
		if from.expr != nil && from.arg(offset+i) == nil {
			values[i] = k.defaults[i]()
		}
		if *cell = values[i]; k.nat[i] && !value.Natural(k.unit.meter, values[i], k.fields[i].Var.Type) {
			found.negative = i
			break
		}
	}
	if found == flawless {
		found.broken = slices.IndexFunc(k.holds, func(holds func() bool) bool { return !holds() })
	}
	k.unit.leave()
	return found
}

// instance returns the game with the given parameters, once their defaults are filled in.
func (r *rules) instance(params []value.Value, from origin) *game.Game {
	m, offset := r.m, len(r.def.State)
	var key []byte
	for i, param := range params {
		if from.expr != nil && from.arg(offset+i) == nil {
			key = append(key, 0)
		} else {
			key = value.PackInt(append(key, 1), m.labels.Of(m.Meter, param))
		}
	}
	if g := r.instances[string(key)]; g != nil {
		return g
	}
	if !r.paramMaker.ready {
		r.prepare(&r.paramMaker, r.def.Params, r.def.ParamWhere)
	}
	if found := r.paramMaker.complete(nil, params, from, offset); found != flawless {
		r.reject(&r.paramMaker, found, from, offset, nil, params)
	}
	var g *game.Game
	if from.expr != nil && slices.Contains(from.expr.Args[offset:], nil) {
		g = r.instance(params, origin{})
	} else {
		// The game gets copies, as a var may go on to change the lists that it owns.
		for i, param := range params {
			params[i], _ = value.Unpack(m.Meter, value.Pack(m.Meter, nil, param), r.def.Params[i].Var.Type)
		}
		g = m.Games.Add(r.def, params, r, r.traits())
	}
	r.instances[string(key)] = g
	return g
}

// admit fills in the defaults of a state, and fails if it is not valid.
func (r *rules) admit(g *game.Game, state []value.Value, from origin) {
	if found := r.states().complete(g, state, from, 0); found != flawless {
		r.reject(&r.stateMaker, found, from, 0, slices.Clone(state), g.Params)
	}
}

func (r *rules) states() *maker {
	if !r.stateMaker.ready {
		r.prepare(&r.stateMaker, r.def.State, r.def.Where)
	}
	return &r.stateMaker
}

// Instance returns the game with the given parameters, and fails if they are not valid.
func (m *Machine) Instance(def *ir.Game, params []value.Value) *game.Game {
	return m.rules(def).instance(slices.Clone(params), origin{})
}

// Part returns the part with the given state, and whether that state is valid.
func (m *Machine) Part(g *game.Game, state []value.Value) (game.Part, bool) {
	if m.rules(g.Def).states().complete(g, state, origin{}, 0) != flawless {
		return game.Part{}, false
	}
	return game.Part{Game: g, Key: g.Key(state)}, true
}

// Defaulted implements game.Rules.
func (r *rules) Defaulted(p game.Part) (count int) {
	if n := len(r.def.State); n == 0 || r.def.State[n-1].Default == nil {
		return 0
	}
	const effort = 1 << 24
	k, state := r.states(), p.State()
	_ = r.m.Meter.Try(effort, func() { // a default that fails equals nothing
		k.unit.enter()
		k.unit.setGame(p.Game, k.params)
		for i, cell := range k.cells {
			*cell = state[i]
		}
		for i := len(state) - 1; i >= 0 && k.defaults[i] != nil && r.m.identical(k.defaults[i](), state[i]); i-- {
			count++
		}
		k.unit.leave()
	})
	return count
}

// identical is == for the inside of a state, where the order of a position's parts counts.
func (m *Machine) identical(a, b value.Value) bool {
	return slices.Equal(value.Pack(m.Meter, nil, a), value.Pack(m.Meter, nil, b))
}

// reject fails with the reason why a position is not valid.
func (r *rules) reject(k *maker, found flaw, from origin, offset int, state, params []value.Value) {
	m := r.m
	if found.negative >= 0 && from.expr != nil { // defaults after that field were not filled in
		given := from.expr.Args[offset : offset+len(k.fields)]
		if missing := slices.Index(given[found.negative+1:], nil); missing >= 0 && state != nil {
			state = state[:found.negative+1+missing]
		} else if missing >= 0 {
			params = params[:found.negative+1+missing]
		}
	}
	position := m.Games.BriefFields(r.def, state, params)
	err := m.Meter.Errorf("%s is not a position: ", position)
	inRule := from.unit != nil && from.unit.rule != nil
	if inRule {
		err.Message = fmt.Sprintf("this %s leads to %s, but ", ruleWord(from.unit.rules.def, from.unit.rule), position)
	}
	if found.broken >= 0 {
		err.Message += r.def.Name + " needs " + oneLine(k.where[found.broken].Span.Text())
		panic(err)
	}
	field := k.fields[found.negative].Var
	err.Message += cannotBeNegative(field.Name, field.Type)
	if arg := from.arg(offset + found.negative); arg != nil {
		if err.Span = arg.Span; inRule && arg.Type.Kind == ir.IntKind && !arg.Span.File.Library {
			err.Notes = []string{"to rule such moves out, add: if " + staysNatural(arg)}
		}
	}
	panic(err)
}

func ruleWord(def *ir.Game, rule *ir.Rule) string {
	if slices.Contains(def.Reduces, rule) {
		return "reduce"
	}
	return "move"
}

// staysNatural spells the condition that e is not negative.
func staysNatural(e *ir.Expr) string {
	if e.Op == ir.Sub {
		return oneLine(e.Args[1].Span.Text() + " <= " + e.Args[0].Span.Text())
	}
	if e.Op == ir.If {
		return "(" + oneLine(e.Span.Text()) + ") >= 0"
	}
	return oneLine(e.Span.Text()) + " >= 0"
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
