package builtin

import (
	"slices"

	"github.com/sgl/sgl/interp/internal/arith"
	"github.com/sgl/sgl/interp/internal/meter"
	"github.com/sgl/sgl/interp/internal/value"
	"github.com/sgl/sgl/lang/ir"
)

func foldFuncs() []*Func {
	return []*Func{
		extreme("min", "least", "min([], default=-1)", -1),
		extreme("max", "greatest", "max(4, 2, 9)", 1),
		define("sum", "The sum of integers, or of positions; 0 or zero if there are none.", "sum(Nim(a) for a in [3, 4])", sum,
			"(xs: [Summable]) -> Summable"),
		fold("xor", "The xor of all the items.", "xor([3, 4, 5])", "(xs: [int]) -> int"),
		define("mex", "The least number from 0 up that is not an item.", "mex([0, 1, 3])", mex, "(xs: [int]) -> int"),
		fold("any", "Whether some item is true. A generator stops at the first that is.", "any(x > 2 for x in 1..1e18)", "(bs: [bool]) -> bool"),
		fold("all", "Whether every item is true. A generator stops at the first that is not.", "all(x > 0 for x in 1..3)", "(bs: [bool]) -> bool"),
		fold("count", "How many items are true.", "count(is_prime(n) for n in 1..100)", "(bs: [bool]) -> int"),
	}
}

// A Fold reduces numbers or truth values to one, an item at a time, so that the
// compiler can feed it from a generator and build no list.
type Fold struct {
	Start int64
	Op    ir.Op // Add, Xor, or And and Or, which stop once the total has changed
}

// Folds lists the functions that are a Fold of a list of numbers or truth values.
var Folds = map[string]Fold{"sum": {0, ir.Add}, "count": {0, ir.Add}, "xor": {0, ir.Xor}, "any": {0, ir.Or}, "all": {1, ir.And}}

// Step returns the total after one more item, and whether to go on.
func (f Fold) Step(m *meter.Meter, call *ir.Expr, total, item int64) (int64, bool) {
	switch f.Op {
	case ir.Add:
		sum, ok := arith.Add(total, item)
		if !ok {
			m.Site = &call.Span
			m.Fail("%s", arith.Explain(ir.Add, total, item))
		}
		return sum, true
	case ir.Xor:
		return total ^ item, true
	}
	return item, item == total
}

func fold(name, doc, example, signature string) *Func {
	return define(name, doc, example, runFold, signature)
}

func runFold(c Call) value.Value {
	f := Folds[c.Expr.Builtin.Name]
	total := f.Start
	c.list(0).Each(c.Meter, func(item value.Value) (more bool) {
		total, more = f.Step(c.Meter, c.Expr, total, item.N)
		return more
	})
	return value.Int(total)
}

func sum(c Call) value.Value {
	if c.Expr.Type.Kind == ir.IntKind {
		return runFold(c)
	}
	return value.Of(value.Concat(c.Meter, append([]*value.List{value.Ints(ir.GameKind, nil)}, c.list(0).Refs()...)...))
}

func extreme(name, superlative, example string, sign int) *Func {
	better := func(c Call, best, item value.Value) value.Value {
		if value.Compare(c.Meter, item, best)*sign > 0 {
			return item
		}
		return best
	}
	ofList := func(c Call) (best value.Value) {
		if span, ok := c.list(0).Span(); ok {
			return better(c, value.Int(span.First), value.Int(span.Last))
		}
		if numbers := c.list(0).Built(); len(numbers) > 0 && c.list(0).Kind() == ir.ListKind {
			c.Meter.Spend(len(numbers) / 4)
			if sign < 0 {
				return value.Int(slices.Min(numbers))
			}
			return value.Int(slices.Max(numbers))
		}
		if c.list(0).Len() > 0 {
			best = c.list(0).At(0)
			c.each(0, func(item value.Value) { best = better(c, best, item) })
			return best
		}
		if len(c.Args) == 1 {
			err := c.Meter.Errorf("%s of an empty list", name)
			err.Notes = []string{"to answer for an empty list, add an argument such as: default=0"}
			panic(err)
		}
		return c.Args[1]
	}
	ofValues := func(c Call) value.Value {
		best := c.Args[0]
		for _, item := range c.Args[1:] {
			best = better(c, best, item)
		}
		return best
	}
	return define(name, "The "+superlative+" of two or more values, or of one list. An empty list is an error unless there is a default.", example,
		ofList, "(xs: [Ordered]) -> Ordered", "(xs: [Ordered], default=: Ordered) -> Ordered").
		also(ofValues, "(a: Ordered, b: Ordered, more: Ordered...) -> Ordered")
}

// IsPairwise reports whether a call is of min or max, with the values as its arguments.
func IsPairwise(call *ir.Expr) bool {
	return call.Op == ir.CallBuiltin && (call.Builtin.Name == "min" || call.Builtin.Name == "max") && call.Value == 2
}

func mex(c Call) value.Value {
	seen := meter.Make[bool](c.Meter, len(c.list(0).Ints())+1)
	c.each(0, func(item value.Value) {
		if uint64(item.N) < uint64(len(seen)) {
			seen[item.N] = true
		}
	})
	least := 0
	for seen[least] {
		least++
	}
	return value.Int(int64(least))
}
