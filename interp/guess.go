package interp

import "github.com/sgl/sgl/interp/internal/compile"

func (s *Session) guess(*compile.Query) { s.meter.Fail("guess is not built yet") }
