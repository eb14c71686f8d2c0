package interp

import (
	"bytes"
	"encoding/json"
	"strconv"

	"github.com/sgl/sgl/interp/internal/meter"
	"github.com/sgl/sgl/interp/internal/value"
	"github.com/sgl/sgl/lang/ir"
)

// An object is a JSON object that keeps its keys in order, less its closing brace.
type object []byte

func newObject(kind string) object { return object("{").with("kind", jsonString(kind)) }

func (o object) with(key string, v json.RawMessage) object {
	if len(o) > 1 {
		o = append(o, ',')
	}
	return append(append(append(o, jsonString(key)...), ':'), v...)
}

func (o object) closed() json.RawMessage { return append(json.RawMessage(o), '}') }

func (s *Session) writeJSON(o object) { s.machine.Out.Write(append(o.closed(), '\n')) }

func jsonInt(n int64) json.RawMessage { return strconv.AppendInt(nil, n, 10) }

func jsonBool(b bool) json.RawMessage { return strconv.AppendBool(nil, b) }

func jsonString(text string) json.RawMessage {
	var quoted bytes.Buffer
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	return bytes.TrimSuffix(quoted.Bytes(), []byte("\n"))
}

// jsonOf returns a value as JSON: a tuple is an array, and a position its text.
func (s *Session) jsonOf(v value.Value, t *ir.Type) json.RawMessage {
	text := s.appendJSON(nil, v, t)
	s.meter.Reserve(float64(len(text))) // for its copy in an object
	return text
}

func (s *Session) appendString(to []byte, text string) []byte {
	quoted := jsonString(text)
	s.meter.Spend(len(quoted))
	return append(meter.Grow(s.meter, to, len(quoted)), quoted...)
}

func (s *Session) appendJSON(to []byte, v value.Value, t *ir.Type) []byte {
	switch to = meter.Grow(s.meter, to, 32); t.Kind {
	case ir.IntKind:
		return strconv.AppendInt(to, v.N, 10)
	case ir.BoolKind:
		return strconv.AppendBool(to, v.N != 0)
	case ir.StrKind:
		return s.appendString(to, v.L.Text())
	case ir.GameKind:
		return s.appendString(to, s.machine.Games.Text(v, t))
	}
	to = append(to, '[')
	i := 0
	v.L.Each(s.meter, func(item value.Value) bool {
		if i > 0 {
			to = append(to, ',')
		}
		if t.Kind == ir.TupleKind {
			to = s.appendJSON(to, item, t.Fields[i])
		} else {
			to = s.appendJSON(to, item, t.Elem)
		}
		i++
		return true
	})
	return append(to, ']')
}
