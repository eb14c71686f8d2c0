package compile

import "github.com/sgl/sgl/lang/ir"

// generator compiles a move or split.
func (u *unit) generator(rule *ir.Rule) step { return u.clauses(rule.Clauses, u.option(rule.Result)) }
