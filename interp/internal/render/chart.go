package render

import (
	"fmt"
	"image/color"
)

// A class says how a point is drawn. Where points overlap, the higher class shows.
type class uint8

const (
	noPoint class = iota
	plainPoint
	wonPoint
	losingPoint
)

// A chart is a table with its scales: a scatter plot of the result against one
// variable, or a heat map of it over two.
type chart struct {
	*pacer
	table  *Table
	x, y   *scale // y is nil in a scatter plot
	values *scale // nil if every result is in a class of its own
	counts [losingPoint + 1]int

	// rare picks out the few results that a heat map is about, such as the losing
	// positions. They must not vanish when several points share a pixel.
	rare      func(row int) bool
	rareCount int
}

// CheckPlottable reports why a query with so many variables cannot be plotted.
func CheckPlottable(variables int) error {
	if variables != 1 && variables != 2 {
		return fmt.Errorf("a plot needs one variable (a scatter plot) or two (a heat map), but this has %d; a table can have any number", variables)
	}
	return nil
}

// newChart needs a table with at least one row, whose results are no text.
func newChart(t *Table, pace *pacer) *chart {
	c := &chart{pacer: pace, table: t, x: newScale(t.column(0), pace, nil)}
	results := t.results()
	trues := 0
	for row := range t.rows {
		pace.step()
		c.counts[c.class(row)]++
		if results.at(row) == Bool(true) {
			trues++
		}
	}
	if len(t.Variables) == 1 {
		c.values = newScale(results, pace, func(row int) bool { return !results.at(row).isMark() })
		return c
	}

	c.y = newScale(t.column(1), pace, nil)
	c.x.gather(t.column(0), pace)
	c.y.gather(t.column(1), pace)
	c.values = newScale(results, pace, func(row int) bool { return c.class(row) == plainPoint })
	few := func(count int) bool { return count > 0 && count <= t.rows/10 }
	switch {
	case few(c.counts[losingPoint]):
		c.rareCount = c.counts[losingPoint]
		c.rare = func(row int) bool { return c.class(row) == losingPoint }
	case results.all(boolKind) && (few(trues) || few(t.rows-trues)):
		c.rareCount = min(trues, t.rows-trues)
		c.rare = func(row int) bool { return results.at(row) == Bool(few(trues)) }
	default:
		c.rare = func(int) bool { return false }
	}
	return c
}

func (c *chart) isHeatMap() bool { return c.y != nil }

func (c *chart) class(row int) class {
	switch result := c.table.results().at(row); {
	case c.table.loses(result):
		return losingPoint
	case result.kind == wonKind:
		return wonPoint
	}
	return plainPoint
}

func (c *chart) xSlot(row int) uint64 { return c.x.slot(c.table.column(0).numbers.at(row)) }
func (c *chart) ySlot(row int) uint64 { return c.y.slot(c.table.column(1).numbers.at(row)) }
func (c *chart) valueSlot(row int) uint64 {
	return c.values.slot(c.table.results().numbers.at(row))
}

// lanes returns the marks that occur. Having no value, each gets a lane of its
// own under a scatter plot.
func (c *chart) lanes() (marks []Cell) {
	for _, mark := range []Cell{Mark(true), Mark(false)} {
		if c.table.results().seen[mark.kind] > 0 {
			marks = append(marks, mark)
		}
	}
	return marks
}

// A sample is a heat map at a given resolution. Each bin shows one of its own
// points, never an average, so every colour stands for a value that occurs there.
type sample struct {
	width, height int
	rows          []int32 // from the bottom left: 1 + the table's row, or 0 for none
}

// sample has one bin for each slot where that stays within the given size.
func (c *chart) sample(width, height int) sample {
	s := sample{width: c.x.bins(width), height: c.y.bins(height)}
	s.rows = make([]int32, s.width*s.height)
	for row := range c.table.rows {
		c.step()
		bin := &s.rows[c.y.bin(c.ySlot(row), s.height)*s.width+c.x.bin(c.xSlot(row), s.width)]
		if *bin == 0 || c.rare(row) {
			*bin = int32(row + 1)
		}
	}
	return s
}

func (s sample) at(x, y int) (row int, ok bool) {
	row = int(s.rows[y*s.width+x]) - 1
	return row, row >= 0
}

// className is the entry of a class in a colour key.
func (c *chart) className(k class) string {
	switch {
	case k == wonPoint:
		return "W: won"
	case c.table.results().seen[lostKind] == c.counts[losingPoint]:
		return "L: losing"
	case c.table.results().seen[lostKind] > 0:
		return c.table.Losing.String() + ", L: losing"
	}
	return c.table.Losing.String() + ": losing"
}

// heat returns how far along the colour ramp one of several shades lies, from 0 to 1.
func (c *chart) heat(shade, last uint64) float64 {
	switch {
	case last > 0:
		return float64(shade) / float64(last)
	case c.counts[plainPoint] == c.table.rows:
		return 1 // the only colour on the map
	}
	return 0 // the background of the other classes
}

func classColor(k class) color.NRGBA {
	switch k {
	case losingPoint:
		return color.NRGBA{0xd6, 0x27, 0x28, 0xff}
	case wonPoint:
		return color.NRGBA{0xf5, 0xb0, 0x41, 0xff}
	}
	return color.NRGBA{0x22, 0x5e, 0xa8, 0xff}
}

// rampColor follows ColorBrewer's yellow-green-blue scheme, which darkens
// steadily and leaves red free for the losing positions.
func rampColor(heat float64) color.NRGBA {
	stops := [...][3]float64{{237, 248, 217}, {199, 233, 180}, {127, 205, 187}, {65, 182, 196}, {29, 145, 192}, {34, 94, 168}, {37, 52, 148}, {8, 29, 88}}
	place := heat * float64(len(stops)-1)
	i := min(int(place), len(stops)-2)
	mix := func(channel int) uint8 {
		return uint8(stops[i][channel] + (place-float64(i))*(stops[i+1][channel]-stops[i][channel]) + 0.5)
	}
	return color.NRGBA{mix(0), mix(1), mix(2), 0xff}
}
