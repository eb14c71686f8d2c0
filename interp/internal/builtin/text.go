package builtin

import (
	"errors"
	"strconv"
	"unicode/utf8"

	"github.com/sgl/sgl/interp/internal/game"
	"github.com/sgl/sgl/interp/internal/value"
)

func textFuncs() []*Func {
	return []*Func{
		define("int", "1 or 0 for a bool, or the number that a decimal string spells.", `int("42") + int(true)`, func(c Call) value.Value {
			return c.Args[0]
		}, "(x: bool) -> int").also(func(c Call) value.Value {
			c.Meter.Spend(c.list(0).Len())
			n, err := strconv.ParseInt(c.list(0).Text(), 10, 64)
			if err != nil {
				c.fail("int got %s, which %s", c.brief(0), whyNoInteger(err))
			}
			return value.Int(n)
		}, "(x: str) -> int"),
		define("str", "A value as print would write it.", `str(12) + "!"`, func(c Call) value.Value {
			p := game.Printer{Games: c.Games}
			p.Bare(c.Args[0], c.Expr.Args[0].Type)
			return c.text(string(p.Text))
		}, "(x: T) -> str"),
		define("ord", "The code point of a character.", `ord("a")`, func(c Call) value.Value {
			if c.list(0).Len() != 1 {
				c.fail("ord needs one character, but got %s", c.brief(0))
			}
			return c.list(0).At(0)
		}, "(c: str) -> int"),
		define("chr", "The character with a code point.", "chr(97)", func(c Call) value.Value {
			if code := c.int(0); code != int64(rune(code)) || !utf8.ValidRune(rune(code)) {
				c.fail("no character has the code %d", code)
			}
			return value.Of(value.Char(c.int(0)))
		}, "(i: int) -> str"),
		define("join", "The items as print would write them, with sep between them.", `join(1..3, " ")`, join, "(xs: [T], sep: str) -> str"),
		define("split", "The pieces of s between occurrences of sep, empty ones too.", `split("a,,b", ",")`, split, "(s: str, sep: str) -> [str]"),
		define("fail", "Stops the program with a message. It fits wherever a value of any type is wanted.", `if 1 < 2 then "fine" else fail("never")`, func(c Call) value.Value {
			panic(c.Meter.Errorf("%s", c.list(0).Text()))
		}, "(message: str) -> T"),
	}
}

func (c Call) brief(i int) string { return c.Games.Brief(c.Args[i], c.Expr.Args[i].Type) }

func whyNoInteger(err error) string {
	if errors.Is(err, strconv.ErrRange) {
		return "does not fit in 64 bits"
	}
	return "is not an integer"
}

func join(c Call) value.Value {
	if span, ok := c.list(0).Span(); ok {
		c.Meter.Reserve(8 * float64(span.LastIndex()))
	}
	p, between, separator := game.Printer{Games: c.Games}, c.list(1).Text(), ""
	c.each(0, func(item value.Value) {
		p.Write(separator)
		p.Bare(item, c.Expr.Args[0].Type.Elem)
		separator = between
	})
	return c.text(string(p.Text))
}

func split(c Call) value.Value {
	s, separator := c.list(0), c.list(1)
	if separator.Len() == 0 {
		err := c.Meter.Errorf("split needs a separator that is not empty")
		err.Notes = []string{"for the characters of s, write: [c for c in s]"}
		panic(err)
	}
	var pieces value.Builder
	for start := 0; start <= s.Len(); {
		end := value.Find(c.Meter, s, separator, start)
		if end < 0 {
			end = s.Len()
		}
		pieces.Add(c.Meter, value.Of(s.Slice(int64(start), int64(end))))
		start = end + separator.Len()
	}
	return value.Of(pieces.List())
}
