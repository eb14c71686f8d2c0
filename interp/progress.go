package interp

import (
	"fmt"
	"time"

	"github.com/sgl/sgl/interp/internal/compile"
	"github.com/sgl/sgl/interp/internal/game"
	"github.com/sgl/sgl/interp/internal/meter"
)

const progressInterval = 100 * time.Millisecond

// Progress is how far a long run has come.
type Progress struct {
	Game      string // the game being evaluated, or ""
	Positions int64  // of that game, so far
	Memory    int64  // bytes in use

	// Done of Total units of work are finished. Total is 0 where it is not known.
	Done, Total int64
}

// observe is called every few milliseconds while the session works.
func (s *Session) observe(elapsed time.Duration) {
	s.machine.Solver.Charge(elapsed)
	if s.unreported += elapsed; s.unreported < progressInterval {
		return
	}
	s.unreported = 0
	if err := s.machine.Out.Flush(); err != nil {
		meter.Halt(err)
	}
	if s.options.Progress == nil {
		return
	}
	progress, doing := s.bindings, s.machine.Solver.Doing()
	if doing.Game != nil {
		progress.Game, progress.Positions = doing.Game.Def.Name, doing.Done
	}
	if progress.Total <= 1 {
		progress.Done, progress.Total = doing.Done, doing.Total
	}
	progress.Memory = meter.InUse()
	s.options.Progress(progress)
}

// eachBinding is q.Each with a count for the progress bar. The total is worked out only once the query has proved slow.
func (s *Session) eachBinding(q *compile.Query, visit func() bool) bool {
	const slow = 10_000_000 // steps
	if s.options.Progress == nil {
		return q.Each(visit)
	}
	outer, start, counted := s.bindings, s.meter.Steps(), false
	defer func() { s.bindings = outer }()
	s.bindings = Progress{}
	return q.Each(func() bool {
		if !counted && s.meter.Steps()-start > slow {
			s.bindings.Total, counted = q.Count(), true
		}
		more := visit()
		s.bindings.Done++
		return more
	})
}

// howFar says, for the message about a limit, what had been done by then.
func (s *Session) howFar() []string {
	doing := s.machine.Solver.Doing()
	if doing.Game == nil {
		return nil
	}
	note := fmt.Sprintf("%s of %s had been reached", plural(doing.Done, "position"), s.gameName(doing.Game))
	if doing.Seeking {
		note += ", and no period could be proved from them"
	} else if doing.Total > 0 {
		note += fmt.Sprintf(", of the %d needed", doing.Total)
	}
	return []string{note}
}

// gameName returns a game's name, with its parameters if it has any.
func (s *Session) gameName(g *game.Game) string {
	if len(g.Params) == 0 {
		return g.Def.Name
	}
	return s.machine.Games.BriefFields(g.Def, nil, g.Params)
}
