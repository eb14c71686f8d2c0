package render

import (
	"image"
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// mostShapes is how many points or cells are drawn as a shape each. More are
// painted into one image, which takes a bounded time and space.
const mostShapes = 3000

// onPixel rounds to a whole pixel, so that images stay sharp and neighbouring cells show no seam.
func onPixel(x, y vg.Length) vg.Point {
	round := func(l vg.Length) vg.Length { return vg.Length(math.Round(float64(l*pixelsPerPoint))) / pixelsPerPoint }
	return vg.Point{X: round(x), Y: round(y)}
}

// A raster is a transparent image that covers an area of the picture pixel for pixel.
type raster struct {
	*image.NRGBA
	area          vg.Rectangle
	width, height int
}

func newRaster(area vg.Rectangle) raster {
	r := raster{area: vg.Rectangle{Min: onPixel(area.Min.X, area.Min.Y), Max: onPixel(area.Max.X, area.Max.Y)}}
	r.width, r.height = max(int(r.area.Size().X*pixelsPerPoint), 1), max(int(r.area.Size().Y*pixelsPerPoint), 1)
	r.NRGBA = image.NewNRGBA(image.Rect(0, 0, r.width, r.height))
	return r
}

// stamp paints a square around a pixel, counted from the bottom left.
func (r raster) stamp(x, y, size int, c color.NRGBA) {
	for dy := range size {
		for dx := range size {
			r.SetNRGBA(x+dx-size/2, r.height-1-y+dy-size/2, c)
		}
	}
}

// A scatterLayer draws the points of a scatter plot.
type scatterLayer struct{ *picture }

// laneHeight is the part of the vertical axis for the lane of a mark, below 0.
const laneHeight = 0.08

// fitAxis labels the vertical axis, and extends it to the lanes.
func (l scatterLayer) fitAxis(axis *plot.Axis) {
	var ticks plot.ConstantTicks
	if l.values != nil {
		ticks = l.ticks(l.values, l.values.ticks(12))
	} else {
		axis.Max = 0
	}
	for _, mark := range l.lanes() {
		ticks = append(ticks, plot.Tick{Value: l.lane(mark), Label: mark.String()})
		axis.Min = l.lane(mark) - laneHeight/2
	}
	axis.Tick.Marker = ticks
}

func (l scatterLayer) lane(mark Cell) float64 {
	if mark.kind == lostKind && l.counts[wonPoint] > 0 {
		return -1.5 * laneHeight
	}
	return -0.5 * laneHeight
}

// Plot implements [plot.Plotter].
func (l scatterLayer) Plot(canvas draw.Canvas, axes *plot.Plot) {
	toX, toY := axes.Transforms(&canvas)
	for _, tick := range axes.Y.Tick.Marker.Ticks(0, 1) {
		y := toY(tick.Value)
		canvas.StrokeLine2(draw.LineStyle{Color: color.Gray{Y: 0xe6}, Width: 0.5}, canvas.Min.X, y, canvas.Max.X, y)
	}
	place := func(row int) vg.Point {
		at := vg.Point{X: toX(l.x.fraction(l.xSlot(row)))}
		if result := l.table.results().at(row); result.isMark() {
			at.Y = toY(l.lane(result))
		} else {
			at.Y = toY(l.values.fraction(l.valueSlot(row)))
		}
		return at
	}

	rows := l.table.rows
	if rows <= mostShapes {
		radius := vg.Length(min(max(36/math.Sqrt(float64(rows)), 1.2), 4))
		for row := range rows {
			l.stepSlowly()
			canvas.DrawGlyphNoClip(draw.GlyphStyle{Color: classColor(l.class(row)), Radius: radius, Shape: draw.CircleGlyph{}}, place(row))
		}
		return
	}

	const crowd, overhang = 50_000, 3
	size := 3
	if rows > crowd {
		size = 2
	}
	r := newRaster(draw.Crop(canvas, -overhang, overhang, -overhang, overhang).Rectangle)
	for _, k := range []class{plainPoint, wonPoint, losingPoint} {
		if k == losingPoint && l.counts[k] <= mostShapes {
			size = 5 // a few among so many would be lost
		}
		for row := 0; row < rows && l.counts[k] > 0; row++ {
			if l.step(); l.class(row) == k {
				at := place(row).Sub(r.area.Min).Scale(pixelsPerPoint)
				r.stamp(int(at.X), int(at.Y), size, classColor(k))
			}
		}
	}
	canvas.DrawImage(r.area, pacedImage{r.NRGBA, l.pacer})
}

// A heatLayer draws the cells of a heat map.
type heatLayer struct{ *picture }

func (l heatLayer) color(row int) color.NRGBA {
	if k := l.class(row); k != plainPoint {
		return classColor(k)
	}
	return rampColor(l.heat(l.valueSlot(row), l.values.last))
}

// Plot implements [plot.Plotter].
func (l heatLayer) Plot(canvas draw.Canvas, _ *plot.Plot) {
	const leastMark = 4 // pixels across for a cell that must be seen
	r := newRaster(canvas.Rectangle)
	s := l.sample(r.width, r.height)
	if len(s.rows) <= mostShapes {
		l.drawCells(canvas, s)
		return
	}
	for y := range r.height {
		for x := range r.width {
			l.step()
			if row, ok := s.at(x*s.width/r.width, y*s.height/r.height); ok {
				r.stamp(x, y, 1, l.color(row))
			}
		}
	}
	sparse := l.table.rows*leastMark*leastMark < len(s.rows)
	for y := range s.height {
		for x := range s.width {
			l.step()
			// Only while they are few, or they would cover their neighbours.
			if row, ok := s.at(x, y); ok && (sparse || l.rare(row) && l.rareCount <= 4*mostShapes) {
				r.stamp((2*x+1)*r.width/(2*s.width), (2*y+1)*r.height/(2*s.height), leastMark, l.color(row))
			}
		}
	}
	canvas.DrawImage(r.area, pacedImage{r.NRGBA, l.pacer})
}

// drawCells draws a rectangle for each cell, with its value if all of those fit.
func (l heatLayer) drawCells(canvas draw.Canvas, s sample) {
	corner := func(x, y int) vg.Point {
		return onPixel(canvas.X(float64(x)/float64(s.width)), canvas.Y(float64(y)/float64(s.height)))
	}
	style := l.style(labelSize)
	style.XAlign, style.YAlign = text.XCenter, middleOfDigits(style, 0)
	results, widest := l.table.results(), 0
	for row := range l.table.rows {
		l.step()
		widest = max(widest, len(results.at(row).String()))
	}
	size := corner(1, 1).Sub(corner(0, 0))
	numbered := !results.all(boolKind) && size.X >= vg.Length(widest+1)*labelAdvance && size.Y >= 1.4*labelSize

	for y := range s.height {
		for x := range s.width {
			row, ok := s.at(x, y)
			if !ok {
				continue
			}
			l.stepSlowly()
			cell, background := vg.Rectangle{Min: corner(x, y), Max: corner(x+1, y+1)}, l.color(row)
			fill(canvas, cell, background)
			if numbered {
				if style.Color = inkColor; color.GrayModel.Convert(background).(color.Gray).Y < 0x88 {
					style.Color = color.White
				}
				canvas.FillText(style, cell.Min.Add(cell.Max).Scale(0.5), results.at(row).String())
			}
		}
	}
}
