package render

import (
	"math/rand/v2"
	"testing"
)

func TestPackedIntsKeepEveryValue(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var packed packedInts
	var want []int64
	for bits := range 65 {
		base := int64(random.Uint64())
		for range blockSize + 1 {
			want = append(want, base+int64(random.Uint64()>>bits))
			packed.append(want[len(want)-1])
		}
	}
	for i, n := range want {
		if got := packed.at(i); got != n {
			t.Fatalf("item %d is %d, want %d", i, got, n)
		}
	}
}

func TestIntegerRowsAreCompact(t *testing.T) {
	table, size := sequence(1e18, 1e18+1e5, modulo(200)), 0
	for _, c := range table.columns {
		for _, b := range append(c.kinds.blocks, c.numbers.blocks...) {
			size += len(b.offsets)
		}
	}
	if size > 4*table.Len() {
		t.Errorf("%d rows take %d bytes, want at most 4 each", table.Len(), size)
	}
}
