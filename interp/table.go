package interp

import "github.com/sgl/sgl/interp/internal/compile"

func (s *Session) table(*compile.Query) { s.meter.Fail("table is not built yet") }
