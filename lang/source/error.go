package source

// An Error is a fault in a program or its input, or a limit that it reached.
type Error struct {
	Span    Span
	Message string
	Notes   []string // context and fixes, a line each
	Limit   bool     // the program may be right, but is too much for a limit
}

// Error returns the place and message, the source line with a caret, and the notes.
func (e *Error) Error() string {
	return e.Message
}
