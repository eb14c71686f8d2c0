package batch

import (
	"math/bits"

	"github.com/sgl/sgl/interp/internal/value"
)

// A kernel is an operator over lanes, with no checks. This file has the portable
// code, which also says what the assembly in kernel_amd64.s must do. Any kernel
// may scribble on lanes past the live ones.
type kernel uint8

const (
	addKernel kernel = iota
	subtractKernel
	andKernel
	orKernel
	xorKernel
	shiftLeftKernel  // by a count that is not negative
	shiftRightKernel // of a number, by a count, that are not negative
	multiplyNarrowKernel
	equalKernel
	unequalKernel
	greaterKernel
	atLeastKernel
	minKernel
	maxKernel

	// These have no assembly.
	multiplyKernel
	divideKernel    // of positive numbers, or 0 by one
	remainderKernel // likewise
)

// An operand is read at every lane if its stride is 1, and at its first four, which are equal, if that is 0.
type operand struct {
	lanes  *[lanes]int64
	stride int
}

func (o operand) at(i int) int64 { return o.lanes[uint8(i*o.stride)] }

func (k kernel) portable(to *[lanes]int64, a, b operand, live int) {
	out := to[:live]
	switch k {
	case addKernel:
		combine(out, a, b, func(a, b int64) int64 { return a + b })
	case subtractKernel:
		combine(out, a, b, func(a, b int64) int64 { return a - b })
	case andKernel:
		combine(out, a, b, func(a, b int64) int64 { return a & b })
	case orKernel:
		combine(out, a, b, func(a, b int64) int64 { return a | b })
	case xorKernel:
		combine(out, a, b, func(a, b int64) int64 { return a ^ b })
	case shiftLeftKernel:
		combine(out, a, b, func(a, b int64) int64 { return a << uint64(b) })
	case shiftRightKernel:
		combine(out, a, b, func(a, b int64) int64 { return a >> uint64(b) })
	case multiplyKernel, multiplyNarrowKernel:
		combine(out, a, b, func(a, b int64) int64 { return a * b })
	case equalKernel:
		combine(out, a, b, func(a, b int64) int64 { return value.Bool(a == b).N })
	case unequalKernel:
		combine(out, a, b, func(a, b int64) int64 { return value.Bool(a != b).N })
	case greaterKernel:
		combine(out, a, b, func(a, b int64) int64 { return value.Bool(a > b).N })
	case atLeastKernel:
		combine(out, a, b, func(a, b int64) int64 { return value.Bool(a >= b).N })
	case minKernel:
		combine(out, a, b, func(a, b int64) int64 { return min(a, b) })
	case maxKernel:
		combine(out, a, b, func(a, b int64) int64 { return max(a, b) })
	case divideKernel:
		combine(out, a, b, func(a, b int64) int64 { return int64(uint64(a) / uint64(b)) })
	case remainderKernel:
		combine(out, a, b, func(a, b int64) int64 { return int64(uint64(a) % uint64(b)) })
	}
}

// combine is small enough for the compiler to inline it, and f into it.
func combine(out []int64, a, b operand, f func(a, b int64) int64) {
	for i := range out {
		out[i] = f(a.at(i), b.at(i))
	}
}

// A divisor divides numbers below 2^31 by multiplying and shifting.
type divisor struct{ value, multiplier, shift int64 }

func newDivisor(d int64) divisor {
	shift := 31 + bits.Len64(uint64(d-1))
	return divisor{d, (1<<shift + d - 1) / d, int64(shift)}
}

func divideNarrowPortable(to, from *[lanes]int64, live int, d *divisor, remainder bool) {
	for i, n := range from[:live] {
		if to[i] = int64(uint64(n*d.multiplier) >> (d.shift & 63)); remainder {
			to[i] = n - to[i]*d.value
		}
	}
}

// countPortable fills lanes with first, first + step, and so on.
func countPortable(to *[lanes]int64, live int, first, step int64) {
	for i := range to[:live] {
		to[i], first = first, first+step
	}
}

// packPortable moves the lanes whose keep is 1 to the front, and returns their number.
func packPortable(register, keep *[lanes]int64, live int) (kept int) {
	for i, one := range keep[:live] {
		register[uint8(kept)] = register[i]
		kept += int(one)
	}
	return kept
}
