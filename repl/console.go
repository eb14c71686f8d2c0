package repl

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"golang.org/x/term"

	"github.com/sgl/sgl/interp"
)

const defaultWidth, defaultHeight = 80, 24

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

// InputIsTerminal reports whether standard input is a terminal.
func (c *Console) InputIsTerminal() bool { return isTerminal(c.in) }

// Connect returns options with the console's streams, width, colour and progress filled in.
func (c *Console) Connect(options interp.Options) interp.Options {
	options.Stdin, options.Stdout, options.Stderr = c.in, c.out, c.err
	options.Width, options.Color = c.out.width(), c.out.color
	if c.InputIsTerminal() {
		options.Stdin = typing{c}
	}
	if c.err.ansi {
		options.Progress = c.status.update
	}
	return options
}

// typing is standard input at a terminal, where progress must not stand on the line that the user types in.
type typing struct{ console *Console }

func (t typing) Read(to []byte) (int, error) {
	t.console.status.finish()
	return t.console.in.Read(to)
}

// Report writes an error to standard error, with its carets in colour. It calls [context.Canceled] an interrupt.
func (c *Console) Report(err error) {
	if errors.Is(err, context.Canceled) {
		c.status.freshLine()
		c.err.println("interrupted")
		return
	}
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
	failure  error // the first write that failed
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
	n, err := s.file.Write(text)
	if err != nil && s.failure == nil {
		s.failure = err
	}
	return n, err
}

func (s *screen) println(text string) { _, _ = io.WriteString(s, text+"\n") }

func (s *screen) printf(format string, args ...any) { s.println(fmt.Sprintf(format, args...)) }

// printTerms writes terms and their meanings: side by side, or on a narrow screen one below the other.
func (s *screen) printTerms(entries [][2]string) {
	const margin, leastRoom = "  ", 20
	widest := 0
	for _, entry := range entries {
		widest = max(widest, cells(entry[0]))
	}
	indent := strings.Repeat(" ", widest) + margin + margin
	for _, entry := range entries {
		term, meaning := margin+s.paint(bold, entry[0]), wrap(indent+entry[1], s.width(), indent)
		switch {
		case entry[0] == "":
			s.println("")
		case s.width()-len(indent) < leastRoom:
			s.println(term + "\n" + wrap(indentation+entry[1], s.width(), indentation))
		default:
			s.println(term + meaning[len(margin)+cells(entry[0]):])
		}
	}
}

// printColumns writes items in as many columns as fit, each column from the top down. None is cut short.
func (s *screen) printColumns(items []string) {
	const margin, gap, shortList = "  ", 3, 8
	widest := 0
	for _, item := range items {
		widest = max(widest, cells(item))
	}
	across := max(1, (s.width()-len(margin)+gap)/(widest+gap))
	down := max(min(shortList, len(items)), (len(items)+across-1)/across)
	for first := range down {
		line := margin
		for i := first; i < len(items); i += down {
			line += pad(items[i], widest+gap)
		}
		s.println(wrap(strings.TrimRight(line, " "), s.width(), margin+indentation))
	}
}

// height returns the rows that the terminal has just now.
func (s *screen) height() int {
	if _, rows, err := term.GetSize(int(s.file.Fd())); err == nil && rows > 0 {
		return rows
	}
	return defaultHeight
}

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
