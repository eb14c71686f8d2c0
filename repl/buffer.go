package repl

import (
	"io"
	"math"
	"slices"

	"github.com/chzyer/readline"
)

// A buffer is the text being typed, with the history behind it and the last text
// that was cut. readline keeps all three, and is given one key at a time.
//
// It never sees the terminal: it can draw only one line, and misplaces the cursor
// among wide characters. Its goroutine works only while press waits for it.
type buffer struct {
	text   []rune
	cursor int

	readline *readline.Instance
	keys     chan rune
	ready    chan struct{}
	override bool // the next key's effect is replaced by text and cursor
	closed   chan struct{}
}

func newBuffer() (*buffer, error) {
	b := &buffer{keys: make(chan rune), ready: make(chan struct{}), closed: make(chan struct{})}
	nothing := func() error { return nil }
	var err error
	b.readline, err = readline.NewEx(&readline.Config{
		Stdin:               io.NopCloser(pulse{b.closed}),
		Stdout:              io.Discard,
		FuncFilterInputRune: b.nextKey,
		Listener:            readline.FuncListener(b.changed),
		HistoryLimit:        math.MaxInt32,
		HistorySearchFold:   true,
		FuncGetWidth:        func() int { return defaultWidth },
		FuncIsTerminal:      func() bool { return false },
		FuncMakeRaw:         nothing,
		FuncExitRaw:         nothing,
		FuncOnWidthChanged:  func(func()) {},
	})
	if err != nil {
		return nil, err
	}
	b.readline.Terminal.KickRead()
	<-b.ready
	return b, nil
}

// A pulse is endless input that keeps readline asking nextKey, until the channel is closed.
type pulse struct{ closed <-chan struct{} }

func (p pulse) Read(to []byte) (int, error) {
	select {
	case <-p.closed:
		return 0, io.EOF
	default:
		return copy(to, " "), nil
	}
}

// nextKey replaces each character of the pulse. That it is called shows that readline is done with the last key.
func (b *buffer) nextKey(pulse rune) (key rune, accepted bool) {
	select {
	case b.ready <- struct{}{}:
		key, accepted = <-b.keys
		return key, accepted
	case <-b.closed:
		return 0, pulse == 0
	}
}

func (b *buffer) changed(text []rune, cursor int, _ rune) ([]rune, int, bool) {
	if b.override {
		return slices.Clone(b.text), b.cursor, true
	}
	b.text, b.cursor = text, cursor
	return nil, 0, false
}

// press applies a key, which must not be one that ends a line or the input.
func (b *buffer) press(key rune) {
	b.keys <- key
	<-b.ready
}

// set replaces the text and the cursor, and ends any search.
func (b *buffer) set(text []rune, cursor int) {
	b.text, b.cursor, b.override = text, cursor, true
	b.press(readline.CharLineEnd)
	b.override = false
}

// replace puts text in place of from:to, and the cursor after it.
func (b *buffer) replace(from, to int, text string) {
	inserted := []rune(text)
	b.set(slices.Concat(b.text[:from], inserted, b.text[to:]), from+len(inserted))
}

// cut removes from:to, and keeps it for Ctrl-Y.
func (b *buffer) cut(from, to int) {
	rest := slices.Concat(b.text[:from], b.text[to:])
	b.set(b.text[from:to], to-from)
	b.press(readline.CharCtrlU)
	b.set(rest, from)
}

// reset empties the text, and puts these entries behind it.
func (b *buffer) reset(history []string) {
	b.set(nil, 0)
	b.readline.ResetHistory()
	for _, entry := range history {
		_ = b.readline.SaveHistory(entry) // it has no file to fail on
	}
	b.set(nil, 0)
}

func (b *buffer) searching() bool { return b.readline.Operation.IsSearchMode() }

func (b *buffer) close() {
	b.set(nil, 0) // or readline would wait to hand the text over
	close(b.closed)
	close(b.keys)
	_ = b.readline.Terminal.Close() // it has no terminal to fail on
}

// line returns the bounds of the line that holds a place in the text.
func (b *buffer) line(at int) (start, end int) {
	for start = at; start > 0 && b.text[start-1] != '\n'; start-- {
	}
	for end = at; end < len(b.text) && b.text[end] != '\n'; end++ {
	}
	return start, end
}

// wordStart returns where the word before the cursor starts. readline's own words are ASCII.
func (b *buffer) wordStart() int {
	at := b.cursor
	for ; at > 0 && !isWordRune(b.text[at-1]); at-- {
	}
	for ; at > 0 && isWordRune(b.text[at-1]); at-- {
	}
	return at
}

// wordEnd returns where the word after the cursor ends.
func (b *buffer) wordEnd() int {
	at := b.cursor
	for ; at < len(b.text) && !isWordRune(b.text[at]); at++ {
	}
	for ; at < len(b.text) && isWordRune(b.text[at]); at++ {
	}
	return at
}
