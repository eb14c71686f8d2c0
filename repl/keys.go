package repl

import (
	"bytes"
	"context"
	"regexp"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/chzyer/readline"
)

// A key is a character, one of readline's codes, or one of these.
const (
	keyUp rune = unicode.MaxRune + 1 + iota
	keyDown
	keyDelete
	keyNewLine // Alt-Enter
	keyPaste
	keyUnknown
)

// A terminal that has been sent bracketPastes puts pasteStart and pasteEnd around what is pasted.
const (
	bracketPastes = "\x1b[?2004h"
	plainPastes   = "\x1b[?2004l"
	pasteStart    = "\x1b[200~"
	pasteEnd      = "\x1b[201~"
)

// escapes has what follows Esc for each key, as xterm, tmux, rxvt and Windows send it.
var escapes = map[string]rune{
	"[A": keyUp, "OA": keyUp, "[B": keyDown, "OB": keyDown,
	"[C": readline.CharForward, "OC": readline.CharForward, "[D": readline.CharBackward, "OD": readline.CharBackward,
	"[H": readline.CharLineStart, "OH": readline.CharLineStart, "[1~": readline.CharLineStart, "[7~": readline.CharLineStart,
	"[F": readline.CharLineEnd, "OF": readline.CharLineEnd, "[4~": readline.CharLineEnd, "[8~": readline.CharLineEnd,
	"[3~": keyDelete, "[5~": readline.CharPrev, "[6~": readline.CharNext,
	"b": readline.MetaBackward, "[1;5D": readline.MetaBackward, "[1;3D": readline.MetaBackward,
	"f": readline.MetaForward, "[1;5C": readline.MetaForward, "[1;3C": readline.MetaForward,
	"d": readline.MetaDelete, "\x7f": readline.MetaBackspace, "\r": keyNewLine, "\n": keyNewLine,
	"": readline.CharBell, // Esc alone cancels, like Ctrl-G
}

var (
	wholeEscape   = regexp.MustCompile(`^\x1b(\[[0-?]*[ -/]*[@-~]|O[ -~]|[^\x1b])?`)
	partialEscape = regexp.MustCompile(`^\x1b(\[[0-?]*[ -/]*|O)?$`)
)

// key returns the next key, and for keyPaste the text.
func (k *keyboard) key(ctx context.Context) (key rune, pasted string, err error) {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	for k.skipLineFeed(); !utf8.FullRune(k.queue); k.skipLineFeed() {
		if err := k.fill(ctx); err != nil {
			return 0, "", err
		}
	}
	if key, size := utf8.DecodeRune(k.queue); key != readline.CharEsc {
		k.take(size)
		return key, "", nil
	}

	const escapeTime = 200 * time.Millisecond // after which Esc is a key of its own
	soon, cancel := context.WithTimeout(ctx, escapeTime)
	defer cancel()
	for partialEscape.Match(k.queue) && k.fill(soon) == nil {
	}
	sequence := k.take(len(wholeEscape.Find(k.queue)))
	if sequence == pasteStart {
		pasted, err = k.paste(ctx)
		return keyPaste, pasted, err
	}
	if key, known := escapes[sequence[1:]]; known {
		return key, "", nil
	}
	return keyUnknown, "", nil
}

// paste returns the text up to the end of a paste, with \n for each line end and no other control character but tabs.
func (k *keyboard) paste(ctx context.Context) (string, error) {
	for searched := 0; ; {
		if end := bytes.Index(k.queue[searched:], []byte(pasteEnd)); end >= 0 {
			text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(k.take(searched + end))
			k.take(len(pasteEnd))
			return strings.Map(func(r rune) rune {
				if unicode.IsControl(r) && r != '\n' && r != '\t' {
					return -1
				}
				return r
			}, text), nil
		}
		searched = max(0, len(k.queue)-len(pasteEnd))
		if err := k.fill(ctx); err != nil {
			return "", err
		}
	}
}
