package repl

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/sgl/sgl/interp"
	"github.com/sgl/sgl/lang"
)

// A completion is the word before the cursor, and what it may become.
type completion struct {
	word    string
	choices []choice
}

type choice struct {
	text  string
	label string // for the menu, if not the text
	hint  string // to show once it is the only choice
}

// choose keeps the choices that start with word, or failing that, those that do in another case.
func choose(word string, all []choice) completion {
	c := completion{word: word}
	for _, fold := range []func(string) string{strings.Clone, strings.ToLower} {
		if len(c.choices) == 0 {
			c.choices = slices.DeleteFunc(slices.Clone(all), func(ch choice) bool { return !strings.HasPrefix(fold(ch.text), fold(word)) })
		}
	}
	slices.SortStableFunc(c.choices, func(a, b choice) int { return cmp.Compare(a.text, b.text) })
	c.choices = slices.CompactFunc(c.choices, func(a, b choice) bool { return a.text == b.text })
	return c
}

func plainChoices(words ...string) (choices []choice) {
	for _, word := range words {
		choices = append(choices, choice{text: word})
	}
	return choices
}

// common returns what all the choices start with, or the word if that is no shorter.
func (c completion) common() string {
	if len(c.choices) == 0 {
		return c.word
	}
	shared := []rune(c.choices[0].text)
	for !strings.HasPrefix(c.choices[len(c.choices)-1].text, string(shared)) {
		shared = shared[:len(shared)-1]
	}
	if len(shared) < len([]rune(c.word)) {
		return c.word
	}
	return string(shared)
}

func (c completion) menu() (items []string) {
	for _, ch := range c.choices {
		if len(c.choices) > 1 {
			items = append(items, cmp.Or(ch.label, ch.text))
		} else if ch.hint != "" {
			items = append(items, ch.hint)
		}
	}
	return items
}

func isWordRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func lastWord(text string) string { return text[len(strings.TrimRightFunc(text, isWordRune)):] }

// openPath matches a path that is being typed in a program.
var openPath = regexp.MustCompile(`\b(?:import|to)\s*["“]([^"”]*)$`)

// complete returns what the end of an input may be the start of.
func (r *repl) complete(before string) completion {
	line := strings.TrimLeftFunc(before[strings.LastIndexByte(before, '\n')+1:], unicode.IsSpace)
	if isCommand(line) {
		name, argument, spaced := strings.Cut(strings.TrimLeft(line, ":："), " ")
		if !spaced {
			return choose(name, commandChoices())
		}
		if c, err := findCommand(name); err == nil && c.argument == "FILE" {
			return completePath(strings.TrimLeft(argument, ` "`))
		}
		before = argument
	} else if path := openPath.FindStringSubmatch(line); path != nil {
		return completePath(path[1])
	}
	return completeName(before, r.session.Names())
}

func completeName(before string, names []interp.Name) completion {
	word := lastWord(before)
	before = strings.TrimSuffix(before, word)
	var all []choice
	if called := enclosingCall(before); called != "" {
		for _, n := range names {
			if n.Name != called {
				continue
			}
			for _, param := range n.Params {
				all = append(all, choice{text: param + "=", hint: n.Name + n.Signature})
			}
		}
		// What must go by name is the likeliest thing to be wanted.
		required := slices.DeleteFunc(slices.Clone(all), func(c choice) bool { return !strings.Contains(c.hint, c.text) })
		if c := choose(word, required); len(c.choices) > 0 && strings.HasSuffix(strings.TrimSpace(strings.ReplaceAll(before, "，", ",")), ",") {
			return c
		} else if word == "" && len(all) > 0 {
			return completion{choices: []choice{{hint: all[0].hint}}}
		}
	}
	for _, n := range names {
		all = append(all, choice{text: n.Name, hint: n.Name + n.Signature})
	}
	all = append(all, plainChoices(lang.Keywords()...)...)
	all = append(all, choice{text: "zero"})
	// The input's own words are the fields and variables of a definition that is not finished yet.
	for _, own := range strings.FieldsFunc(before, func(r rune) bool { return !isWordRune(r) }) {
		if !unicode.IsDigit([]rune(own)[0]) {
			all = append(all, choice{text: own})
		}
	}
	return choose(word, all)
}

// enclosingCall returns the name before the innermost bracket that is open at the end of text.
func enclosingCall(text string) string {
	var open []string
	for i, r := range text {
		if strings.ContainsRune("(（", r) {
			open = append(open, lastWord(text[:i]))
		} else if strings.ContainsRune("[【", r) {
			open = append(open, "")
		} else if strings.ContainsRune(")）]】", r) && len(open) > 0 {
			open = open[:len(open)-1]
		}
	}
	if len(open) == 0 {
		return ""
	}
	return open[len(open)-1]
}

func completePath(typed string) completion {
	folder, name := filepath.Split(typed)
	entries, _ := os.ReadDir(cmp.Or(expandHome(folder), ".")) // what cannot be read offers nothing
	var all []choice
	for _, entry := range entries {
		label := entry.Name()
		if info, err := os.Stat(filepath.Join(expandHome(folder), label)); err == nil && info.IsDir() {
			label += "/"
		}
		if name != "" || !strings.HasPrefix(label, ".") {
			all = append(all, choice{text: folder + label, label: label})
		}
	}
	return choose(typed, all)
}
