package shape

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/sgl/sgl/interp/internal/solve"
)

// A report gathers what a shortcut has to say, each thing once.
type report struct{ strategies, findings, obstacles map[string]bool }

// Report implements solve.Shortcut.
func (s *shortcut) Report(stats *solve.Stats) {
	r := report{map[string]bool{}, map[string]bool{}, map[string]bool{}}
	for _, l := range s.lines {
		stats.Bytes += l.report(r)
	}
	if g := s.grid; g != nil && len(g.rows) > 0 {
		for _, f := range g.families {
			r.strategies[f.shape.name()] = true
		}
		_, r.strategies["slanted order"] = g.region.(*triangle)
		r.general(g.general, g.unshaped)
		r.obstacles["no shape for part of it: moves there raise a number, or lead to an error"] = g.doubts > 0
		for _, lane := range slices.Concat(g.rows, g.columns) {
			stats.Bytes += lane.size()
		}
	}
	if t := s.prefix; t != nil {
		for _, rows := range t.rows {
			stats.Bytes += int64(16*cap(rows.changes) + 8*cap(rows.ends))
			r.strategies["growing prefixes"] = r.strategies["growing prefixes"] || len(rows.ends) > 0
		}
	}
	strategies := chosen(r.strategies)
	if len(strategies) == 0 {
		r.obstacles["no shape: "+s.whyNone()] = true
	}
	stats.Positions += s.cells
	stats.Strategies = append(stats.Strategies, strategies...)
	stats.Findings = chosen(r.findings)
	stats.Obstacles = append(stats.Obstacles, chosen(r.obstacles)...)
}

func chosen(set map[string]bool) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(set)), func(text string) bool { return text == "" || !set[text] })
}

func (r report) general(g *general, why string) {
	if g != nil {
		r.strategies["general rules"], r.obstacles["no shape for part of it: "+why] = true, true
	}
}

func (s *shortcut) whyNone() string {
	for _, obstacle := range []string{s.lines[normalPlay].obstacle, s.planeObstacle, s.lines[miserePlay].obstacle} {
		if obstacle != "" {
			return obstacle
		}
	}
	if s.grid != nil || s.prefix != nil || len(s.lines[normalPlay].strands)+len(s.lines[winOrLose].strands) > 0 {
		return "search reaches too few positions for a table to pay"
	}
	return "no one number in its state is much larger than the rest"
}

// report adds the line's strategies and obstacles, and returns its memory.
func (l *line) report(r report) (bytes int64) {
	modes := 0
	var proved *strand
	for _, s := range l.strands {
		if s.len() == 0 {
			continue
		}
		modes, bytes = modes+1, bytes+s.size()
		for _, f := range s.running {
			r.strategies[f.shape.name()] = true
		}
		r.general(s.general, s.unshaped)
		if s.sequel.strand != nil {
			bytes += s.sequel.line.report(r)
		}
		if s.sparse.used {
			r.strategies["sparse space"] = true
		} else if s.sparse.review > firstReview {
			r.obstacles["no sparse space: no class of values is rare"] = true
		}
		if s.doubts >= hopelessDoubts {
			r.obstacles["no shape for part of it: moves there raise the heap, or lead to an error"] = true
		}
		if s.period != nil && s.period.last >= s.len() {
			proved = s
		} else if s.hunt.obstacle != "" {
			r.obstacles["no period: "+s.hunt.obstacle] = true
		}
	}
	if modes > 1 {
		r.strategies["modes"], r.findings[fmt.Sprintf("%d modes", modes)] = true, true
	}
	if proved != nil {
		r.strategies["proved period"] = true
	}
	if proved != nil && modes == 1 {
		p := proved.leastPeriod()
		subject := [...]string{normalPlay: "the values have", winOrLose: "who wins has", miserePlay: "the misère values have"}[l.variant]
		r.findings[fmt.Sprintf("%s the period %d from %d", subject, p.length, l.axis.origin+l.axis.sign*p.start)] = true
	}
	return bytes
}

// argument names the reason why the strand's period holds.
func (s *strand) argument() string {
	if slices.ContainsFunc(s.behind(math.MaxInt64), (*strand).splits) {
		return "moves take a bounded amount and split the rest, and the values have repeated for as long as the theorem of Guy and Smith needs"
	}
	return "moves look back a bounded distance, in the same way at every size, and a stretch of values that long has repeated"
}
