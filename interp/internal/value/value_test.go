package value

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sgl/sgl/interp/internal/meter"
	"github.com/sgl/sgl/lang/ir"
)

func TestSpansAgainstLoops(t *testing.T) {
	const radius = 4
	m := meter.New(0)
	for _, centre := range []int64{0, math.MaxInt64 - radius, math.MinInt64 + radius} {
		for i := range 9 * 9 * 2 {
			first, end, below := int64(i%9-radius), int64(i/9%9-radius), i >= 9*9
			for _, step := range []int64{1, 2, 3, -1, -3, 1 << 62, -1 << 62} {
				var want []int64
				for n := first; cmp.Compare(n, end) == -cmp.Compare(step, 0) || n == end && !below; n += step {
					want = append(want, centre+n)
				}
				name := fmt.Sprintf("from %d to %d by %d, below %v", centre+first, centre+end, step, below)
				span, ok := NewSpan(centre+first, centre+end, step, below)
				if ok != (want != nil) {
					t.Fatalf("%s: has items: %v, want %v", name, ok, want)
				} else if !ok {
					continue
				}
				l := span.List(m)
				for n := int64(-radius); n <= radius; n++ {
					if at := slices.Index(want, centre+n); Index(m, l, Int(centre+n)) != at || Contains(m, l, Int(centre+n)) != (at >= 0) {
						t.Fatalf("%s: wrong about %d", name, centre+n)
					}
				}
				if l.Len() != len(want) || !slices.Equal(l.Slice(1, math.MaxInt64).Ints(), want[1:]) || !slices.Equal(l.Ints(), want) {
					t.Fatalf("%s: got %v, want %v", name, l.Ints(), want)
				}
			}
		}
	}
}

// drawValue returns a value, and a row of numbers whose dictionary order is that of the values.
func drawValue(r *rand.Rand, m *meter.Meter, t *ir.Type) (Value, []int64) {
	if t.Kind == ir.IntKind {
		n := []int64{0, 1, 127, 128, -1, math.MinInt64}[r.IntN(6)]
		return Int(n), []int64{n}
	}
	types := t.Fields
	if t.Kind == ir.ListKind {
		types = slices.Repeat([]*ir.Type{t.Elem}, r.IntN(3))
	}
	var items []Value
	var row []int64
	for _, itemType := range types {
		item, more := drawValue(r, m, itemType)
		items, row = append(items, item), slices.Concat(row, []int64{1}, more)
	}
	if t.Kind == ir.ListKind {
		return Of(ListOf(m, items)), append(row, 0)
	}
	return Of(Tuple(m, items...)), row
}

func TestPackingComparingAndLabelsAgree(t *testing.T) {
	r, m := rand.New(rand.NewPCG(1, 1)), meter.New(0)
	number := &ir.Type{Kind: ir.IntKind}
	list := func(elem *ir.Type) *ir.Type { return &ir.Type{Kind: ir.ListKind, Elem: elem} }
	tuple := func(fields ...*ir.Type) *ir.Type { return &ir.Type{Kind: ir.TupleKind, Fields: fields} }
	for _, typ := range []*ir.Type{list(number), list(list(number)), tuple(number, number), tuple(list(number), number, list(number)), list(tuple(number, list(number)))} {
		var labels Labels
		for range 2000 {
			a, rowA := drawValue(r, m, typ)
			b, rowB := drawValue(r, m, typ)
			order := slices.Compare(rowA, rowB)
			same := order == 0
			if Compare(m, a, b) != order || Equal(m, a, b) != same || bytes.Equal(Pack(m, nil, a), Pack(m, nil, b)) != same || (labels.Of(m, a) == labels.Of(m, b)) != same {
				t.Fatalf("%v: wrong about %v and %v", typ, rowA, rowB)
			}
			if back, rest := Unpack(m, append(Pack(m, nil, a), 9), typ); !Equal(m, a, back) || !bytes.Equal(rest, []byte{9}) {
				t.Fatalf("%v: %v does not unpack", typ, rowA)
			}
		}
	}
}

func TestStoreNumbersStringsInOrder(t *testing.T) {
	r, m := rand.New(rand.NewPCG(1, 1)), meter.New(0)
	var store Store
	want := map[string]int64{}
	for range 20_000 {
		key := bytes.Repeat(PackInt(nil, r.Int64N(3000)), r.IntN(3))
		id, known := want[string(key)]
		if found, ok := store.Find(key); ok != known || ok && found != id {
			t.Fatalf("Find(%v) is %d, %v, want %d, %v", key, found, ok, id, known)
		}
		if !known {
			id = int64(len(want))
			want[string(key)] = id
		}
		if got, added := store.Add(m, key); got != id || added == known || !bytes.Equal(store.At(id), key) {
			t.Fatalf("Add(%v) is %d, %v, want %d, %v", key, got, added, id, !known)
		}
	}
}

func TestFindAllTellsStoredKeysFromOthers(t *testing.T) {
	m := meter.New(0)
	var store Store
	var data []byte
	var want []int64
	var lookup Lookup
	lookup.Reset(&store, 0)
	for n := range int64(3000) {
		key, id := bytes.Repeat(PackInt(nil, n), 1+int(n%20)), int64(-1)
		if n%2 == 0 {
			store.Add(m, key)
			id = n / 2
		}
		data, want = append(data, key...), append(want, id)
		lookup.Add(data)
	}
	got := make([]int64, len(want))
	if lookup.FindAll(data, got); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFindAgainstStrings(t *testing.T) {
	m := meter.New(0)
	for text := 1; text < 1<<8; text++ {
		for part := 1; part < 1<<4; part++ {
			s, sub := fmt.Sprintf("%b", text)[1:], fmt.Sprintf("%b", part)[1:]
			for start := range len(s) + 1 {
				want := strings.Index(s[start:], sub)
				if want >= 0 {
					want += start
				}
				if got := Find(m, String(m, s), String(m, sub), start); got != want {
					t.Fatalf("%q in %q from %d: got %d, want %d", sub, s, start, got, want)
				}
			}
		}
	}
}
