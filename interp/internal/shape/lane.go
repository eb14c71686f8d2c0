package shape

import (
	"math"

	"github.com/sgl/sgl/interp/internal/memo"
	"github.com/sgl/sgl/interp/internal/meter"
)

// A cell is a Grundy value, or one of the marks below. Unlike a memo.Cell it holds the number itself, so that two can be xored.
type cell = uint32

// The marks. In a sum the greatest prevails.
const (
	hot cell = math.MaxUint32 - 3 + iota
	goal
	foul

	// doubtful is for a position that is not valid, or from which play can reach an error or
	// a position that the table does not come to first. Search has to deal with it.
	doubtful
)

// narrowMarks is where the marks begin among cells that are cut to a byte.
const narrowMarks = hot & 0xff

func plus(a, b cell) cell {
	if a < hot && b < hot {
		return a ^ b
	}
	return max(a, b)
}

// grundyCell translates a cell for the solver.
func grundyCell(c cell) memo.Cell {
	if c < hot {
		return memo.Number(int64(c))
	}
	return [...]memo.Cell{memo.Hot, memo.Goal, memo.Foul, memo.Unknown}[(c-hot)&3]
}

// lostCell returns the truth of "the player to move loses".
func lostCell(c cell) memo.Cell {
	if c == doubtful {
		return memo.Unknown
	}
	return memo.Truth(c == 0 || c == goal)
}

// A lane is the cells of a row of positions, in bytes for as long as those will do.
type lane struct {
	bytes  []uint8
	words  []uint32
	wide   bool
	marked int64 // no cell from here on is a mark
	top    cell  // has every bit that a number in the lane has
}

func (l *lane) len() int64 { return int64(len(l.bytes) + len(l.words)) }

func (l *lane) size() int64 { return int64(cap(l.bytes) + 4*cap(l.words)) }

func (l *lane) at(i int64) cell {
	if l.wide {
		return l.words[i]
	}
	return widened(l.bytes[i])
}

func widened(b uint8) cell {
	if cell(b) < narrowMarks {
		return cell(b)
	}
	return cell(b) | hot&^0xff
}

// reserve makes room for the lane to reach a length.
func (l *lane) reserve(m *meter.Meter, length int64) {
	if more := int(length - l.len()); l.wide {
		l.words = meter.Grow(m, l.words, more)
	} else {
		l.bytes = meter.Grow(m, l.bytes, more)
	}
}

func (l *lane) widen(m *meter.Meter) {
	if l.wide {
		return
	}
	words := meter.Make[uint32](m, cap(l.bytes))[:len(l.bytes)]
	for i, b := range l.bytes {
		m.Tick()
		words[i] = widened(b)
	}
	l.words, l.bytes, l.wide = words, nil, true
}

// push adds a cell, for which there is room.
func (l *lane) push(m *meter.Meter, c cell) {
	if c >= hot {
		l.marked = l.len() + 1
	} else if l.top |= c; c >= narrowMarks {
		l.widen(m)
	}
	if l.wide {
		l.words = append(l.words, c)
	} else {
		l.bytes = append(l.bytes, uint8(c))
	}
}
