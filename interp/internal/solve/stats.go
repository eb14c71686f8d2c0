package solve

import (
	"strings"
	"time"

	"github.com/sgl/sgl/interp/internal/game"
)

// Stats is the work done on one game.
type Stats struct {
	Game       *game.Game
	Strategies []string
	Findings   []string // such as the length of a period
	Obstacles  []string // why faster strategies did not apply
	Positions  int64
	Moves      int64
	Bytes      int64
	Time       time.Duration

	retrograde bool
}

// Strategy names the strategies in one phrase.
func (s Stats) Strategy() string { return strings.Join(s.Strategies, ", ") }

// An Activity is the work in hand.
type Activity struct {
	Game        *game.Game // nil if there is none
	Done, Total int64      // positions; the total is 0 where it is not known
	Seeking     bool       // the table is for finding a period
}

// Doing returns what the solver is working on.
func (s *Solver) Doing() Activity {
	if s.Activity.Game != nil || len(s.path) == 0 {
		return s.Activity
	}
	n := s.nodes[s.path[len(s.path)-1].game]
	return Activity{Game: n.game, Done: n.stats.Positions + int64(len(s.path))}
}

// Charge adds time to the game that the solver is working on.
func (s *Solver) Charge(elapsed time.Duration) {
	if g := s.Doing().Game; g != nil {
		s.node(g).stats.Time += elapsed
	}
}

// MoveCounter returns where the solver counts the moves of g that it has gone through.
func (s *Solver) MoveCounter(g *game.Game) *int64 { return &s.node(g).stats.Moves }

// Stats describes the work on each game that has had any.
func (s *Solver) Stats() (all []Stats) {
	for _, n := range s.nodes {
		if n == nil || n.game == s.misere.written {
			continue
		}
		if stats := s.report(n); len(stats.Strategies) > 0 {
			all = append(all, stats)
		}
	}
	return all
}

func (s *Solver) report(n *node) Stats {
	stats := n.stats
	stats.Game, stats.Bytes = n.game, n.game.Store.Bytes()
	add := func(used bool, strategy string) {
		if used {
			stats.Strategies = append(stats.Strategies, strategy)
		}
	}
	add(n.usedRules.formula, "formula")
	add(n.usedRules.reduce, "reduce")
	add(n.usedRules.tame, "tame sums")
	add(stats.retrograde, "retrograde analysis")
	if n.shortcut != nil {
		n.shortcut.Report(&stats)
	}
	storage := ""
	for _, t := range n.tables {
		if t == nil {
			continue
		}
		if stats.Bytes += t.Bytes(); !t.Dense() {
			storage = " (hashed table)"
		} else if storage == "" {
			storage = " (dense table)"
		}
	}
	if storage == "" || n.stats.Moves == 0 && len(stats.Strategies) > 0 {
		return stats
	}
	switch traits := n.game.Traits; {
	case s.mode == Plain:
		add(true, "plain search")
	case n.game == s.misere.multisets:
		add(true, "search of multisets")
	case traits.Batched:
		add(true, "search in batches"+storage)
	default:
		add(true, "search"+storage)
	}
	if n.noShape != "" {
		stats.Obstacles = append(stats.Obstacles, "no shape: "+n.noShape)
	} else if !n.analysed {
		stats.Obstacles = append(stats.Obstacles, "no shape: too little work to look for one")
	}
	if why := n.game.Traits.Unbatched; why != "" && s.mode != Plain && (n.game.Width != 0 || !n.game.Traits.Batched) {
		stats.Obstacles = append(stats.Obstacles, "no batches: "+why)
	}
	return stats
}
