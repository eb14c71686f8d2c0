package guess

import (
	"slices"

	"github.com/sgl/sgl/interp/internal/guess/formula"
)

// fitRecords finds sequences in which each value is either a new record, or repeats
// the value that lies one more than the record back. These arise wherever a move
// may take up to some growing limit. The record is a table of its own.
func (c *contest) fitRecords() {
	if !c.scalar || c.kind != formula.Int || len(c.axes) > 2 {
		return
	}
	for axis, n := range c.axes {
		record := c.reduce(c.records(axis), everyFamily)
		if record == nil {
			continue
		}
		f, params := c.helper(record)
		if record.Bits() > 6*formula.NodeBits { // too long to spell out four times
			limit, limitParams := c.helper(formula.Number(0))
			limit.Name, limit.Result = "record", record.Replace(limitParams).Tidied()
			record = limit.Call(c.axes...)
		}
		f.Bits += 8 * formula.NodeBits
		back := slices.Clone(c.axes)
		back[axis] = n.PlusTimes(-1, record).Plus(-1)
		before := record.Replace(map[*formula.Expr]*formula.Expr{n: n.Plus(-1)})
		f.Result = formula.Choose(n.Compare(formula.Le, 0), formula.Number(0),
			formula.Choose(formula.New(formula.Gt, record, before), record, f.Call(back...))).Replace(params).Tidied()
		c.offer(f.Call(c.axes...))
	}
}

// records returns the largest result so far along an axis. It is empty unless the
// results repeat as fitRecords says.
func (c *contest) records(axis int) reduction {
	r := reduction{keys: c.axes, kind: formula.Int}
	c.work.charge(len(c.rows) * 4 * lookupWork)
	for _, line := range c.lines(axis) {
		record := int64(0)
		for _, row := range line {
			result := c.rows[row].Result
			if earlier, known := c.moved(row, axis, c.coords[row][axis]-record-1); result <= record && known && earlier != result {
				return reduction{}
			}
			record = max(record, result)
			r.add(record, c.coords[row]...)
		}
	}
	return r
}
