package interp

import (
	"regexp"
	"slices"
	"strings"

	"github.com/sgl/sgl/interp/internal/builtin"
	"github.com/sgl/sgl/lang"
	"github.com/sgl/sgl/lang/ir"
)

// A Name is a game, function or variable that a program may use.
type Name struct {
	Name      string
	Keyword   string   // how such a name is defined: "game", "fn", "let" or "var"
	Signature string   // what follows the name, as in "(n, m=)" or ": [int]"
	Params    []string // the arguments that a call may give by name
	File      string   // where it is defined, or "" for the library and the built-in functions
}

// Names returns the session's own names in the order of their definition, and then
// those of the library and the built-in functions, less the ones that are hidden.
func (s *Session) Names() (names []Name) {
	hidden := map[string]bool{}
	for _, d := range s.scope.Definitions() {
		n := nameOf(d)
		n.File, hidden[d.Name] = d.Span.File.Name, hidden[d.Name] || d.Var == nil
		names = append(names, n)
	}
	games, _ := s.scope.LibraryGames() // the embedded library has no errors
	for _, g := range games {
		if !hidden[g.Name] {
			names = append(names, nameOf(lang.Definition{Name: g.Name, Game: g}))
		}
	}
	for _, f := range builtinNames() {
		if !hidden[f.Name] {
			names = append(names, f)
		}
	}
	return names
}

func nameOf(d lang.Definition) Name {
	n := Name{Name: d.Name}
	var shown []string
	add := func(fields []*ir.Field, mark string) {
		for _, f := range fields {
			n.Params, shown = append(n.Params, f.Var.Name), append(shown, f.Var.Name+mark)
		}
	}
	switch {
	case d.Game != nil:
		add(d.Game.State, "")
		add(d.Game.Params, "=")
		n.Keyword, n.Signature = "game", "("+strings.Join(shown, ", ")+")"
	case d.Func != nil:
		add(d.Func.Params, "")
		if n.Keyword, n.Signature = "fn", "("+strings.Join(shown, ", ")+")"; d.Func.Result.Kind != ir.VoidKind {
			n.Signature += " -> " + d.Func.Result.String()
		}
	case d.Var.Mutable:
		n.Keyword, n.Signature = "var", ": "+d.Var.Type.String()
	default:
		n.Keyword, n.Signature = "let", ": "+d.Var.Type.String()
	}
	return n
}

func builtinNames() (names []Name) {
	argument := regexp.MustCompile(`(\w+)=?:`)
	for _, f := range builtin.Declarations() {
		n := Name{Name: f.Name, Keyword: "fn", Signature: strings.TrimPrefix(f.Signatures[0], f.Name)}
		for _, match := range argument.FindAllStringSubmatch(strings.Join(f.Signatures, ""), -1) {
			if !slices.Contains(n.Params, match[1]) {
				n.Params = append(n.Params, match[1])
			}
		}
		names = append(names, n)
	}
	return names
}
