package repl

import (
	"context"
	"fmt"
	"io"
	"regexp"
	"strings"
	"time"
	"unicode"

	"github.com/chzyer/readline"
	"golang.org/x/term"
)

const (
	indentation = "    "
	typedAhead  = 150 * time.Millisecond // a key that comes sooner after the prompt was typed before it
)

// A prompt is one request for input.
type prompt struct {
	first, more string // shown before the first line, and each other
	history     []string

	// goesOn, if set, reports whether text needs more lines, given those that are waiting.
	goesOn func(text, waiting string) bool

	// complete returns what the end of a text may be the start of.
	complete func(before string) completion
}

func (p prompt) continues(text, waiting string) bool {
	return p.goesOn != nil && p.goesOn(text, waiting)
}

// An editor reads an input of any number of lines from a terminal.
type editor struct {
	*buffer
	prompt
	keyboard *keyboard
	screen   *screen
	restore  func() // takes the terminal out of raw mode

	menu  []string // what to show below the text, until the next key
	query []rune   // of a search in the history
	drawn *frame   // what is on the screen
}

func newEditor(keyboard *keyboard, screen *screen) (*editor, error) {
	b, err := newBuffer()
	return &editor{buffer: b, keyboard: keyboard, screen: screen}, err
}

func (e *editor) takeTerminal() error {
	fd := int(e.keyboard.file.Fd())
	cooked, err := term.MakeRaw(fd)
	if err != nil {
		e.restore = func() {}
		return fmt.Errorf("cannot use the terminal: %w", err)
	}
	e.write(bracketPastes)
	e.drawn, e.restore = &frame{}, func() {
		e.write(plainPastes)
		_ = term.Restore(fd, cooked) // it fails only when the terminal is gone
	}
	return nil
}

// write sends text to the terminal. If that is gone, the next read will say so.
func (e *editor) write(text string) { _, _ = e.screen.file.WriteString(text) }

// read returns an input, io.EOF for Ctrl-D, or for Ctrl-C what was typed and context.Canceled.
func (e *editor) read(ctx context.Context, p prompt) (text string, err error) {
	e.prompt, e.menu = p, nil
	e.reset(p.history)
	if err := e.takeTerminal(); err != nil {
		return "", err
	}
	for done, began := false, time.Now(); !done && err == nil; {
		if e.keyboard.waiting() == "" {
			e.draw()
		}
		var key rune
		var pasted string
		if key, pasted, err = e.keyboard.key(ctx); err == nil {
			// A Ctrl-D typed ahead of the prompt arrives as 0. Later, that is Ctrl-Space, which switches input methods.
			if key == 0 && time.Since(began) < typedAhead {
				key = readline.CharDelete
			}
			e.menu = nil
			done, err = e.handle(key, pasted)
		}
	}
	// The line ends only once Ctrl-C is a signal again, so that whoever sees it end can rely on that.
	e.drawWhole(err == context.Canceled)
	e.restore()
	e.write("\n")
	return string(e.text), err
}

// handle acts on a key, and reports whether it ends the input.
func (e *editor) handle(key rune, pasted string) (done bool, err error) {
	if e.searching() && e.search(key) {
		return false, nil
	}
	start, end := e.line(e.cursor)
	switch key {
	case readline.CharEnter, readline.CharCtrlJ:
		if !e.continues(string(e.text), e.keyboard.waiting()) {
			return true, nil
		}
		e.breakLine(end)
	case keyNewLine:
		e.breakLine(e.cursor)
	case keyPaste:
		return e.paste(pasted), nil
	case readline.CharTab:
		e.tab()
	case readline.CharInterrupt:
		return true, context.Canceled
	case readline.CharDelete: // Ctrl-D
		if len(e.text) == 0 {
			return true, io.EOF
		}
		fallthrough
	case keyDelete:
		e.replace(e.cursor, min(e.cursor+1, len(e.text)), "")
	case readline.CharCtrlL:
		e.write("\x1b[H\x1b[2J")
		e.drawn = &frame{}
	case readline.CharCtrlZ:
		e.drawWhole(false)
		e.restore()
		e.write("\n")
		suspend()
		return false, e.takeTerminal()
	case readline.CharBckSearch:
		e.query = nil
		e.press(key)

	case keyUp:
		e.moveToLine(start-1, readline.CharPrev)
	case keyDown:
		e.moveToLine(end+1, readline.CharNext)
	case readline.CharLineStart:
		e.set(e.text, start)
	case readline.CharLineEnd:
		e.set(e.text, end)
	case readline.MetaBackward:
		e.set(e.text, e.wordStart())
	case readline.MetaForward:
		e.set(e.text, e.wordEnd())

	case readline.CharCtrlU:
		e.cut(start, e.cursor)
	case readline.CharKill:
		e.cut(e.cursor, min(max(end, e.cursor+1), len(e.text)))
	case readline.CharCtrlW, readline.MetaBackspace:
		e.cut(e.wordStart(), e.cursor)
	case readline.MetaDelete:
		e.cut(e.cursor, e.wordEnd())

	case readline.CharTranspose:
		if len(e.text) >= 2 { // with less, readline moves the cursor out of the text
			e.press(key)
		}
	case readline.CharBackward, readline.CharForward, readline.CharBackspace, readline.CharCtrlH,
		readline.CharPrev, readline.CharNext, readline.CharCtrlY:
		e.press(key)
	default:
		if before := string(e.text[start:e.cursor]); key == '}' && strings.TrimSpace(before) == "" && e.keyboard.waiting() == "" {
			e.replace(start, e.cursor, strings.TrimSuffix(before, indentation))
		}
		if isText(key) {
			e.press(key)
		}
	}
	return false, nil
}

func isText(key rune) bool { return ' ' <= key && key <= unicode.MaxRune && !unicode.IsControl(key) }

// search reports whether a key belongs to the search of the history. Any other ends it, and keeps what was found.
func (e *editor) search(key rune) bool {
	switch {
	case key == readline.CharInterrupt:
		key = readline.CharBell
	case key == readline.CharBackspace || key == readline.CharCtrlH:
		e.query = e.query[:max(0, len(e.query)-1)]
	case isText(key):
		e.query = append(e.query, key)
	case key != readline.CharBckSearch && key != readline.CharBell:
		e.set(e.text, e.cursor)
		return false
	}
	e.press(key)
	return true
}

// moveToLine keeps the cursor's column in the line that holds a place. Past either end of the text it presses a key instead.
func (e *editor) moveToLine(place int, otherwise rune) {
	if place < 0 || place > len(e.text) {
		e.press(otherwise)
		return
	}
	start, _ := e.line(e.cursor)
	columns := cells(string(e.text[start:e.cursor]))
	at, end := e.line(place)
	for ; at < end && columns > 0; at++ {
		columns -= runeCells(e.text[at])
	}
	e.set(e.text, at)
}

// breakLine starts a new line at a place. It indents it, unless the line is being pasted and brings its own indentation.
func (e *editor) breakLine(at int) {
	start, _ := e.line(at)
	line, indent := string(e.text[start:at]), ""
	if e.keyboard.waiting() == "" {
		if indent = line[:len(line)-len(strings.TrimLeft(line, " \t"))]; strings.HasSuffix(strings.TrimSpace(line), "{") {
			indent += indentation
		}
	}
	e.replace(at, at, "\n"+indent)
}

var copiedPrompt = regexp.MustCompile(`(?m)^(sgl|\.\.\.)> ?`)

// paste inserts text, less any prompts that were copied with it. It reports whether the text ends the input as Enter would.
func (e *editor) paste(text string) bool {
	text = copiedPrompt.ReplaceAllString(text, "")
	if e.cursor < len(e.text) || !strings.HasSuffix(text, "\n") || e.continues(string(e.text)+text, "") {
		e.replace(e.cursor, e.cursor, text)
		return false
	}
	e.replace(e.cursor, e.cursor, strings.TrimRight(text, "\n"))
	return true
}

// tab completes a word, or indents.
func (e *editor) tab() {
	start, _ := e.line(e.cursor)
	// Not every terminal marks a paste. There a tab shows by having more text hard behind
	// it. A bracket is let through, since a slow link may deliver fast typing in one piece.
	if rest := strings.TrimLeft(e.keyboard.waiting(), "\t"); rest != "" && rest[0] != '(' {
		e.replace(e.cursor, e.cursor, "\t")
		return
	} else if strings.TrimSpace(string(e.text[start:e.cursor])) == "" && (start > 0 || rest != "") {
		e.replace(e.cursor, e.cursor, indentation)
		return
	}
	c := e.complete(string(e.text[:e.cursor]))
	if longer := c.common(); longer != c.word {
		e.replace(e.cursor-len([]rune(c.word)), e.cursor, longer)
		if len(c.choices) > 1 {
			return
		}
	}
	e.menu = c.menu()
}
