package repl

import (
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"golang.org/x/term"

	"github.com/sgl/sgl/interp"
)

const defaultWidth = 80

// A Console is the three standard streams, and what each of them can do. It shows
// colour and progress only on a terminal, and no colour if NO_COLOR is set.
type Console struct {
	in       *os.File
	out, err *screen
	status   statusLine
}

// NewConsole returns a console on the given streams. Call Close when done with it.
func NewConsole(stdin, stdout, stderr *os.File) *Console {
	c := &Console{in: stdin}
	c.out, c.err = newScreen(stdout, &c.status), newScreen(stderr, &c.status)
	c.status.screen = c.err
	return c
}

// Close takes any progress off the screen. It leaves the streams open.
func (c *Console) Close() { c.status.finish() }

// IsTerminal reports whether standard input is a terminal.
func (c *Console) IsTerminal() bool { return isTerminal(c.in) }

// Connect returns options with the console's streams, width, colour and progress filled in.
func (c *Console) Connect(options interp.Options) interp.Options {
	options.Stdin, options.Stdout, options.Stderr = c.in, c.out, c.err
	options.Width, options.Color = c.out.width(), c.out.color
	if c.err.ansi {
		options.Progress = c.status.update
	}
	return options
}

// Report writes an error to standard error, with its carets in colour.
func (c *Console) Report(err error) {
	lines := strings.Split(err.Error(), "\n")
	for i, line := range lines {
		if i >= 2 && strings.HasSuffix(line, "^") && strings.Trim(line, " ^") == "" {
			lines[i-2], lines[i] = c.err.paint(bold, lines[i-2]), c.err.paint(red, line)
		}
	}
	c.err.println(strings.Join(lines, "\n"))
}

// A screen is an output stream. Writing to it takes the status line away first.
type screen struct {
	file     *os.File
	status   *statusLine
	terminal bool
	ansi     bool // it is a terminal that obeys escape sequences
	color    bool
}

func newScreen(file *os.File, status *statusLine) *screen {
	s := &screen{file: file, status: status, terminal: isTerminal(file)}
	s.ansi = s.terminal && os.Getenv("TERM") != "dumb" && enableANSI(file)
	s.color = s.ansi && os.Getenv("NO_COLOR") == ""
	return s
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

func (s *screen) Write(text []byte) (int, error) {
	if len(text) > 0 {
		s.status.makeWay(s.terminal && text[len(text)-1] != '\n')
	}
	return s.file.Write(text)
}

func (s *screen) println(text string) { _, _ = io.WriteString(s, text+"\n") }

func (s *screen) printf(format string, args ...any) { s.println(fmt.Sprintf(format, args...)) }

// width returns the columns that the screen has just now. It is never 0.
func (s *screen) width() int {
	if !s.terminal {
		return defaultWidth
	}
	if columns, _, err := term.GetSize(int(s.file.Fd())); err == nil && columns > 0 {
		return columns
	}
	if columns, err := strconv.Atoi(os.Getenv("COLUMNS")); err == nil && columns > 0 {
		return columns
	}
	return defaultWidth
}

// A style is the parameters of an ANSI colour sequence.
type style string

const (
	bold    style = "1"
	faint   style = "2"
	red     style = "1;31"
	green   style = "32"
	magenta style = "35"
	cyan    style = "36"
)

func (s *screen) paint(style style, text string) string {
	if !s.color {
		return text
	}
	return "\x1b[" + string(style) + "m" + text + "\x1b[0m"
}
