package ir

import "github.com/sgl/sgl/lang/source"

// A Field is a state field, a parameter of a game, or an argument of a function.
// The Default of a state field may use the parameters and earlier state fields;
// any other may use the earlier fields of its own list.
type Field struct {
	Var     *Var
	Default *Expr // or nil
}

// A Func is a function. One that is written with "=" has a Body of one return,
// or of one CallStmt if it calls a function with no result.
type Func struct {
	Name   string
	Doc    string      // the comment lines directly above it, without "# "
	Span   source.Span // from "fn" to its end
	Params []*Field
	Result *Type
	Body   []*Stmt
}

// A Game is the definition of a game. Members keep their written order.
type Game struct {
	Name       string
	Doc        string      // the comment lines directly above it, without "# "
	Span       source.Span // from "game" to its closing brace
	Params     []*Field
	State      []*Field
	ParamWhere []*Expr // conditions that use no state field
	Where      []*Expr // all other conditions
	Moves      []*Rule // move and split alike
	Reduces    []*Rule
	Goals      []*Expr
	Fouls      []*Expr
	Formulas   []*Formula
	Hints      []*Hint
}

// A Rule is a move, split or reduce. Result is one position: "A, B" is lowered
// to A + B, and "G(x) for x in xs" to a call of the built-in sum on a Generate.
type Rule struct {
	Name    string // or ""
	Span    source.Span
	Clauses []*Clause
	Result  *Expr
}

// A Formula is a closed form: for sg if Value is an int, for wins if it is a bool.
type Formula struct {
	Span  source.Span
	Value *Expr
	Cond  *Expr // or nil
}

// A Hint proposes Move, with an Arg for each of that move's for clauses.
type Hint struct {
	Span    source.Span
	Want    *Var
	Clauses []*Clause
	Move    *Rule
	Args    []*Expr
}

// A Builtin declares a built-in function to the checker.
//
// A call takes the first of Signatures that fits. Each is written as in
//
//	find(xs: [T], x: T) -> int
//	print(values: Any...)
//	put(xs: [T], (i: int, v: T)...) -> [T]
//	min(xs: [Ordered], default=: Ordered) -> Ordered
//
// T, U, Ordered (no position inside) and Summable (int or game) each stand for
// one type throughout a call, and Any for a type of its own at every argument.
// A last argument followed by "..." is given any number of times, and a group of
// them once or more. One marked "=" goes by name only. Where no signature fits
// otherwise, a string given for a list is wrapped in [Chars].
type Builtin struct {
	Name       string
	Signatures []string
	Use        Use
}

// A Use says which code may reach a built-in function.
type Use uint8

// The restrictions on built-in functions.
const (
	UseAnywhere Use = iota
	UseOutput       // not from a game
	UseInput        // not from a game, nor from an imported let: input and random
	UseInHints      // from a game, only through a hint
)
