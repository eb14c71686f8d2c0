package syntax

import (
	"slices"
	"strings"

	"github.com/sgl/sgl/lang/internal/lexer"
	"github.com/sgl/sgl/lang/internal/spell"
	"github.com/sgl/sgl/lang/source"
)

// What the parser may want.
const (
	anExpression = "an expression"
	aName        = "a name"
	aPattern     = "a name or a pattern"
	aStatement   = "a statement"
	aMember      = "a member of the game"
	aLineEnd     = "the end of the line"
	aBlock       = `"{"`
	anIfBody     = `"{" or "then"`
	aFuncBody    = `"=" or "{"`
)

// wants words the rules and kinds of token of the grammar.
var wants = map[string]string{
	"ExprNode": anExpression, "OperandNode": anExpression, "AtomNode": anExpression, "ItemsNode": anExpression,
	"ArgNode": anExpression, "FieldNode": aName, "<name>": aName, "PatternNode": aPattern, "TypeNode": "a type",
	"BlockNode": aBlock, "IfRestNode": anIfBody, "FuncBodyNode": aFuncBody, "<end>": aLineEnd,
	"<string>": "the name of a file in double quotes", `("sg"`: "sg or wins",
}

// wanted words the first thing that a message of participle says was expected.
func wanted(message string) string {
	const lead = " (expected "
	i := strings.LastIndex(message, lead)
	if i < 0 || !strings.HasSuffix(message, ")") {
		return aStatement
	}
	first, _, _ := strings.Cut(message[i+len(lead):len(message)-1], " ")
	if want, ok := wants[first]; ok {
		return want
	}
	if strings.HasPrefix(first, `"`) {
		return first
	}
	return aStatement
}

// A failure is where parsing stopped, with what is known around that place.
type failure struct {
	got, before lexer.Token
	want        string
	statement   []lexer.Token // the innermost statement or member, up to and including got
	opener      int           // the innermost bracket that is open, or -1
	inGame      bool
}

// diagnose explains why the token at index at cannot stand where it does.
func (p *parser) diagnose(at int, want string) *source.Error {
	f := p.failureAt(at, want)
	span := p.span(at, at+1)
	if f.got.Kind == lexer.Bad {
		return f.got.Fault
	}
	startsLine := at > 0 && strings.Contains(p.file.Text[f.before.End:f.got.Start], "\n")
	atEnd := f.got.Kind == lexer.End && at == len(p.tokens)-1 && f.got.Text == ""
	if f.opener >= 0 && p.tokens[f.opener].Unclosed && (atEnd || startsLine || f.before.Is("\n") || f.got.Is("")) {
		opener := p.word(f.opener)
		return &source.Error{Span: opener.Span, Message: "this " + opener.Text + " is never closed",
			Notes: []string{"add the missing " + lexer.Closer(opener.Text)}}
	}
	if f.got.Closes() && f.opener < 0 && (f.want == aLineEnd || f.want == aStatement) {
		return &source.Error{Span: span, Message: "this " + f.got.Text + " closes nothing"}
	}
	if word, ok := f.reservedAsName(); ok {
		return &source.Error{Span: source.Span{File: p.file, Start: word.Start, End: word.End},
			Message: word.Text + " is a reserved word", Notes: []string{"choose another name, such as " + word.Text + "_"}}
	}
	if first := f.statement[0]; first.Kind == lexer.Name && len(f.statement) > 1 && f.want == aLineEnd && !f.inGame {
		if fix, ok := foreignStatements[first.Text]; ok {
			return &source.Error{Span: source.Span{File: p.file, Start: first.Start, End: first.End},
				Message: "a statement cannot start with " + first.Text, Notes: []string{fix}}
		}
	}

	got := `"` + spell.Short(f.got.Text) + `"`
	switch {
	case f.got.Kind == lexer.String:
		got = "a string"
	case f.got.Is("\n"):
		got = aLineEnd
	case f.got.Is("") && strings.HasPrefix(p.file.Text[f.got.Start:], "}"):
		got = `"}"`
	case f.got.Is(""):
		got = "the end of the text"
	}
	// What is missing belongs at the end of the line before.
	if at > 0 && (f.got.Is("\n") || atEnd || startsLine && f.want == `"->"`) {
		span.Start, span.End = f.before.End, f.before.End
	}
	return &source.Error{Span: span, Message: "got " + got + ", want " + f.want, Notes: f.advice()}
}

func (p *parser) failureAt(at int, want string) failure {
	f := failure{got: p.tokens[at], want: want, opener: -1}
	if at > 0 {
		f.before = p.tokens[at-1]
	}
	start, _ := p.statementAround(at)
	f.statement = p.tokens[start : at+1]
	var open []int
	for i, t := range p.tokens[:at] {
		if t.Opens() {
			open = append(open, i)
		} else if t.Closes() && len(open) > 0 {
			open = open[:len(open)-1]
		}
	}
	if len(open) > 0 {
		f.opener = open[len(open)-1]
		f.inGame = p.tokens[0].Is("game")
	}
	if want == `"}"` {
		if f.want = aStatement; f.inGame {
			f.want = aMember
		}
	}
	return f
}

// reservedAsName returns the reserved word that seems to be meant as a name.
func (f failure) reservedAsName() (lexer.Token, bool) {
	isReserved := func(t lexer.Token) bool { return t.Is(lexer.Reserved...) }
	switch {
	case isReserved(f.got) && (f.want == aName || f.want == aPattern) && !(f.before.Is("for") && f.got.Is("in")):
		return f.got, true
	case f.got.Is("table", "plot", "guess", "check", "game") && (f.want == anExpression || f.before.Opens() || f.before.Is("move", "split")):
		return f.got, true
	case len(f.statement) == 2 && f.before.Is("table", "plot", "guess", "check", "game") && f.got.Kind == lexer.Assign:
		return f.before, true
	}
	return lexer.Token{}, false
}

const (
	declareAdvice  = "write let x = 1, var x = 1 for a variable that changes, or fn f(n) = ... for a function"
	functionAdvice = "write fn name(n) { ... } or fn name(n) = ..."
)

// foreignStatements gives the SGL spelling of statements from other languages, by their first word.
var foreignStatements = map[string]string{
	"def": functionAdvice, "func": functionAdvice, "function": functionAdvice, "void": functionAdvice, "lambda": functionAdvice,
	"int": declareAdvice, "long": declareAdvice, "bool": declareAdvice, "auto": declareAdvice, "const": declareAdvice,
	"string": declareAdvice, "char": declareAdvice, "double": declareAdvice, "ll": declareAdvice,
	"elif": "write else if", "elseif": "write else if", "elsif": "write else if",
	"do": "write while true { ... }, and leave it with break", "loop": "write while true { ... }",
	"switch": "write if ... else if ...", "match": "write if ... else if ...",
	"from": `write import "file.sgl"`, "using": "leave it out: the whole library is there without an import",
	"assert": `write check c, or if not c { fail("why") }`, "print": "write print(x), with parentheses",
	"raise": `write fail("why")`, "throw": `write fail("why")`,
}

// advice returns the fix for a common mistake, if the failure looks like one.
func (f failure) advice() []string {
	first, got := f.statement[0], f.got
	has := func(text string) bool {
		return slices.ContainsFunc(f.statement, func(t lexer.Token) bool { return t.Is(text) })
	}
	wantsBlock := f.want == aBlock || f.want == anIfBody || f.want == aFuncBody
	note := ""
	switch {
	case f.want == aMember && got.Kind == lexer.Name && len(spell.Suggest(got.Text, lexer.Members)) > 0:
		return spell.DidYouMean(got.Text, lexer.Members)
	case f.want == aMember, f.inGame && f.want == aLineEnd && got.Is("let"):
		note = "a member starts with one of: " + strings.Join(lexer.Members, ", ")
	case first.Is("for") && len(f.statement) > 2 && f.statement[1].Is("(") && f.want == `","`:
		note = "a loop is written: for i in 0..<n { ... }"
	case got.Is(",") && (f.want == `"in"` || f.want == `"="`):
		note = "put the names in parentheses: (a, b)"
	case got.Is(":") && wantsBlock:
		note = "a block is written in braces: { ... }"
	case got.Is("else") && has("if") && (f.want == `")"` || f.want == `"]"`), got.Is("if") && f.want == aLineEnd && !f.inGame:
		note = "a choice between two values is written: if c then a else b"
	case f.want == `"else"`:
		note = "an if that gives a value needs both arms: if c then a else b"
	case got.Is("=") && (first.Is("if", "while", "check", "return") || f.inGame || f.want == `"then"`):
		note = "to compare, write =="
	case got.Is("else") && len(f.statement) == 1:
		note = "else must follow the } of an if"
	case got.Is("is"):
		note = "to compare, write == or !="
	case got.Is("xor"):
		note = "write ^"
	case got.Is("mod"):
		note = "write %"
	case got.Is("step"):
		note = "write by, as in 0..10 by 2"
	case got.Is("+") && f.before.Kind != lexer.End && f.want == anExpression:
		note = "there is no unary +"
	case got.Kind == lexer.Binary && len(f.statement) == 1:
		note = "to go on from the line before, put the operator at the end of that line"
	case f.want == `"->"` && got.Is(","):
		note = "clauses follow each other without commas"
	case f.want == `"->"` && got.Is("where"):
		note = "a condition on a move is written with if"
	case f.want == `"->"`:
		note = "a rule is written: move for k in 1..n -> G(n - k)"
	case f.want == `"="` && first.Is("let", "var") && got.Kind == lexer.End:
		note = "a variable needs a first value"
	case f.want == `"="` && f.before.Is("mut"):
		note = "a variable that changes is declared with var"
	case got.Is(",") && f.want == aLineEnd:
		note = "a tuple is written in parentheses: (a, b)"
	case got.Is("{") && f.want == anExpression:
		note = "a list is written in [ ]; there are no sets or dictionaries"
	case got.Is("(") && first.Is("game") && f.want == aBlock:
		note = "the fields go inside the braces: game G { state n ... }"
	case f.before.Is(lexer.Types...) && got.Kind == lexer.Name:
		note = "a type follows its name: n: int"
	case len(f.statement) > 1 && first.Is(lexer.Members...) && !f.inGame && f.want == aLineEnd:
		note = first.Text + " belongs inside game Name { ... }"
	case len(f.statement) == 2 && first.Kind == lexer.Name:
		return spell.DidYouMean(first.Text, lexer.Reserved)
	default:
		return nil
	}
	return []string{note}
}
