//go:build !purego

package batch

import "golang.org/x/sys/cpu"

var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT

func (k kernel) run(to *[lanes]int64, a, b operand, live int) {
	if hasAVX2 && k < multiplyKernel {
		combineAVX2(int(k), to, a.lanes, b.lanes, 32*a.stride, 32*b.stride, live)
	} else {
		k.portable(to, a, b, live)
	}
}

func divideNarrow(to, from *[lanes]int64, live int, d *divisor, remainder bool) {
	if hasAVX2 {
		divideAVX2(to, from, live, d, remainder)
	} else {
		divideNarrowPortable(to, from, live, d, remainder)
	}
}

func count(to *[lanes]int64, live int, first, step int64) {
	if hasAVX2 {
		countAVX2(to, live, first, step)
	} else {
		countPortable(to, live, first, step)
	}
}

func pack(register, keep *[lanes]int64, live int) int {
	if !hasAVX2 {
		return packPortable(register, keep, live)
	}
	clear(keep[live:][:-live&3])
	return packAVX2(register, keep, live, &packOrders)
}

// packOrders has, for each set of four lanes to keep, the halves of those lanes in order.
var packOrders = func() (orders [16][8]int32) {
	for set := range orders {
		order := orders[set][:0]
		for lane := range int32(4) {
			if set>>lane&1 == 1 {
				order = append(order, 2*lane, 2*lane+1)
			}
		}
	}
	return orders
}()

//go:noescape
func combineAVX2(k int, to, a, b *[lanes]int64, stepA, stepB, live int)

//go:noescape
func divideAVX2(to, from *[lanes]int64, live int, d *divisor, remainder bool)

//go:noescape
func countAVX2(to *[lanes]int64, live int, first, step int64)

//go:noescape
func packAVX2(register, keep *[lanes]int64, live int, orders *[16][8]int32) int
