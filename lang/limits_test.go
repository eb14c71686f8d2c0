package lang_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/sgl/sgl/lang/ir"
	"github.com/sgl/sgl/lang/source"
)

// repeat joins n copies of format, each filled with its number and the next.
func repeat(n int, format string) string {
	var text strings.Builder
	for i := range n {
		strings.NewReplacer("@", fmt.Sprint(i), "$", fmt.Sprint(i+1)).WriteString(&text, format)
	}
	return text.String()
}

func nest(open, inner, end string) func(int) string {
	return func(n int) string { return strings.Repeat(open, n) + inner + strings.Repeat(end, n) }
}

func TestNestingLimit(t *testing.T) {
	for name, program := range map[string]func(depth int) string{
		"parentheses": nest("(", "1", ")"),
		"lists":       nest("[", "1", "]"),
		"calls":       nest("abs(", "1", ")"),
		"signed sums": nest("1 + -(", "1", ")"),
		"blocks":      nest("if true {", "", "}"),
		"signs":       nest("-", "1", ""),
		"nots":        nest("not ", "true", ""),
		"powers":      nest("1 ** ", "1", ""),
		"subscripts":  nest("", `"a"`, "[0]"),
		"conditions":  nest("if ", "true", " then true else false"),
		"first arms":  nest("if true then ", "1", " else 2"),
		"last arms":   nest("1 + if true then 1 else ", "2", ""),
		"clauses":     func(n int) string { return "[0" + repeat(n, " for x@ in []") + "]" },
		"rules":       func(n int) string { return "game G { move" + repeat(n, " if true") + " -> zero }" },
		"patterns":    func(n int) string { return "let " + nest("[", "x", "]")(n) + " = []" },
		"types":       func(n int) string { return "let a0 = 0\n" + repeat(n, "let a$ = [a@]\n") },
	} {
		t.Run(name, func(t *testing.T) {
			mustCheck(t, program(200))
			for _, depth := range []int{201, 3000} {
				wantLimit(t, program(depth))
			}
		})
	}
}

func wantLimit(t *testing.T, text string) {
	t.Helper()
	_, _, err := newScope().Check(file(text))
	if fault, ok := errors.AsType[*source.Error](err); !ok || !fault.Limit {
		t.Errorf("got %.300v, want a limit", err)
	}
}

func TestTypesCannotGrowWithoutBound(t *testing.T) {
	wantLimit(t, "let a0 = 0\n"+repeat(100, "let a$ = (a@, a@)\n"))
	wantLimit(t, "fn f0() = 0\n"+repeat(100, "fn f$() = (f@(), f@())\n"))
	wantLimit(t, "let a0 = [0]\n"+repeat(100, "let a$ = zip(a@, a@)\n"))
	wantLimit(t, "[0 for _ in []"+repeat(61, " let a@ = []")+repeat(60, " if a@ == [(a$, a$)]")+"]")
}

// longPrograms grow in length, and not in depth.
var longPrograms = map[string]func(n int) string{
	"sum":         func(n int) string { return "0" + repeat(n, " + @ - 1") },
	"parts":       func(n int) string { return "zero" + repeat(n, " + Nim(@)") },
	"split":       func(n int) string { return "game G { split -> zero" + repeat(n, ", Nim(@)") + " }" },
	"and":         func(n int) string { return "true" + repeat(n, " and true") },
	"comparisons": func(n int) string { return "0" + repeat(n, " < abs(@)") },
	"literals":    func(n int) string { return "0" + repeat(n, " < $") },
	"else if":     func(n int) string { return "if true {}" + repeat(n, " else if @ == 0 {}") },
	"choice":      func(n int) string { return "print(" + repeat(n, "if @ == 0 then if true then 1 else 2 else ") + "0)" },
	"data":        func(n int) string { return "[" + repeat(n, "(@, -$), ") + "]" },
	"statements":  func(n int) string { return "var x = 0\n" + repeat(n, "x += abs(@)\n") },
	"functions":   func(n int) string { return repeat(n, "fn f@() = f$()\n") + fmt.Sprintf("fn f%d() = 0", n) },
	"ring": func(n int) string {
		return repeat(n, "fn f@() = f$()\n") + fmt.Sprintf("fn f%d() = if true then 0 else f0()", n)
	},
}

func TestLongProgramsStayShallow(t *testing.T) {
	for name, text := range longPrograms {
		t.Run(name, func(t *testing.T) {
			program, scope := mustCheck(t, text(3000))
			if depth := verify(t, program, scope); depth > 40 {
				t.Errorf("got an expression %d deep", depth)
			}
		})
	}
}

// An evaluator runs what long chains are lowered to, and counts the calls of abs.
type evaluator struct {
	values map[*ir.Var][]int64
	calls  int
}

// eval gives an int or bool as a slice of one number, so that a list of at most one needs nothing more.
func (ev *evaluator) eval(e *ir.Expr) []int64 {
	arg := func(i int) int64 { return ev.eval(e.Args[i])[0] }
	truth := func(b bool) []int64 { return map[bool][]int64{false: {0}, true: {1}}[b] }
	for _, c := range e.Clauses {
		ev.values[c.Pattern.Var] = ev.eval(c.Expr)
	}
	switch e.Op {
	case ir.Int, ir.Bool:
		return []int64{e.Value}
	case ir.Load:
		return ev.values[e.Var]
	case ir.Sub:
		return []int64{arg(0) - arg(1)}
	case ir.Lt:
		return truth(arg(0) < arg(1))
	case ir.And:
		return truth(arg(0) != 0 && arg(1) != 0)
	case ir.If:
		return ev.eval(e.Args[2-arg(0)])
	case ir.CallBuiltin:
		ev.calls++
	}
	if len(e.Args) == 0 {
		return nil
	}
	return ev.eval(e.Args[0])
}

func TestLongChainsKeepTheirMeaning(t *testing.T) {
	test := func(text string, want int64, wantCalls int) {
		t.Helper()
		e, err := newScope().Expr(file(text))
		if err != nil {
			t.Fatal(err)
		}
		ev := &evaluator{values: map[*ir.Var][]int64{}}
		if got := ev.eval(e)[0]; got != want || ev.calls != wantCalls {
			t.Errorf("%.60s: got %d in %d calls, want %d in %d", text, got, ev.calls, want, wantCalls)
		}
	}
	test("0"+repeat(100, " - abs($)"), -5050, 100)
	test("0"+repeat(100, " < abs($)"), 1, 100)
	test("0"+repeat(50, " < abs($)")+repeat(50, " < abs($)"), 0, 51)
	for x := range 101 {
		test(repeat(100, fmt.Sprintf("if abs(%d) < $ then abs(@) else ", x))+"abs(100)", int64(x), min(x+1, 100)+1)
	}
}

func BenchmarkOneLine(b *testing.B) {
	for b.Loop() {
		mustCheck(b, "Nim(3) + Bash(10, m=3)")
	}
}

// BenchmarkLongPrograms should show the same speed at both sizes.
func BenchmarkLongPrograms(b *testing.B) {
	for name, program := range longPrograms {
		for _, n := range []int{10_000, 100_000} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				text := program(n)
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					mustCheck(b, text)
				}
			})
		}
	}
}
