package repl

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/sgl/sgl/interp"
)

const (
	quietTime = 900 * time.Millisecond // after the first report, which comes a tenth of a second into the work
	eraseLine = "\r\x1b[K"
)

// A statusLine shows the progress of long work on the last line of a terminal.
type statusLine struct {
	screen *screen

	mutex   sync.Mutex
	began   time.Time // zero between runs
	shown   bool
	midLine bool // output has stopped short of a line's end, so the line is not ours to use
	rate    speedometer
	pace    speedometer
	last    interp.Progress
}

func (l *statusLine) update(p interp.Progress) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	now := time.Now()
	if l.began.IsZero() {
		l.began, l.rate, l.pace = now, nil, nil
	}
	if p.Game != l.last.Game {
		l.rate = nil
	}
	if p.Total != l.last.Total {
		l.pace = nil
	}
	l.last = p
	rate, pace := l.rate.read(now, p.Positions), l.pace.read(now, p.Done)
	if elapsed := now.Sub(l.began); elapsed >= quietTime && !l.midLine {
		// If the line wrapped it could not be erased. Some terminals wrap as soon as it is full, and all echo a ^C.
		text := describeProgress(p, rate, pace, elapsed+time.Second-quietTime, l.screen.width()-len("^C "))
		_, _ = l.screen.file.WriteString("\r" + l.screen.paint(faint, text) + "\x1b[K")
		l.shown = true
	}
}

// makeWay erases the line before other output, which may end in the middle of a line.
func (l *statusLine) makeWay(midLine bool) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.shown {
		_, _ = l.screen.file.WriteString(eraseLine)
	}
	l.shown, l.midLine = false, midLine
}

// freshLine goes to the start of an empty line, past any unfinished output and over the ^C that a terminal echoes.
func (l *statusLine) freshLine() {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.screen.ansi && l.midLine {
		_, _ = l.screen.file.WriteString("\n")
	} else if l.screen.ansi {
		_, _ = l.screen.file.WriteString(eraseLine)
	}
	l.shown, l.midLine = false, false
}

// finish erases the line at the end of a run, so that the next one starts quietly.
func (l *statusLine) finish() {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.shown {
		_, _ = l.screen.file.WriteString(eraseLine)
	}
	l.shown, l.began = false, time.Time{}
}

// A speedometer is the last few seconds' readings of a count.
type speedometer []reading

type reading struct {
	at    time.Time
	count int64
}

// read adds a reading, and returns how fast the count grows in a second, or 0 if that is not known yet.
func (s *speedometer) read(now time.Time, count int64) float64 {
	const kept = 30
	if n := len(*s); n > 0 && count < (*s)[n-1].count {
		*s = nil
	}
	*s = append((*s)[max(0, len(*s)-kept):], reading{now, count})
	if first := (*s)[0]; now.After(first.at) {
		return float64(count-first.count) / now.Sub(first.at).Seconds()
	}
	return 0
}

// describeProgress fits as much as it can into a width. Positions come at rate, and units of work at pace.
func describeProgress(p interp.Progress, rate, pace float64, elapsed time.Duration, width int) string {
	type item struct {
		text string
		rank int // the highest is the first to go
	}
	var items []item
	if p.Game != "" {
		items = append(items, item{clip(p.Game, 20) + ": " + roughly(float64(p.Positions)) + " positions", 0})
	} else {
		items = append(items, item{"working for " + timeSpan(elapsed.Seconds()), 1})
	}
	if rate >= 1 {
		items = append(items, item{roughly(rate) + "/s", 4})
	}
	if p.Memory > 0 {
		items = append(items, item{fmt.Sprintf("%d MiB", max(1, p.Memory>>20)), 3})
	}
	if p.Total > 0 && p.Done <= p.Total {
		const length = 20
		share := float64(p.Done) / float64(p.Total)
		filled := int(share * length)
		items = append(items, item{"[" + strings.Repeat("#", filled) + strings.Repeat("-", length-filled) + "]", 5})
		items = append(items, item{fmt.Sprintf("%d%%", int(100*share)), 1})
		if pace > 0 {
			items = append(items, item{timeSpan(float64(p.Total-p.Done)/pace) + " left", 2})
		}
	}
	for {
		texts := make([]string, len(items))
		for i, item := range items {
			texts[i] = item.text
		}
		if line := strings.Join(texts, "  "); cells(line) <= width || len(items) == 1 {
			return clip(line, width)
		}
		least := slices.MaxFunc(items, func(a, b item) int { return cmp.Compare(a.rank, b.rank) })
		items = slices.DeleteFunc(items, func(i item) bool { return i == least })
	}
}

// roughly returns a count such as 950, 12.3k or 4.0M.
func roughly(n float64) string {
	if n < 1000 {
		return fmt.Sprintf("%.0f", n)
	}
	units := "kMGTPE"
	for n /= 1000; n >= 999.95 && len(units) > 1; n /= 1000 {
		units = units[1:]
	}
	return fmt.Sprintf("%.1f%c", n, units[0])
}

func timeSpan(seconds float64) string {
	const minute, hour, day, year = 60, 3600, 24 * 3600, 365 * 24 * 3600
	switch {
	case seconds < 100:
		return fmt.Sprintf("%.0f s", max(1, seconds))
	case seconds < 100*minute:
		return fmt.Sprintf("%.0f min", seconds/minute)
	case seconds < 2*day:
		return fmt.Sprintf("%.0f h", seconds/hour)
	case seconds < 2*year:
		return fmt.Sprintf("%.0f days", seconds/day)
	}
	return "years"
}
