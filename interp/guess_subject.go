package interp

import (
	"slices"

	"github.com/sgl/sgl/interp/internal/guess"
	"github.com/sgl/sgl/interp/internal/guess/formula"
	"github.com/sgl/sgl/lang/ir"
)

// An inquiry is what a guess asks of a position: the name of a built-in function.
type inquiry string

const (
	askOther  inquiry = ""
	askGrundy inquiry = "sg"
	askWins   inquiry = "wins"
	askLoses  inquiry = "loses"
)

// about returns samples of Grundy values as samples of who wins, or loses.
func (q inquiry) about(grundy []guess.Sample) []guess.Sample {
	samples := slices.Clone(grundy)
	for i := range samples {
		samples[i].Result = formula.Truth((samples[i].Result == 0) == (q == askLoses))
	}
	return samples
}

// A subject is the position that a guess is about, if its expression is that simple.
type subject struct {
	asks     inquiry
	position *ir.Expr // unless it asks something other
}

func (s subject) asksWhoWins() bool { return s.asks == askWins || s.asks == askLoses }

// played returns the position, less any one misere around it.
func (s subject) played() *ir.Expr {
	if e := s.position; callsBuiltin(e, "misere") {
		return e.Args[0]
	}
	return s.position
}

// subjectOf sees through the usual spellings, such as not loses(p) and sg(p) > 0.
func subjectOf(e *ir.Expr) subject {
	switch {
	case e.Type.Kind == ir.GameKind:
		return subject{askGrundy, e}
	case e.Op == ir.CallBuiltin && slices.Contains([]inquiry{askGrundy, askWins, askLoses}, inquiry(e.Builtin.Name)):
		return subject{inquiry(e.Builtin.Name), e.Args[0]}
	case e.Op == ir.Not:
		switch inner := subjectOf(e.Args[0]); inner.asks {
		case askWins:
			return subject{askLoses, inner.position}
		case askLoses:
			return subject{askWins, inner.position}
		}
	case (e.Op == ir.Eq || e.Op == ir.Ne || e.Op == ir.Gt) && e.Args[1].Op == ir.Int && e.Args[1].Value == 0:
		if inner := subjectOf(e.Args[0]); inner.asks == askGrundy && e.Op == ir.Eq {
			return subject{askLoses, inner.position}
		} else if inner.asks == askGrundy {
			return subject{askWins, inner.position}
		}
	}
	return subject{}
}
