package compile

import (
	"slices"

	"github.com/sgl/sgl/interp/internal/game"
	"github.com/sgl/sgl/interp/internal/value"
	"github.com/sgl/sgl/lang/ir"
)

// part compiles G(...) to code that returns a valid part. The two common kinds of
// state go straight to their key; whatever is unusual or wrong is left to rules.admit.
func (u *unit) part(e *ir.Expr) func() game.Part {
	m, r := u.m, u.m.rules(e.Game)
	state, instance := e.Args[:len(e.Game.State)], u.instance(e)
	switch {
	case slices.Contains(state, nil):
	case r.width != 0:
		return u.packedPart(e, r, instance)
	default:
		return u.storedPart(e, r, instance)
	}
	push := u.arguments(state, func(*ir.Expr) use { return look })
	return func() game.Part {
		base := push()
		g := instance()
		u.meter.Site = &e.Span
		fields := slices.Clone(m.args[base:])
		m.args = m.args[:base]
		r.admit(g, fields, origin{e, u})
		return game.Part{Game: g, Key: g.Key(fields)}
	}
}

// inherits reports whether a position that is written in u is of u's own game, with the same parameters.
func (u *unit) inherits(e *ir.Expr) bool {
	if u.rules == nil || u.rules.def != e.Game || u == u.rules.paramMaker.unit {
		return false
	}
	for i, arg := range e.Args[len(e.Game.State):] {
		if arg == nil || arg.Op != ir.Load || arg.Var != e.Game.Params[i].Var {
			return false
		}
	}
	return true
}

// instance compiles the parameters of a position to code that returns the game with them.
func (u *unit) instance(e *ir.Expr) func() *game.Game {
	if u.inherits(e) {
		return func() *game.Game { return u.game }
	}
	m, r := u.m, u.m.rules(e.Game)
	args := e.Args[len(e.Game.State):]
	var last *game.Game
	labels := make([]int64, len(args))
	push := u.arguments(args, func(*ir.Expr) use { return look })
	find := func() *game.Game {
		base, same := push(), last != nil
		u.meter.Site = &e.Span
		for i, param := range m.args[base:] {
			same = same && labels[i] == m.labels.Of(u.meter, param)
		}
		if !same {
			last = r.instance(slices.Clone(m.args[base:]), origin{e, u})
			for i, param := range m.args[base:] {
				labels[i] = m.labels.Of(u.meter, param)
			}
		}
		m.args = m.args[:base]
		return last
	}
	if slices.ContainsFunc(args, func(arg *ir.Expr) bool { return !isConstant(arg) }) {
		return find
	}
	return func() *game.Game {
		if last != nil {
			return last
		}
		return find()
	}
}

// isConstant reports whether an argument is left out, a literal, or a top-level let.
func isConstant(arg *ir.Expr) bool {
	return arg == nil || isLiteral(arg) || arg.Op == ir.Load && arg.Var.Global && !arg.Var.Mutable && !value.HoldsPositions(arg.Type)
}

// packedPart compiles a position whose fields are a few numbers.
func (u *unit) packedPart(e *ir.Expr, r *rules, instance func() *game.Game) func() game.Part {
	fields := each(e.Args[:len(e.Game.State)], u.operand)
	conditional := len(e.Game.Where) > 0
	careful := func(g *game.Game, numbers ...int64) game.Part {
		var state [game.MaxPacked]value.Value
		for i, n := range numbers {
			state[i].N = n
		}
		u.meter.Site = &e.Span
		r.admit(g, state[:len(numbers)], origin{e, u})
		return game.Part{Game: g, Key: g.IntKey(numbers)}
	}
	switch {
	case len(fields) == 1:
		first := fields[0]
		return func() game.Part {
			n, g := first.get(), instance()
			if n < 0 || conditional {
				return careful(g, n)
			}
			return game.Part{Game: g, Key: n}
		}
	case len(fields) == 2:
		first, second, width := fields[0], fields[1], r.width&63
		return func() game.Part {
			a, b, g := first.get(), second.get(), instance()
			if uint64(a|b)>>width != 0 || conditional {
				return careful(g, a, b)
			}
			return game.Part{Game: g, Key: a<<width | b}
		}
	}
	return func() game.Part {
		var numbers [game.MaxPacked]int64
		var all int64
		for i := range fields {
			numbers[i] = fields[i].get()
			all |= numbers[i]
		}
		g := instance()
		if all < 0 || conditional {
			return careful(g, numbers[:len(fields)]...)
		}
		return game.Part{Game: g, Key: g.IntKey(numbers[:len(fields)])}
	}
}

// storedPart compiles a position whose state is kept in the game's store. Only valid states get in, so only a new one is checked.
func (u *unit) storedPart(e *ir.Expr, r *rules, instance func() *game.Game) func() game.Part {
	m, pack := u.m, inOrder(each(e.Args[:len(e.Game.State)], u.packer))
	return func() game.Part {
		base := len(m.bytes)
		pack()
		g := instance()
		packed := m.bytes[base:]
		key, known := g.Store.Find(packed)
		if !known {
			u.meter.Site = &e.Span
			state := g.Unpack(packed)
			r.admit(g, state, origin{e, u})
			key, _ = g.Store.Add(u.meter, packed)
			g.Remember(key, state)
		}
		m.bytes = cut(m.bytes, base)
		return game.Part{Game: g, Key: key}
	}
}

// packer compiles code that pushes the bytes of a field onto the machine's stack of bytes.
func (u *unit) packer(e *ir.Expr) func() {
	m := u.m
	if e.Op == ir.Tuple {
		return inOrder(each(e.Args, u.packer))
	}
	if !value.Flat(e.Type) || e.Type.Kind == ir.GameKind {
		field := u.value(e, look)
		return func() {
			v := field()
			u.meter.Site = &e.Span
			m.bytes = value.Pack(u.meter, m.bytes, v)
		}
	}
	push, splice := u.flat(e), u.splice(e)
	return func() {
		if start := len(m.bytes); splice != nil {
			if m.bytes = append(m.bytes, 0); splice() && len(m.bytes)-start-1 <= longestSplice {
				m.bytes[start] = byte(len(m.bytes) - start - 1)
				return
			}
			m.bytes = m.bytes[:start]
		}
		base := len(m.ints)
		u.meter.Site = &e.Span
		push()
		m.bytes, m.ints = value.PackInts(u.meter, m.bytes, m.ints[base:]), m.ints[:base]
	}
}
