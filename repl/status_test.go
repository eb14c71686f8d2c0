package repl

import (
	"testing"
	"time"

	"github.com/sgl/sgl/interp"
)

func TestProgressKeepsWhatMattersMost(t *testing.T) {
	progress := interp.Progress{Game: "石子", Positions: 1_250_000, Memory: 37 << 20, Done: 250, Total: 1000}
	for width, want := range map[int]string{
		119: "石子: 1.2M positions  500.0k/s  37 MiB  [#####---------------]  25%  75 s left",
		60:  "石子: 1.2M positions  500.0k/s  37 MiB  25%  75 s left",
		39:  "石子: 1.2M positions  25%  75 s left",
		10:  "石子: 1...",
	} {
		if got := describeProgress(progress, 5e5, 10, time.Minute, width); got != want {
			t.Errorf("in %d columns: got %q, want %q", width, got, want)
		}
	}
}
