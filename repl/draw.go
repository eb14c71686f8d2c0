package repl

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/sgl/sgl/lang"
)

// A frame is text laid out in the rows of a terminal.
type frame struct {
	width                   int
	rows                    []*row
	cursorRow, cursorColumn int
}

type row struct {
	text    strings.Builder
	columns int
	style   style // in force at the end of text
	wrapped bool  // it is full, and its line goes on in the next row
}

func (f *frame) newLine() { f.rows = append(f.rows, &row{}) }

// put adds a character, and returns where it is.
func (f *frame) put(r rune, style style) (rowIndex, column int) {
	last := f.rows[len(f.rows)-1]
	if last.columns+runeCells(r) > f.width {
		last.wrapped = true
		f.newLine()
		last = f.rows[len(f.rows)-1]
	}
	if style != last.style {
		last.text.WriteString("\x1b[0;" + string(style) + "m")
		last.style = style
	}
	column = last.columns
	last.text.WriteRune(r)
	last.columns += runeCells(r)
	return len(f.rows) - 1, column
}

func (f *frame) putText(text string, style style) {
	for _, r := range text {
		f.put(printable(r), style)
	}
}

// printable replaces what a terminal would act on.
func printable(r rune) rune {
	if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
		return unicode.ReplacementChar
	}
	return r
}

// String returns the rows for a terminal in raw mode. The terminal wraps long lines itself, so that they can be copied whole.
func (f *frame) String() string {
	var text strings.Builder
	for i, row := range f.rows {
		if text.WriteString(row.text.String()); row.style != "" {
			text.WriteString("\x1b[0m")
		}
		if !row.wrapped && i+1 < len(f.rows) {
			text.WriteString("\r\n")
		}
	}
	return text.String()
}

// cursorRowAt returns the row that the cursor is in once the terminal has rewrapped the frame to another width.
func (f *frame) cursorRowAt(width int) int {
	if width == f.width {
		return f.cursorRow
	}
	above, columns := 0, 0
	for _, row := range f.rows[:f.cursorRow] {
		if columns += row.columns; !row.wrapped {
			above, columns = above+max(1, (columns+width-1)/width), 0
		}
	}
	return above + (columns+f.cursorColumn)/width
}

var tokenStyles = map[lang.Class]style{lang.Keyword: magenta, lang.Number: cyan, lang.String: green, lang.Comment: faint}

// layOut returns the prompts and the text, with the cursor at an index of it, or nowhere for -1.
func (e *editor) layOut(cursor int) *frame {
	text := string(e.text)
	var tokens []lang.Token
	var promptStyle style
	if e.screen.color {
		if promptStyle = bold; !isCommand(text) {
			tokens = lang.Highlight(text)
		}
	}
	f := &frame{width: max(2, e.screen.width())}
	f.newLine()
	f.putText(e.first, promptStyle)
	index := 0
	for offset, r := range text + "\n" {
		for len(tokens) > 0 && tokens[0].End <= offset {
			tokens = tokens[1:]
		}
		var style style
		if len(tokens) > 0 && tokens[0].Start <= offset {
			style = tokenStyles[tokens[0].Class]
		}
		shown := printable(r)
		if r == '\n' || r == '\t' {
			shown = ' ' // a cell for the cursor to stand on
		}
		if index == cursor {
			f.cursorRow, f.cursorColumn = f.put(shown, style)
		} else if r != '\n' {
			f.put(shown, style)
		}
		if index++; r == '\t' {
			f.putText(indentation[1:], style)
		} else if r == '\n' && offset < len(text) {
			f.newLine()
			f.putText(e.more, promptStyle)
		}
	}
	return f
}

// draw shows the text, or as much around the cursor as fits, and any menu or search below it.
func (e *editor) draw() {
	f, height := e.layOut(e.cursor), e.screen.height()
	below := columnise(e.menu, f.width-1, min(10, height/2))
	if query := string(e.query); e.searching() && strings.Contains(strings.ToLower(string(e.text)), strings.ToLower(query)) {
		below = []string{clip("search: "+query, f.width-1)}
	} else if e.searching() {
		below = []string{clip("not found: "+query, f.width-1)}
	}
	// The cursor cannot go back up to rows that have scrolled away.
	if room := max(1, height-len(below)); len(f.rows) > room {
		first := min(max(0, f.cursorRow-room/2), len(f.rows)-room)
		f.rows, f.cursorRow = f.rows[first:first+room], f.cursorRow-first
		f.rows[room-1].wrapped = false
	}
	for _, line := range below {
		f.newLine()
		f.putText(line, "")
	}
	e.write(e.erasure() + f.String() + "\r" + cursorMove(len(f.rows)-1-f.cursorRow, 'A') + cursorMove(f.cursorColumn, 'C'))
	e.drawn = f
}

// drawWhole shows all the text for the last time.
func (e *editor) drawWhole(abandoned bool) {
	f := e.layOut(-1)
	if abandoned {
		f.putText("^C", "")
	}
	e.write(e.erasure() + f.String())
}

// erasure returns what takes the last drawing off the screen. The first row is erased
// apart from the others, as some terminals save a screen that is erased from its very top.
func (e *editor) erasure() string {
	return cursorMove(e.drawn.cursorRowAt(e.screen.width()), 'A') + "\r\x1b[C\x1b[J" + eraseLine
}

func cursorMove(distance int, direction byte) string {
	if distance == 0 {
		return ""
	}
	return fmt.Sprintf("\x1b[%d%c", distance, direction)
}

// columnise sets items side by side, row by row, and counts those for which there is no room.
func columnise(items []string, width, height int) (lines []string) {
	const gap = 2
	widest := 0
	for _, item := range items {
		widest = max(widest, cells(item))
	}
	across := max(1, (width+gap)/(widest+gap))
	for group := range slices.Chunk(items, across) {
		if left := len(items) - len(lines)*across; len(lines)+1 >= height && left > across {
			return append(lines, clip(fmt.Sprintf("and %d more", left), width))
		}
		line := ""
		for _, item := range group {
			line += pad(item, widest+gap)
		}
		lines = append(lines, clip(strings.TrimRight(line, " "), width))
	}
	return lines
}
