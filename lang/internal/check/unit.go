package check

import (
	"maps"
	"slices"

	"github.com/sgl/sgl/lang/internal/syntax"
	"github.com/sgl/sgl/lang/ir"
	"github.com/sgl/sgl/lang/source"
)

// A unit puts the top-level statements of some files into one scope.
type unit struct {
	*checker
	loader    *loader
	replacing bool // a name may replace an earlier input's
	order     int  // of the next entry
	stmts     []*ir.Stmt
	defs      []*def // in their written order
}

func newUnit(loader *loader, earlier names) *unit {
	c := &checker{library: loader.library, names: names{}, earlier: earlier, visibleAfter: map[key]int{}}
	maps.Copy(c.names, earlier)
	return &unit{checker: c, loader: loader}
}

// add declares what files hold. It reports whether checking them makes sense,
// which it does not if an error has hidden some of their names.
func (u *unit) add(files []*source.File) bool {
	whole := true
	var stmts []*syntax.Stmt
	for _, file := range files {
		parsed := syntax.Parse(syntax.Whole(file))
		u.errors = append(u.errors, parsed.Errors...)
		whole = whole && !parsed.Partial
		stmts = append(stmts, parsed.Stmts...)
	}
	for index, s := range stmts {
		if s.Kind == syntax.ImportStmt {
			whole = u.importFile(s, files) && whole
			continue
		}
		defs, run := u.declare(s, index)
		for _, d := range defs {
			if u.define(&entry{def: d}) && d.variable != nil {
				u.visibleAfter[d.key()] = index
			}
		}
		if u.defs = append(u.defs, defs...); run != nil {
			u.stmts = append(u.stmts, run)
		}
	}
	return whole
}

// define puts e in force, and reports whether its name was free.
func (u *unit) define(e *entry) bool {
	k := e.key()
	switch old := u.names[k]; {
	case old != nil && old.def == e.def:
		return true // imported twice
	case old != nil && !(u.replacing && old == u.earlier[k]):
		if len(u.errors) < syntax.MaxErrors {
			u.errors = append(u.errors, clash(old, e))
		}
		return false
	}
	e.order, e.previous = u.order, u.earlier[k]
	u.order++
	u.names[k] = e
	return true
}

func clash(old, e *entry) *source.Error {
	const fix = "rename one of them; a name that starts with _ is not imported"
	switch {
	case e.origin != nil:
		return &source.Error{Span: e.origin.span, Message: "this import brings " + e.name + ", which is already defined",
			Notes: []string{"it is defined at " + place(old.span) + " and at " + place(e.span), fix}}
	case old.origin != nil:
		return &source.Error{Span: e.span, Message: e.name + " is already imported from " + old.origin.path,
			Notes: []string{"it is first defined at " + place(old.span), fix}}
	}
	err := definedTwice(e.name, e.span, old.span)
	if e.variable != nil {
		err.Notes = append(err.Notes, "to change a variable, declare it once with var and then write "+e.name+" = ...")
	}
	return err
}

// importFile brings in the names of the file that s imports, and reports whether it could.
func (u *unit) importFile(s *syntax.Stmt, siblings []*source.File) bool {
	from := newOrigin(s)
	// A file that is given beside its importer is in this scope already.
	if slices.ContainsFunc(siblings, func(f *source.File) bool { return f != s.Span.File && identify(f.Name) == from.id }) {
		return true
	}
	var errs source.Errors
	if from.module, errs = u.loader.load(from); from.module == nil {
		u.errors = append(u.errors, errs...)
		return false
	}
	u.imports = append(u.imports, from)
	if u.replacing {
		maps.DeleteFunc(u.names, func(_ key, e *entry) bool {
			return e.origin != nil && e.origin.id == from.id && e.origin.module != from.module
		})
	}
	for _, d := range from.module.defs {
		if !isPrivate(d.name) && d.kind != varDef {
			u.define(&entry{def: d, origin: from})
		}
	}
	return true
}
