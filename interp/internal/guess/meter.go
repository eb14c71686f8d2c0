package guess

import "cmp"

// A meter counts work, in units that take about a nanosecond.
type meter struct {
	used, limit int64
	polish      int64 // how long to look for a shorter formula with one in hand
	poll        func()
	nextPoll    int64
}

// The price of common steps.
const (
	nodeWork     = 8  // evaluating one node of a formula
	lookupWork   = 40 // finding or adding a key in a map
	pollInterval = 1_000_000
)

// fullEffort is the work that one problem gets.
const fullEffort = 1_300_000_000

func newMeter(p Problem) *meter {
	limit := fullEffort / 100 * int64(cmp.Or(p.Effort, 100))
	return &meter{limit: limit, polish: limit / 32, poll: p.Poll}
}

func (m *meter) charge(units int) {
	if m.used += int64(units); m.used >= m.nextPoll && m.poll != nil {
		m.nextPoll = m.used + pollInterval
		m.poll()
	}
}

func (m *meter) spent() bool { return m.used >= m.limit }

func (m *meter) left() int64 { return max(m.limit-m.used, 0) }

// within runs job with at most that many of the units that are left.
func (m *meter) within(units int64, job func()) {
	outer := m.limit
	m.limit = min(outer, m.used+units)
	job()
	m.limit = outer
}
