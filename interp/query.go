package interp

import (
	"fmt"

	"github.com/sgl/sgl/interp/internal/compile"
	"github.com/sgl/sgl/lang/ir"
)

// answer answers a query, or shows a bare expression.
func (s *Session) answer(q *compile.Query) {
	switch q.Stmt.Kind {
	case ir.TableStmt:
		s.table(q)
	case ir.PlotStmt:
		s.plot(q)
	case ir.GuessStmt:
		s.guess(q)
	case ir.CheckStmt:
		s.check(q)
	case ir.CheckGameStmt:
		s.checkGame(q.Stmt.Game)
	default:
		s.show(q)
	}
}

func (s *Session) show(q *compile.Query) {
	v, t := q.Value(), q.Stmt.Expr.Type
	switch {
	case t.Kind == ir.GameKind:
		s.verdict(v.L)
	case s.options.JSON:
		s.writeJSON(newObject("value").with("value", s.jsonOf(v, t)))
	default:
		p := s.machine.Out.Printer(s.machine.Games)
		p.Value(v, t)
		p.Write("\n")
		p.Flush(p.Text)
	}
}

// printf writes a line of a result.
func (s *Session) printf(format string, args ...any) {
	fmt.Fprintf(s.machine.Out, format+"\n", args...)
}

// The ANSI colours of good and bad news.
const (
	green = "32"
	red   = "31"
)

func (s *Session) paint(color, text string) string {
	if !s.options.Color {
		return text
	}
	return "\x1b[1;" + color + "m" + text + "\x1b[0m"
}

// plural returns "1 case" or "2 cases".
func plural(n int64, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
