// Package stdlib holds the classic games, written in SGL and embedded in the binary.
//
// The files share one scope. Programs see their games, except those whose names
// start with "_"; their functions and lets stay private. A definition is parsed
// only when a program uses it, so the library's size costs nothing at start-up.
package stdlib

import (
	"embed"

	"github.com/sgl/sgl/lang/source"
)

//go:embed *.sgl
var files embed.FS

// Files returns the library's source, in the order of the files' names.
func Files() []*source.File {
	entries, _ := files.ReadDir(".") // an embedded folder is always readable
	all := make([]*source.File, len(entries))
	for i, entry := range entries {
		text, _ := files.ReadFile(entry.Name())
		all[i] = &source.File{Name: "stdlib/" + entry.Name(), Text: string(text), Library: true}
	}
	return all
}
