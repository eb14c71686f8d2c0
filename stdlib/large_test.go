package stdlib_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"testing"
)

// largePositions are at contest size when n is 100,000, and all wins. Where a Grundy
// value is given, it follows from the comment or from a fact in Winning Ways.
var largePositions = []struct{ name, position, sg string }{
	{"Nim", "sum(Nim(1e18 - i) for i in 1..n) + sum(Nim(1e18 - i) for i in 2..n)", "1e18 - 1"},
	{"Bash", "sum(Bash(1e18 + 1e15 * (i % 1000) + 7, m=1e15 - 1) for i in 0..n)", "7"},
	{"MultiNim", "MultiNim(1e18 + 3) + Nim(1e18 + 3)", "7"},
	{"ScatterNim", "ScatterNim(1e18) + Nim(5)", "1e18 + 5"},
	{"Staircase", "Staircase([1e18] * (2 * n + 1))", "1e18"},
	{"AntiNim", "AntiNim([1] * n + [1e18])", "1e18"},
	{"AntiNimOfOnes", "AntiNim([1] * n)", "1"},
	{"KNim", "KNim([random(1, 1e18) for _ in 1..n / 3] * 3 + [1], k=2)", ""},
	{"KNimOfManyPiles", "KNim([random(1, 1e18) for _ in 1..n], k=n / 2)", ""},
	{"BalanceEven", "Balance(1e18)", ""},
	{"BalanceOdd", "Balance(1e18 - 1)", ""},
	{"Fibonacci", "Fibonacci(1e18)", ""},
	{"Wythoff", "Wythoff(1e18, 7e17)", ""},
	{"Token", "sum(Token(v, next=path) for v in 0..<n) + Token(1, next=path)", "1"},
	{"EverySG", "EverySG(sum(Token(v, next=path) for v in 0..<n))", ""},
	{"TreePath", "TreeCut([(v + 1, v) for v in n - 1..0 by -1])", "n"},
	{"TreeStar", "TreeCut([(0, v) for v in 1..n + 1])", "1"},
	{"TreeWithGaps", "TreeCut([(v * 1e13, (v + 1) * 1e13) for v in 0..<n]) + Nim(1)", "n + 1"},
	{"TreeRandom", "TreeCut([(0, 1)] + [(random(1, v - 1), v) for v in 2..n])", ""},
	{"GraphRing", "GraphCut([(v, (v + 1) % (n + 1)) for v in 0..n])", "1"},
	{"GraphLadder", "GraphCut([e for v in 0..<n / 3 * 2 by 2 for e in [(v, v + 1), (v, v + 2), (v + 1, v + 3)]] + [(0, 0)] * (1 - n / 3 % 2))", "1"},
	{"GraphDense", "GraphCut([(a, b) for a in 0..<isqrt(2 * n) / 4 * 4 + 2 for b in 0..<a])", "1"}, // an odd number of edges, and no bridge
	{"GraphRandom", "GraphCut([(0, 1)] + [(random(1, n / 2) * 1e13 - 1e13 + 1, random(1, n / 2) * 1e13 - 1e13 + 1) for _ in 1..n])", ""},
	{"Euclid", "Euclid(1e18, 1) + Nim(3)", "1e18 + 3"},
	{"Chomp", "Chomp([n] * n)", ""},
	{"SilverDollar", "SilverDollar([i * 1e13 for i in 1..n + 1])", "1e13"},
	{"MockTurtles", "MockTurtles(1 << 59) + Nim(5)", "(1 << 60) + 5"},
	{"Mixed", "Balance(1e18) + Nim(1e18) + Bash(1e18, m=7) + Staircase([1e18]) + Wythoff(3, 5)", ""},
}

// askAbout returns a program that prints only "true" if a position wins, by a move that it finds.
func askAbout(position, sg string, n int) string {
	program := fmt.Sprintf("let n = %d\nlet path = [if v == 0 then [] else [v - 1] for v in 0..<n]\nlet p = %s\n", n, position)
	if sg != "" {
		return program + "print(wins(p) and loses(best(p)) and sg(p) == " + sg + ")"
	}
	return program + "print(wins(p) and loses(best(p)))"
}

func TestLargePositions(t *testing.T) {
	for _, c := range largePositions {
		t.Run(c.name, func(t *testing.T) {
			if got := mustRun(t, askAbout(c.position, c.sg, 10_000)); got != "true" {
				t.Errorf("%s is not a win with the value %q", c.position, c.sg)
			}
		})
	}
}

func BenchmarkContestSize(b *testing.B) {
	for _, c := range largePositions {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				mustRun(b, askAbout(c.position, c.sg, 100_000))
			}
		})
	}
}

// The losing pair with the difference d starts at (d + sqrt(5 d^2)) / 2, rounded down.
func TestWythoffIsExactWhereFloatsAreNot(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	differences := each(span(1, 100), func(int) int64 { return 1 + r.Int64N(1e18) })
	for a, b := int64(1), int64(2); a < 1e18; a, b = b, a+b {
		differences = append(differences, a) // where the product is nearest to a whole number
	}
	pairs := each(differences, func(d int64) string {
		root := big.NewInt(d)
		x := (d + root.Sqrt(root.Mul(root, big.NewInt(5*d))).Int64()) / 2
		return fmt.Sprintf("(%d, %d)", x, x+d)
	})
	wrong := mustRun(t, "print([(x, y) for (x, y) in "+list(pairs)+` if not (loses(Wythoff(x, y)) and loses(Wythoff(y, x))
		and wins(Wythoff(x - 1, y - 1)) and all(loses(best(Wythoff(x + a, y + b))) for (a, b) in [(0, 1), (1, 0), (1, 1)]))])`)
	if wrong != "[]" {
		t.Errorf("wrong at or beside %s", wrong)
	}
}

func TestFreshFibonacciPilesLoseAtFibonacciNumbers(t *testing.T) {
	var numbers []int64
	for a, b := int64(5), int64(8); a < 4e18; a, b = b, a+b {
		numbers = append(numbers, a)
	}
	wrong := mustRun(t, "print([n for n in "+list(numbers)+
		" if wins(Fibonacci(n)) or wins(best(Fibonacci(n - 1))) or wins(best(Fibonacci(n + 1)))])")
	if wrong != "[]" {
		t.Errorf("wrong at or beside %s", wrong)
	}
}

// The periods are those of Winning Ways, and the values within them the model's.
func TestPeriodicGamesAnswerAtAnySize(t *testing.T) {
	const huge, settled int64 = 1e18, 100
	for _, c := range []struct {
		format string
		period int64
		digits []int
	}{
		{"Kayles(%d)", 12, []int{0, 7, 7}},
		{"Dawson(%d)", 34, []int{0, 0, 7}},
		{`Octal(%d, code="0.137")`, 34, []int{0, 1, 3, 7}},
		{"Subtract(%d, takes=[1, 3, 4])", 7, []int{0, 3, 0, 3, 3}},
	} {
		known, positions, want := values{}, []string{}, []int{}
		for n := huge; n < huge+c.period; n++ {
			positions = append(positions, fmt.Sprintf(c.format, n))
			want = append(want, known.of(sum{octal(int(settled+(n-settled)%c.period), c.format, c.digits...)}))
		}
		got := mustRun(t, "print([sg(p) for p in "+list(positions)+" if loses(p) or loses(best(p))])")
		if got != list(want) {
			t.Errorf("from %s on: got %s, want %s", positions[0], got, list(want))
		}
	}
}
