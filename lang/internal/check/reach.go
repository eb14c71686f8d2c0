package check

import (
	"slices"
	"strings"

	"github.com/sgl/sgl/lang/internal/syntax"
	"github.com/sgl/sgl/lang/ir"
	"github.com/sgl/sgl/lang/source"
)

// A code is the body of a definition, or a top-level statement, seen as a node in the graph of uses.
type code struct {
	owner   *def // nil for a statement that defines nothing
	uses    []use
	reaches [effects]*use // for each effect, the first step towards it
	notes   []string      // for every error in it
}

// A use is one mention of a top-level name, or a query.
type use struct {
	key     key
	def     *def
	span    source.Span
	inHint  bool
	omitted string // a parameter that this position leaves to its default
}

func (c *code) explain(err *source.Error) *source.Error {
	if len(c.notes) > 0 {
		err = new(*err)
		err.Notes = slices.Concat(err.Notes, c.notes)
	}
	return err
}

// queryDef stands for a query, which writes output as print does.
func queryDef(word string) *def {
	return &def{name: word, kind: builtinDef, builtin: &builtin{Builtin: &ir.Builtin{Name: word, Use: ir.UseOutput}}}
}

// An effect is something that not all code may reach.
type effect int

const (
	output    effect = iota
	input            // also random
	strategy         // best and best_move
	unsteady         // input or a var, even through the value of a let
	unsafeLet        // an imported let that is unsteady
	effects
)

var effectOfUse = map[ir.Use]effect{ir.UseOutput: output, ir.UseInput: input, ir.UseInHints: strategy}

// causes reports whether d is itself the source of e.
func (d *def) causes(e effect) bool {
	switch d.kind {
	case builtinDef:
		own, ok := effectOfUse[d.builtin.Use]
		return ok && (e == own || e == unsteady && own == input)
	case varDef:
		return e == unsteady
	case letDef:
		return e == unsafeLet && d.imported && d.code.reaches[unsteady] != nil
	}
	return false
}

// passes reports whether using d reaches e if the code of d does. A game answers
// for its own members, and an ordinary let has been evaluated by the time it is used.
func (d *def) passes(e effect) bool {
	return d.code != nil && (e >= unsteady || d.kind == funcDef || e == output && d.kind == letDef && d.imported)
}

func (d *def) leadsTo(e effect) bool {
	return d.causes(e) || d.passes(e) && d.code.reaches[e] != nil
}

// A caller is a use, with the code that it stands in.
type caller struct {
	code *code
	use  *use
}

func (c *checker) checkReach() {
	callers := map[*code][]caller{}
	for _, code := range c.codes {
		for i := range code.uses {
			if u := &code.uses[i]; u.def.code != nil {
				callers[u.def.code] = append(callers[u.def.code], caller{code, u})
			}
		}
	}
	for e := range effects {
		c.spread(e, callers)
	}
	cycles := components(c.codes, callers)
	for _, code := range c.codes {
		for i := range code.uses {
			if err := c.forbid(code, &code.uses[i], cycles); err != nil {
				c.errors = append(c.errors, code.explain(err))
			}
			if len(c.errors) > syntax.MaxErrors {
				return
			}
		}
	}
}

// spread finds the codes that reach e.
func (c *checker) spread(e effect, callers map[*code][]caller) {
	var found []*code
	visit := func(code *code, u *use) {
		if code.reaches[e] == nil && u.def.leadsTo(e) {
			code.reaches[e] = u
			found = append(found, code)
		}
	}
	for _, code := range c.codes {
		for i := range code.uses {
			visit(code, &code.uses[i])
		}
	}
	for i := 0; i < len(found); i++ {
		for _, caller := range callers[found[i]] {
			visit(caller.code, caller.use)
		}
	}
}

// forbid returns the error if code may not have the use u.
func (c *checker) forbid(from *code, u *use, cycles map[*code]int) *source.Error {
	owner := from.owner
	if owner != nil && owner.kind == gameDef {
		for _, e := range []effect{output, input, strategy} {
			if u.def.leadsTo(e) && !(e == strategy && u.inHint) {
				return unreachable(owner, u, e)
			}
		}
	}
	if !c.imported && u.def.imported && u.def.leadsTo(unsafeLet) {
		let, notes := trace(u, unsafeLet)
		cause, _ := trace(let.def.code.reaches[unsteady], unsteady)
		what := cause.def.name
		if cause.def.kind == varDef {
			what = "the var " + what
		}
		return &source.Error{Span: u.span, Message: "the imported let " + let.def.name + " cannot be used: it depends on " + what,
			Notes: append(notes, "an import runs no statements and reads no input; "+cause.def.name+" is used at "+place(cause.span))}
	}
	if u.omitted != "" && owner != nil && owner != u.def && owner.variable == nil && cycles[from] == cycles[u.def.code] {
		return &source.Error{Span: u.span,
			Message: owner.name + " must give the parameter " + u.omitted + ", since the rules of " + u.def.name + " reach it",
			Notes:   []string{"its default would silently change the game; pass the value along and write " + u.omitted + "=" + u.omitted}}
	}
	return nil
}

func unreachable(game *def, u *use, e effect) *source.Error {
	last, notes := trace(u, e)
	message := "the game " + game.name + " cannot use " + last.def.name
	switch e {
	case output:
		notes = append(notes, "rules run in no fixed order, and each position only once; to look inside a game, print options(p)")
	case input:
		notes = append(notes, "get the value at the top level with let, or pass it as a param")
	case strategy:
		message += " outside a hint"
	}
	return &source.Error{Span: u.span, Message: message, Notes: notes}
}

// trace follows u to the use that causes e, and returns a note on the way there if it is another.
func trace(u *use, e effect) (last *use, notes []string) {
	const most = 6
	var way []string
	for ; !u.def.causes(e); u = u.def.code.reaches[e] {
		way = append(way, u.def.name)
	}
	if len(way) > most {
		way = slices.Concat(way[:most/2], []string{"..."}, way[len(way)-most/2:])
	}
	if len(way) > 0 {
		notes = []string{"it is reached through " + strings.Join(way, " -> ") + ", at " + place(u.span)}
	}
	return u, notes
}

// components numbers the games and functions among codes from 1, so that two have
// one number exactly when each reaches the other (Kosaraju's algorithm, without recursion).
func components(codes []*code, callers map[*code][]caller) map[*code]int {
	const unseen, seen = -1, -2
	number := map[*code]int{}
	for _, code := range codes {
		if code.owner != nil && code.owner.variable == nil {
			number[code] = unseen
		}
	}
	type visit struct {
		code *code
		next int // index in its uses
	}
	var finished []*code
	for _, root := range codes {
		if number[root] != unseen {
			continue
		}
		number[root] = seen
		for stack := []visit{{root, 0}}; len(stack) > 0; {
			top := &stack[len(stack)-1]
			if top.next == len(top.code.uses) {
				finished, stack = append(finished, top.code), stack[:len(stack)-1]
				continue
			}
			used := top.code.uses[top.next].def.code
			if top.next++; number[used] == unseen {
				number[used] = seen
				stack = append(stack, visit{used, 0})
			}
		}
	}
	for i, root := range slices.Backward(finished) {
		for stack := []*code{root}; len(stack) > 0; {
			code := stack[len(stack)-1]
			if stack = stack[:len(stack)-1]; number[code] == seen {
				number[code] = i + 1
				for _, caller := range callers[code] {
					stack = append(stack, caller.code)
				}
			}
		}
	}
	return number
}
