// Command sgl runs SGL programs.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime/pprof"

	"github.com/sgl/sgl/interp"
	"github.com/sgl/sgl/lang/source"
)

func main() { os.Exit(run()) }

func run() int {
	options := interp.Options{Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}
	flag.BoolVar(&options.JSON, "json", false, "")
	flag.BoolVar(&options.Plain, "plain", false, "")
	stats, timeout, profile := flag.Bool("stats", false, ""), flag.Duration("timeout", 0, ""), flag.String("profile", "", "")
	var files []*source.File
	flag.Func("e", "", func(code string) error {
		files = append(files, &source.File{Name: "-e", Text: code})
		return nil
	})
	for args := os.Args[1:]; len(args) > 0; args = flag.Args()[1:] {
		if _ = flag.CommandLine.Parse(args); flag.NArg() == 0 {
			break
		}
		file, err := source.Read(flag.Arg(0))
		if err != nil {
			fmt.Fprintln(os.Stderr, err)
			return 2
		}
		files = append(files, file)
	}
	if f, err := os.Create(*profile); err == nil {
		_ = pprof.StartCPUProfile(f)
		defer pprof.StopCPUProfile()
	}
	ctx := context.Background()
	if *timeout > 0 {
		var cancel func()
		ctx, cancel = context.WithTimeout(ctx, *timeout)
		defer cancel()
	}
	session := interp.New(options)
	err := session.Run(ctx, files...)
	if *stats {
		_ = session.WriteStats(os.Stderr)
	}
	var fault *source.Error
	if err != nil {
		if fmt.Fprintln(os.Stderr, err); errors.As(err, &fault) && fault.Limit {
			return 3
		}
		return 2
	}
	return min(session.FailedChecks(), 1)
}
