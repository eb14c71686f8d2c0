package shape

import (
	"math"

	"github.com/sgl/sgl/interp/internal/arith"
	"github.com/sgl/sgl/interp/internal/game"
)

// Tame implements solve.Shortcut, for a game whose play stays on one strand.
func (s *shortcut) Tame(key int64) (normal, misere int64, ok bool) {
	if !s.Misere(key).IsNumber() || !s.Grundy(key).IsNumber() {
		return 0, 0, false
	}
	p := game.Part{Game: s.game, Key: key}
	usual, index := s.strandOf(normalPlay, p)
	reversed, _ := s.strandOf(miserePlay, p)
	if usual == nil || reversed == nil || usual.line.axis != reversed.line.axis || usual.heap != reversed.heap || len(usual.behind(math.MaxInt64)) > 1 {
		return 0, 0, false
	}
	last := index
	if a, b := usual.period, reversed.period; a != nil && b != nil && index <= min(a.last, b.last) {
		if both, ok := arith.Mul(a.length/int64(arith.GCD(uint64(a.length), uint64(b.length))), b.length); ok && both < largestIndex {
			last = min(last, max(a.start, b.start)+both)
		}
	}
	if last > largestIndex {
		return 0, 0, false
	}
	for ; usual.tame <= last; usual.tame++ {
		s.meter.Tick()
		a, _ := usual.cell(usual.tame)
		if b, _ := reversed.cell(usual.tame); a != b && uint64(a)+uint64(b) != 1 {
			return 0, 0, false
		}
	}
	a, _ := usual.cell(index)
	b, _ := reversed.cell(index)
	return int64(a), int64(b), a < hot && b < hot
}
