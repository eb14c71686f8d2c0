package shape_test

import (
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
)

// A spelling is some members of a game G, and the strategies that must then be taken.
// In the text, {2-5} stands for a random number in that range, and {a|b} for one of the choices.
type spelling struct{ members, strategies string }

const helpers = `
fn half(x) = x / 2
fn rest(n: nat, k) -> nat = n - k
fn most(n) {
    let third = n / 3
    if n % 2 == 0 { return third + 1 }
    return third
}
fn odd_digits(k) {
    var total = 0
    for d in digits(k) { total += d }
    return total % 2 == 1
}
game Other {
    state m
    move for k in 1..min(m, 2) -> Other(m - k)
    split for a in 1..<m - 1 -> Other(a), Other(m - 1 - a)
}
game Capped {
    state m, most
    move for k in 1..min(m, most) -> Capped(m - k, most)
}
game Word {
    state s: str
    move if s != "" -> Word(s[1:])
}
`

var heapSpellings = []spelling{
	{"move for k in 1..n / {1-4} -> G(n - k)", "sliding window"},
	{"move for m in n - half(n)..<n -> G(m)", "sliding window"},
	{"move for k in 1..n if {2-3} * k <= n -> G(rest(n, k))", "sliding window"},
	{"move for k in n..1 by -1 if k < most(n) -> G(n - k)", "sliding window"},
	{"move for k in {1-9}..min({20-60}, n) -> G(n - k)", "sliding window"},
	{"move for m in max(0, n - {20-60})..n - {1-9} -> G(m)", "sliding window"},
	{"move for m in n / {3-5}..<n / 2 -> G(m)", "sliding window"},
	{"move for k in 1..isqrt(n) -> G(n - k)", "sliding window"},
	{"move for k in 1..n % {20-40} -> G(n - k)", "sliding window"},
	{"move for k in {1-4}..n by {2-5} -> G(n - k)", "sliding window"},
	{"move for k in 1..n if k % {2-4} {==|!=} 1 -> G(n - k)", "sliding window"},
	{"move for k in 1..n if (n - k) & 3 != 2 -> G(n - k)", "sliding window"},
	{"move for k in 1..n if n - k != {0-30} -> G(n - k)", "sliding window"},
	{"move for k in 1..n if k not in [3, {4-20}] and (k < n / 3 or k > n - 9) -> G(n - k)", "sliding window"},
	{"move for k in 1..n if {is_prime|odd_digits}(n - k) -> G(n - k)", "sliding window"},
	{"move for k in 1..n / 2 -> G(n - k); {goal|foul} if n == {0-9}", "sliding window"},
	{"move for k in 1..n / 2 -> G(n - k); foul if n % {5-9} == 2", "sliding window"},
	{"move for k in 1..n / 2 if abs(n - 3 * k) > 4 -> G(n - k)", "sliding window"},
	{"move for k in 1..n / 2 -> G(n - k); move for d in divisors(n + 1) if d <= n -> G(n - d)", "general rules,sliding window"},

	{"move for k in [{1-9}, {1-30}, {1-70}] if k <= n -> G(n - k)", "fixed offsets"},
	{"move if n >= 2 -> G(n - 2); move if n > {6-400} -> G(n - 7)", "fixed offsets"},
	{"move for m in [n - 1, n - {2-9}] if m >= 0 -> G(m)", "fixed offsets"},
	{"move for k in 1..30 if k * k % 7 < 3 if k <= n -> G(n - k)", "fixed offsets"},
	{"move for k in 1..isqrt(n) -> G(n - k * k)", "fixed offsets"},
	{"move for k in 1..n let t = k * (k + 1) / 2 if t <= n -> G(n - t)", "fixed offsets"},
	{"move for e in 0..<bitlen(n) -> G(n - {(1 << e)|2 ** e})", "fixed offsets"},
	{"move for k in 1..n if k * k % {17-40} < 9 -> G(n - k); move if n > 200 and n % 7 == 0 -> G(n - 190)", ""},
	{"move for k in [1, 2, 3, 4, {5-20}, {64-70}, {71-99}, {100-130}, 150, 151, 152, 153, {154-300}] if k <= n -> G(n - k)", "fixed offsets"},
	{"move for k in [a * {2-3} + a % 2 for a in 1..{130-200}] if k <= n if k > {0-30} -> G(n - k)", "fixed offsets"},
	{"move for p in primes(n) -> G(n - p)", "fixed offsets"},
	{"move for m in 0..<n if {is_prime|odd_digits}(n - m) -> G(m)", "fixed offsets"},
	{"move for k in [1, 4, {5-9}] if k <= n -> G(n - k); {goal|foul} if n {==|% 11 ==} {0-5}", "fixed offsets"},
	{"move for k in [2, {3-9}] if n != 0 -> G(n - k); move if n > 3 -> G(n - 4)", ""},
	{"move for k in 1..{2-5} if k <= n and (n - k) % {3-7} != 2 -> G(n - k)", "single moves"},
	{"move if n > 0 -> G(if n % 2 == 0 then n / 2 else n - 1); move if n > 2 -> G(n - 3)", "single moves"},
	{"move for k in [[1], [2, 3], [1, 4]][n % 3] if k <= n -> G(n - k)", "single moves"},
	{"move if n > 0 -> G(n - 1); move if n > 0 -> Capped(n - 1, min(n, {3-6}))", "modes"},
	{`move if n > 0 -> G(n - 1) + Word("abc"[:{0-3}]); move if n > 4 -> G(n - 4) * {1-5} + G(2)`, "single moves"},

	{"split for a in 1..n / 2 -> G(a), G(n - a); move if n > 0 -> G(n - 1)", "xor of slices"},
	{"split for a in 1..<n if a {<|>|!=} n - a -> G(a), G(n - a)", "xor of slices"},
	{"move for k in {1-2}..3 for a in 0..n - k -> G(n - k - a) + G(a)", "xor of slices"},
	{"split for i in 0..<n for j in i..min(i + {0-2}, n - 1) -> G(i), G(n - 1 - j)", "xor of slices"},
	{"split for i in 1..n -> G(max(i - {2-3}, 0)), G(max(n - i - 1, 0))", "xor of slices"},
	{"split for piles in partitions(n - {0-3}, 2) -> G(p) for p in piles", "xor of slices"},
	{"split for a in 0..<n -> G(p) for p in [a, n - 1 - a] if p > {0-2}", "xor of slices"},
	{"split for a in 1..<n - 1 by {2-3} -> G(a), G(n - 1 - a)", "xor of slices"},
	{"split for a in n / 3..<n - n / 4 if a > 0 -> G(a), G(n - a)", "xor of slices"},
	{"split for a in 0..n - 2 if a != {0-20} -> G(a), G(n - 2 - a)", "xor of slices"},
	{"split for a in 0..n - 2 -> G(a), G(n - 2 - a); {goal|foul} if n == {0-4}", "xor of slices"},
	{"split for a in 0..n - 2 -> G(a), G(n - 2 - a); move if n > {100-400} -> G(n - 5)", "xor of slices"},
	{"split for a in 0..<n -> G(a), Other(n - 1 - a)", "xor of slices,2 modes"},
	{"split for a in 1..n / 2 -> G(a), G(n - a); move for k in 1..n -> G(n - k)", "xor of slices,sliding window"},
	{"split for a in 1..<n - 1 -> G(a), G(n - 1 - a); move if n > 1 -> G(n - 1)", "sparse space"},
	{"move if n == 1 -> zero; split for a in 1..<n - 3 -> G(a), G(n - 3 - a); move if n > 3 -> G(n - 3)", "sparse space"},
}

// tripleSpellings have so many moves that they are tried on smaller heaps.
var tripleSpellings = []spelling{
	{"split for piles in partitions(n - {0-2}, 3) -> G(p) for p in piles; move if n > 0 -> G(n - 1)", "three-way splits"},
	{"split for a in 1..n for b in 1..<n - a -> G(a), G(b), G(n - a - b)", "three-way splits"},
	{"split for i in 0..<n for j in i + 1..<n -> G(i), G(j - i - 1), G(n - 1 - j)", "three-way splits"},
	{"split for a in 1..n for b in a + 1..(n - a - 1) / 2 -> G(a), G(b), G(n - a - b)", ""},
	{"split for a in 1..n / 4 for b in 1..<n - a -> G(a), G(b), G(n - a - b)", ""},
}

// stateSpellings declare a state whose first field is n, and whose others have defaults.
var stateSpellings = []spelling{
	{"state n, last = 0; move for k in 1..{2-12} if k <= n and k != last -> G(n - k, k)", "modes"},
	{"state n, last = 0; move for m in max(0, n - 12)..<n if (n - m + last) % 3 != 0 -> G(m, n - m)", "modes"},
	{"state n, limit = 2; move for k in 1..min(n, limit) -> G(n - k, min(k + 1, {3-6}))", ""},
	{"state n, passed = false; move if not passed and n > 0 -> G(n, true); move for k in 1..3 if k <= n -> G(n - k, passed)", "2 modes"},
	{`state n, turn = "a"; move for (k, next) in [(1, "a"), (2, "b"), ({3-6}, "c")] if k <= n and next != turn -> G(n - k, next)`, "3 modes"},
	{"state n, used = [0]; move for k in 1..4 if k <= n and k not in used -> G(n - k, [last(used), k])", "modes"},
	{"state n, side = 0; move for k in 1..3 if k <= n -> G(n - k, (side + n) % {2-3}); move if side == 1 and n > 3 -> G(n - 4, 0)", "modes"},
	{"state n, ends = 0; split for a in 0..<n for c in 0..1 if a > 0 or c != ends -> G(a, c), G(n - 1 - a, 1 - c)", "xor of slices,2 modes"},
	{"state n: int; move for k in [2, {3-9}] if n > 0 -> G(n - k)", "fixed offsets"},
	{"state n: int; move for k in 1..{2-30} -> G(n - k); {goal|foul} if n <= 0", "fixed offsets|sliding window"},
	{"state n; move for k in [1, {2-9}] if n + k <= {600-900} -> G(n + k)", "fixed offsets"},
	{"state n where n >= 1; move for k in 1..n / 2 -> G(n - k)", "sliding window"},
	{"state n where n % {20-50} != 19; move for k in [2, 4] if k <= n -> G(n - k)", "fixed offsets"},
}

var planeSpellings = []spelling{
	{"move for k in 1..x -> G(x - k, y); move for k in 1..y -> G(x, y - k); move for k in 1..min(x, y) -> G(x - k, y - k)", "rays"},
	{"move for (a, b) in [(1, 0), (0, {1-2}), ({1-2}, {1-3})] for k in 1..x + y if a * k <= x and b * k <= y -> G(x - a * k, y - b * k)", "rays"},
	{"move for a in 0..<x -> G(a, y); move for b in 0..<y by 2 -> G(x, b); move if x > 0 and y > 1 -> G(x - 1, y - 2)", "rays"},
	{"move for k in 1..min(x, {9-20}) -> G(x - k, y); move for k in 1..y / 2 -> G(x, y - k)", "rays"},
	{"move for k in 1..x if x - k != {0-9} -> G(x - k, y); move for k in 1..y -> G(x, y - k); {goal|foul} if x == y and x < 5", "rays"},
	{"move for k in 1..x -> G(min(x - k, y), max(x - k, y)); move for k in 1..y -> G(min(x, y - k), max(x, y - k))", "rays"},
	{"move for k in 1..x -> G(x - k, y); move for k in 1..y if k * x % 5 < 3 -> G(x, y - k)", "rays,general rules"},
	{"move for k in 1..x -> G(x - k, y); move if x > 1 and y < 40 -> G(x - 2, y + 1)", "rays,slanted"},
	{"move for (a, b) in [(2, 1), (2, -1), (1, 2), (-1, 2)] if a <= x and b <= y -> G(x - a, y - b)", "single moves,slanted"},
	{"move if x > 0 -> G(x - 1, y + {1-2}); move if y > {1-3} -> G(x, y - 2); {goal|foul} if x == {0-3} and y == 5", "single moves,slanted"},
	{"move for k in 1..x -> G(x - k, y + k); move for k in 1..y -> G(x, y - k)", "rays,slanted"},
	{"move for m in 0..<y -> G(x + y - m, m); move for k in 1..min(x, {9-20}) -> G(x - k, y)", "rays,slanted"},
	{"move for k in 1..x / 2 -> G(x - 2 * k, y + k); move for k in 1..y if 2 * k <= y -> G(x + k, y - 2 * k)", "rays,slanted"},
	{"move for k in 2..y by 2 -> G(x + k, y - k); move for k in x / 4..1 by -1 -> G(x - 4 * k, y + 2 * k)", "rays,slanted"},
	{"split for a in 1..<x -> G(a, y), G(x - a, y); move if y > 1 -> G(x + 1, y - 2)", "xor of slices,slanted"},
	{"move for k in 1..x -> G(x - k, y + k); move if y > 0 and x == {20-30} -> G(x + 1, y - 1)", ""},
	{"move for k in 1..x -> G(x - k, y + k); move for k in 1..y if k * x % 5 < 3 -> G(x + k % 2, y - k)", ""},
	{"move if x > 0 -> G(x - 1, y + 9); move if y > 0 -> G(x, y - 1)", ""},
	{"split for a in 1..x / 2 -> G(a, y), G(x - a, y); split for b in 1..<y -> G(x, b), G(x, y - b); {goal|foul} if x == 1 and y == 1", "xor of slices"},
	{"split for a in 0..<x -> G(a, y), G(x - 1 - a, y / 2); move for k in 1..y -> G(x, y - k)", "xor of slices,rays"},
	{"move for k in 1..min(x, y) -> G(x - k, min({1-3} * k, x - k))", "growing prefixes"},
	{"move for k in 1..y if k <= x -> G(x - k, k + {0-2}); {goal|foul} if x == {0-3}", "growing prefixes"},
	{"move for m in max(0, y - x)..<y -> G(2 * (y - m), m); move if y > 4 -> G(1, y - 5)", "growing prefixes"},
	{"move for k in 1..x if 2 * k <= y + 1 -> G(x - k, {3-5} * k); move for k in 1..y if k == x - 40 -> G(x - 41, 3)", ""},
}

// The pieces of rules that have no shape on purpose, or only by chance.
var (
	soupLoops = []string{
		"for k in {0-3}..{n|n - 1|n / 2|n / 3 + 1|min(n, 12)|isqrt(n)|20|5}", "for k in {1-2}..n by {2-3}", "for k in [1, {2-9}, {2-40}]",
		"for k in n / {2-4}..n", "for k in n..1 by -{1-2}", "let k = {1-5}", "let k = 1 + n % {2-6}", "let k = (n + 1) / 2",
	}
	soupGuards = []string{
		"", "", "", "if k != {1-9}", "if n {>|<|!=} {0-500}", "if n % {2-6} {==|!=|<} 1", "if (n + k) % {2-3} == 0", "if n - k != {0-9}",
		"if 2 * k {<|<=|!=|>} n", "if k < 4 or n - k < {1-5}", "if n & {1-6} != 2", "if n / {2-200} % 2 == 0", "if {100-300} / (n - {0-700}) < 3",
		"if n ^ 5 > k", "if n in {5-50}..{100-600} by 3", "if any(n % p == 0 for p in [2, 3])", "if bitlen(n) > {2-9}", "if odd_digits(n % 12)",
	}
	soupResults = []string{
		"G(n - k)", "G(n - k)", "G(n - k)", "G(k - 1)", "G(k - 1) + G(n - k)", "G(k - 1) + G(max(n - k - {0-2}, 0))", "G(n - k) + G(k % 2)",
		"G(rest(n - {0-1}, k))", "zero", "G(k - 1) + Other(n - k)", "Other(n - k)", "G((n - k) / 2)", "G(n - k) * 2",
	}
	soupEndings = []string{"", "", "", "goal if n == {0-6}", "foul if n == {0-6}", "foul if n % {4-9} == 3", "goal if n == {50-400}"}
)

func soup(r *rand.Rand) string {
	members := []string{"state n", pick(r, soupEndings)}
	for range 1 + r.IntN(3) {
		members = append(members, strings.Join([]string{"move", pick(r, soupLoops), "if 1 <= k <= n", pick(r, soupGuards), "->", pick(r, soupResults)}, " "))
	}
	return strings.Join(members, "\n")
}

var (
	planeLoops  = []string{"for k in 1..{x|y|min(x, y)|x / 2|y - 1|x + y|min(y, 10)}", "for k in 1..x by 2", "let k = {1-3}", "for k in y / 2..y"}
	planeGuards = []string{"", "", "if k != {1-5}", "if x {>|<|!=} y", "if (x + k) % 3 != 0", "if k <= {y|2 * y|y / 2 + 1}", "if x - k != {0-5}", "if y % 2 == 0"}
	planeMoves  = []string{
		"if k <= x -> G(x - k, {y|y|k|2 * k|y / 2|min(k + 1, x - k)|k % 3})", "if k <= y -> G(x, y - k)", "if k <= x and {1-2} * k <= y -> G(x - k, y - {1-2} * k)",
		"if k < x -> G(k, y) + G(x - k, y)", "if k <= y -> G(x, k - 1) + G(x / {1-2}, y - k)", "if k <= x -> G(k - 1, y)",
		"if {1-2} * k <= x -> G(x - {1-2} * k, y + k)", "if 2 * k <= y -> G(x + k, y - 2 * k)",
	}
	planeEndings = []string{"", "", "goal if x == {0-2} and y <= {0-3}", "foul if x == y", "foul if x == {0-2}", "goal if y == {0-1}"}
)

func planeSoup(r *rand.Rand) string {
	members := []string{"state x, y", pick(r, planeEndings)}
	for range 1 + r.IntN(3) {
		members = append(members, strings.Join([]string{"move", pick(r, planeLoops), "if k > 0", pick(r, planeGuards), pick(r, planeMoves)}, " "))
	}
	return strings.Join(members, "\n")
}

func pick(r *rand.Rand, all []string) string { return all[r.IntN(len(all))] }

var blanks = regexp.MustCompile(`\{(\d+)-(\d+)\}|\{([^{}]*)\}`)

// draw returns a program that defines G with the members, their blanks filled in.
func draw(r *rand.Rand, members string) string {
	return "game G {\n" + blanks.ReplaceAllStringFunc(members, func(blank string) string {
		match := blanks.FindStringSubmatch(blank)
		if choices := strings.Split(match[3], "|"); match[3] != "" {
			return pick(r, choices)
		}
		least, _ := strconv.Atoi(match[1])
		most, _ := strconv.Atoi(match[2])
		return strconv.Itoa(least + r.IntN(most-least+1))
	}) + "\n}"
}
