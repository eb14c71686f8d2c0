package interp

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sgl/sgl/interp/internal/game"
	"github.com/sgl/sgl/lang/source"
)

// A recorder takes options, one by one or in batches, and notes their parts in order.
type recorder struct {
	parts   []game.Part
	batched int
	eager   bool
}

func (r *recorder) Eager() bool { return r.eager }

func (r *recorder) Single(option game.Part) bool {
	r.parts = append(r.parts, option)
	return true
}

func (r *recorder) Sum(option []game.Term) bool {
	for _, t := range option {
		r.Single(t.Part)
	}
	return true
}

func (r *recorder) Batch(columns []game.Column) bool {
	r.batched++
	for lane := range columns[0].Keys {
		for _, column := range columns {
			r.Single(game.Part{Game: column.Game, Key: column.Keys[lane]})
		}
	}
	return true
}

// A ruleWriter writes integer rules whose numbers lie close to where arithmetic fails or changes its method.
type ruleWriter struct {
	*rand.Rand
	names []string
}

func (w *ruleWriter) oneOf(choices ...string) string { return choices[w.IntN(len(choices))] }

func (w *ruleWriter) edge() string {
	edge := w.oneOf("0", "0", "0", "-300", "0x7fffff00", "0x80000000", "-0x80000010", "0xffffff80", "3037000400", "0x3fffffffffffff80", "0x7ffffffffffffd00", "-0x7fffffffffffff00")
	return fmt.Sprintf("(%s + %d)", edge, w.IntN(9))
}

// fill replaces each N in a pattern by a number, each B by a condition and each E by an edge.
func (w *ruleWriter) fill(pattern string, depth int) string {
	var text strings.Builder
	for _, c := range pattern {
		switch c {
		case 'N':
			text.WriteString(w.number(depth - 1))
		case 'B':
			text.WriteString(w.condition(depth - 1))
		case 'E':
			text.WriteString(w.edge())
		default:
			text.WriteRune(c)
		}
	}
	return text.String()
}

func (w *ruleWriter) number(depth int) string {
	if depth <= 0 || w.IntN(5) == 0 {
		return w.oneOf("k", "k", w.oneOf(w.names...), w.oneOf(w.names...), w.oneOf("1", "2", "3", "7", "63", "64", "(-1)", w.edge()))
	}
	return w.fill(w.oneOf("(N + N)", "(N - N)", "(N * N)", "(N / N)", "(N % N)", "(N / 7)", "(N % 5)", "(N % 66)", "(N & N)", "(N | N)", "(N ^ N)",
		"(N << N % 40)", "(N >> N)", "(N >> 3)", "(N ** 2)", "(-N)", "(~N)", "(if B then N else N)", "min(N, N)", "max(N, N, N)", "abs(N)", "int(B)",
		"popcount(N)", "bitlen(N)", "ctz(N)", "isqrt(N)", "gcd(N, N)", "items[N % 9]", "items[N & 15]", "mix(N)", "mix(b=N, a=N)", "len(items)"), depth)
}

func (w *ruleWriter) condition(depth int) string {
	if depth <= 0 {
		return w.fill(w.oneOf("N < N", "N >= N", "N != N", "k % 3 == 1"), 1)
	}
	return w.fill(w.oneOf("N == N", "N != N", "N < N", "N <= N", "N > N", "N >= N", "N <= N < N", "(B and B)", "(B or B)", "(not B)", "(B) == (B)",
		"N in N..N", "N in N..<N", "N in [N, 3]", "N in items", "is_prime(N % 1000)"), depth)
}

func (w *ruleWriter) rule() string {
	w.names = []string{"k", "n"}
	rule := "for k in " + w.oneOf("n..n + 300", "n..n + 300", "n + 255..n by -1", "n..<n + 700 by 37", "0..600", "-20..20", "items", "[n + i ^ 5 for i in 0..270]")
	for i := range w.IntN(4) {
		if name := fmt.Sprint("v", i); w.IntN(3) == 0 {
			rule += w.fill(fmt.Sprintf(w.oneOf(" let %s = N", " let (%s, _) = (N, N)"), name), 3)
			w.names = append(w.names, name)
		} else {
			rule += w.fill(" if B", w.IntN(4))
		}
	}
	return rule + " -> " + w.fill(w.oneOf("signed(N)", "signed(N)", "signed(N), signed(N)", "natural(N)", "natural(N, m=n % 4)", "pair(N, N)", "pair(N & 255)", "triple(N & 1023, B, N)"), 4)
}

const batchTargets = `
let items = [3, 0, -1, 1 << 40, 5, 64, 2, 9, 1, 7]
fn mix(a, b: nat = 2) -> nat { let c = a % 1000; return c * 3 + b }
game signed { state a: int }
game natural { param m = 1; state a where a % 1000 != m * 100 + 99 }
game pair { state a, b = a + 1 }
game triple { state a, on: bool, c: int }
`

func TestBatchesGiveTheOptionsAndErrorsOfClosures(t *testing.T) {
	s, w := New(Options{}), &ruleWriter{Rand: rand.New(rand.NewPCG(1, 2))}
	var rules []string
	program := batchTargets
	for i := range 700 {
		rules = append(rules, w.rule())
		program += fmt.Sprintf("game G%d { state n: int; split %s }\n", i, rules[i])
	}
	if err := s.Run(t.Context(), &source.File{Name: "rules.sgl", Text: program}); err != nil {
		t.Fatal(err)
	}
	// Batches may leave out the place of an error, but not its message.
	message := func(work func()) string {
		if fault, ok := errors.AsType[*source.Error](s.run(t.Context(), work)); ok {
			return fault.Message
		}
		return ""
	}
	batched, failed := 0, 0
	for i, rule := range rules {
		position, err := s.evalPosition(t.Context(), fmt.Sprintf("G%d(0) + G%[1]d(5) + G%[1]d(%s) + G%[1]d(%s) + G%[1]d(%s)", i, w.edge(), w.edge(), w.edge()))
		if err != nil {
			t.Fatal(err)
		}
		for _, p := range s.machine.Games.Terms(position) {
			got, want := &recorder{eager: w.IntN(3) > 0}, &recorder{}
			gotError := message(func() { p.Game.Rules.Batches(p.Part, got) })
			wantError := message(func() { p.Game.Rules.Moves(p.Part, want) })
			if gotError != wantError || !slices.Equal(got.parts, want.parts) || strings.HasPrefix(gotError, "internal") {
				t.Fatalf("%s, with n = %d\nbatches:  %d parts, %q\nclosures: %d parts, %q", rule, p.Key, len(got.parts), gotError, len(want.parts), wantError)
			}
			batched, failed = batched+min(got.batched, 1), failed+min(len(wantError), 1)
		}
	}
	if batched < len(rules) || failed < len(rules) {
		t.Errorf("of %d positions, only %d ran in batches and %d failed", 5*len(rules), batched, failed)
	}
}
