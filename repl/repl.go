// Package repl is SGL at a terminal.
package repl
