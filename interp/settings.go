package interp

import "github.com/sgl/sgl/interp/internal/meter"

// DefaultMemory returns the limit that a zero [Options.Memory] stands for.
func DefaultMemory() int64 { return meter.DefaultMemory() }

// SetWidth changes [Options.Width], for a terminal that has been resized.
func (s *Session) SetWidth(columns int) { s.options.Width = columns }
