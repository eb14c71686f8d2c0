package interp

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/sgl/sgl/interp/internal/meter"
	"github.com/sgl/sgl/interp/internal/solve"
	"github.com/sgl/sgl/lang/ir"
)

// Sets of parameters that were evaluated alike are shown as one, past this many.
const separateSets = 3

// WriteStats describes, for each game, the strategy used, the work done, and why a faster strategy did not apply.
func (s *Session) WriteStats(w io.Writer) error {
	var text strings.Builder
	err := s.run(s.meter.Context(), func() {
		s.describeStats(&text, s.solver.Stats(), "")
		if s.bare != s.solver {
			s.describeStats(&text, s.bare.Stats(), ", by its bare rules")
		}
	})
	if text.Len() == 0 {
		text.WriteString("no game has been evaluated\n")
	}
	if err == nil {
		_, err = io.WriteString(w, text.String())
	}
	return err
}

func (s *Session) describeStats(w io.Writer, all []solve.Stats, qualifier string) {
	type kind struct {
		def      *ir.Game
		strategy string
	}
	var kinds []kind
	groups := map[kind][]solve.Stats{}
	for _, stats := range all {
		k := kind{stats.Game.Def, stats.Strategy()}
		if groups[k] == nil {
			kinds = append(kinds, k)
		}
		groups[k] = append(groups[k], stats)
	}
	for _, k := range kinds {
		group := groups[k]
		if len(group) > separateSets {
			describeGame(w, fmt.Sprintf("%s, with %d sets of parameters%s", k.def.Name, len(group), qualifier), total(group))
			continue
		}
		for _, stats := range group {
			describeGame(w, s.gameName(stats.Game)+qualifier, stats)
		}
	}
}

func total(group []solve.Stats) solve.Stats {
	sum := group[0]
	sum.Findings = nil
	for _, stats := range group[1:] {
		sum.Positions += stats.Positions
		sum.Moves += stats.Moves
		sum.Time += stats.Time
		sum.Bytes += stats.Bytes
	}
	return sum
}

func describeGame(w io.Writer, name string, stats solve.Stats) {
	fmt.Fprintf(w, "%s: %s\n  %s, %s, %v, %s\n", name, stats.Strategy(),
		plural(stats.Positions, "position"), plural(stats.Moves, "move"), stats.Time.Round(time.Millisecond), meter.Size(float64(stats.Bytes)))
	for _, note := range slices.Concat(stats.Findings, stats.Obstacles) {
		fmt.Fprintf(w, "  %s\n", note)
	}
}
