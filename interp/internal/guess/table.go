package guess

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/sgl/sgl/interp/internal/guess/formula"
)

// A table is a set of distinct samples, arranged for fitting.
type table struct {
	vars []*formula.Expr
	kind formula.Type
	rows []Sample // nearest to the origin first, so ascending if there is one axis

	axes   []*formula.Expr // the integers that vary: variables, and items of short lists of fixed length
	coords [][]int64       // for each row, the value of each axis
	lists  []*formula.Expr // the variables that are lists
	scalar bool            // whether the axes alone tell the rows apart

	core     int   // how many of the first rows may be listed as exceptions
	shuffled []int // the other rows, in an order that refutes wrong formulas early
	evidence int   // about how many bits it takes to write the results down
	index    map[uint64]int
}

// maxItems is the length of the longest list whose items count as axes.
const maxItems = 8

// tabulate arranges samples of p. It returns nil if no formula can give them all: if
// two contradict each other, or a result is the one integer that stands for an error.
func tabulate(p Problem, samples []Sample, work *meter) *table {
	if slices.ContainsFunc(samples, func(s Sample) bool { return s.Result == formula.Undefined }) {
		return nil
	}
	t := &table{kind: p.Type, scalar: true}
	var readers []func(Sample) int64
	addAxis := func(axis *formula.Expr, read func(Sample) int64) {
		if slices.ContainsFunc(samples, func(s Sample) bool { return read(s) != read(samples[0]) }) {
			t.axes, readers = append(t.axes, axis), append(readers, read)
		}
	}
	for i, v := range p.Variables {
		negative := slices.ContainsFunc(samples, func(s Sample) bool {
			return s.At[i].Int < 0 || len(s.At[i].List) > 0 && slices.Min(s.At[i].List) < 0
		})
		e := formula.Variable(v.Name, v.Type, !negative)
		e.Filled = !slices.ContainsFunc(samples, func(s Sample) bool { return len(s.At[i].List) == 0 })
		t.vars = append(t.vars, e)
		switch v.Type {
		case formula.Int:
			if measuresAList(samples, i) {
				continue
			}
			addAxis(e, func(s Sample) int64 { return s.At[i].Int })
		case formula.Bool:
			addAxis(formula.New(formula.ToInt, e), func(s Sample) int64 { return s.At[i].Int })
		case formula.List:
			length := len(samples[0].At[i].List)
			if !v.Tuple {
				t.lists = append(t.lists, e)
			}
			if !v.Tuple && (length > maxItems || slices.ContainsFunc(samples, func(s Sample) bool { return len(s.At[i].List) != length })) {
				t.scalar = false
				continue
			}
			for j := range length {
				addAxis(formula.Idiom(2, item(e, int64(j))), func(s Sample) int64 { return s.At[i].List[j] })
			}
		}
	}
	if t.rows = distinct(samples, work); t.rows == nil {
		return nil
	}
	t.evidence = evidence(t.rows)
	sortByDistance(t.rows, work)
	cells := make([]int64, 0, len(t.rows)*len(readers))
	t.coords = make([][]int64, len(t.rows))
	for i, row := range t.rows {
		for _, read := range readers {
			cells = append(cells, read(row))
		}
		t.coords[i] = cells[i*len(readers) : len(cells) : len(cells)]
	}
	t.core = min(len(t.rows)/16, 32)
	if t.isSequence() {
		t.core = min(len(t.rows)/8, 10)
	}
	t.shuffle()
	return t
}

// measuresAList reports whether variable i is just the length or the sum of a later
// one, as when it sets the size of a product or a partition. Formulas do better without it.
func measuresAList(samples []Sample, i int) bool {
	for j := i + 1; j < len(samples[0].At); j++ {
		length, sum, filled := true, true, false
		for _, s := range samples {
			total := int64(0)
			for _, n := range s.At[j].List {
				total += n
			}
			length, sum, filled = length && s.At[i].Int == int64(len(s.At[j].List)), sum && s.At[i].Int == total, filled || total != 0
		}
		if filled && (length || sum) {
			return true
		}
	}
	return false
}

func (t *table) shuffle() {
	t.shuffled = random().Perm(len(t.rows) - t.core)
	for i := range t.shuffled {
		t.shuffled[i] += t.core
	}
}

// random returns the same stream of numbers every time.
func random() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

// subset returns the table of those rows that keep accepts.
func (t *table) subset(keep func(row int) bool) *table {
	s := *t
	s.rows, s.coords, s.core, s.index = nil, nil, 0, nil
	for i, row := range t.rows {
		if keep(i) {
			s.rows, s.coords = append(s.rows, row), append(s.coords, t.coords[i])
			if i < t.core {
				s.core++
			}
		}
	}
	s.evidence = t.evidence * len(s.rows) / len(t.rows)
	s.shuffle()
	return &s
}

// distinct drops repeated samples, and returns nil if they disagree.
func distinct(samples []Sample, work *meter) []Sample {
	first := make(map[uint64]int, len(samples))
	rows := make([]Sample, 0, len(samples))
	for _, s := range samples {
		work.charge(6 * lookupWork)
		var key uint64
		for _, v := range s.At {
			key = mix(key^hash(v.List), v.Int)
		}
		i, seen := first[key]
		if !seen || !slices.EqualFunc(rows[i].At, s.At, formula.Value.Equal) {
			first[key] = len(rows)
			rows = append(rows, s)
		} else if rows[i].Result != s.Result {
			return nil
		}
	}
	return rows
}

// sortByDistance orders rows by how far they are from the least value of each variable.
func sortByDistance(rows []Sample, work *meter) {
	least := make([]int64, len(rows[0].At))
	for i := range least {
		least[i] = slices.MinFunc(rows, func(a, b Sample) int { return cmp.Compare(a.At[i].Int, b.At[i].Int) }).At[i].Int
	}
	type place struct {
		farthest, total uint64
		row             int
	}
	places := make([]place, len(rows))
	for row, s := range rows {
		p := place{row: row}
		for i, v := range s.At {
			d := uint64(v.Int-least[i]) + uint64(len(v.List))
			p.farthest, p.total = max(p.farthest, d), p.total+d
			for _, n := range v.List {
				p.farthest, p.total = max(p.farthest, uint64(abs(n)+int64(len(v.List)))), p.total+uint64(abs(n))
			}
		}
		places[row] = p
	}
	slices.SortFunc(places, func(a, b place) int {
		work.charge(lookupWork / 2)
		if a.farthest != b.farthest {
			return cmp.Compare(a.farthest, b.farthest)
		} else if a.total != b.total {
			return cmp.Compare(a.total, b.total)
		}
		return slices.CompareFunc(rows[a.row].At, rows[b.row].At, func(v, w formula.Value) int {
			return cmp.Or(cmp.Compare(v.Int, w.Int), slices.Compare(v.List, w.List))
		})
	})
	unsorted := slices.Clone(rows)
	for i, p := range places {
		rows[i] = unsorted[p.row]
	}
}

// evidence estimates the information in the results. Long runs and steady
// climbs hold less than the frequencies of their values suggest.
func evidence(rows []Sample) int {
	values, changes := make([]int64, len(rows)), make([]int64, len(rows))
	for i, row := range rows {
		values[i], changes[i] = row.Result, row.Result-rows[max(i, 1)-1].Result
	}
	return min(entropy(values), 2*entropy(changes[1:])+30)
}

// entropy is the number of bits in symbols, to judge by their frequencies. It sorts them.
func entropy(symbols []int64) int {
	// The conversions forbid fused arithmetic, which would round otherwise on some processors.
	weight := func(count int) float64 { return float64(float64(count) * math.Log2(float64(max(count, 1)))) }
	slices.Sort(symbols)
	bits, run := weight(len(symbols)), 0
	for i, symbol := range symbols {
		if run++; i+1 < len(symbols) && symbols[i+1] == symbol {
			continue
		}
		if run > 1 {
			bits -= weight(run)
		}
		run = 0
	}
	return int(bits + 1e-6)
}

// params returns the integer variables that are axes.
func (t *table) params() []*formula.Expr {
	return slices.DeleteFunc(slices.Clone(t.vars), func(v *formula.Expr) bool { return !slices.Contains(t.axes, v) })
}

// hasOneLength reports whether a list variable is equally long in every row.
func (t *table) hasOneLength(list *formula.Expr) bool {
	i := slices.Index(t.vars, list)
	return !slices.ContainsFunc(t.rows, func(row Sample) bool { return len(row.At[i].List) != len(t.rows[0].At[i].List) })
}

// isSequence reports whether the results depend on one integer.
func (t *table) isSequence() bool { return t.scalar && len(t.axes) == 1 }

// at returns the result in the row that has those coordinates.
func (t *table) at(point []int64) (int64, bool) {
	if t.index == nil {
		t.index = make(map[uint64]int, len(t.rows))
		for i, p := range t.coords {
			t.index[hash(p)] = i
		}
	}
	if i, ok := t.index[hash(point)]; ok {
		return t.rows[i].Result, true
	}
	return 0, false
}

// moved returns the result at the coordinates of row, with one axis set to n.
func (t *table) moved(row, axis int, n int64) (int64, bool) {
	var buffer [maxItems]int64
	point := append(buffer[:0], t.coords[row]...)
	point[axis] = n
	return t.at(point)
}

// bounds returns the least and greatest value of an axis.
func (t *table) bounds(axis int) (low, high int64) {
	low, high = math.MaxInt64, math.MinInt64
	for _, point := range t.coords {
		low, high = min(low, point[axis]), max(high, point[axis])
	}
	return low, high
}

// rarer returns whichever of 0 and 1 is the less frequent result.
func (t *table) rarer() int64 {
	zeros := 0
	for _, row := range t.rows {
		if row.Result == 0 {
			zeros++
		}
	}
	return formula.Truth(2*zeros > len(t.rows))
}

// lines groups the rows that differ only in one axis. Each group ascends.
func (t *table) lines(axis int) [][]int {
	var lines [][]int
	numbers := map[uint64]int{}
	for i, point := range t.coords {
		key := mix(hash(point[:axis]), int64(hash(point[axis+1:])))
		if _, ok := numbers[key]; !ok {
			numbers[key] = len(lines)
			lines = append(lines, nil)
		}
		lines[numbers[key]] = append(lines[numbers[key]], i)
	}
	for _, line := range lines {
		slices.SortFunc(line, func(a, b int) int { return cmp.Compare(t.coords[a][axis], t.coords[b][axis]) })
	}
	return lines
}

// hash digests numbers. A collision can only lose a formula, as every one is verified.
func hash(numbers []int64) uint64 {
	h := uint64(len(numbers))
	for _, n := range numbers {
		h = mix(h, n)
	}
	return h
}

func mix(h uint64, n int64) uint64 {
	h = (h*0x9e3779b97f4a7c15 + uint64(n) + 1) * 0xbf58476d1ce4e5b9
	return h ^ h>>31
}

func abs(n int64) int64 { return max(n, -n) }

var floorDiv, floorMod = formula.Binary(formula.Div), formula.Binary(formula.Mod)

// except returns a copy of items that lacks index i.
func except[T any](items []T, i int) []T { return slices.Concat(items[:i], items[i+1:]) }
