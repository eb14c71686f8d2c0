package interp

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sgl/sgl/interp/internal/compile"
	"github.com/sgl/sgl/interp/internal/guess"
	"github.com/sgl/sgl/interp/internal/guess/formula"
	"github.com/sgl/sgl/interp/internal/meter"
	"github.com/sgl/sgl/interp/internal/value"
	"github.com/sgl/sgl/lang"
	"github.com/sgl/sgl/lang/ir"
	"github.com/sgl/sgl/lang/source"
)

// A guesser answers one guess. It gathers the values, hands them to package guess,
// and runs the formula that comes back as real SGL before it shows it.
//
// The other guess files fetch values past the range (guess_range.go), ask the
// evaluator for a proved period (guess_proof.go), word the finding as a formula
// member (guess_member.go, guess_domain.go) and show it (guess_report.go).
type guesser struct {
	*Session
	query   *compile.Query
	subject subject
	effort  int       // the percentage of the usual work that it may do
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

// pollSteps is enough to make the meter look at the clock and at memory.
const pollSteps = 10_000

func (s *Session) guess(q *compile.Query) {
	g := s.newGuesser(q, cmp.Or(s.guessEffort, 100))
	g.gather()
	problem := g.problem()
	problem.Proof = g.proof()
	found := g.find(problem)
	if found == nil && g.subject.asksWhoWins() {
		found = g.findInGrundyValues()
	}
	switch {
	case found != nil:
		g.showFound(found)
	case g.subject.asks == askGrundy:
		g.showNothing(g.findInWhoWins(problem))
	default:
		g.showNothing(nil)
	}
}

func (s *Session) newGuesser(q *compile.Query, effort int) *guesser {
	g := &guesser{Session: s, query: q, subject: subjectOf(q.Stmt.Expr), effort: effort}
	g.chooseVariables()
	return g
}

// share scales a budget in steps by the effort.
func (g *guesser) share(steps int64) int64 { return steps / 100 * int64(g.effort) }

// secondEffort is what is spent on who wins once the Grundy values have shown no
// pattern, or the other way round.
func (g *guesser) secondEffort() int { return g.effort/4 + 1 }

// gather evaluates the query on its range.
func (g *guesser) gather() {
	start := g.meter.Steps()
	g.eachBinding(g.query, func() bool {
		g.samples = append(meter.Grow(g.meter, g.samples, 1), guess.Sample{At: g.point(), Result: g.result(g.query)})
		return true
	})
	g.rangeCost = g.meter.Steps() - start
}

// findInWhoWins looks for a pattern in which of the Grundy values of p are not 0.
func (g *guesser) findInWhoWins(p guess.Problem) *discovery {
	p.Type, p.Effort = formula.Bool, g.secondEffort()
	p.Samples, p.More = askWins.about(g.samples), func() []guess.Sample { return askWins.about(g.beyond) }
	if grundy := p.Proof; grundy != nil {
		p.Proof = &guess.Proof{Period: grundy.Period, From: grundy.From, Value: func(n int64) (int64, bool) {
			value, ok := grundy.Value(n)
			return min(value, 1), ok
		}}
	}
	return g.find(p)
}

// findInGrundyValues says who wins by a formula for the Grundy values, if those
// are cheap. Each is far more telling than a win or a loss.
func (g *guesser) findInGrundyValues() *discovery {
	if g.hasEffects() {
		return nil
	}
	grundy := g.newGuesser(g.query.Asking(g.subject.position), g.secondEffort())
	if g.meter.Try(grundy.share(spareSteps)+g.rangeCost, grundy.gather) != nil {
		return nil
	}
	g.meter.Site = &g.query.Stmt.Span
	found := guess.Find(grundy.problem())
	if found == nil || found.FailsAt != nil {
		return nil
	}
	test := found.Formula.Compare(formula.Ne, 0)
	if g.subject.asks == askLoses {
		test = test.Negated()
	}
	return g.verified(&guess.Finding{Formula: g.tidied(test), Variables: found.Variables, Beyond: g.subject.asks.about(found.Beyond)}, g.samples)
}

// hasEffects reports whether running the query again could read, print or draw other numbers.
func (g *guesser) hasEffects() bool {
	stmt := g.query.Stmt
	return compile.HasEffects(stmt.Expr) || slices.ContainsFunc(stmt.Clauses, func(c *ir.Clause) bool { return compile.HasEffects(c.Expr) })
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

func (g *guesser) problem() guess.Problem {
	p := guess.Problem{
		Samples: g.samples, More: g.extend, Hidden: g.defines(), Effort: g.effort,
		Poll: func() { g.meter.Spend(pollSteps) },
	}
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

// tidied returns the tidy form of e, unless that calls a function that the user has redefined.
func (g *guesser) tidied(e *formula.Expr) *formula.Expr {
	if tidy := e.Tidied(); !tidy.UsesBuiltin(g.defines()) {
		return tidy
	}
	return e
}

// find returns a formula for p that has been run as SGL on all its samples, or nil.
func (g *guesser) find(p guess.Problem) *discovery {
	g.meter.Site = &g.query.Stmt.Span
	if found := guess.Find(p); found != nil {
		return g.verified(found, p.Samples)
	}
	return nil
}

// verified puts found in words, and runs those on samples and on what lies beyond.
// A difference is a fault in this program, and ends the run as one.
func (g *guesser) verified(found *guess.Finding, samples []guess.Sample) *discovery {
	d := &discovery{Finding: found}
	d.expression, d.helpers = found.Formula.SGL(found.Variables, g.defines())
	evaluate := g.compileFormula(d)
	for _, sample := range slices.Concat(samples, found.Beyond) {
		if g.meter.Tick(); evaluate(g.values(sample.At)...).N != sample.Result {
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
