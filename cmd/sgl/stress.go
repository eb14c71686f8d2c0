package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/sgl/sgl/interp"
	"github.com/sgl/sgl/lang/source"
)

const (
	commandTimeout = duration(10 * time.Second) // unless --timeout says otherwise
	largestText    = 256 << 20                  // bytes of input, or of expected output
	spareOutput    = 1 << 20                    // bytes that the command may print beyond twice the reference's
)

type stressCommand struct {
	Runs      int      `default:"200" placeholder:"N" help:"How many seeds to try; 200 by default. They start at 1, or at --seed."`
	Generator string   `arg:"" help:"An SGL file that prints one input, using random."`
	Reference string   `arg:"" help:"An SGL file that reads such an input and prints the right output."`
	Command   []string `arg:"" optional:"" help:"The program to test, after --. It has 10s for each input, or --timeout."`
}

func (c *stressCommand) Run(a *app) error {
	if len(c.Command) == 0 {
		return errors.New("stress needs two files and a command, as in: sgl stress gen.sgl ref.sgl -- ./solution")
	} else if c.Runs < 1 {
		return fmt.Errorf("--runs: got %d, want at least 1", c.Runs)
	} else if len(a.Code) > 0 {
		return errors.New("stress takes two files, not -e")
	}
	generator, err := readFile(c.Generator)
	if err != nil {
		return err
	}
	reference, err := readFile(c.Reference)
	if err != nil {
		return err
	}
	if err := errors.Join(interp.New(a.options).Vet(generator), interp.New(a.options).Vet(reference), findProgram(c.Command[0])); err != nil {
		return err
	}

	ctx, first := a.limited(0), cmp.Or(a.Seed, 1)
	var firstInput []byte
	varied := false
	for done := range int64(c.Runs) {
		t := trial{app: a, seed: first + done, progress: interp.Progress{Done: done, Total: int64(c.Runs)}}
		if err := t.run(ctx, generator, reference, c.Command); err != nil {
			return err
		}
		if done == 0 {
			firstInput = t.input
		}
		varied = varied || !bytes.Equal(t.input, firstInput)
	}
	if !varied && c.Runs > 1 {
		fmt.Fprintf(a.options.Stderr, "%s printed the same input every time; it should use random\n", generator.Name)
	}
	return a.print(fmt.Sprintf("no difference for seeds %d to %d\n", first, first+int64(c.Runs)-1))
}

func findProgram(name string) error {
	_, err := exec.LookPath(name)
	failure, ok := errors.AsType[*exec.Error](err)
	if !ok {
		return err
	}
	fault := &source.Error{Message: fmt.Sprintf("cannot run %s: %v", name, cmp.Or(errors.Unwrap(failure.Err), failure.Err))}
	if strings.HasSuffix(name, ".cpp") || strings.HasSuffix(name, ".c") {
		fault.Notes = []string{"compile it first, and give the program that results"}
	} else if exists(name) && !strings.ContainsAny(name, `/\`) {
		fault.Notes = []string{"for a program in this folder, write ./" + name}
	}
	return fault
}

// A trial is the work for one seed.
type trial struct {
	*app
	seed     int64
	progress interp.Progress

	input, expected []byte
}

// run returns errFinding if the command fails on this seed's input.
func (t *trial) run(ctx context.Context, generator, reference *source.File, command []string) (err error) {
	if t.input, err = t.interpret(ctx, generator, nil); err != nil {
		return fmt.Errorf("%w\n  in the generator, with seed %d", err, t.seed)
	}
	if t.expected, err = t.interpret(ctx, reference, t.input); errors.Is(err, context.Canceled) {
		return err
	} else if err != nil {
		path, saveErr := saveInput(t.seed, t.input)
		if saveErr != nil {
			return errors.Join(err, saveErr)
		}
		return fmt.Errorf("%w\n  in the reference, on the input of seed %d, which is saved as %s", err, t.seed, path)
	}
	t.showProgress()
	result, err := t.execute(ctx, command)
	if err != nil {
		return err
	}
	if result.failure == "" {
		result.failure = difference(t.expected, result.stdout.data)
	}
	if result.failure == "" {
		return nil
	}
	return t.reportFinding(result)
}

func (t *trial) showProgress() {
	if t.options.Progress != nil {
		t.options.Progress(t.progress)
	}
}

// interpret runs a file in a session of its own, and returns what it prints.
func (t *trial) interpret(ctx context.Context, file *source.File, input []byte) ([]byte, error) {
	ctx, cancel := t.Timeout.bound(ctx)
	defer cancel()
	output := &capture{limit: largestText}
	options := t.options
	options.Stdin, options.Stdout, options.Seed, options.Color, options.Width = bytes.NewReader(input), output, t.seed, false, 0
	options.Progress = func(interp.Progress) { t.showProgress() }
	t.session = interp.New(options)
	err := t.session.Run(ctx, file)
	if output.overflowed {
		err = &source.Error{Message: file.Name + " printed more than the limit of 256 MiB", Limit: true}
	}
	return output.data, err
}

// An execution is what came of running the command.
type execution struct {
	stdout, stderr capture
	failure        string // how it went wrong, other than by its output
}

func (t *trial) execute(outer context.Context, command []string) (*execution, error) {
	limit := cmp.Or(t.Timeout, commandTimeout)
	ctx, cancel := limit.bound(outer)
	defer cancel()
	e := &execution{
		stdout: capture{limit: 2*len(t.expected) + spareOutput, full: cancel},
		stderr: capture{limit: spareOutput, full: func() {}},
	}
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(t.input), &e.stdout, &e.stderr
	cmd.WaitDelay = grace / 2 // a child of the command may hold its output open
	ownGroup(cmd)
	if err := cmd.Start(); err != nil && ctx.Err() == nil {
		return nil, fmt.Errorf("cannot run %s: %w", command[0], cmp.Or(errors.Unwrap(err), err))
	} else if err == nil {
		_ = cmd.Wait() // ProcessState tells the same
		_ = cmd.Cancel()
	}
	switch {
	case outer.Err() != nil:
		return nil, outer.Err()
	case e.stdout.overflowed:
		e.failure = "the command printed far more than the reference, and was stopped"
	case cmd.ProcessState != nil && cmd.ProcessState.Success():
	case ctx.Err() != nil:
		e.failure = fmt.Sprintf("the command timed out after %v", time.Duration(limit))
	default:
		e.failure = fmt.Sprintf("the command crashed (%v)", cmd.ProcessState)
	}
	return e, nil
}

// A capture keeps what is written to it, up to a limit. Past that it calls full, or fails if that is nil.
type capture struct {
	data       []byte
	limit      int
	full       func()
	overflowed bool
}

func (c *capture) Write(text []byte) (int, error) {
	kept := min(len(text), c.limit-len(c.data))
	if c.data = append(c.data, text[:kept]...); kept == len(text) {
		return kept, nil
	}
	if c.overflowed = true; c.full == nil {
		return kept, io.ErrShortWrite
	}
	c.full()
	return len(text), nil
}

// saveInput writes an input to a file in the working folder. It replaces no other.
func saveInput(seed int64, input []byte) (string, error) {
	path := fmt.Sprintf("stress-%d.in", seed)
	for n := 2; exists(path); n++ {
		if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, input) {
			return path, nil
		}
		path = fmt.Sprintf("stress-%d-%d.in", seed, n)
	}
	return path, source.WriteFile(path, func(w io.Writer) error {
		_, err := w.Write(input)
		return err
	})
}
