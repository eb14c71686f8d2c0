package interp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sgl/sgl/interp/internal/compile"
	"github.com/sgl/sgl/interp/internal/guess"
	"github.com/sgl/sgl/interp/internal/guess/formula"
	"github.com/sgl/sgl/interp/internal/value"
	"github.com/sgl/sgl/lang"
	"github.com/sgl/sgl/lang/ir"
	"github.com/sgl/sgl/lang/source"
)

// A guesser answers one guess. It gathers the values, hands them to package guess,
// and runs the formula that comes back as real SGL before it shows it.
type guesser struct {
	*Session
	query   *compile.Query
	subject subject
	vars    []*ir.Var // those that a formula may use
	readers []func(...value.Value) value.Value

	samples   []guess.Sample
	beyond    []guess.Sample
	rangeCost int64  // the steps that the samples took
	argument  string // for the proved period, if there is one
}

// A discovery is a finding in words.
type discovery struct {
	*guess.Finding
	expression, helpers string
}

const (
	// winsEffort is the percentage of the usual work that is spent on who wins,
	// once all of it has been spent on the Grundy values.
	winsEffort = 35

	// pollSteps is enough to make the meter look at the clock and at memory.
	pollSteps = 10_000
)

func (s *Session) guess(q *compile.Query) {
	g := &guesser{Session: s, query: q, subject: subjectOf(q.Stmt.Expr)}
	g.chooseVariables()
	start := s.meter.Steps()
	s.eachBinding(q, func() bool {
		g.samples = append(g.samples, guess.Sample{At: g.point(), Result: g.result(q)})
		return true
	})
	g.rangeCost = s.meter.Steps() - start

	problem := g.problem()
	problem.Proof = g.proof()
	if found := g.find(problem); found != nil {
		g.showFound(found)
		return
	}
	var wins *discovery
	if g.subject.asks == "sg" {
		problem.Type, problem.Effort, problem.Proof = formula.Bool, winsEffort, nil
		problem.Samples, problem.More = whoWins(g.samples), func() []guess.Sample { return whoWins(g.beyond) }
		wins = g.find(problem)
	}
	g.showNothing(wins)
}

// A subject is what a query asks of a position, if it is that simple.
type subject struct {
	asks     string   // "sg", "wins", "loses" or ""
	position *ir.Expr // if it asks
}

var opposite = map[string]string{"wins": "loses", "loses": "wins"}

func subjectOf(e *ir.Expr) subject {
	switch {
	case e.Type.Kind == ir.GameKind:
		return subject{"sg", e}
	case e.Op == ir.CallBuiltin && (e.Builtin.Name == "sg" || opposite[e.Builtin.Name] != ""):
		return subject{e.Builtin.Name, e.Args[0]}
	case e.Op == ir.Not:
		inner := subjectOf(e.Args[0])
		return subject{opposite[inner.asks], inner.position}
	case (e.Op == ir.Eq || e.Op == ir.Ne || e.Op == ir.Gt) && e.Args[1].Op == ir.Int && e.Args[1].Value == 0:
		if inner := subjectOf(e.Args[0]); inner.asks == "sg" && e.Op == ir.Eq {
			return subject{"loses", inner.position}
		} else if inner.asks == "sg" {
			return subject{"wins", inner.position}
		}
	}
	return subject{}
}

// variableType returns how a formula sees a variable of type t, if it can use one.
func variableType(t *ir.Type) (formula.Type, bool) {
	isInt := func(t *ir.Type) bool { return t.Kind == ir.IntKind }
	switch t.Kind {
	case ir.BoolKind:
		return formula.Bool, true
	case ir.ListKind:
		return formula.List, isInt(t.Elem)
	case ir.TupleKind:
		return formula.List, !slices.ContainsFunc(t.Fields, func(t *ir.Type) bool { return !isInt(t) })
	}
	return formula.Int, isInt(t)
}

// chooseVariables takes what the for clauses bind. If that is not all numbers, the
// let clauses may say what matters about it, and their variables are taken too.
func (g *guesser) chooseVariables() {
	unusable := func(v *ir.Var) bool {
		_, ok := variableType(v.Type)
		return !ok
	}
	withLets := slices.ContainsFunc(g.query.Vars, unusable)
	for _, c := range g.query.Stmt.Clauses {
		if c.Kind == ir.IfClause {
			continue
		}
		for _, v := range compile.Variables(c.Pattern) {
			count := len(g.vars)
			g.vars = slices.DeleteFunc(g.vars, func(hidden *ir.Var) bool { return hidden.Name == v.Name })
			if (c.Kind == ir.ForClause || withLets || len(g.vars) < count) && !unusable(v) {
				g.vars = append(g.vars, v)
			}
		}
	}
	if len(g.vars) == 0 {
		g.meter.Site = &g.query.Stmt.Clauses[0].Expr.Span
		err := g.meter.Errorf("guess needs a variable that is an integer, or a list or tuple of integers")
		err.Notes = []string{"to guess from something about each item, name that with a clause such as: let n = len(s)"}
		panic(err)
	}
	for _, v := range g.vars {
		g.readers = append(g.readers, g.query.Function(load(v)))
	}
}

func load(v *ir.Var) *ir.Expr { return &ir.Expr{Op: ir.Load, Type: v.Type, Span: v.Span, Var: v} }

// point returns the current values of the variables.
func (g *guesser) point() []formula.Value {
	at := make([]formula.Value, len(g.vars))
	for i, read := range g.readers {
		if v := read(); value.Scalar(g.vars[i].Type) {
			at[i].Int = v.N
		} else {
			at[i].List = slices.Clone(v.L.Ints())
		}
	}
	return at
}

// values is the reverse of point.
func (g *guesser) values(at []formula.Value) []value.Value {
	values := make([]value.Value, len(at))
	for i, v := range at {
		if values[i] = value.Int(v.Int); !value.Scalar(g.vars[i].Type) {
			values[i] = value.Of(value.Ints(g.vars[i].Type.Kind, slices.Clone(v.List)))
		}
	}
	return values
}

// result evaluates q, which is the query or one derived from it, at its current binding.
func (g *guesser) result(q *compile.Query) int64 {
	e := q.Stmt.Expr
	if e.Type.Kind != ir.GameKind {
		return q.Value().N
	}
	cell := q.Grundy()
	if !cell.IsNumber() {
		g.meter.Site = &e.Span
		err := g.meter.Errorf("guess needs Grundy values, but with %s this position is over or hot, and has none", g.machine.Games.BriefBindings(q.Bindings(), " = "))
		err.Notes = []string{fmt.Sprintf("guess wins(%s) instead, or leave such positions out of the range", oneLine(e.Span.Text()))}
		panic(err)
	}
	return cell.Number()
}

func whoWins(samples []guess.Sample) []guess.Sample {
	wins := slices.Clone(samples)
	for i := range wins {
		wins[i].Result = min(wins[i].Result, 1)
	}
	return wins
}

func (g *guesser) problem() guess.Problem {
	p := guess.Problem{Samples: g.samples, More: g.extend, Hidden: g.defines(), Poll: func() { g.meter.Spend(pollSteps) }}
	if g.query.Stmt.Expr.Type.Kind == ir.BoolKind {
		p.Type = formula.Bool
	}
	for _, v := range g.vars {
		t, _ := variableType(v.Type)
		p.Variables = append(p.Variables, guess.Variable{Name: v.Name, Type: t, Tuple: v.Type.Kind == ir.TupleKind})
	}
	return p
}

// defines returns the test of whether the user has a game or function of some name.
func (g *guesser) defines() func(name string) bool {
	definitions := g.scope.Definitions()
	return func(name string) bool {
		return slices.ContainsFunc(definitions, func(d lang.Definition) bool { return d.Name == name && d.Var == nil })
	}
}

// find returns a formula for p that has been run as SGL on all its samples, or nil.
func (g *guesser) find(p guess.Problem) *discovery {
	g.meter.Site = &g.query.Stmt.Span
	found := guess.Find(p)
	if found == nil {
		return nil
	}
	d := &discovery{Finding: found}
	d.expression, d.helpers = found.Formula.SGL(found.Variables, g.defines())
	evaluate := g.compileFormula(d)
	for _, sample := range slices.Concat(p.Samples, found.Beyond) {
		if evaluate(g.values(sample.At)...).N != sample.Result {
			panic(fmt.Errorf("the formula %s is wrong at %s", d.expression, g.pointText(sample.At)))
		}
	}
	return d
}

// compileFormula checks the text of d in a scope that is then thrown away, and
// returns it as a function of the variables.
func (g *guesser) compileFormula(d *discovery) func(...value.Value) value.Value {
	name := "_guessed"
	for g.defines()(name) {
		name += "_"
	}
	call := &ir.Expr{Op: ir.Call, Span: g.query.Stmt.Span}
	var params []string
	for _, v := range g.vars {
		params, call.Args = append(params, v.Name+": "+strings.ReplaceAll(v.Type.String(), "nat", "int")), append(call.Args, load(v))
	}
	text := fmt.Sprintf("%s\nfn %s(%s) = %s\n", d.helpers, name, strings.Join(params, ", "), d.expression)
	_, scope, err := g.scope.Check(&source.File{Name: "guessed formula", Text: text})
	if err != nil {
		panic(fmt.Errorf("the formula that was guessed does not check: %w", err))
	}
	definitions := scope.Definitions()
	call.Func = definitions[slices.IndexFunc(definitions, func(d lang.Definition) bool { return d.Name == name && d.Func != nil })].Func
	call.Type = call.Func.Result
	return g.query.Function(call, g.vars...)
}
