package interp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sgl/sgl/interp/internal/guess/formula"
	"github.com/sgl/sgl/lang/ir"
)

// rangeConditions describes the range without its upper ends. A proof holds from
// the start on, whatever the steps and filters. It is not ok if some part of the
// description cannot be said inside the game.
func (g *guesser) rangeConditions(aliases map[*ir.Var]alias, proved bool) (conditions []string, ok bool) {
	for i, v := range g.vars {
		if a, ok := aliases[v]; ok {
			values := make([]formula.Value, len(g.samples))
			for j, sample := range g.samples {
				values[j] = formula.Value{Int: sample.At[i].Int + a.offset, List: sample.At[i].List}
			}
			conditions = append(conditions, fieldConditions(a.field, values, proved)...)
		}
	}
	if proved {
		return conditions, true
	}
	ok = true
	add := func(prefix string, e *ir.Expr) {
		text, known := renamed(e, aliases, nil)
		conditions, ok = append(conditions, prefix+text), ok && known
	}
	for _, c := range g.query.Stmt.Clauses {
		e := c.Expr
		if c.Kind == ir.IfClause {
			add("", e)
			continue
		}
		a, named := aliases[c.Pattern.Var]
		if !named || c.Kind != ir.ForClause || e.Op != ir.Range && e.Op != ir.RangeBelow || e.Args[2].Op != ir.Int || e.Args[2].Value <= 0 {
			continue
		}
		if uses(e.Args[0], g.query.Vars) {
			add(a.String()+" >= ", e.Args[0])
		}
		if uses(e.Args[1], g.query.Vars) {
			add(a.String()+map[ir.Op]string{ir.Range: " <= ", ir.RangeBelow: " < "}[e.Op], e.Args[1])
		}
	}
	return conditions, ok
}

// fieldConditions says what all the values of a field have in common, short of an upper end.
func fieldConditions(field *ir.Var, values []formula.Value, proved bool) (conditions []string) {
	column := func(item func(formula.Value) int64) (numbers []int64) {
		for _, v := range values {
			numbers = append(numbers, item(v))
		}
		return numbers
	}
	switch t := field.Type; t.Kind {
	case ir.IntKind:
		numbers := column(func(v formula.Value) int64 { return v.Int })
		if proved {
			return lowerBound(field.Name, t.Nat, slices.Min(numbers))
		}
		return integerConditions(field.Name, t.Nat, numbers)
	case ir.TupleKind:
		for i, item := range t.Fields {
			numbers := column(func(v formula.Value) int64 { return v.List[i] })
			conditions = append(conditions, integerConditions(fmt.Sprintf("%s[%d]", field.Name, i), item.Nat, numbers)...)
		}
	case ir.ListKind:
		return listConditions(field.Name, t.Elem.Nat, values)
	}
	return conditions
}

// lowerBound says that name is at least least, unless being a nat says so already.
func lowerBound(name string, nat bool, least int64) []string {
	if nat && least == 0 {
		return nil
	}
	return []string{fmt.Sprintf("%s >= %d", name, least)}
}

// integerConditions says where numbers start, and how they step.
func integerConditions(name string, nat bool, numbers []int64) []string {
	least, step := slices.Min(numbers), int64(0)
	for _, n := range numbers {
		step = formula.Binary(formula.Gcd)(step, n-least)
	}
	conditions := lowerBound(name, nat, least)
	switch {
	case step == 0:
		return []string{fmt.Sprintf("%s == %d", name, least)}
	case least == 0 && slices.Max(numbers) == 1: // no larger value has been tried
		return append(conditions, name+" <= 1")
	case step > 1:
		return append(conditions, fmt.Sprintf("%s %% %d == %d", name, step, formula.Binary(formula.Mod)(least, step)))
	}
	return conditions
}

// listConditions says how long lists are, where their items start, and whether those ascend.
func listConditions(name string, nat bool, lists []formula.Value) (conditions []string) {
	var lengths, items []int64
	sorted, distinct := true, true
	for _, v := range lists {
		lengths, items = append(lengths, int64(len(v.List))), append(items, v.List...)
		sorted = sorted && slices.IsSorted(v.List)
		distinct = distinct && len(slices.Compact(slices.Sorted(slices.Values(v.List)))) == len(v.List)
	}
	conditions = integerConditions("len("+name+")", true, lengths)
	if len(items) == 0 {
		return conditions
	}
	item := "x"
	if name == item {
		item = "y"
	}
	if tests := integerConditions(item, nat, items); len(tests) > 0 {
		conditions = append(conditions, fmt.Sprintf("all(%s for %s in %s)", strings.Join(tests, " and "), item, name))
	}
	if several := slices.Max(lengths) > 1; several && sorted && distinct {
		conditions = append(conditions, fmt.Sprintf("%s == sorted(unique(%[1]s))", name))
	} else if several && sorted {
		conditions = append(conditions, fmt.Sprintf("%s == sorted(%[1]s)", name))
	} else if several && distinct {
		conditions = append(conditions, fmt.Sprintf("%s == unique(%[1]s)", name))
	}
	return conditions
}
