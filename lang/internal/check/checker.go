// Package check resolves the names of a syntax tree, infers its types, and
// lowers it to package ir.
//
// Definitions may use each other in any order, and types flow along those uses.
// So the work is cut into tasks: the fields of a game or function, its body, and
// each top-level statement. A task that meets a type which is not yet known goes
// on with the unknown type, and is tried again when that one has been published.
// Nothing recurses from one definition into another, however long the chain.
// What a game can reach is checked last, from the uses that the tasks recorded.
package check

import (
	"cmp"
	"slices"

	"github.com/sgl/sgl/lang/internal/syntax"
	"github.com/sgl/sgl/lang/ir"
	"github.com/sgl/sgl/lang/source"
)

// A checker checks one unit: some files in one scope, an imported file, or a part of the library.
type checker struct {
	library *library
	names   names
	imports []*origin
	errors  source.Errors

	inLibrary bool
	imported  bool // the unit is an imported file, whose lets run on first use

	// Top-level code sees a name in visibleAfter only after the statement with
	// that index. Until then the name means what it does in earlier.
	visibleAfter map[key]int
	earlier      names

	codes   []*code
	tasks   []*task
	queue   []*task // ready to be tried
	stirred []*task // know more than at their last attempt, though not all

	emptyLists map[*ir.Var]bool // the vars that are [int] only because they start as []
	hints      int              // searches for a near miss so far
}

// A task is a piece of checking that can be tried again.
type task struct {
	code *code
	run  func(*pass)

	// cycle returns the error for a type that depends on itself, and publishes the unknown type in its place.
	cycle      func() *source.Error
	cycleError *source.Error

	known   bool // the types that it gives to other tasks are published
	done    bool
	queued  bool
	needs   []*task // those whose types its last attempt lacked
	pending int     // how many of those are still not known
	waiters []*task
}

func (c *checker) newCode(owner *def) *code {
	code := &code{owner: owner}
	c.codes = append(c.codes, code)
	return code
}

func (c *checker) newTask(code *code, run func(*pass)) *task {
	t := &task{code: code, run: run}
	c.tasks = append(c.tasks, t)
	c.enqueue(t)
	return t
}

func (c *checker) enqueue(t *task) {
	if !t.queued && !t.done {
		t.queued = true
		c.queue = append(c.queue, t)
	}
}

// finish runs every task to its end, and then checks what games can reach.
func (c *checker) finish() {
	for stuck := 0; stuck < len(c.tasks); {
		switch {
		case len(c.errors) >= syntax.MaxErrors && !c.inLibrary:
			return
		case len(c.queue) > 0:
			t := c.queue[0]
			c.queue, t.queued = c.queue[1:], false
			if !t.done {
				c.attempt(t)
			}
		case len(c.stirred) > 0:
			for _, t := range c.stirred {
				c.enqueue(t)
			}
			c.stirred = nil
		case c.tasks[stuck].done:
			stuck++
		default:
			c.breakCycle(c.tasks[stuck])
		}
	}
	c.checkReach()
}

func (c *checker) attempt(t *task) {
	p := &pass{checker: c, task: t, index: -1}
	t.run(p)
	if len(p.missing) == 0 && !p.again {
		t.done, t.run, t.cycle, t.needs = true, nil, nil, nil
		t.code.uses = append(t.code.uses, p.uses...)
		if len(p.faults) == 0 && t.cycleError != nil {
			p.report(t.cycleError)
		}
		for _, err := range p.faults {
			c.errors = append(c.errors, t.code.explain(err))
		}
		c.publish(t)
		return
	}
	waiting := make(map[*task]bool, len(t.needs))
	for _, needed := range t.needs {
		waiting[needed] = true
	}
	for _, needed := range p.missing {
		if !needed.known && !waiting[needed] {
			waiting[needed] = true
			needed.waiters = append(needed.waiters, t)
			t.needs = append(t.needs, needed)
			t.pending++
		}
	}
	if t.pending == 0 {
		c.enqueue(t)
	}
}

func (c *checker) publish(t *task) {
	t.known = true
	for _, waiter := range t.waiters {
		if waiter.pending--; waiter.pending == 0 {
			c.enqueue(waiter)
		} else if !waiter.known {
			c.stirred = append(c.stirred, waiter)
		}
	}
	t.waiters = nil
}

// breakCycle gives up on a task of the cycle that t waits for, a function's if there is one.
func (c *checker) breakCycle(t *task) {
	next := func(t *task) *task {
		return t.needs[slices.IndexFunc(t.needs, func(needed *task) bool { return !needed.known })]
	}
	seen := map[*task]bool{}
	for ; !seen[t]; t = next(t) {
		seen[t] = true
	}
	for start := t; t.code.owner == nil || t.code.owner.kind != funcDef; {
		if t = next(t); t == start {
			break
		}
	}
	t.cycleError = t.cycle()
	c.publish(t)
}

func (c *checker) failAt(span source.Span, message string, notes ...string) {
	c.errors = append(c.errors, &source.Error{Span: span, Message: message, Notes: notes})
}

// sortErrors returns the first errors in source order, with files in the order of
// their first error, or nil if there are none.
func sortErrors(errs source.Errors, files []*source.File) error {
	if len(errs) == 0 {
		return nil
	}
	rank := map[*source.File]int{}
	for i, file := range files {
		rank[file] = i
	}
	for i, err := range errs {
		if _, ok := rank[err.Span.File]; !ok {
			rank[err.Span.File] = len(files) + i
		}
	}
	errs = slices.Clone(errs)
	slices.SortStableFunc(errs, func(a, b *source.Error) int {
		return cmp.Or(rank[a.Span.File]-rank[b.Span.File], a.Span.Start-b.Span.Start)
	})
	errs = slices.CompactFunc(errs, func(a, b *source.Error) bool { return a.Span == b.Span && a.Message == b.Message })
	return errs[:min(len(errs), syntax.MaxErrors)]
}

// A pass is one attempt at a task.
type pass struct {
	*checker
	inference
	locals
	task *task

	index    int  // of the top-level statement, or -1 in a game or function
	function *def // whose body this is
	game     *def // whose parameters a position inherits here
	inHint   bool
	loops    int // around the current statement
	blocks   int

	faults  source.Errors
	uses    []use
	missing []*task
	again   bool     // this attempt only found a type, and the next is the real one
	guesses int      // how often the type of the current expression has rested on something missing
	result  *results // while the result of the function is being inferred
}

// need reports whether the types of t are known, and if not has this task tried again later.
func (p *pass) need(t *task) bool {
	if !t.known {
		p.missing = append(p.missing, t)
		p.guesses++
	}
	return t.known
}

func (p *pass) fail(span source.Span, message string, notes ...string) {
	p.report(&source.Error{Span: span, Message: message, Notes: notes})
}

func (p *pass) report(err *source.Error) {
	// One refusal for a limit is enough: what follows from it is refused too.
	if n := len(p.faults); n < syntax.MaxErrors && !(err.Limit && n > 0 && p.faults[n-1].Limit) {
		p.faults = append(p.faults, err)
	}
}
