package interp

import "github.com/sgl/sgl/interp/internal/compile"

func (s *Session) plot(*compile.Query) { s.meter.Fail("plot is not built yet") }
