package interp_test

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
)

// This file draws random rule sets. Each rule is written twice, in SGL and in Go.

// A drawnGame is one game of a rule set. Its moves lead only to smaller states, or to later games.
type drawnGame struct {
	name       string
	family     *family
	rules      []drawnRule
	goal, foul int // the size at which it is over, or -1
}

// A drawnPart is a position of one game. A list is held in items, a byte for each number.
type drawnPart struct {
	game  *drawnGame
	a, b  int
	items string
}

type drawnSum []drawnPart

// A drawnRule has "@" in its text for the name of its game.
type drawnRule struct {
	text    string
	options func(p drawnPart, option func(...drawnPart))
}

// A family is a kind of state, and the rules that suit it.
type family struct {
	fields, sizeText string
	size             func(drawnPart) int
	text             func(drawnPart) string
	start            func(r *rand.Rand, scale int) drawnPart
	rules            func(r *rand.Rand) []drawnRule
}

func (p drawnPart) with(a, b int) drawnPart        { return drawnPart{game: p.game, a: a, b: b} }
func (p drawnPart) holding(items string) drawnPart { return drawnPart{game: p.game, items: items} }
func (p drawnPart) String() string                 { return p.game.name + "(" + p.game.family.text(p) + ")" }

func (s drawnSum) String() string {
	if len(s) == 0 {
		return "zero"
	}
	texts := make([]string, len(s))
	for i, p := range s {
		texts[i] = p.String()
	}
	return strings.Join(texts, " + ")
}

func between(r *rand.Rand, least, most int) int { return least + r.IntN(most-least+1) }

func oneOf[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func drawItems(r *rand.Rand, length int, alphabet string) string {
	items := make([]byte, length)
	for i := range items {
		items[i] = alphabet[r.IntN(len(alphabet))]
	}
	return string(items)
}

var pileFamily = family{
	fields: "n", sizeText: "n",
	size:  func(p drawnPart) int { return p.a },
	text:  func(p drawnPart) string { return fmt.Sprint(p.a) },
	start: func(r *rand.Rand, scale int) drawnPart { return drawnPart{a: r.IntN(7*scale*scale + 1)} },
	rules: func(r *rand.Rand) []drawnRule {
		c, d, m := between(r, 1, 3), between(r, 2, 5), oneOf(r, 2, 3, 9, 40, 1000)
		return []drawnRule{
			{fmt.Sprintf("move for k in [%d, %d] if k <= n -> @(n - k)", c, d), func(p drawnPart, option func(...drawnPart)) {
				for _, k := range []int{c, d} {
					if k <= p.a {
						option(p.with(p.a-k, 0))
					}
				}
			}},
			{fmt.Sprintf("move for k in %d..min(n, %d) -> @(n - k)", c, m), func(p drawnPart, option func(...drawnPart)) {
				for k := c; k <= min(p.a, m); k++ {
					option(p.with(p.a-k, 0))
				}
			}},
			{fmt.Sprintf("move for k in 0..<n if (k + n) %% %d == 1 -> @(k)", d), func(p drawnPart, option func(...drawnPart)) {
				for k := range p.a {
					if (k+p.a)%d == 1 {
						option(p.with(k, 0))
					}
				}
			}},
			{fmt.Sprintf("move if n > 0 -> @(n / %d)", d), func(p drawnPart, option func(...drawnPart)) {
				if p.a > 0 {
					option(p.with(p.a/d, 0))
				}
			}},
			{fmt.Sprintf("split for a in 1..<n - %d -> @(a), @(n - %[1]d - a)", c-1), func(p drawnPart, option func(...drawnPart)) {
				for a := 1; a < p.a-(c-1); a++ {
					option(p.with(a, 0), p.with(p.a-(c-1)-a, 0))
				}
			}},
			{fmt.Sprintf("split if n > 2 -> @(n / 3) * %d", c), func(p drawnPart, option func(...drawnPart)) {
				if p.a > 2 {
					option(slices.Repeat(drawnSum{p.with(p.a/3, 0)}, c)...)
				}
			}},
		}
	},
}

var pairFamily = family{
	fields: "a, b", sizeText: "a + b",
	size:  func(p drawnPart) int { return p.a + p.b },
	text:  func(p drawnPart) string { return fmt.Sprint(p.a, ", ", p.b) },
	start: func(r *rand.Rand, scale int) drawnPart { return drawnPart{a: r.IntN(4 * scale), b: r.IntN(3 * scale)} },
	rules: func(r *rand.Rand) []drawnRule {
		ray := func(da, db int) drawnRule {
			text := fmt.Sprintf("move for k in 1..a + b if %d * k <= a and %d * k <= b -> @(a - %[1]d * k, b - %[2]d * k)", da, db)
			return drawnRule{text, func(p drawnPart, option func(...drawnPart)) {
				for k := 1; da*k <= p.a && db*k <= p.b; k++ {
					option(p.with(p.a-da*k, p.b-db*k))
				}
			}}
		}
		return []drawnRule{
			ray(1, 0), ray(0, 1), ray(between(r, 1, 2), 1),
			{"move if a > 0 -> @(b, a - 1)", func(p drawnPart, option func(...drawnPart)) {
				if p.a > 0 {
					option(p.with(p.b, p.a-1))
				}
			}},
			{"split for i in 1..<a -> @(i, b), @(a - i, b / 2)", func(p drawnPart, option func(...drawnPart)) {
				for i := 1; i < p.a; i++ {
					option(p.with(i, p.b), p.with(p.a-i, p.b/2))
				}
			}},
		}
	},
}

var listFamily = family{
	fields: "xs: [nat]", sizeText: "len(xs)",
	size: func(p drawnPart) int { return len(p.items) },
	text: func(p drawnPart) string { return strings.ReplaceAll(fmt.Sprint([]byte(p.items)), " ", ", ") },
	start: func(r *rand.Rand, scale int) drawnPart {
		return drawnPart{items: drawItems(r, r.IntN(3+scale/2), "\x00\x01\x02\x02")}
	},
	rules: func(r *rand.Rand) []drawnRule {
		c := byte(r.IntN(3))
		return []drawnRule{
			{"move for (i, x) in enumerate(xs) for y in 0..<x -> @(put(xs, i, y))", func(p drawnPart, option func(...drawnPart)) {
				for i, x := range []byte(p.items) {
					for y := range x {
						option(p.holding(p.items[:i] + string(rune(y)) + p.items[i+1:]))
					}
				}
			}},
			{fmt.Sprintf("move for i in 0..<len(xs) if xs[i] != %d -> @(without(xs, i))", c), func(p drawnPart, option func(...drawnPart)) {
				for i, x := range []byte(p.items) {
					if x != c {
						option(p.holding(p.items[:i] + p.items[i+1:]))
					}
				}
			}},
			{"split if len(xs) > 1 -> @([x]) for x in xs[1:]", func(p drawnPart, option func(...drawnPart)) {
				var singles drawnSum
				for i := 1; i < len(p.items); i++ {
					singles = append(singles, p.holding(p.items[i:i+1]))
				}
				if singles != nil {
					option(singles...)
				}
			}},
		}
	},
}

var stringFamily = family{
	fields: "s: str", sizeText: `count(c == "x" for c in s)`,
	size:  func(p drawnPart) int { return strings.Count(p.items, "x") },
	text:  func(p drawnPart) string { return `"` + p.items + `"` },
	start: func(r *rand.Rand, scale int) drawnPart { return drawnPart{items: drawItems(r, r.IntN(5+scale), "xxo")} },
	rules: func(r *rand.Rand) []drawnRule {
		rewrite := func(from, to string) drawnRule {
			text := fmt.Sprintf("move for i in 0..<len(s) if s[i:i + %d] == %q -> @(s[:i] + %q + s[i + %[1]d:])", len(from), from, to)
			return drawnRule{text, func(p drawnPart, option func(...drawnPart)) {
				for i := range p.items {
					if rest, ok := strings.CutPrefix(p.items[i:], from); ok {
						option(p.holding(p.items[:i] + to + rest))
					}
				}
			}}
		}
		return []drawnRule{
			rewrite("xx", oneOf(r, "oo", "x", "")), rewrite("ox", "xo"), rewrite("x", "o"),
			{`split for (i, c) in enumerate(s) if c == "x" -> @(s[:i]), @(s[i + 1:])`, func(p drawnPart, option func(...drawnPart)) {
				for i, c := range p.items {
					if c == 'x' {
						option(p.holding(p.items[:i]), p.holding(p.items[i+1:]))
					}
				}
			}},
		}
	},
}

var maskFamily = family{
	fields: "mask", sizeText: "popcount(mask)",
	size:  func(p drawnPart) int { return bits.OnesCount(uint(p.a)) },
	text:  func(p drawnPart) string { return fmt.Sprint(p.a) },
	start: func(r *rand.Rand, scale int) drawnPart { return drawnPart{a: r.IntN(16 << scale)} },
	rules: func(r *rand.Rand) []drawnRule {
		flip := func(seen, changed int) drawnRule {
			text := fmt.Sprintf("move for i in 0..15 if mask >> i & %d == %[1]d -> @(mask ^ %d << i)", seen, changed)
			return drawnRule{text, func(p drawnPart, option func(...drawnPart)) {
				for i := range 16 {
					if p.a>>i&seen == seen {
						option(p.with(p.a^changed<<i, 0))
					}
				}
			}}
		}
		return []drawnRule{
			flip(1, 1), flip(3, 3), flip(oneOf(r, 4, 5, 6), between(r, 4, 7)),
			{"split for i in 0..15 if mask >> i & 1 == 1 -> @(mask >> i + 1), @(mask % (1 << i))", func(p drawnPart, option func(...drawnPart)) {
				for i := range 16 {
					if p.a>>i&1 == 1 {
						option(p.with(p.a>>(i+1), 0), p.with(p.a%(1<<i), 0))
					}
				}
			}},
		}
	},
}

type ruleSet []*drawnGame

// drawRuleSet returns one to three games, which may have goals and fouls if ends is set.
func drawRuleSet(r *rand.Rand, ends bool) ruleSet {
	games := make(ruleSet, between(r, 1, 3))
	for i := range slices.Backward(games) {
		g := &drawnGame{name: string(rune('A' + i)), goal: -1, foul: -1}
		g.family = oneOf(r, &pileFamily, &pileFamily, &pairFamily, &listFamily, &stringFamily, &maskFamily)
		rules := g.family.rules(r)
		for _, j := range r.Perm(len(rules))[:between(r, 1, 3)] {
			g.rules = append(g.rules, rules[j])
		}
		if later := games[i+1:]; len(later) > 0 && r.IntN(2) == 0 {
			g.rules = append(g.rules, leap(g.family, between(r, 2, 4), later.drawPart(r, 1)))
		}
		if ends && r.IntN(2) == 0 {
			g.goal = r.IntN(3)
		}
		if ends && r.IntN(3) == 0 {
			g.foul = r.IntN(4)
		}
		games[i] = g
	}
	return games
}

// leap returns a move from the positions of one size into another game.
func leap(f *family, size int, target drawnPart) drawnRule {
	return drawnRule{fmt.Sprintf("move if %s == %d -> %v", f.sizeText, size, target), func(p drawnPart, option func(...drawnPart)) {
		if f.size(p) == size {
			option(target)
		}
	}}
}

// drawPart returns a position that a search of whole sums can manage if scale is 1.
func (games ruleSet) drawPart(r *rand.Rand, scale int) drawnPart {
	g := oneOf(r, games...)
	p := g.family.start(r, scale)
	p.game = g
	return p
}

// drawSum returns up to so many parts, which are often equal.
func (games ruleSet) drawSum(r *rand.Rand, most, scale int) drawnSum {
	sum := drawnSum{games.drawPart(r, scale)}
	for range r.IntN(most) {
		sum = append(sum, oneOf(r, sum[0], games.drawPart(r, scale), games.drawPart(r, scale)))
	}
	return sum
}

func (games ruleSet) String() string {
	var text strings.Builder
	for _, g := range games {
		text.WriteString(g.source(g.name))
	}
	return text.String()
}

// withShortcuts is String, but gives each game a reduce and formulas that are right because they ask a copy of it.
func (games ruleSet) withShortcuts(r *rand.Rand) string {
	var text strings.Builder
	hot := slices.ContainsFunc(games, func(g *drawnGame) bool { return g.goal >= 0 })
	for _, g := range games {
		names, _, _ := strings.Cut(g.family.fields, ":")
		twin := fmt.Sprintf("Twin%s(%s)", g.name, names)
		sometimes := func() string { return fmt.Sprintf("if (%s) %% 3 == %d", g.family.sizeText, r.IntN(3)) }
		members := []string{"reduce " + sometimes() + " -> " + twin + oneOf(r, "", ", Nim(2) * 2"), "formula wins = wins(" + twin + ") " + sometimes()}
		if !hot {
			members = append(members, "formula sg = sg("+twin+") "+sometimes())
		}
		text.WriteString(g.source(g.name, members...) + g.source("Twin"+g.name))
	}
	return text.String()
}

func (g *drawnGame) source(name string, members ...string) string {
	members = append([]string{"state " + g.family.fields}, members...)
	if g.goal >= 0 {
		members = append(members, fmt.Sprintf("goal if %s == %d", g.family.sizeText, g.goal))
	}
	if g.foul >= 0 {
		members = append(members, fmt.Sprintf("foul if %s == %d", g.family.sizeText, g.foul))
	}
	for _, rule := range g.rules {
		members = append(members, strings.ReplaceAll(rule.text, "@", name))
	}
	return fmt.Sprintf("game %s {\n    %s\n}\n", name, strings.Join(members, "\n    "))
}
