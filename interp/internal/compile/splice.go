package compile

import (
	"slices"

	"github.com/sgl/sgl/interp/internal/value"
	"github.com/sgl/sgl/lang/ir"
)

// Most moves on a list or a string cut up the old state and put it together again.
// Where every item packs into one byte, that is quickest done on the bytes.

// A splice pushes a byte for each item of a list onto the machine's stack of bytes.
// It reports false, and leaves that stack for the caller to cut back, if it meets anything unusual.
type splice func() bool

// A narrowCopy is the bytes of the list that a variable held last.
type narrowCopy struct {
	cell  *value.Value
	list  *value.List
	bytes []byte
	ok    bool
}

const longestSplice = 0x7f // items, so that the length takes one byte too

func (c *narrowCopy) refresh() {
	items := c.cell.L.Built()
	c.list, c.bytes = c.cell.L, c.bytes[:min(len(items), longestSplice)]
	c.ok = items != nil && len(c.bytes) == len(items) && value.Narrow(c.bytes, items)
}

func (c *narrowCopy) current() bool {
	if c.cell.L != c.list {
		c.refresh()
	}
	return c.ok
}

// narrowed returns the copy for an expression that is a field of the state, or nil.
func (u *unit) narrowed(e *ir.Expr) *narrowCopy {
	// In a state that is still being made, a list may be one that a var goes on to change.
	if u.rules == nil || u == u.rules.stateMaker.unit || e.Op != ir.Load ||
		!slices.ContainsFunc(u.rules.def.State, func(f *ir.Field) bool { return f.Var == e.Var }) {
		return nil
	}
	return &narrowCopy{cell: u.cell(e.Var), bytes: make([]byte, longestSplice+shortCopy)}
}

// splice compiles a list that is made of slices and edits of the state, and of literals. It returns nil for any other.
func (u *unit) splice(e *ir.Expr) splice {
	m := u.m
	switch {
	case e.Op == ir.Add:
		if left, right := u.splice(e.Args[0]), u.splice(e.Args[1]); left != nil && right != nil {
			return func() bool { return left() && right() }
		}
	case e.Op == ir.Str:
		text := value.String(u.meter, e.Text).Ints()
		bytes := make([]byte, len(text))
		ok := value.Narrow(bytes, text)
		return func() bool {
			m.bytes = append(m.bytes, bytes...)
			return ok
		}
	case e.Op == ir.List && !Asks(e):
		items := each(e.Args, u.operand)
		return func() bool {
			var all int64
			for i := range items {
				n := items[i].get()
				m.bytes, all = append(m.bytes, byte(n)), all|n
			}
			return uint64(all) < 0x80
		}
	case e.Op == ir.Slice && !Asks(e):
		return u.spliceSlice(e)
	case isBuiltin(e, "put") && !Asks(e):
		return u.splicePut(e)
	}
	return nil
}

// shortCopy is a number of bytes that it is quicker to copy all of than to count.
const shortCopy = 32

func (m *Machine) pushBytes(bytes []byte) {
	if room := m.bytes[len(m.bytes):cap(m.bytes)]; len(bytes) <= shortCopy && len(room) >= shortCopy && cap(bytes) >= shortCopy {
		whole := [shortCopy]byte(bytes[:shortCopy])
		*(*[shortCopy]byte)(room), m.bytes = whole, m.bytes[:len(m.bytes)+len(bytes)]
	} else {
		m.bytes = append(m.bytes, bytes...)
	}
}

func (u *unit) spliceSlice(e *ir.Expr) splice {
	m, whole := u.m, u.narrowed(e.Args[0])
	if whole == nil {
		return nil
	}
	from, to := u.operand(e.Args[1]), u.operand(e.Args[2])
	return func() bool {
		start, end := from.get(), to.get()
		if start|end < 0 || !whole.current() {
			return false
		}
		if end = min(end, int64(len(whole.bytes))); start < end {
			m.pushBytes(whole.bytes[start:end])
		}
		return true
	}
}

func (u *unit) splicePut(e *ir.Expr) splice {
	m, whole := u.m, u.narrowed(e.Args[0])
	var args []operand
	for _, arg := range e.Args[1:] {
		if isCharacter(arg) {
			args = append(args, operand{code: u.character(arg)})
		} else if value.Scalar(arg.Type) {
			args = append(args, u.operand(arg))
		}
	}
	if whole == nil || len(args) != len(e.Args)-1 {
		return nil
	}
	return func() bool {
		if !whole.current() {
			return false
		}
		start, length := len(m.bytes), uint64(len(whole.bytes))
		m.pushBytes(whole.bytes)
		for i := 0; i < len(args); i += 2 {
			at, item := args[i].get(), args[i+1].get()
			if uint64(at) >= length || uint64(item) >= 0x80 {
				return false
			}
			m.bytes[start+int(at)] = byte(item)
		}
		return true
	}
}
