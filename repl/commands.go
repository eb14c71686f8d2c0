package repl

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/sgl/sgl/interp"
	"github.com/sgl/sgl/lang"
)

// A command is an input that starts with a colon.
type command struct {
	name     string
	argument string // what it takes, in brackets if that may be left out
	help     string
	run      func(r *repl, argument string) error
}

func commands() []command {
	return []command{
		{"help", "", "show this", (*repl).help},
		{"doc", "[NAME]", "describe a game or function, or list them all", (*repl).doc},
		{"list", "", "list what you have defined", (*repl).list},
		{"load", "FILE", "run a file here", (*repl).load},
		{"reload", "", "run the loaded files again, after you have edited them", (*repl).reload},
		{"save", "FILE", "write your definitions to a file", (*repl).save},
		{"play", "POSITION", "play against a perfect opponent; with --second, it starts", (*repl).playCommand},
		{"stats", "", "show how each game was evaluated", (*repl).stats},
		{"reset", "", "forget all that you have defined", (*repl).reset},
		{"quit", "", "leave", func(*repl, string) error { return io.EOF }},
	}
}

func (c command) usage() string { return strings.TrimSpace(":" + c.name + " " + c.argument) }

func commandChoices() (choices []choice) {
	for _, c := range commands() {
		text := c.name
		if c.argument != "" {
			text += " "
		}
		choices = append(choices, choice{text: text, label: c.usage(), hint: c.usage() + ": " + c.help})
	}
	return choices
}

// findCommand accepts the start of a name. Of several that fit, the two that are typed all day win.
func findCommand(name string) (command, error) {
	if full, ok := map[string]string{"r": "reload", "l": "load", "?": "help", "": "help", "exit": "quit"}[name]; ok {
		name = full
	}
	var fits []command
	var names, fitting []string
	for _, c := range commands() {
		if names = append(names, c.name); strings.HasPrefix(c.name, name) {
			fits, fitting = append(fits, c), append(fitting, c.name)
		}
	}
	if len(fits) == 1 {
		return fits[0], nil
	}
	if len(fits) == 0 {
		fitting = lang.Suggest(name, names)
	}
	if len(fitting) == 0 {
		return command{}, fmt.Errorf("there is no command :%s; :help lists them", name)
	}
	return command{}, fmt.Errorf("there is no command :%s; did you mean :%s?", name, strings.Join(fitting, " or :"))
}

func (r *repl) command(line string) error {
	line = strings.TrimLeft(line, ":：")
	name := ""
	if words := strings.Fields(line); len(words) > 0 {
		name = words[0]
	}
	argument := strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(line), name))
	c, err := findCommand(name)
	switch {
	case err != nil:
		return err
	case c.name == "help" && argument != "" && !isCommand(argument):
		return r.doc(argument)
	case c.name != "help" && c.argument == "" && argument != "":
		return fmt.Errorf(":%s takes nothing after it", c.name)
	case c.argument != "" && c.argument[0] != '[' && argument == "":
		return fmt.Errorf(":%s needs a %s: %s", c.name, strings.ToLower(c.argument), c.usage())
	}
	return c.run(r, argument)
}

const tour = `Write rules, and ask about them:

  game Take {
    state n
    move for k in [1, 3, 4] if k <= n
      -> Take(n - k)
  }
  Take(10) + Nim(2)
  table Take(n) for n in 0..30
  guess Take(n) for n in 0..200
  check sg(Take(n)) < 4 for n in 0..99
`

var keyHelp = [][2]string{
	{"Tab", "complete a name or a path"},
	{"Up, Ctrl-R", "recall or search earlier inputs; a definition comes back whole, to be edited"},
	{"Alt-Enter", "add a line without running"},
	{"Ctrl-C", "stop a computation, or drop the input"},
}

func (r *repl) help(string) error {
	var entries [][2]string
	for _, c := range commands() {
		entries = append(entries, [2]string{c.usage(), c.help})
	}
	r.out.println(tour)
	r.out.printTerms(slices.Concat(entries, [][2]string{{}}, keyHelp))
	return nil
}

func (r *repl) doc(name string) error {
	r.session.SetWidth(r.out.width())
	text, err := r.session.Doc(name)
	if err == nil {
		r.out.println(strings.TrimSuffix(text, "\n"))
	}
	return err
}

// ownNames returns what the user has defined, loaded or imported.
func (r *repl) ownNames() []interp.Name {
	return slices.DeleteFunc(r.session.Names(), func(n interp.Name) bool { return n.File == "" })
}

func (r *repl) list(string) error {
	names := r.ownNames()
	if len(names) == 0 {
		r.out.println("nothing is defined yet; :doc lists the library")
	}
	for _, n := range names {
		line := r.out.paint(magenta, n.Keyword) + " " + n.Name + n.Signature
		if n.File != inputName {
			line += r.out.paint(faint, "  # "+n.File)
		}
		r.out.println(line)
	}
	return nil
}

func (r *repl) stats(string) error { return r.session.WriteStats(r.out) }

// reset keeps the list of loaded and imported files, so that :reload can start afresh from them.
func (r *repl) reset(string) error {
	r.session = interp.New(r.config.Options)
	r.err.println("everything is forgotten")
	return nil
}

func (r *repl) playCommand(argument string) error {
	position, before := strings.CutPrefix(argument, "--second")
	position, after := strings.CutSuffix(position, "--second")
	err := r.play(strings.TrimSpace(position), before || after)
	if errors.Is(err, context.Canceled) && r.InputIsTerminal() {
		r.out.println("The game is abandoned.")
		return nil
	}
	return err
}
