//go:build !amd64 || purego

package batch

func (k kernel) run(to *[lanes]int64, a, b operand, live int) { k.portable(to, a, b, live) }

func divideNarrow(to, from *[lanes]int64, live int, d *divisor, remainder bool) {
	divideNarrowPortable(to, from, live, d, remainder)
}

func count(to *[lanes]int64, live int, first, step int64) { countPortable(to, live, first, step) }

func pack(register, keep *[lanes]int64, live int) int { return packPortable(register, keep, live) }
