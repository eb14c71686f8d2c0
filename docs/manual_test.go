// Package docs tests the manual: that its examples print what it shows, and that its links lead somewhere.
//
// The word after a code fence says what a block is:
//
//	sgl           a whole program, in a file called example.sgl
//	sgl continue  entered, as in the REPL, after the earlier programs of its page
//	sgl fragment  not run
//	input         the standard input of the program before it
//	output        what that program prints, at 80 columns, and then its error if any
//
// A program with no output block must run without an error or a failed check.
// To bring the output blocks of a page up to date, and then read the difference:
//
//	go test ./docs -run Examples/tutorial.md -rewrite
package docs

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// A page is a Markdown file.
type page struct {
	path   string // absolute, since examples run in a folder of their own
	lines  []string
	blocks []block
	prose  string // the lines outside blocks
}

// A block is fenced code: the lines start to end of its page, less the fences.
type block struct {
	kind       string
	start, end int
	text       string
}

func readPage(t *testing.T, path string) page {
	t.Helper()
	path, err := filepath.Abs(path)
	if err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	p := page{path: path}
	var open *block
	for line := range strings.Lines(strings.ReplaceAll(string(data), "\r\n", "\n")) {
		kind, isFence := strings.CutPrefix(strings.TrimSpace(line), "```")
		switch {
		case isFence && open == nil:
			open = &block{kind: kind, start: len(p.lines) + 1}
		case isFence:
			open.end = len(p.lines)
			p.blocks, open = append(p.blocks, *open), nil
		case open != nil:
			open.text += line
		default:
			p.prose += line
		}
		p.lines = append(p.lines, line)
	}
	if open != nil {
		t.Fatalf("%s:%d: this block is never closed", path, open.start)
	}
	return p
}

// eachPage runs a subtest for the README, for each page of the manual, and for more.
func eachPage(t *testing.T, test func(*testing.T, page), more ...string) {
	paths := append(manualPages(t), "../README.md")
	for _, path := range append(paths, more...) {
		t.Run(strings.TrimPrefix(path, "../"), func(t *testing.T) { test(t, readPage(t, path)) })
	}
}

func manualPages(t *testing.T) []string {
	paths, err := filepath.Glob("*.md")
	if err != nil || len(paths) == 0 {
		t.Fatalf("found no pages: %v", err)
	}
	return paths
}
