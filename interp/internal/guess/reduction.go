package guess

import (
	"slices"

	"github.com/sgl/sgl/interp/internal/guess/formula"
)

// A reduction is a smaller table whose variables stand for expressions.
type reduction struct {
	keys     []*formula.Expr
	kind     formula.Type
	standard standard
	samples  []Sample
}

func (r *reduction) add(result int64, keys ...int64) {
	at := make([]formula.Value, len(keys))
	for i, n := range keys {
		at[i].Int = n
	}
	r.samples = append(r.samples, Sample{at, result})
}

// reduce returns a formula for r, in terms of its keys, that method finds. It
// returns nil if there is none, or if the keys do not determine the results.
func (c *contest) reduce(r reduction, method func(*contest)) *formula.Expr {
	if c.depth >= maxDepth || len(r.samples) == 0 || c.work.spent() {
		return nil
	}
	p := Problem{Type: r.kind, Variables: make([]Variable, len(r.keys))}
	for i := range r.keys {
		p.Variables[i].Name = string(rune('n' + i))
	}
	t := tabulate(p, r.samples, c.work)
	if t == nil {
		return nil
	}
	inner := &contest{table: t, work: c.work, hidden: c.hidden, standard: r.standard, depth: c.depth + 1}
	if method(inner); inner.best == nil {
		return nil
	}
	with := map[*formula.Expr]*formula.Expr{}
	for i, v := range t.vars {
		with[v] = r.keys[i]
	}
	return inner.best.Replace(with)
}

// everyFamily is the method for reduce that tries all there is.
func everyFamily(c *contest) { c.work.within(c.work.left()/3, func() { c.solve() }) }

// through returns the table with keys for its variables, from that row on. It is
// empty if a key has no value somewhere, or the keys do not determine the results.
func (c *contest) through(first int, keys ...*formula.Expr) reduction {
	r := reduction{keys: keys, kind: c.kind}
	seen, point := map[uint64]int64{}, make([]int64, len(keys))
	for _, row := range c.rows[first:] {
		c.work.charge(lookupWork)
		for i, key := range keys {
			point[i] = c.eval(key, row)
		}
		result, ok := seen[hash(point)]
		if ok && result != row.Result || slices.Contains(point, formula.Undefined) {
			return reduction{}
		}
		if !ok {
			seen[hash(point)] = row.Result
			r.add(row.Result, point...)
		}
	}
	return r
}
