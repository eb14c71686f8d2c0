package shape

import (
	"github.com/sgl/sgl/interp/internal/arith"
	"github.com/sgl/sgl/interp/internal/meter"
	"github.com/sgl/sgl/interp/internal/normal"
)

// A ray is moves to the points of a grid that lie along a line. The positions on one line
// mostly share its far end, so each line keeps the set of its cells and adds to it.
type ray struct {
	grid    *grid
	loop    *loop
	x, y    stride
	dx, dy  int64 // from one point to the next, away from the far end
	classes int64 // how many lines interleave on one geometric line
	beams   [2][]beam
}

// A beam is the cells of count points, from one far end on.
type beam struct {
	x, y, count      int64
	present          bitset
	scores, doubtful bool
}

const longestRayStep = 16

func recogniseRay(g *grid, l *layout) *ray {
	if len(l.Parts) != 1 {
		return nil
	}
	x, linearX := newStride(l.Parts[0].State[0].Term, l.loops[0].v)
	y, linearY := newStride(l.Parts[0].State[1].Term, l.loops[0].v)
	dx, dy := arith.Magnitude(x.step), arith.Magnitude(y.step)
	if !linearX || !linearY || !x.base.plain || !y.base.plain || x.step*y.step < 0 || dx+dy == 0 || max(dx, dy) > longestRayStep {
		return nil
	}
	return &ray{grid: g, loop: &l.loops[0], x: x, y: y, dx: int64(dx), dy: int64(dy), classes: int64(arith.GCD(dx, dy))}
}

func (r *ray) name() string { return "rays" }

func (r *ray) mark(p *normal.Point, o *options) {
	far, near := r.loop.span(p, o)
	count, x, y := near-far+1, p[normal.X], p[normal.Y]
	if far > near || !tame(o, far, near, 0) {
		return
	}
	if r.x.step+r.y.step < 0 {
		far = near
	}
	farX, farY := r.x.base.linear(x, y)+r.x.step*far, r.y.base.linear(x, y)+r.y.step*far
	if farX|farY < 0 || !earlier(farX+r.dx*(count-1), farY+r.dy*(count-1), p, o) {
		o.doubtful = true
		return
	}
	b := r.beam(farX, farY, o.meter)
	if b.x != farX || b.y != farY || b.count > count {
		b.present.clear()
		b.x, b.y, b.count, b.scores, b.doubtful = farX, farY, 0, false, false
	}
	for o.work += 4 * int(count-b.count); b.count < count; b.count++ {
		if c := r.grid.rows[farX+r.dx*b.count].words[farY+r.dy*b.count]; c < hot {
			b.present.add(c)
		} else {
			b.scores, b.doubtful = b.scores || c == goal, b.doubtful || c == doubtful
		}
	}
	o.sets = append(o.sets, &b.present)
	o.scores, o.doubtful = o.scores || b.scores, o.doubtful || b.doubtful
}

// beam returns the one for the line through a point.
func (r *ray) beam(x, y int64, m *meter.Meter) *beam {
	line := r.dy*x - r.dx*y
	if r.classes > 1 && r.dx > 0 {
		line += x * r.classes / r.dx % r.classes
	} else if r.classes > 1 {
		line += y % r.classes
	}
	beams := &r.beams[0]
	if line < 0 {
		beams, line = &r.beams[1], ^line
	}
	if more := int(line) + 1 - len(*beams); more > 0 {
		*beams = meter.Grow(m, *beams, more)[:line+1]
	}
	return &(*beams)[line]
}
