package lang_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sgl/sgl/lang"
	"github.com/sgl/sgl/lang/ir"
	"github.com/sgl/sgl/lang/source"
)

// A repl enters one input after another.
type repl struct {
	*testing.T
	scope *lang.Scope
}

func newREPL(t *testing.T, inputs ...string) *repl {
	r := &repl{t, newScope()}
	for _, input := range inputs {
		r.enter(input)
	}
	return r
}

func (r *repl) enter(text string) *ir.Program {
	r.Helper()
	program, scope, err := r.scope.Redefine(file(text))
	if err != nil {
		r.Fatal(err)
	}
	r.scope = scope
	return program
}

func (r *repl) get(name string) lang.Definition {
	for _, d := range r.scope.Definitions() {
		if d.Name == name {
			return d
		}
	}
	return lang.Definition{}
}

func (r *repl) wantNames(want string) {
	r.Helper()
	var names []string
	for _, d := range r.scope.Definitions() {
		names = append(names, d.Name)
	}
	if got := strings.Join(names, " "); got != want {
		r.Errorf("got the names %q, want %q", got, want)
	}
}

func (r *repl) wantReplaced(program *ir.Program, want string) {
	r.Helper()
	var names []string
	for _, g := range program.Replaced {
		names = append(names, g.Name)
	}
	if got := strings.Join(names, " "); got != want {
		r.Errorf("got %q replaced, want %q", got, want)
	}
}

func TestRedefineChecksDependentsAgain(t *testing.T) {
	r := newREPL(t, "let m = 2", "fn most() = m", "game A { state n; move for k in 1..most() -> A(n - k) }",
		"game B { move -> A(1) }", "game C { move -> Nim(1) }", "game D { move -> zero }")
	oldA, oldC := r.get("A").Game, r.get("C").Game

	program := r.enter("let m = 3")
	r.wantReplaced(program, "A B")
	r.wantNames("most A B C D m")
	if program.Replaced[0] != oldA || r.get("C").Game != oldC || r.get("B").Game.Moves[0].Result.Game != r.get("A").Game ||
		r.get("most").Func.Body[0].Expr.Var != r.get("m").Var {
		t.Error("want new nodes for the dependents of m, and only for them")
	}
	r.wantReplaced(r.enter("game Nim { state n }"), "C")
	r.wantReplaced(r.enter("let zero = Nim(0)"), "D")
	r.wantReplaced(r.enter("game A { state n }"), "A B")
	r.wantReplaced(r.enter("fn other() = A(1)"), "")
}

func TestRedefineSeesTheOldVariable(t *testing.T) {
	r := newREPL(t, "let x = 1", "fn f() = x")
	oldX, oldF := r.get("x").Var, r.get("f").Func
	stmts := r.enter("let x = [x, f()]; f()").Stmts
	if items := stmts[0].Expr.Args; items[0].Var != oldX || items[1].Func != oldF {
		t.Error("want the new x made from the old x and f")
	}
	if call := stmts[1].Expr; call.Func != r.get("f").Func || call.Type.String() != "[int]" {
		t.Error("want the new f after that")
	}
}

func TestRedefineRefusesToBreakADependent(t *testing.T) {
	r := newREPL(t, "fn f(n) = n", "fn g() = f(1)")
	_, _, err := r.scope.Redefine(file("fn f() = 0"))
	const want = `a.sgl:1:12: got 1 argument, want 0 for f
fn g() = f(1)
           ^
  write f()
  g was defined earlier and depends on f, so this input is refused and nothing has changed
  enter a new g together with it, or choose another name`
	if fmt.Sprint(err) != want {
		t.Errorf("got\n%v\nwant\n%s", err, want)
	}
	r.enter("fn f() = 0; fn g() = f()")
	if _, _, err := r.scope.Check(file("fn f() = 1")); err == nil {
		t.Error("Check replaced a name")
	}
}

func TestRevertAndDrop(t *testing.T) {
	r := newREPL(t, "let x = 1", "game G { move -> Nim(x) }")
	oldX, oldG := r.get("x").Var, r.get("G").Game
	r.enter("let x = 1 / 0; var y = 2; fn f() = x")
	r.scope = r.scope.Revert(r.get("x").Var, r.get("y").Var)
	r.wantNames("x G f")
	if r.get("x").Var != oldX || r.get("G").Game != oldG || r.get("f").Func.Body[0].Expr.Var != oldX {
		t.Error("want everything to use the old x again")
	}

	r.scope = r.scope.Drop(oldX)
	r.wantNames("G f")
	r.enter("let other = 1")
	r.wantReplaced(r.enter("let x = 5"), "G")
}

func TestExprTakesOneExpression(t *testing.T) {
	for text, want := range map[string]string{
		"":          "a.sgl:1:1: got nothing, want an expression\n\n^",
		"let x = 1": "a.sgl:1:1: got a statement, want an expression\nlet x = 1\n^^^^^^^^^",
		"1; 2":      "a.sgl:1:4: got more, want one expression alone\n1; 2\n   ^",
		"var_ + 1":  "<nil>",
	} {
		if _, err := newREPL(t, "var var_ = 1").scope.Expr(file(text)); fmt.Sprint(err) != want {
			t.Errorf("got\n%v\nwant\n%s", err, want)
		}
	}
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func TestImport(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "lib/base.sgl", "game Base { state n }")
	write(t, "lib/rules.sgl", `import "base.sgl"
		var v = 1; let input = read(); let limit = 3; print(v)
		game _Inner { move -> Base(limit) }
		game Outer { move -> _Inner() }`)

	r := newREPL(t)
	if program := r.enter(`import "lib/rules.sgl"; import "./lib/rules.sgl"`); len(program.Stmts) > 0 {
		t.Error("an import ran statements")
	}
	r.wantNames("input limit Outer")
	if d := r.get("limit"); d.Var.Lazy.Span.Text() != "let limit = 3" || d.Import != filepath.Join("lib", "rules.sgl") {
		t.Errorf("got %+v", d)
	}
	r.enter(`import "lib/base.sgl"; game Mine { move -> Outer() }`)
	if r.get("Outer").Game.Moves[0].Result.Game.Moves[0].Result.Game != r.get("Base").Game {
		t.Error("got two games for one file")
	}

	r.wantReplaced(r.enter(`import "lib/rules.sgl"`), "")
	write(t, "lib/base.sgl", "game Base { state n, k = 0 }")
	r.wantReplaced(r.enter(`import "lib/rules.sgl"`), "Outer Mine _Inner")
	write(t, "lib/rules.sgl", "game Outer {}")
	r.enter(`import "lib/rules.sgl"`)
	r.wantNames("Base Mine Outer")
}

func TestImportOfAFileThatIsAlsoGiven(t *testing.T) {
	t.Chdir(t.TempDir())
	rules := &source.File{Name: "rules.sgl", Text: "fn f() = 1"}
	write(t, rules.Name, rules.Text)
	if _, _, err := newScope().Check(rules, file(`import "rules.sgl"; f()`)); err != nil {
		t.Error(err)
	}
}
