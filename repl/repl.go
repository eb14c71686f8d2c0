// Package repl is SGL at a terminal: the read-eval-print loop, games against the
// computer, and the colour and progress that any run may show.
//
// A [Console] holds the three streams. [Console.Interact] and [Console.Play] read
// from it through one keyboard, which the program's own read() shares, so that no
// input goes to the wrong reader. On a terminal the keys go to an editor, which
// treats an input of several lines as one text; anywhere else, lines are read as
// they come and no prompt is shown, so that a script can drive either.
package repl

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/sgl/sgl/interp"
	"github.com/sgl/sgl/lang"
	"github.com/sgl/sgl/lang/source"
)

// inputName is what errors call a typed input. No file on disk is likely to have it.
const inputName = "<input>"

// Config says how to start [Console.Interact] or [Console.Play].
type Config struct {
	// Options are the session's. The console fills in the streams, width, colour and progress.
	Options interp.Options

	Files []*source.File // are run first, and read again by :reload
	Code  []*source.File // is run after them, in the same scope

	Timeout    time.Duration    // for each computation; 0 is none
	Interrupts <-chan os.Signal // each one stops the computation in hand
	History    string           // the file that keeps inputs between runs, or ""
	Stats      bool             // describe the work on standard error at the end
}

// A repl is one conversation with a user.
type repl struct {
	*Console
	config   Config
	session  *interp.Session
	keyboard *keyboard
	editor   *editor // nil unless the terminal allows one

	loaded  [][]string        // the paths that were loaded together, for each load
	imports []string          // the import statements that were typed
	saved   map[string]string // what :save last wrote to each path
	comment string            // lines that may document the next input
}

func (c *Console) start(config Config) (*repl, error) {
	r := &repl{Console: c, config: config, keyboard: &keyboard{file: c.in, status: &c.status}, saved: map[string]string{}}
	r.config.Options = c.Connect(config.Options)
	r.config.Options.Stdin = r.keyboard
	r.session = interp.New(r.config.Options)
	if !c.InputIsTerminal() || !c.out.ansi {
		return r, nil
	}
	var err error
	r.editor, err = newEditor(r.keyboard, c.out)
	return r, err
}

func (r *repl) finish() {
	if r.editor != nil {
		r.editor.close()
	}
	if r.config.Stats {
		_ = r.session.WriteStats(r.err) // nowhere is left to report a failure to
	}
}

// Interact runs the REPL until :quit or the end of the input. An error in what is
// entered is reported, and does not end it; one in reading or writing does. Where
// the input is not a terminal, so does an interrupt, with [context.Canceled].
func (c *Console) Interact(config Config) error {
	r, err := c.start(config)
	if err != nil {
		return err
	}
	defer r.finish()
	past := &history{}
	if c.InputIsTerminal() {
		r.greet()
		past = openHistory(config.History, func(err error) { r.err.printf("the history will not be kept: %v", err) })
	}
	var paths []string
	for _, file := range config.Files {
		paths = append(paths, file.Name)
	}
	r.remember(paths)
	err = r.settle(r.enter(slices.Concat(config.Files, config.Code)...))

	for err == nil {
		var text string
		text, err = r.read(prompt{first: "sgl> ", more: "...> ", history: past.entries, goesOn: goesOn, complete: r.complete})
		switch {
		case err == nil:
			past.add(text)
			err = r.respond(text)
		case errors.Is(err, context.Canceled) && c.InputIsTerminal():
			if err = nil; text == "" {
				r.err.println(r.err.paint(faint, "to leave, type :quit or press Ctrl-D"))
			} else if strings.Contains(text, "\n") {
				past.add(text) // too much typing to lose to one key
			}
		}
	}
	if err == io.EOF {
		return nil
	}
	return err
}

func (r *repl) greet() {
	first, second := "SGL: write the rules of an impartial game, and ask who wins.", "Try Nim(3) + Nim(5), or :help for more. Tab completes; Ctrl-D leaves."
	if cells(second) > r.out.width() {
		first, second = "SGL, a language for impartial games.", "Try Nim(3) + Nim(5), or :help."
	}
	r.err.println(r.err.paint(bold, first) + "\n" + second)
}

// respond runs an input. It returns io.EOF for :quit.
func (r *repl) respond(text string) error {
	for _, piece := range splitInput(text) {
		run := r.evaluate
		if isCommand(piece) {
			run = r.command
		}
		if err := run(piece); err != nil {
			return r.settle(err)
		}
	}
	return r.settle(nil)
}

// settle reports an error that the conversation can outlive, and returns any other.
func (r *repl) settle(err error) error {
	switch {
	case r.out.failure != nil:
		return fmt.Errorf("cannot write the output: %w", r.out.failure)
	case err == io.EOF, errors.Is(err, context.Canceled) && !r.InputIsTerminal():
		return err
	case err != nil:
		r.Report(err)
	}
	return nil
}

var (
	onlyComments     = regexp.MustCompile(`^(\s*#.*)+\s*$`)
	startsDefinition = regexp.MustCompile(`^\s*(game|fn)\s`)
)

func (r *repl) evaluate(text string) error {
	// Comment lines run at once, like any input, but still document a definition that follows.
	comment := r.comment
	if r.comment = ""; onlyComments.MatchString(text) {
		r.comment = comment + text + "\n"
		return nil
	} else if startsDefinition.MatchString(text) {
		text = comment + text
	}
	file, err := source.Decode(inputName, []byte(text))
	if err != nil {
		return err
	}
	if err = r.enter(file); !refused(err) {
		r.noteImports(file.Text)
	} else if name, ok := habits[strings.TrimSuffix(strings.TrimSpace(text), "()")]; ok {
		return r.command(name)
	}
	return err
}

// habits are what other REPLs take. They stand for commands unless the user has defined them.
var habits = map[string]string{"help": ":help", "?": ":help", "quit": ":quit", "exit": ":quit"}

// refused reports whether an error is one of checking, so that nothing ran and nothing changed.
func refused(err error) bool {
	_, is := errors.AsType[source.Errors](err)
	return is
}

func (r *repl) enter(files ...*source.File) error {
	return r.compute(func(ctx context.Context) error { return r.session.Enter(ctx, files...) })
}

// compute calls work under the time limit, and until an interrupt.
func (r *repl) compute(work func(context.Context) error) error {
	return r.interruptible(func(ctx context.Context) error {
		if r.config.Timeout > 0 {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, r.config.Timeout)
			defer cancel()
		}
		r.keyboard.lend(ctx)
		r.session.SetWidth(r.out.width())
		defer r.status.finish()
		return work(ctx)
	})
}

// interruptible calls work with a context that the next interrupt ends. Even one that comes
// too late for work to notice is returned, and as at a terminal it discards what was typed ahead.
func (r *repl) interruptible(work func(context.Context) error) error {
	ctx, cancel := context.WithCancel(context.Background())
	interrupted := make(chan bool)
	go func() {
		select {
		case <-r.config.Interrupts:
			cancel()
			interrupted <- true
		case <-ctx.Done():
			interrupted <- false
		}
	}()
	err := work(ctx)
	if cancel(); <-interrupted {
		r.keyboard.discard()
		return context.Canceled
	}
	return err
}

// read returns the next input. After Ctrl-C the error is context.Canceled, beside whatever had been typed.
func (r *repl) read(p prompt) (text string, err error) {
	read := r.readLines
	if r.editor != nil {
		read = r.editor.read
	}
	err = r.interruptible(func(ctx context.Context) (err error) {
		text, err = read(ctx, p)
		return err
	})
	return text, err
}

// readLines reads an input without the editor.
func (r *repl) readLines(ctx context.Context, p prompt) (string, error) {
	var lines []string
	for label := p.first; ; label = p.more {
		if r.InputIsTerminal() {
			_, _ = r.err.file.WriteString(label)
		}
		line, err := r.keyboard.line(ctx)
		if err != nil && r.InputIsTerminal() {
			r.err.println("")
		}
		if err == io.EOF && len(lines) > 0 {
			return strings.Join(lines, "\n"), nil // for the error that says what is missing
		} else if err != nil {
			return strings.Join(lines, "\n"), err
		}
		lines = append(lines, line)
		if text := strings.Join(lines, "\n"); !p.continues(text, r.keyboard.waiting()) {
			return text, nil
		}
	}
}

func isCommand(line string) bool {
	line = strings.TrimSpace(line)
	return strings.HasPrefix(line, ":") || strings.HasPrefix(line, "：")
}

// splitInput cuts a pasted text into commands, which take a line each, and the code between them.
func splitInput(text string) (pieces []string) {
	start, end := 0, 0
	for line := range strings.Lines(text) {
		if code := text[start:end]; isCommand(line) && !lang.Incomplete(code) {
			if code != "" {
				pieces = append(pieces, code)
			}
			pieces, start = append(pieces, strings.TrimSpace(line)), end+len(line)
		}
		end += len(line)
	}
	if start < end || pieces == nil {
		pieces = append(pieces, text[start:])
	}
	return pieces
}

// continuation matches the start of a line that carries on a statement which looked complete.
var continuation = regexp.MustCompile(`^([ \t]*(else\b|then\b|->|→|\{)|[ \t]+(for|if|let|to)\b)`)

// goesOn reports whether an input needs more lines. Those that are waiting already were pasted with it, and have a say.
func goesOn(text, waiting string) bool {
	pieces := splitInput(text)
	last := pieces[len(pieces)-1]
	return !isCommand(last) && (lang.Incomplete(last) || continuation.MatchString(waiting))
}
