package lang_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/sgl/sgl/lang"
	"github.com/sgl/sgl/lang/internal/lexer"
	"github.com/sgl/sgl/lang/internal/syntax"
	"github.com/sgl/sgl/lang/source"
)

// fuzzText runs test on texts that grow from the programs of the other tests.
func fuzzText(f *testing.F, test func(t *testing.T, text string)) {
	paths, err := filepath.Glob(filepath.Join("testdata", "*.txt"))
	if err != nil {
		f.Fatal(err)
	}
	for _, path := range paths {
		for _, c := range readCases(f, path) {
			f.Add(c.text)
		}
	}
	for _, c := range lowerings {
		f.Add(prelude + c.text)
	}
	for _, c := range inferences {
		f.Add(c.text)
	}
	for _, c := range layouts {
		f.Add(c.text)
	}
	f.Add(lasker)
	f.Add(library)
	f.Fuzz(func(t *testing.T, text string) {
		if utf8.ValidString(text) {
			test(t, text)
		}
	})
}

// wantPlaces checks that each error can be shown, at a place in text and in words for users.
func wantPlaces(t *testing.T, errs source.Errors) {
	for _, err := range errs {
		if shown := err.Error(); !strings.Contains(shown, "^") || !utf8.ValidString(shown) || strings.HasSuffix(err.Message, "want ") {
			t.Fatalf("got the error %q", shown)
		}
	}
}

// FuzzLexer checks that tokens come in order and leave out nothing but white space.
func FuzzLexer(f *testing.F) {
	fuzzText(f, func(t *testing.T, text string) {
		scanner, end := lexer.NewScanner(syntax.Whole(file(text))), 0
		for end < len(text) {
			token := scanner.Next()
			if token.End <= end || strings.TrimFunc(text[end:token.Start], lexer.IsSpace) != "" {
				t.Fatalf("got %+v after offset %d", token, end)
			}
			end = token.End
		}
		end = 0
		for _, token := range lang.Highlight(text) {
			if token.Start < end || !utf8.ValidString(text[token.Start:token.End]) {
				t.Fatalf("got the colour %+v after offset %d", token, end)
			}
			end = token.End
		}
		if lang.Incomplete(text) && len(syntax.Parse(syntax.Whole(file(text))).Errors) == 0 {
			t.Fatal("an incomplete text parses")
		}
	})
}

func FuzzParser(f *testing.F) {
	fuzzText(f, func(t *testing.T, text string) {
		parsed := syntax.Parse(syntax.Whole(file(text)))
		wantPlaces(t, parsed.Errors)
		for _, s := range parsed.Stmts {
			if s.Kind != syntax.BrokenStmt && len(syntax.Parse(s.Span).Stmts) != 1 && !strings.Contains(s.Span.Text(), "\n") {
				t.Fatalf("%q is no statement on its own", s.Span.Text())
			}
		}
	})
}

// FuzzChecker checks that whatever is accepted is well typed, and can be entered twice.
func FuzzChecker(f *testing.F) {
	empty := newScope()
	fuzzText(f, func(t *testing.T, text string) {
		if slices.Contains(words(text), "import") {
			return // it would read whatever file the fuzzer names
		}
		program, scope, err := empty.Check(file(text))
		if err != nil {
			wantPlaces(t, err.(source.Errors))
			return
		}
		verify(t, program, scope)
		for _, d := range scope.Definitions() {
			if program, next, err := scope.Redefine(file(d.Span.Text())); err == nil {
				verify(t, program, next)
			}
		}
	})
}

func FuzzFormat(f *testing.F) {
	fuzzText(f, func(t *testing.T, text string) {
		if formatted, err := lang.Format(file(text)); err == nil {
			wantSameProgram(t, text, formatted)
		}
	})
}

func wantSameProgram(t *testing.T, text, formatted string) {
	t.Helper()
	if before, after := words(text), words(formatted); !slices.Equal(before, after) {
		t.Fatalf("formatting changed\n%q into\n%q", before, after)
	}
	if before, after := comments(text), comments(formatted); !slices.Equal(before, after) {
		t.Fatalf("formatting changed the comments\n%q into\n%q", before, after)
	}
	if again, err := lang.Format(file(formatted)); again != formatted {
		t.Fatalf("formatting\n%s\nagain gives\n%s%v", formatted, again, err)
	}
}

// words returns all that the parser sees of text.
func words(text string) []string {
	var all []string
	for lex := lexer.New(syntax.Whole(file(text))); ; {
		tokens, _ := lex.Statement()
		if len(tokens) == 0 {
			return all
		}
		for _, token := range tokens {
			if token.Kind == lexer.End {
				token.Text = ";"
			}
			all = append(all, token.Text)
		}
	}
}

func comments(text string) []string {
	var all []string
	scanner := lexer.NewScanner(syntax.Whole(file(text)))
	for token := scanner.Next(); token.Kind != lexer.EOF; token = scanner.Next() {
		if token.Kind == lexer.Comment {
			all = append(all, token.Text)
		}
	}
	return all
}
