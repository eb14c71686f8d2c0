package guess

import (
	"maps"
	"slices"

	"github.com/sgl/sgl/interp/internal/guess/formula"
)

// maxGroups bounds a chain of "else if" that lists exceptions by their value.
const maxGroups = 12

// withExceptions returns e, corrected in the shortest way at the rows that are wrong.
func (t *table) withExceptions(e *formula.Expr, wrong []int) *formula.Expr {
	if len(wrong) == 0 {
		return e
	}
	groups := map[int64][]int{}
	for _, i := range wrong {
		groups[t.rows[i].Result] = append(groups[t.rows[i].Result], i)
	}
	listed := e
	for _, result := range slices.Backward(slices.Sorted(maps.Keys(groups))) {
		listed = formula.Choose(t.oneOf(groups[result]), formula.Literal(t.kind, result), listed)
	}
	if !t.isSequence() || len(wrong) == 1 {
		return listed
	}
	if prefixed := t.withPrefix(e, slices.Max(wrong)); prefixed != nil && (len(groups) > maxGroups || prefixed.Bits() < listed.Bits()) {
		return prefixed
	}
	return listed
}

// oneOf returns the condition that holds at just those rows.
func (t *table) oneOf(rows []int) *formula.Expr {
	subjects, values := t.vars, make([][]formula.Value, len(rows))
	byAxes := t.scalar && (len(t.lists) == 0 || len(t.axes) == 1)
	if byAxes {
		subjects = t.axes
	}
	for i, row := range rows {
		if values[i] = t.rows[row].At; byAxes {
			values[i] = nil
			for _, n := range t.coords[row] {
				values[i] = append(values[i], formula.Value{Int: n})
			}
		}
	}
	if t.isSequence() && len(rows) == 1 {
		return t.axes[0].Compare(formula.Eq, t.coords[rows[0]][0])
	}
	return formula.NewAmong(subjects, values)
}

// withPrefix returns e with the rows of a sequence up to last taken from a table.
func (t *table) withPrefix(e *formula.Expr, last int) *formula.Expr {
	s, ok := t.series(0, nil)
	if !ok {
		return nil
	}
	end := t.coords[last][0]
	cells := slices.Clone(s.values[:(end-s.start)/s.step+1])
	for i := range cells {
		if cells[i] == formula.Undefined {
			cells[i] = cells[0]
		}
	}
	prefix := lookup(t.kind, cells, t.axes[0].Plus(-s.start).Over(s.step))
	return formula.Choose(t.axes[0].Compare(formula.Lt, end+1), prefix, e)
}

// lookup returns cells[index], or a literal if all cells are the same.
func lookup(kind formula.Type, cells []int64, index *formula.Expr) *formula.Expr {
	if slices.Min(cells) == slices.Max(cells) {
		return formula.Literal(kind, cells[0])
	}
	return formula.NewLookup(kind, &formula.Table{Dims: []int{len(cells)}, Cells: cells}, index)
}
