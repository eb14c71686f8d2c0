package interp

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/sgl/sgl/lang"
	"github.com/sgl/sgl/lang/source"
)

// A loose name that fits more pages than this gets a list of them instead.
const mostLoosePages = 2

// Doc returns the documentation of a name, as text that ends with a newline: of a
// library game, a built-in function, a word of the language, or whatever the
// session has defined. For "" it lists them all.
//
// Case, spaces and hyphens do not matter, and a game is also found by the names
// under "Also called:" in its comment. An unknown name is an error that offers the
// near misses.
func (s *Session) Doc(name string) (string, error) {
	chapters, err := s.manual()
	if err != nil {
		return "", err
	}
	text := docText{width: s.options.Width}
	if name = strings.TrimSpace(name); name == "" {
		text.index(chapters)
		return text.String(), nil
	}
	var pages []docPage
	for _, chapter := range chapters {
		pages = append(pages, chapter.pages...)
	}
	found, err := findPages(pages, name)
	for _, page := range found {
		text.page(page)
	}
	return text.String(), err
}

// findPages returns the pages that fit a name most closely.
func findPages(pages []docPage, name string) ([]docPage, error) {
	bare, _, _ := strings.Cut(width.Fold.String(name), "(") // as in "Nim(3)"
	words := nameWords(bare)
	key := strings.Join(words, "")
	sameKey := func(other string) bool {
		return strings.EqualFold(other, bare) || key != "" && strings.Join(nameWords(other), "") == key
	}
	where := func(fits func(docPage) bool) []docPage {
		return slices.DeleteFunc(slices.Clone(pages), func(p docPage) bool { return !fits(p) })
	}
	for _, fits := range []func(docPage) bool{
		func(p docPage) bool { return p.name == bare },
		func(p docPage) bool { return sameKey(p.name) },
		func(p docPage) bool { return slices.ContainsFunc(p.aliases, sameKey) },
	} {
		if found := where(fits); len(found) > 0 {
			return found, nil
		}
	}

	partial := where(func(p docPage) bool {
		return slices.ContainsFunc(p.aliases, func(alias string) bool { return holdsWords(nameWords(alias), words) })
	})
	if 0 < len(partial) && len(partial) <= mostLoosePages {
		return partial, nil
	}
	var meant []string
	for _, p := range partial {
		meant = append(meant, p.name)
	}
	return nil, unknownName(name, append(meant, nearMisses(pages, bare)...))
}

// nameWords cuts a name into lower-case words, less those that only say "game".
// Each Chinese character is a word.
func nameWords(name string) []string {
	var spaced strings.Builder
	for _, r := range strings.NewReplacer("'s", "", "’s", "", "游戏", "", "博弈", "", "博奕", "").Replace(strings.ToLower(name)) {
		switch {
		case unicode.Is(unicode.Han, r):
			spaced.WriteString(" " + string(r) + " ")
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			spaced.WriteRune(r)
		default:
			spaced.WriteByte(' ')
		}
	}
	return slices.DeleteFunc(strings.Fields(spaced.String()), func(word string) bool { return word == "game" })
}

// holdsWords reports whether part stands in whole, and is more than a single character.
func holdsWords(whole, part []string) bool {
	padded := func(words []string) string { return " " + strings.Join(words, " ") + " " }
	return len([]rune(strings.Join(part, ""))) > 1 && strings.Contains(padded(whole), padded(part))
}

// nearMisses returns the names of the pages that a mistyped or unfinished name may have meant, best first.
func nearMisses(pages []docPage, name string) (meant []string) {
	const shortestStart = 3
	owners := map[string]string{}
	var spellings, completed []string
	for _, p := range pages {
		for _, spelling := range append([]string{p.name}, p.aliases...) {
			key := strings.Join(nameWords(spelling), "")
			if owners[key] == "" {
				owners[key], spellings = p.name, append(spellings, key)
			}
		}
		if len(name) >= shortestStart && strings.HasPrefix(strings.ToLower(p.name), strings.ToLower(name)) {
			completed = append(completed, p.name)
		}
	}
	for _, spelling := range lang.Suggest(strings.Join(nameWords(name), ""), spellings) {
		meant = append(meant, owners[spelling])
	}
	return append(meant, completed...)
}

func unknownName(name string, meant []string) error {
	const mostOffered = 5
	var offered []string
	for _, candidate := range meant {
		if !slices.Contains(offered, candidate) && len(offered) < mostOffered {
			offered = append(offered, candidate)
		}
	}
	note := "doc with no name lists all that there are"
	if len(offered) > 0 {
		note = "did you mean " + strings.Join(offered, " or ") + "?"
	}
	return &source.Error{Message: fmt.Sprintf("no game, function or keyword is called %q", name), Notes: []string{note}}
}
