package repl

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"sync"
)

// A keyboard is standard input, shared by the prompt and by the program's read().
// It reads only on demand, and a wait that is interrupted loses nothing: what
// arrives later goes to whoever asks next.
type keyboard struct {
	file   *os.File
	status *statusLine

	mutex    sync.Mutex
	queue    []byte
	arriving chan arrival    // set while a read of the file is under way
	afterCR  bool            // the last line ended with \r, so a \n now is part of that
	borrower context.Context // the computation that Read serves
}

type arrival struct {
	data []byte
	err  error
}

// fill waits for more bytes. The caller holds the mutex.
func (k *keyboard) fill(ctx context.Context) error {
	if k.arriving == nil {
		k.arriving = make(chan arrival, 1)
		go func(done chan<- arrival) {
			data := make([]byte, 64<<10)
			n, err := k.file.Read(data)
			done <- arrival{data[:n], err}
		}(k.arriving)
	}
	select {
	case a := <-k.arriving:
		if k.arriving, k.queue = nil, append(k.queue, a.data...); a.err != nil && a.err != io.EOF {
			return fmt.Errorf("cannot read the input: %w", a.err)
		}
		return a.err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// take removes n bytes from the queue, and the rest of a \r\n that they cut in two.
func (k *keyboard) take(n int) string {
	taken := string(k.queue[:n])
	k.queue, k.afterCR = k.queue[n:], n > 0 && taken[n-1] == '\r'
	k.skipLineFeed()
	return taken
}

func (k *keyboard) skipLineFeed() {
	if k.afterCR && len(k.queue) > 0 {
		k.queue, k.afterCR = bytes.TrimPrefix(k.queue, []byte("\n")), false
	}
}

// takeLine returns the next line with its end, or as much of it as limit allows. The caller holds the mutex.
func (k *keyboard) takeLine(ctx context.Context, limit int) (string, error) {
	for searched := 0; ; {
		k.skipLineFeed()
		visible := k.queue[:min(limit, len(k.queue))]
		if end := bytes.IndexAny(visible[searched:], "\r\n"); end >= 0 {
			return k.take(searched + end + 1), nil
		} else if searched = len(visible); searched == limit {
			return k.take(limit), nil
		}
		if err := k.fill(ctx); err == io.EOF && len(k.queue) > 0 {
			return k.take(min(limit, len(k.queue))), nil
		} else if err != nil {
			return "", err
		}
	}
}

// line returns the next line, without its end.
func (k *keyboard) line(ctx context.Context) (string, error) {
	const enough = 17 << 20 // to be refused as too large
	k.mutex.Lock()
	defer k.mutex.Unlock()
	line, err := k.takeLine(ctx, enough)
	return string(bytes.TrimRight([]byte(line), "\r\n")), err
}

// waiting returns the start of what has arrived but is not taken yet.
func (k *keyboard) waiting() string {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	return string(k.queue[:min(256, len(k.queue))])
}

func (k *keyboard) discard() {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	k.queue = nil
}

// lend lets Read take input until ctx ends.
func (k *keyboard) lend(ctx context.Context) {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	k.borrower = ctx
}

// Read gives the program a line at most, since the next may be meant for the prompt.
// When the computation ends, a read that is still waiting returns nothing.
func (k *keyboard) Read(to []byte) (int, error) {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	if k.borrower.Err() != nil {
		return 0, nil
	}
	if isTerminal(k.file) {
		k.status.finish()
	}
	line, err := k.takeLine(k.borrower, len(to))
	if err != nil && err == k.borrower.Err() {
		err = nil
	}
	return copy(to, line), err
}
