package interp

import (
	"cmp"
	"strings"

	"github.com/sgl/sgl/interp/internal/render"
)

// docText lays pages out for a terminal. Prose is wrapped, and code is not.
type docText struct {
	strings.Builder
	width int
}

func (t *docText) line(text string) { t.WriteString(strings.TrimRight(text, " ") + "\n") }

// gap separates what follows from whatever has been written.
func (t *docText) gap() {
	if t.Len() > 0 {
		t.line("")
	}
}

// prose writes text after lead, which is ASCII, and indents its further lines as far.
func (t *docText) prose(lead, text string) {
	const usual, widest, narrowest = 80, 100, 10
	room := max(min(cmp.Or(t.width, usual), widest)-len(lead), narrowest)
	for _, line := range render.Wrap(text, room) {
		t.line(lead + line)
		lead = strings.Repeat(" ", len(lead))
	}
}

func (t *docText) paragraph(p docParagraph) {
	if p.label != "" {
		p.prose = strings.TrimSpace(p.label + ": " + p.prose)
	}
	if t.gap(); p.prose != "" {
		t.prose("  ", p.prose)
	}
	for _, line := range p.code {
		t.line("    " + line)
	}
}

func (t *docText) page(p docPage) {
	t.gap()
	for _, heading := range p.headings {
		t.line(heading)
	}
	for _, paragraph := range p.paragraphs {
		t.paragraph(paragraph)
	}
	if p.example != "" {
		t.paragraph(docParagraph{label: "Example", code: []string{p.exampleLine()}})
	}
	if p.source != "" {
		label := "Source"
		if p.origin != "" {
			label += ", from " + p.origin
		}
		t.paragraph(docParagraph{label: label, code: strings.Split(p.source, "\n")})
	}
}

func (t *docText) index(chapters []docChapter) {
	for _, chapter := range chapters {
		if len(chapter.pages) == 0 {
			continue
		}
		t.gap()
		t.line(chapter.title)
		var names []string
		for _, p := range chapter.pages {
			if names = append(names, p.name); !chapter.terse {
				t.entry(p)
			}
		}
		if chapter.terse {
			t.prose("  ", strings.Join(names, " "))
		}
	}
	t.gap()
	t.prose("", "For more about one of them, give doc its name.")
}

// entry writes a page's heading and first sentence, side by side where they fit.
func (t *docText) entry(p docPage) {
	const column, leastWidth = 26, 60
	heading, indent := "  "+p.headings[0], column
	if 0 < t.width && t.width < leastWidth {
		indent = len("    ")
	}
	switch summary := p.summary(); {
	case summary == "":
		t.line(heading)
	case len(heading)+2 <= indent && len(heading) == len([]rune(heading)):
		t.prose(heading+strings.Repeat(" ", indent-len(heading)), summary)
	default:
		t.line(heading)
		t.prose(strings.Repeat(" ", indent), summary)
	}
}

// summary returns the first sentence of a page.
func (p docPage) summary() string {
	if len(p.paragraphs) == 0 || p.paragraphs[0].label != "" {
		return ""
	}
	sentence, _, more := strings.Cut(p.paragraphs[0].prose, ". ")
	if more {
		sentence += "."
	}
	return sentence
}
