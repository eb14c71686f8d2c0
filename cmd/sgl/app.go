package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"time"

	"github.com/sgl/sgl/interp"
	"github.com/sgl/sgl/lang/source"
	"github.com/sgl/sgl/repl"
)

// grace is how long work that has been told to stop may take to do so.
const grace = 500 * time.Millisecond

// An app is what the subcommands share.
type app struct {
	flags
	console *repl.Console
	options interp.Options
	session *interp.Session // the one that --stats describes
	cleanup []func()
}

func (a *app) connect() {
	a.options = a.console.Connect(interp.Options{JSON: a.JSON, Plain: a.Plain, Seed: a.Seed, Memory: int64(a.Memory)})
}

// print writes to standard output.
func (a *app) print(text string) error {
	if _, err := io.WriteString(a.options.Stdout, text); err != nil {
		return fmt.Errorf("cannot write the output: %w", err)
	}
	return nil
}

// limited returns a context that ends on Ctrl-C, and after the timeout unless that is 0.
//
// The interpreter soon notices. A system call does not: it may be writing to a pipe
// that nobody reads. So if the process is still there a moment later, it is ended.
func (a *app) limited(timeout duration) context.Context {
	ctx, stopSignals := signal.NotifyContext(context.Background(), os.Interrupt)
	ctx, cancel := timeout.bound(ctx)
	finished := make(chan struct{})
	stopWatching := context.AfterFunc(ctx, func() {
		select {
		case <-finished:
		case <-time.After(grace):
			a.abandon(stopped(ctx))
		}
	})
	afterEachCollection(func() {
		select {
		case <-finished:
		default:
			a.enforceMemory()
		}
	})
	a.cleanup = append(a.cleanup, func() {
		stopWatching()
		close(finished)
		cancel()
		stopSignals()
	})
	return ctx
}

// enforceMemory ends the process if it is well past the memory limit. The
// interpreter stops itself sooner, but the parser and the checker do not look.
func (a *app) enforceMemory() {
	live := int64(liveHeap())
	if live < 2*headroom {
		return
	}
	if limit := cmp.Or(int64(a.Memory), interp.DefaultMemory()); live-headroom-limit/8 > limit {
		a.abandon(&source.Error{Message: fmt.Sprintf("the memory limit of %d MiB was reached", limit>>20), Limit: true})
	}
}

// disarm undoes limited.
func (a *app) disarm() {
	for _, undo := range a.cleanup {
		undo()
	}
	a.cleanup = nil
}

// abandon ends the process from outside the work, which is stuck.
func (a *app) abandon(cause error) {
	time.AfterFunc(grace/5, func() { os.Exit(exitStatus(cause)) }) // standard error may be stuck too
	a.report(cause)
	os.Exit(exitStatus(cause))
}

// stopped returns the error for a context that has ended.
func stopped(ctx context.Context) error {
	if ctx.Err() == context.DeadlineExceeded {
		return &source.Error{Message: "the time limit was reached", Limit: true}
	}
	return ctx.Err()
}
