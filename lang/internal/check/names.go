package check

import (
	"fmt"
	"slices"

	"github.com/sgl/sgl/lang/internal/spell"
	"github.com/sgl/sgl/lang/internal/syntax"
	"github.com/sgl/sgl/lang/ir"
	"github.com/sgl/sgl/lang/source"
)

// A key is a name in one of the two namespaces: variables, or games and functions.
type key struct {
	name       string
	isVariable bool
}

type defKind uint8

const (
	gameDef defKind = iota
	funcDef
	letDef
	varDef
	builtinDef
	zeroDef
	brokenDef // has a syntax error, so that any use of it is accepted
)

// A def is what a top-level name stands for.
type def struct {
	name     string
	kind     defKind
	span     source.Span // of the name
	stmt     *syntax.Stmt
	imported bool
	code     *code

	game     *ir.Game
	function *ir.Func
	variable *ir.Var
	builtin  *builtin

	header *task          // finds the types of fields
	fields []*field       // in the order of a call's arguments
	places map[string]int // of each name in fields
	body   *task          // finds typ
	typ    *ir.Type       // of the variable, or of the function's result, without nat; nil until known

	faults source.Errors // of a definition in the library
}

var zero = &def{name: "zero", kind: zeroDef}

func (d *def) key() key { return key{d.name, d.variable != nil} }

// An entry is a name in force. It never changes, so scopes share it.
type entry struct {
	*def
	order    int
	origin   *origin // the import that brought it
	previous *entry  // what it replaced in the REPL
	cause    *ir.Var // the new let for whose sake alone it was checked again
}

type names map[key]*entry

// A local is a variable of a block, a clause, or a list of fields.
type local struct {
	variable *ir.Var
	typ      *ir.Type // without nat
	depth    int      // of its scope
	role     string   // what it is, for messages
	hides    *local
	used     bool
}

// locals are the nested scopes inside one top-level statement or definition.
type locals struct {
	visible  map[string]*local
	declared []*local
	depth    int
}

// enter opens a scope, and returns what closes it.
func (l *locals) enter() (leave func()) {
	outer, depth := len(l.declared), l.depth
	l.depth++
	return func() {
		for _, v := range slices.Backward(l.declared[outer:]) {
			if l.visible[v.variable.Name] = v.hides; v.hides == nil {
				delete(l.visible, v.variable.Name)
			}
		}
		l.declared, l.depth = l.declared[:outer], depth
	}
}

// bindLocal makes v visible in the innermost scope.
func (p *pass) bindLocal(v *ir.Var, typ *ir.Type, role string) *local {
	l := &local{variable: v, typ: typ, depth: p.depth, role: role, hides: p.visible[v.Name]}
	if v.Name == "_" {
		return l
	}
	if l.hides != nil && l.hides.depth == p.depth && len(p.faults) < syntax.MaxErrors {
		p.report(definedTwice(v.Name, v.Span, l.hides.variable.Span))
	}
	if p.visible == nil {
		p.visible = map[string]*local{}
	}
	p.visible[v.Name] = l
	p.declared = append(p.declared, l)
	return l
}

func definedTwice(name string, span, first source.Span) *source.Error {
	return &source.Error{Span: span, Message: name + " is defined twice", Notes: []string{"it is first defined at " + place(first)}}
}

func place(span source.Span) string {
	line, column := span.Position()
	return fmt.Sprintf("%s:%d:%d", span.File.Name, line, column)
}

// lookup returns what k means at the top level of the unit, or nil.
func (p *pass) lookup(k key) *def {
	e := p.names[k]
	if after, ok := p.visibleAfter[k]; ok && 0 <= p.index && p.index <= after {
		e = p.earlier[k]
	}
	if e != nil {
		return e.def
	}
	if d := p.library.find(k, p.checker); d != nil {
		for _, err := range d.faults {
			p.report(err)
		}
		return d
	}
	if k == (key{zero.name, true}) {
		return zero
	}
	if k.isVariable {
		return nil
	}
	return p.library.builtin(k.name)
}

// use returns what k means, and records that the code depends on it.
func (p *pass) use(k key, span source.Span) *def {
	d := p.lookup(k)
	if d != nil {
		p.uses = append(p.uses, use{key: k, def: d, span: span, inHint: p.inHint})
	}
	return d
}

var foreignValues = map[string]string{
	"True": "write true", "False": "write false", "TRUE": "write true", "FALSE": "write false",
	"None": "there is no empty value: use -1, [] or zero", "null": "there is no empty value: use -1, [] or zero",
	"pass": "leave it out: a block may be empty", "want": "want exists only inside a hint",
	"cout": "write print(a, b)", "cin": "write let n = read()", "endl": "print ends its line by itself",
	"self": "a field is used by its name alone", "this": "a field is used by its name alone",
	"inf": "write a large int, such as 1e18", "INF": "write a large int, such as 1e18",
}

var foreignFunctions = map[string]string{
	"range": "write 0..<n, or a..b to include b", "input": "write read() for an integer, or read_word()",
	"pow": "write a ** b", "sqrt": "write isqrt(x), which rounds down", "append": "write xs += [x]",
	"push": "write xs += [x]", "length": "write len(xs)", "size": "write len(xs)", "sort": "write sorted(xs)",
	"reverse": "write reversed(xs)", "printf": "write print(a, b)", "println": "write print(a, b)",
	"puts": "write print(a, b)", "scanf": "write let n = read()", "grundy": "write sg(p)", "set": "write unique(xs)",
	"list": "write [x for x in xs]", "map": "write [f(x) for x in xs]", "filter": "write [x for x in xs if c]",
	"__builtin_popcount": "write popcount(x)", "__gcd": "write gcd(a, b)", "rand": "write random(a, b)",
	"assert": `write check c, or if not c { fail("why") }`, "floor": "leave it out: / rounds down",
}

// undefined reports the use of a name that means nothing here.
func (p *pass) undefined(k key, span source.Span) {
	if k.name == "_" && k.isVariable {
		p.fail(span, "_ has no value", "it only discards one; give the variable a name")
		return
	}
	if later := p.names[k]; later != nil && k.isVariable {
		p.fail(span, k.name+" is used before its line has run", "it is defined at "+place(later.span))
		return
	}
	other := p.lookup(key{k.name, !k.isVariable})
	switch {
	case other != nil && other.kind == brokenDef:
		p.fail(span, "unknown name "+k.name)
	case k.isVariable && other != nil && other.kind == gameDef:
		p.fail(span, k.name+" is a game, not a value", "a position of it is written "+other.usage())
	case k.isVariable && other != nil && len(p.nearMisses(k)) == 0:
		p.fail(span, k.name+" is a function, not a value", "call it: "+k.name+"(...)")
	case k.isVariable:
		p.fail(span, "unknown name "+k.name, p.adviceOn(k, foreignValues)...)
	case other != nil || p.visible[k.name] != nil:
		p.fail(span, k.name+" is a value, not a game or function", "an item is written "+k.name+"[i], and a product "+k.name+" * (...)")
	default:
		p.fail(span, "unknown game or function "+k.name, p.adviceOn(k, foreignFunctions)...)
	}
}

func (p *pass) adviceOn(k key, habits map[string]string) []string {
	for _, from := range p.imports {
		switch e := from.module.names[k]; {
		case e == nil:
		case e.origin != nil:
			return []string{from.path + " does not pass on what it imports; import " + e.origin.path + " here too"}
		case e.kind == varDef:
			return []string{"it is a var of " + from.path + ", and an import brings no vars"}
		default:
			return []string{"a name that starts with _ is private to " + from.path}
		}
	}
	if f := p.fieldNamed(k.name); f != nil && k.isVariable {
		return []string{"a default may use only the parameters and the fields before it"}
	}
	if fix, ok := habits[k.name]; ok {
		return []string{fix}
	}
	return p.nearMisses(k)
}

// mostHints bounds the searches for a near miss, each of which reads every name.
const mostHints = 100

func (p *pass) nearMisses(k key) []string {
	if p.hints++; p.hints > mostHints {
		return nil
	}
	var candidates []string
	for other := range p.names {
		if other.isVariable == k.isVariable {
			candidates = append(candidates, other.name)
		}
	}
	if k.isVariable {
		candidates = append(candidates, zero.name, "true", "false")
		for name := range p.visible {
			candidates = append(candidates, name)
		}
	} else {
		candidates = append(candidates, p.library.games()...)
		for _, b := range p.library.builtins {
			candidates = append(candidates, b.Name)
		}
	}
	return spell.DidYouMean(k.name, candidates)
}
