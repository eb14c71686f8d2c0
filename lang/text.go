package lang

import (
	"slices"

	"github.com/sgl/sgl/lang/internal/format"
	"github.com/sgl/sgl/lang/internal/lexer"
	"github.com/sgl/sgl/lang/internal/spell"
	"github.com/sgl/sgl/lang/internal/syntax"
	"github.com/sgl/sgl/lang/source"
)

// Format returns file in the one layout, with its comments and its line breaks.
// The file must parse, but need not check.
func Format(file *source.File) (string, error) { return format.File(file) }

// Incomplete reports whether text goes on after its last line: a bracket is open,
// or a line end does not count there. Text with an error that no more lines can
// mend, such as a string that is never closed, is complete.
func Incomplete(text string) bool {
	lex := lexer.New(syntax.Whole(&source.File{Text: text}))
	var last []lexer.Token
	for {
		tokens, err := lex.Statement()
		if err != nil {
			return false
		}
		if len(tokens) == 0 {
			return lex.Unfinished && !slices.ContainsFunc(last, func(t lexer.Token) bool { return t.Unclosed && t.Kind == lexer.Bad })
		}
		last = tokens
	}
}

// Keywords returns the words of the grammar in alphabetical order: the reserved
// ones, and those that are special only in their place.
func Keywords() []string {
	words := slices.Concat(lexer.Reserved, lexer.Members, lexer.Links, lexer.Types)
	slices.Sort(words)
	return words
}

// A Class says what kind of text a [Token] is. Later releases may add more.
type Class uint8

// The classes of token.
const (
	Keyword Class = iota
	Number
	String
	Comment
)

// A Token is the bytes Start to End of a text, which deserve a colour.
type Token struct {
	Start, End int
	Class      Class
}

// Highlight returns the keywords, literals and comments of text, in order. The
// text need not be a program, or complete.
func Highlight(text string) []Token {
	whole := syntax.Whole(&source.File{Text: text})
	special := map[int]bool{}
	for lex := lexer.New(whole); ; {
		tokens, _ := lex.Statement() // nesting past the limit leaves the rest without these
		if len(tokens) == 0 {
			break
		}
		for _, t := range tokens {
			if t.Special || t.Kind == lexer.Binary && t.Is("by") {
				special[t.Start] = true
			}
		}
	}

	var out []Token
	scanner := lexer.NewScanner(whole)
	for t := scanner.Next(); t.Kind != lexer.EOF; t = scanner.Next() {
		switch {
		case t.Kind == lexer.Keyword || special[t.Start]:
			out = append(out, Token{t.Start, t.End, Keyword})
		case t.Kind == lexer.Int:
			out = append(out, Token{t.Start, t.End, Number})
		case t.Kind == lexer.String || t.Kind == lexer.Bad && t.Unclosed:
			out = append(out, Token{t.Start, t.End, String})
		case t.Kind == lexer.Comment:
			out = append(out, Token{t.Start, t.End, Comment})
		}
	}
	return out
}

// Suggest returns the candidates that a mistyped name may have meant, best first.
func Suggest(name string, candidates []string) []string { return spell.Suggest(name, candidates) }
