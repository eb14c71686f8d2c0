package interp

import "strings"

// keywordChapter explains the words of the grammar. Words that belong together share a text.
func keywordChapter() docChapter {
	chapter := docChapter{title: "Words of the language", terse: true}
	for _, k := range []struct{ words, usage, text string }{
		{"game", "game NAME { MEMBERS }", "Defines a game by its param, state, move, split, goal, foul, reduce, formula and hint members. Whoever cannot move loses. As a type, game is a position: a sum of any number of parts."},
		{"state", "state FIELD, ... [where CONDITION]", "What changes in play. A field is NAME, with an optional : TYPE and = DEFAULT; with neither it is a nat."},
		{"param", "param FIELD, ... [where CONDITION]", "What does not change in play. A position gives it by name, as in Bash(10, m=3). Inside its own game it keeps its value when left out."},
		{"where", "state n, k where k <= n", `A condition that every position must meet; one that does not is an error. For a message of your own, write: where CONDITION or fail("...")`},
		{"move", "move [NAME] CLAUSES -> POSITION", "One move for each binding of the for, if and let clauses. The result may be a position of any game."},
		{"split", "split [NAME] CLAUSES -> POSITION, POSITION, ...", "A move that leaves several independent subgames. They may also be written G(x) for x in xs."},
		{"goal", "goal if CONDITION", "Whoever moves to such a position wins the whole game at once, other parts included."},
		{"foul", "foul if CONDITION", "Whoever moves to such a position loses the whole game at once. A foul outranks a goal."},
		{"reduce", "reduce CLAUSES -> POSITION, ...", "No move: it says that the result has the same Grundy value, by a symmetry or as independent regions, and only saves work. It is compared with the rules on small positions before it is trusted."},
		{"formula", "formula sg = VALUE [if CONDITION]\nformula wins = TRUTH [if CONDITION]", "A closed form, used instead of search; the first whose condition holds applies. It is compared with the rules on small positions before it is trusted."},
		{"hint want", "hint CLAUSES -> MOVE(VALUES)", "A winning move to try first, so that best works on positions too large to list. It gives the values of the named move's for clauses; want is the Grundy value that the part must reach. A wrong hint is passed over."},
		{"table to", `table VALUE for ... [to "FILE"]`, "Shows a value for each binding, as a row or a grid; a position stands for its Grundy value. The file may be .csv, .json, .md or .cpp."},
		{"plot", `plot VALUE for ... [to "FILE"]`, "Draws a scatter plot over one variable, or a heat map over two: in the terminal, or to a .png or .svg file."},
		{"guess", "guess VALUE for ...", "Looks for a pattern and prints it as an expression, marked proved or tested."},
		{"check", "check CLAIM for ...\ncheck GAME", "Tests a claim for every binding from the rules alone, with no formula or reduce, and shows the first counterexample. Given a game's name, it tests that game's formula, reduce and hint members."},
		{"fn return", "fn NAME(FIELD, ...) [-> TYPE] = VALUE\nfn NAME(FIELD, ...) [-> TYPE] { ... return VALUE }", "Defines a function. An argument with no type and no default is an int."},
		{"import", `import "FILE"`, "Brings in the games, functions and top-level lets of a file, except names that start with _, and runs nothing else."},
		{"let var", "let PATTERN [: TYPE] = VALUE\nvar PATTERN [: TYPE] = VALUE", "Names a value. Only a var can be assigned, and only a top-level let is seen by games and functions."},
		{"if then else", "if CONDITION then A else B\nif CONDITION { ... } else { ... }", "Chooses a value, or a block. In a rule, a list or a query, the clause if CONDITION skips the bindings for which it is false."},
		{"for in by", "for PATTERN in LIST", "Walks a list, as a statement with a block or as a clause. The range a..b includes b, a..<b does not, and either may end with by STEP. Elsewhere x in xs tests membership."},
		{"while break continue", "while CONDITION { ... }", "Repeats a block. In any loop, break leaves it and continue starts its next round."},
		{"bool true false and or not", "true, false, not A, A and B, A or B", "The type bool and its operators, which stop as soon as the result is known. Numbers are not truth values: write x != 0."},
		{"int nat", "int, nat", "Integers of 64 bits; overflow is an error. A nat is an int that is checked not to be negative."},
		{"str", "str", `A string, written "...". Indexing and for give its characters, as strings of length 1.`},
	} {
		for word := range strings.FieldsSeq(k.words) {
			chapter.pages = append(chapter.pages, docPage{name: word, headings: strings.Split(k.usage, "\n"), paragraphs: []docParagraph{{prose: k.text}}})
		}
	}
	return chapter
}
