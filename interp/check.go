package interp

import (
	"fmt"
	"strings"

	"github.com/sgl/sgl/interp/internal/compile"
	"github.com/sgl/sgl/interp/internal/game"
	"github.com/sgl/sgl/interp/internal/meter"
	"github.com/sgl/sgl/interp/internal/value"
	"github.com/sgl/sgl/lang/ir"
	"github.com/sgl/sgl/lang/source"
)

// sampleGame stands in for the positions that `check G` must put into a state that holds some.
const sampleGame = "game Pile { state n; move take for k in 1..n if k <= 2 -> Pile(n - k) }"

func (s *Session) check(q *compile.Query) {
	solver := s.machine.Solver
	s.machine.Solver = s.bare
	var cases int64
	holds := s.eachBinding(q, func() bool {
		cases++
		return q.Value().N != 0
	})
	claim := oneLine(q.Stmt.Expr.Span.Text())
	switch {
	case s.options.JSON:
		s.writeJSON(s.checkObject(holds, cases, q.Bindings()))
	case holds && cases == 0:
		s.printf("%s, but only because there are no cases: %s", s.paint(green, "holds"), claim)
	case holds:
		s.printf("%s in %s: %s", s.paint(green, "holds"), plural(cases, "case"), claim)
	default:
		s.showCounterexample(q, claim)
	}
	if s.machine.Solver = solver; !holds {
		s.failedChecks++
	}
}

func (s *Session) checkObject(holds bool, cases int64, bindings []game.Binding) object {
	o := newObject("check").with("holds", jsonBool(holds)).with("cases", jsonInt(cases))
	if holds {
		return o
	}
	counterexample := object("{")
	for _, b := range bindings {
		counterexample = counterexample.with(b.Var.Name, s.jsonOf(b.Value, b.Var.Type))
	}
	return o.with("counterexample", counterexample.closed())
}

func (s *Session) showCounterexample(q *compile.Query, claim string) {
	games := s.machine.Games
	s.printf("%s: %s", s.paint(red, "fails"), claim)
	if len(q.Vars) > 0 {
		s.printf("  counterexample: %s", games.BriefBindings(q.Bindings(), " = "))
	}
	for _, operand := range q.Operands() {
		if operand.Op == ir.Int || compile.HasEffects(operand) {
			continue
		}
		written, shown := oneLine(operand.Span.Text()), ""
		if s.meter.Try(meter.Unlimited, func() { shown = games.Brief(q.Operand(operand), operand.Type) }) == nil && shown != written {
			s.printf("  %s is %s", written, shown)
		}
	}
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func (s *Session) checkGame(def *ir.Game) {
	report := s.auditor().Check(def, s.sampler())
	if report.Flaw != nil {
		s.failedChecks++
	}
	if s.options.JSON {
		o := s.checkObject(report.Flaw == nil, report.Cases, fieldsOf(report.Witness))
		if report.Flaw != nil {
			o = o.with("message", jsonString(report.Flaw.Message))
		}
		var idle []string
		for _, span := range report.Idle {
			idle = append(idle, string(jsonString(oneLine(span.Text()))))
		}
		s.writeJSON(o.with("unexercised", []byte("["+strings.Join(idle, ",")+"]")))
		return
	}
	switch {
	case report.Flaw != nil:
		s.printf("%s: check %s\n%s", s.paint(red, "fails"), def.Name, report.Flaw)
	case len(def.Formulas)+len(def.Reduces)+len(def.Hints) == 0:
		s.printf("%s: %s has no formula, reduce or hint to check", s.paint(green, "holds"), def.Name)
	default:
		s.printf("%s in %s: %s agrees with its rules", s.paint(green, "holds"), plural(report.Cases, "position"), def.Name)
	}
	for _, span := range report.Idle {
		line, _ := span.Position()
		s.printf("  never exercised: %s (%s:%d)", oneLine(span.Text()), span.File.Name, line)
	}
	if report.Flaw == nil && report.Unhinted != "" {
		s.printf("  no hint proposes a move in %s, so best lists the moves there", report.Unhinted)
	}
}

// fieldsOf returns the parameters and state of a part by name.
func fieldsOf(p game.Part) (fields []game.Binding) {
	if p.Game == nil {
		return nil
	}
	for i, field := range p.Game.Def.Params {
		fields = append(fields, game.Binding{Var: field.Var, Value: p.Game.Params[i]})
	}
	for i, field := range p.Game.Def.State {
		fields = append(fields, game.Binding{Var: field.Var, Value: p.State()[i]})
	}
	return fields
}

func (s *Session) sampler() func(size int64) game.Part {
	var pile *game.Game
	return func(size int64) game.Part {
		if pile == nil {
			_, scope, err := newScope().Check(&source.File{Name: "sample", Text: sampleGame, Library: true})
			if err != nil {
				panic(fmt.Errorf("the sample game: %w", err))
			}
			pile = s.machine.Instance(scope.Definitions()[0].Game, nil)
		}
		p, _ := s.machine.Part(pile, []value.Value{value.Int(size)})
		return p
	}
}
