package interp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sgl/sgl/interp/internal/builtin"
)

// Doc returns the documentation of a game or function, as text that ends with a
// newline. For the name "" it lists them all.
func (s *Session) Doc(name string) (string, error) {
	games := s.scope.LibraryGames()
	if name == "" {
		return strings.Join(games, "\n") + "\n", nil
	}
	if f := builtin.Lookup(name); f != nil {
		return f.Doc + "\n\n    " + f.Example + "\n", nil
	}
	if !slices.Contains(games, name) {
		return "", fmt.Errorf("nothing is called %q", name)
	}
	g, err := s.scope.LibraryGame(name)
	if err != nil {
		return "", err
	}
	return g.Doc + "\n\n" + g.Span.Text() + "\n", nil
}
