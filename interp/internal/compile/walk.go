package compile

import "github.com/sgl/sgl/lang/ir"

// walk visits e, if it is not nil, and every expression inside it.
func walk(e *ir.Expr, visit func(*ir.Expr)) {
	if e == nil {
		return
	}
	visit(e)
	walkClauses(e.Clauses, visit)
	walkAll(e.Args, visit)
}

func walkAll(all []*ir.Expr, visit func(*ir.Expr)) {
	for _, e := range all {
		walk(e, visit)
	}
}

func walkClauses(clauses []*ir.Clause, visit func(*ir.Expr)) {
	for _, c := range clauses {
		walk(c.Expr, visit)
	}
}

// walkStmts visits every statement, at any depth.
func walkStmts(stmts []*ir.Stmt, visit func(*ir.Stmt)) {
	for _, s := range stmts {
		visit(s)
		walkStmts(s.Body, visit)
		for _, b := range s.Branches {
			walkStmts(b.Body, visit)
		}
	}
}

// Uses reports whether e loads a variable that passes the test.
func Uses(e *ir.Expr, test func(*ir.Var) bool) (uses bool) {
	walk(e, func(e *ir.Expr) { uses = uses || e.Op == ir.Load && test(e.Var) })
	return uses
}

// Variables returns the names in a pattern, left to right.
func Variables(p *ir.Pattern) (vars []*ir.Var) {
	if p.Var != nil {
		return []*ir.Var{p.Var}
	}
	for _, item := range p.Items {
		vars = append(vars, Variables(item)...)
	}
	return vars
}

// LoopVariables returns the names that the for clauses bind.
func LoopVariables(clauses []*ir.Clause) (vars []*ir.Var) {
	for _, c := range clauses {
		if c.Kind == ir.ForClause {
			vars = append(vars, Variables(c.Pattern)...)
		}
	}
	return vars
}

// A reach visits expressions, and those of every function that they call, each function once.
type reach struct {
	visit func(*ir.Expr)
	seen  map[*ir.Func]bool
	queue []*ir.Func
}

// Reach visits the given expressions, those inside them, and those of every function that they can call.
func Reach(roots []*ir.Expr, visit func(*ir.Expr)) {
	r := reach{visit: visit, seen: map[*ir.Func]bool{}}
	walkAll(roots, r.note)
	for i := 0; i < len(r.queue); i++ {
		walkAll(defaults(r.queue[i].Params), r.note)
		walkStmts(r.queue[i].Body, func(s *ir.Stmt) {
			walk(s.Expr, r.note)
			walkAll(s.Indices, r.note)
			for _, b := range s.Branches {
				walk(b.Cond, r.note)
			}
		})
	}
}

func (r *reach) note(e *ir.Expr) {
	if r.visit(e); e.Op == ir.Call && !r.seen[e.Func] {
		r.seen[e.Func], r.queue = true, append(r.queue, e.Func)
	}
}

func defaults(fields []*ir.Field) []*ir.Expr {
	return each(fields, func(f *ir.Field) *ir.Expr { return f.Default })
}

// RuleRoots returns the expressions at the top of some rules.
func RuleRoots(rules []*ir.Rule) (roots []*ir.Expr) {
	for _, rule := range rules {
		for _, c := range rule.Clauses {
			roots = append(roots, c.Expr)
		}
		roots = append(roots, rule.Result)
	}
	return roots
}

// PlayRoots returns the expressions at the top of the members that say how a game is played. Some may be nil.
func PlayRoots(def *ir.Game) []*ir.Expr {
	roots := RuleRoots(def.Moves)
	for _, more := range [][]*ir.Expr{defaults(def.Params), defaults(def.State), def.ParamWhere, def.Where, def.Goals, def.Fouls} {
		roots = append(roots, more...)
	}
	return roots
}
