package shape

import (
	"math"
	"math/bits"

	"github.com/sgl/sgl/interp/internal/meter"
)

// options collects the cells of one position's options. It is used again and again.
type options struct {
	meter *meter.Meter
	seen  []uint32 // a number is among them if it has the current stamp here,
	stamp uint32
	sets  []*bitset // or is in one of these,
	cuts  []cut     // or comes from one of these, which have not been scanned yet

	moved    bool // there is an option
	scores   bool // one is over by a goal
	doubtful bool
	work     int // operations that have not been paid for
}

// opsPerStep is how many operations of an inner loop make one step of the meter.
const opsPerStep = 8

func (o *options) reset() {
	if o.stamp++; o.stamp == 0 {
		clear(o.seen)
		o.stamp = 1
	}
	o.sets, o.cuts = o.sets[:0], o.cuts[:0]
	o.moved, o.scores, o.doubtful = false, false, false
	work := o.work
	o.work = 0
	o.meter.Spend(2 + work/opsPerStep)
}

func (o *options) add(c cell) {
	if o.moved = true; int(c) < len(o.seen) && c < hot {
		o.seen[c] = o.stamp
	} else {
		o.addUnusual(c)
	}
}

func (o *options) addUnusual(c cell) {
	switch {
	case c < hot:
		o.cover(c)
		o.seen[c] = o.stamp
	case c == goal:
		o.scores = true
	case c == doubtful:
		o.doubtful = true
	}
}

// cover makes room in seen for every number that has no higher bit than top has.
func (o *options) cover(top cell) {
	if size := 1 << bits.Len32(top|0xff); size > len(o.seen) {
		seen := meter.Make[uint32](o.meter, size)
		copy(seen, o.seen)
		o.seen = seen
	}
}

// value returns the cell of the position.
func (o *options) value() cell {
	if c, ok := o.mark(); ok {
		return c
	}
	for i := range o.cuts {
		o.cuts[i].scan(o, math.MaxInt64)
	}
	return o.least(0)
}

// mark returns the cell of the position if that is no number.
func (o *options) mark() (c cell, ok bool) {
	if o.doubtful {
		return doubtful, true
	}
	return hot, o.scores
}

// least returns the least number, from start on, that has not been seen.
func (o *options) least(start cell) cell {
	for {
		if len(o.sets) > 0 {
			start = firstGap(o.sets, start)
		}
		next, seen, stamp := int(start), o.seen, o.stamp
		for next < len(seen) && seen[next] == stamp {
			next++
		}
		if o.work += next - int(start); len(o.sets) == 0 || next == int(start) {
			return cell(next)
		}
		start = cell(next)
	}
}
