package builtin

import (
	"bufio"
	"fmt"
	"io"
	"math"

	"github.com/sgl/sgl/interp/internal/game"
	"github.com/sgl/sgl/interp/internal/meter"
	"github.com/sgl/sgl/interp/internal/value"
	"github.com/sgl/sgl/lang/ir"
)

func ioFuncs() []*Func {
	return []*Func{
		define("print", "Writes one line, with a space between the values. A string is written without quotes.", `print("piles:", [3, 4])`, printLine,
			"(values: Any...)").restricted(ir.UseOutput),
		define("read", "The next integer of standard input, or a list of the next n, whatever the lines.", "if eof() then [] else read(read())", func(c Call) value.Value {
			return value.Int(c.In.Int())
		}, "() -> int").also(func(c Call) value.Value {
			var numbers value.Builder
			for range c.atLeast(0, 0, "a count") {
				numbers.Add(c.Meter, value.Int(c.In.Int()))
			}
			return value.Of(numbers.List())
		}, "(n: int) -> [int]").restricted(ir.UseInput),
		define("read_word", "The next word of standard input.", `if eof() then "" else read_word()`, func(c Call) value.Value {
			return c.text(c.In.Word())
		}, "() -> str").restricted(ir.UseInput),
		define("eof", "Whether only white space is left of standard input.", "eof()", func(c Call) value.Value {
			return value.Bool(c.In.AtEnd())
		}, "() -> bool").restricted(ir.UseInput),
		define("random", "An integer in a..b, the same on every run unless --seed differs.", "random(1, 6)", random,
			"(a: int, b: int) -> int").restricted(ir.UseInput),
	}
}

func random(c Call) value.Value {
	low, high := c.int(0), c.int(1)
	if low > high {
		c.fail("random has nothing to choose from: %d..%d is empty", low, high)
	}
	if width := uint64(high - low); width < math.MaxUint64 {
		return value.Int(low + int64(c.Random.Uint64N(width+1)))
	}
	return value.Int(int64(c.Random.Uint64()))
}

func printLine(c Call) value.Value {
	p := c.Out.Printer(c.Games)
	for i, arg := range c.Args {
		if i > 0 {
			p.Write(" ")
		}
		p.Bare(arg, c.Expr.Args[i].Type)
	}
	p.Write("\n")
	p.Flush(p.Text)
	return value.Value{}
}

// Output is a session's buffered standard output. A failed write ends the run.
type Output struct {
	buffer  *bufio.Writer
	printer game.Printer
}

// NewOutput returns an Output that writes to w.
func NewOutput(w io.Writer) *Output {
	o := &Output{buffer: bufio.NewWriterSize(w, 1<<16)}
	o.printer.Flush = func(text []byte) { o.Write(text) }
	return o
}

// Printer returns an empty printer whose Flush writes to o. It lasts until the next call.
func (o *Output) Printer(games *game.Registry) *game.Printer {
	o.printer = game.Printer{Games: games, Text: o.printer.Text[:0], Flush: o.printer.Flush}
	return &o.printer
}

// Write implements io.Writer, but never returns an error.
func (o *Output) Write(text []byte) (int, error) {
	n, err := o.buffer.Write(text)
	if err != nil {
		meter.Halt(writeError(err))
	}
	return n, nil
}

// Flush writes what is buffered.
func (o *Output) Flush() error {
	if err := o.buffer.Flush(); err != nil {
		return writeError(err)
	}
	return nil
}

func writeError(err error) error { return fmt.Errorf("cannot write the output: %w", err) }
