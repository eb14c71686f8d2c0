package batch

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// These tests compare what this machine runs, AVX2 where it has it, with the portable code.

var liveCounts = []int{1, 3, 4, 5, 31, 253, lanes}

// drawLanes returns numbers in least..most, with many at either end.
func drawLanes(r *rand.Rand, least, most int64) *[lanes]int64 {
	var all [lanes]int64
	for i := range all {
		all[i] = []int64{least, most, least + 1, least + int64(r.Uint64N(uint64(most-least)))}[min(r.IntN(6), 3)]
	}
	return &all
}

func TestKernelsMatchTheirPortableTwins(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	draw := func(bounds [2]int64, stride int) operand {
		o := operand{drawLanes(r, bounds[0], bounds[1]), stride}
		if stride == 0 {
			o.lanes[1], o.lanes[2], o.lanes[3] = o.lanes[0], o.lanes[0], o.lanes[0]
		}
		return o
	}
	whole, narrow, counts := [2]int64{math.MinInt64, math.MaxInt64}, [2]int64{math.MinInt32, math.MaxInt32}, [2]int64{0, 70}
	for k := addKernel; k < multiplyKernel; k++ {
		bounds, special := map[kernel][2][2]int64{
			shiftLeftKernel: {whole, counts}, shiftRightKernel: {{0, math.MaxInt64}, counts}, multiplyNarrowKernel: {narrow, narrow},
		}[k]
		if !special {
			bounds = [2][2]int64{whole, whole}
		}
		for _, live := range liveCounts {
			for strides := range 4 {
				a, b := draw(bounds[0], strides&1), draw(bounds[1], strides>>1)
				var got, want [lanes]int64
				k.run(&got, a, b, live)
				if k.portable(&want, a, b, live); !slices.Equal(got[:live], want[:live]) {
					t.Fatalf("kernel %d on %d lanes with strides %d and %d\ngot  %v\nwant %v", k, live, a.stride, b.stride, got[:live], want[:live])
				}
			}
		}
	}
}

func TestDividingByMultiplyingIsExact(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for shift := range 31 {
		for _, d := range []int64{1 << shift, 1<<shift + 1, 2<<shift - 1, 1 + r.Int64N(1<<shift)} {
			from, by := drawLanes(r, 0, math.MaxInt32), newDivisor(d)
			from[0], from[1] = math.MaxInt32/d*d, math.MaxInt32/d*d-1
			for _, divide := range []func(to, from *[lanes]int64, live int, d *divisor, remainder bool){divideNarrow, divideNarrowPortable} {
				var quotients, remainders [lanes]int64
				divide(&quotients, from, lanes-1, &by, false)
				divide(&remainders, from, lanes-1, &by, true)
				for i, n := range from[:lanes-1] {
					if quotients[i] != n/d || remainders[i] != n%d {
						t.Fatalf("%d / %d is not %d, remainder %d", n, d, quotients[i], remainders[i])
					}
				}
			}
		}
	}
}

func TestCountAndPack(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, live := range liveCounts {
		first, step := r.Int64(), -r.Int64N(1<<50)
		var counted, portable [lanes]int64
		count(&counted, live, first, step)
		if countPortable(&portable, live, first, step); !slices.Equal(counted[:live], portable[:live]) || counted[live-1] != first+int64(live-1)*step {
			t.Errorf("counting %d lanes from %d by %d gave %v", live, first, step, counted[:live])
		}
		keep := drawLanes(r, 0, 1)
		var want []int64
		for i, n := range counted[:live] {
			if keep[i] == 1 {
				want = append(want, n)
			}
		}
		if got, twin := counted[:pack(&counted, keep, live)], portable[:packPortable(&portable, keep, live)]; !slices.Equal(got, want) || !slices.Equal(twin, want) {
			t.Errorf("packing %d lanes\ngot  %v\nand  %v\nwant %v", live, got, twin, want)
		}
	}
}
