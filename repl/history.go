package repl

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/sgl/sgl/lang/source"
)

const (
	historyEntries = 1000
	longestEntry   = 64 << 10 // bytes; anything longer was pasted from a file
)

// A history is the earlier inputs. In its file each starts a line, and any further
// lines of it start with a tab. Each is appended at once, so that a crash loses
// none and several REPLs can share the file.
type history struct {
	entries []string
	path    string // "" if there is no file, or it has failed
	warn    func(error)
}

func openHistory(path string, warn func(error)) *history {
	h := &history{path: path, warn: warn}
	if path == "" {
		return h
	}
	data, err := os.ReadFile(path)
	if !errors.Is(err, fs.ErrNotExist) {
		h.check(err)
	}
	for line := range strings.Lines(strings.ToValidUTF8(string(data), "\uFFFD")) {
		line = strings.TrimRight(line, "\r\n")
		if more, continues := strings.CutPrefix(line, "\t"); continues && len(h.entries) > 0 {
			h.entries[len(h.entries)-1] += "\n" + more
		} else if line != "" {
			h.entries = append(h.entries, line)
		}
	}
	// Rewriting could lose what another REPL appends meanwhile, so it is done seldom.
	overgrown := len(h.entries) > 2*historyEntries
	if h.entries = h.entries[max(0, len(h.entries)-historyEntries):]; overgrown {
		h.check(source.WriteFile(path, func(w io.Writer) error { return writeEntries(w, h.entries...) }))
	}
	return h
}

func (h *history) add(entry string) {
	entry = strings.TrimSpace(entry)
	if n := len(h.entries); entry == "" || n > 0 && h.entries[n-1] == entry {
		return
	}
	h.entries = append(h.entries[max(0, len(h.entries)+1-historyEntries):], entry)
	if h.path != "" && len(entry) <= longestEntry {
		h.check(appendEntry(h.path, entry))
	}
}

// check gives the file up, with one warning, at the first error.
func (h *history) check(err error) {
	if err != nil {
		h.path = ""
		h.warn(err)
	}
}

func appendEntry(path, entry string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(writeEntries(file, entry), file.Close())
}

func writeEntries(w io.Writer, entries ...string) error {
	for _, entry := range entries {
		if _, err := io.WriteString(w, strings.ReplaceAll(entry, "\n", "\n\t")+"\n"); err != nil {
			return err
		}
	}
	return nil
}
