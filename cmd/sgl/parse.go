package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

const description = `SGL is a language for impartial games: write the rules, and ask who wins.

    sgl                           the REPL
    sgl rules.sgl < input         run a file
    sgl -e 'Nim(3) + Nim(5)'      who wins, and by which move
    sgl doc                       the games and functions that come with it

Exit status: 0 success; 1 a check failed, stress found a difference or fmt -l listed a file; 2 an error; 3 a limit was reached; 130 interrupted.`

// commands is the grammar of the command line, less the flags that all share.
type commands struct {
	Run     runCommand     `cmd:"" default:"withargs" help:"Run files in one scope. The word run may be left out."`
	Repl    replCommand    `cmd:"" help:"Start the REPL, with files loaded."`
	Play    playCommand    `cmd:"" help:"Play a position against a perfect opponent."`
	Stress  stressCommand  `cmd:"" help:"Compare a program with a reference on generated inputs."`
	Graph   graphCommand   `cmd:"" help:"Write the graph of a position as Graphviz DOT."`
	Doc     docCommand     `cmd:"" help:"Describe a game or function, or list them all."`
	Fmt     fmtCommand     `cmd:"" help:"Lay files out in the standard way."`
	Vet     vetCommand     `cmd:"" help:"Report all syntax and type errors, without running anything."`
	Version versionCommand `cmd:"" help:"Show the version."`
}

// parse fills in shared, and returns the subcommand to run. That is nil after an error, or a call for help.
func parse(shared *flags, args []string) (*kong.Context, error) {
	helped := false
	parser, err := kong.New(&commands{}, kong.Embed(shared),
		kong.Name("sgl"), kong.Description(description),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, FlagsLast: true, WrapUpperBound: 100}),
		kong.Exit(func(int) { helped = true }))
	if err != nil {
		return nil, err
	}
	command, err := parser.Parse(gather(parser.Model.Node, respell(args)))
	if helped {
		return nil, nil
	}
	if err == nil {
		return command, nil
	}
	topic := "sgl"
	if failure, ok := errors.AsType[*kong.ParseError](err); ok && failure.Context != nil {
		if node := failure.Context.Selected(); node != nil && slices.Contains(args, node.Name) {
			topic += " " + node.Name
		}
	}
	return nil, fmt.Errorf("%w\n  for the usage, run: %s --help", err, topic)
}

// respell turns the other usual ways to ask for help or the version into ours.
func respell(args []string) []string {
	switch {
	case len(args) == 0:
	case args[0] == "help" && !exists("help"):
		return append(slices.Clone(args[1:]), "--help")
	case args[0] == "--version" || args[0] == "-v" || args[0] == "-V":
		return []string{"version"}
	}
	return args
}

// gather puts the subcommand first, then the flags, then the operands, since kong ends a list of files at a flag.
func gather(root *kong.Node, args []string) []string {
	longName := map[string]string{} // of each flag that takes a value
	for _, node := range append([]*kong.Node{root}, root.Children...) {
		for _, flag := range node.Flags {
			if long := "--" + flag.Name; !flag.IsBool() {
				longName[long], longName["-"+string(flag.Short)] = long, long
			}
		}
	}
	var command, options, operands []string
	for ; len(args) > 0 && args[0] != "--"; args = args[1:] {
		switch arg := args[0]; {
		case longName[arg] != "" && len(args) == 1:
			return append(command, arg) // for kong to say what is missing
		case longName[arg] != "": // joined, so that the value may start with a minus
			options, args = append(options, longName[arg]+"="+args[1]), args[1:]
		case strings.HasPrefix(arg, "-") && arg != stdinPath:
			options = append(options, arg)
		case command == nil && operands == nil && slices.ContainsFunc(root.Children, func(n *kong.Node) bool { return n.Name == arg }):
			command = []string{arg}
		default:
			operands = append(operands, arg)
		}
	}
	if operands = append(operands, args[min(1, len(args)):]...); len(operands) == 0 {
		return slices.Concat(command, options)
	}
	if command == nil && !slices.Contains(options, "--help") && !slices.Contains(options, "-h") {
		command = []string{root.DefaultCmd.Name}
	}
	return slices.Concat(command, options, []string{"--"}, operands)
}
