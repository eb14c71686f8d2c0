package guess

import "github.com/sgl/sgl/interp/internal/guess/formula"

// These phrases turn up in the solutions of many games, and each is priced as
// a single operator, dearer the rarer it is.
const (
	common  = 7
	unusual = 9
)

func lowBit(n *formula.Expr) *formula.Expr {
	return formula.Idiom(common+1, formula.New(formula.BitAnd, n, n.Times(-1)), n)
}

func highBit(n *formula.Expr) *formula.Expr {
	return formula.Idiom(unusual, powerOfTwo(formula.New(formula.Bitlen, n)).Over(2), n)
}

func oddPart(n *formula.Expr) *formula.Expr {
	return formula.Idiom(unusual, formula.New(formula.Shr, n, formula.New(formula.Ctz, n)), n)
}

func powerOfTwo(n *formula.Expr) *formula.Expr {
	return formula.Idiom(common, formula.New(formula.Shl, formula.Number(1), n), n)
}

// triangularRoot is the greatest k with 1 + 2 + ... + k <= n.
func triangularRoot(n *formula.Expr) *formula.Expr {
	return formula.Idiom(unusual+1, formula.New(formula.Isqrt, n.Times(8).Plus(1)).Plus(-1).Over(2), n)
}

func factorCount(n *formula.Expr) *formula.Expr {
	return formula.Idiom(common, length(formula.New(formula.Factors, n)), n)
}

func distance(a, b *formula.Expr) *formula.Expr {
	return formula.Idiom(formula.NodeBits+1, formula.New(formula.Abs, formula.New(formula.Sub, a, b)), a, b)
}

func item(list *formula.Expr, index int64) *formula.Expr {
	return formula.New(formula.Index, list, formula.Number(index))
}

func length(list *formula.Expr) *formula.Expr { return formula.New(formula.Len, list) }

func countOf(name string, list *formula.Expr, test func(*formula.Expr) *formula.Expr) *formula.Expr {
	return formula.New(formula.Count, formula.ForEach(name, list, test))
}

// upTo is the range from..<to by step.
func upTo(from int64, to *formula.Expr, step int64) *formula.Expr {
	return formula.New(formula.Range, formula.Number(from), to, formula.Number(step))
}

// trailingDigits returns a helper that counts the zeros that end n > 0 in some
// base or, if strip is set, removes them.
func trailingDigits(strip bool) *formula.Func {
	n, base := formula.Variable("n", formula.Int, true), formula.Variable("base", formula.Int, true)
	f := &formula.Func{Name: "valuation", Doc: "How many times base divides n.", Params: []*formula.Expr{n, base}, Bits: formula.NodeBits}
	stop := formula.New(formula.Or, formula.New(formula.Or, n.Compare(formula.Eq, 0), base.Compare(formula.Lt, 2)),
		formula.New(formula.Mod, n, base).Compare(formula.Ne, 0))
	again := f.Call(formula.New(formula.Div, n, base), base)
	if f.Result = formula.Choose(stop, formula.Number(0), again.Plus(1)); strip {
		f.Name, f.Doc, f.Result = "strip", "What is left of n once base no longer divides it.", formula.Choose(stop, n, again)
	}
	return f
}
