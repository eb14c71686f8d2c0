package formula

import "slices"

// Tidied returns e with like terms collected, so that n - (x - n) reads 2 * n - x.
func (e *Expr) Tidied() *Expr {
	return e.Rewrite(func(_, e *Expr) *Expr {
		if e.Op != Add && e.Op != Sub {
			return e
		}
		var s sum
		if s.add(e, 1); !s.merged && e.Args[0].Op != Neg && e.Args[1].level() != sumLevel {
			return e
		}
		return s.expr()
	})
}

// A sum is a constant plus a multiple of each of some distinct terms.
type sum struct {
	terms    []*Expr
	factors  []int64
	constant int64
	merged   bool // whether two of its parts were alike
}

func (s *sum) add(e *Expr, factor int64) {
	switch {
	case e.Op == Const:
		s.merged = s.merged || s.constant != 0
		s.constant += factor * e.Value
	case e.Op == Add:
		s.add(e.Args[0], factor)
		s.add(e.Args[1], factor)
	case e.Op == Sub:
		s.add(e.Args[0], factor)
		s.add(e.Args[1], -factor)
	case e.Op == Neg:
		s.add(e.Args[0], -factor)
	case e.Op == Mul && e.Args[0].Op == Const:
		s.add(e.Args[1], factor*e.Args[0].Value)
	default:
		if i := slices.IndexFunc(s.terms, e.same); i >= 0 {
			s.factors[i] += factor
			s.merged = true
		} else {
			s.terms, s.factors = append(s.terms, e), append(s.factors, factor)
		}
	}
}

// expr writes what is added before what is subtracted.
func (s *sum) expr() *Expr {
	e, constant := Number(0), s.constant
	for i, term := range s.terms {
		e = e.PlusTimes(max(s.factors[i], 0), term)
	}
	if e.Is(0) {
		e, constant = Number(constant), 0
	}
	for i, term := range s.terms {
		e = e.PlusTimes(min(s.factors[i], 0), term)
	}
	return e.Plus(constant)
}

// same reports whether e and other are written alike.
func (e *Expr) same(other *Expr) bool {
	return e == other || e.Op == other.Op && e.Op != Var && e.Op != Among && e.Value == other.Value &&
		e.Table == other.Table && e.Func == other.Func && slices.EqualFunc(e.Args, other.Args, (*Expr).same)
}
