package memo

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sgl/sgl/interp/internal/meter"
)

func TestTableAgainstAMap(t *testing.T) {
	for seed := range 48 {
		r := rand.New(rand.NewPCG(uint64(seed), 1))
		fields := 1 + seed%4
		width, side := []uint{64, 31, 21, 15}[fields-1], []int64{3000, 60, 15, 7}[fields-1]
		largest := []int64{200, 60_000, 1 << 31, math.MaxInt64}[seed/4%4]
		drawKey := func() (key int64) {
			if r.IntN(20) == 0 {
				return int64(r.Uint64()) >> r.IntN(40) // far outside any box, or negative
			}
			for range fields {
				key = key<<width | r.Int64N(side)
			}
			return key
		}
		table, want := NewTable(meter.New(0), fields, width), map[int64]Cell{}
		for range 3000 {
			key, c := drawKey(), Number(r.Int64N(largest)>>r.IntN(32))
			if got := table.Get(key); got != want[key] {
				t.Fatalf("seed %d: key %d has %d, want %d", seed, key, got, want[key])
			}
			switch {
			case want[key] == Busy:
				want[key] = []Cell{Unknown, Hot, c}[r.IntN(3)]
				table.Set(key, want[key])
			case want[key] != Unknown:
			case r.IntN(2) == 0:
				table.Claim(key)
				want[key] = Busy
			default:
				table.Add(key, c)
				want[key] = c
			}
		}
		for key, c := range want {
			if got := table.Get(key); got != c {
				t.Fatalf("seed %d: in the end key %d has %d, want %d", seed, key, got, c)
			}
		}
	}
}

func TestTableIsDenseOnlyWhereKeysAre(t *testing.T) {
	const count = 10_000
	dense, sparse := NewTable(meter.New(0), 1, 64), NewTable(meter.New(0), 1, 64)
	for n := int64(count); n > 0; n-- {
		dense.Add(n, Number(n%200))
		sparse.Add(n*1e12, Number(n%200))
	}
	if !dense.Dense() || dense.Bytes() > 2*count || sparse.Dense() || sparse.Bytes() > 3*entryBytes*count {
		t.Errorf("%d keys take %d bytes side by side, and %d far apart", count, dense.Bytes(), sparse.Bytes())
	}
}

// One set serves for more rounds than it has stamps.
func TestMexAgainstCounting(t *testing.T) {
	r, m := rand.New(rand.NewPCG(1, 1)), meter.New(0)
	var reused Mex
	for round := range 600 {
		size := r.IntN(4 << (round % 9))
		gap := r.IntN(size + 1)
		table, keys := NewTable(m, 1, 64), []int64{}
		var fresh Mex
		fresh.Reset()
		reused.Reset()
		for key, n := range r.Perm(size) {
			c := Number(int64(n))
			if n == gap {
				c = []Cell{Hot, Foul, Number(1e18)}[round%3]
			}
			fresh.Add(m, c)
			table.Add(int64(key), c)
			keys = append(keys, int64(key))
		}
		unknown := []int64{int64(size)}[:round%2]
		missing := reused.AddKnown(table, append(keys, unknown...), nil)
		if want := Number(int64(gap)); fresh.Least(m) != want || reused.Least(m) != want || !slices.Equal(missing, unknown) {
			t.Fatalf("0..<%d without %d: got %d and %d, with %v missing", size, gap, fresh.Least(m).Number(), reused.Least(m).Number(), missing)
		}
	}
}

func TestPlus(t *testing.T) {
	ranked := []Cell{Number(math.MaxInt64), Hot, Goal, Foul}
	for i, weak := range ranked {
		for _, strong := range ranked[max(i, 1):] {
			if weak.Plus(strong) != strong || strong.Plus(weak) != strong {
				t.Errorf("%d does not prevail over %d", strong, weak)
			}
		}
	}
	if got := ranked[0].Plus(Number(5)).Number(); got != math.MaxInt64^5 {
		t.Errorf("got %d", got)
	}
}
