package repl

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// runeCells returns the columns that r takes on a terminal.
func runeCells(r rune) int {
	if unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf, unicode.Cc) {
		return 0
	}
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	return 1
}

// cells returns the columns that text takes on a terminal.
func cells(text string) (n int) {
	for _, r := range text {
		n += runeCells(r)
	}
	return n
}

// clip shortens text to at most that many columns, and marks the cut.
func clip(text string, columns int) string {
	const mark = "..."
	if cells(text) <= columns {
		return text
	}
	used := len(mark)
	for i, r := range text {
		if used += runeCells(r); used > columns {
			text = text[:i]
			break
		}
	}
	return text + mark[:max(0, min(len(mark), columns))]
}

// pad fills text with spaces up to that many columns.
func pad(text string, columns int) string {
	return text + strings.Repeat(" ", max(0, columns-cells(text)))
}

// wrap breaks text at spaces to fit a width, and starts each further line with indent.
func wrap(text string, columns int, indent string) string {
	var lines []string
	line := text[:len(text)-len(strings.TrimLeft(text, " "))]
	for i, word := range strings.Split(text[len(line):], " ") {
		if i == 0 {
			line += word
		} else if cells(line)+1+cells(word) > columns {
			lines, line = append(lines, line), indent+word
		} else {
			line += " " + word
		}
	}
	return strings.Join(append(lines, line), "\n")
}
