package render

import (
	"image/color"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A colorKey stands right of a picture: a swatch for each class and, in a heat
// map, one for each value or, if they are many, a bar with the whole ramp.
type colorKey struct {
	style    text.Style
	swatches []swatch
	bar      *scale
}

type swatch struct {
	color   color.Color
	meaning string
}

// Sizes in a key, in points.
const (
	keyMargin   = 16
	swatchSize  = 14
	swatchPitch = 20
	barTicks    = 10
)

func (p *picture) newKey() colorKey {
	const mostSwatches = 16
	key := colorKey{style: p.style(labelSize)}
	key.style.YAlign = middleOfDigits(key.style, 0)
	for _, k := range []class{losingPoint, wonPoint} {
		if p.counts[k] > 0 {
			key.swatches = append(key.swatches, swatch{classColor(k), p.className(k)})
		}
	}
	switch {
	case p.counts[plainPoint] == 0:
	case !p.isHeatMap():
		if p.table.Losing != nil {
			key.swatches = append(key.swatches, swatch{classColor(plainPoint), "winning"})
		}
	case p.values.last < mostSwatches:
		for slot := range p.values.last + 1 {
			key.swatches = append(key.swatches, swatch{rampColor(p.heat(slot, p.values.last)), p.values.label(slot)})
		}
	default:
		key.bar = p.values
	}
	return key
}

func (k colorKey) width() (widest vg.Length) {
	for _, s := range k.swatches {
		widest = max(widest, k.style.Width(s.meaning))
	}
	if k.bar != nil {
		for _, slot := range k.bar.ticks(barTicks) {
			widest = max(widest, k.style.Width(k.bar.label(slot)))
		}
	}
	if widest == 0 {
		return 0
	}
	return keyMargin + swatchPitch + widest
}

// draw draws k downwards from its top left corner.
func (k colorKey) draw(canvas draw.Canvas, corner vg.Point, height vg.Length) {
	left, top, bottom := corner.X+keyMargin, corner.Y, corner.Y-height
	patch := func(from, to vg.Length, c color.Color) {
		fill(canvas, vg.Rectangle{Min: onPixel(left, from), Max: onPixel(left+swatchSize, to)}, c)
	}
	for _, s := range k.swatches {
		patch(top-swatchSize, top, s.color)
		canvas.FillText(k.style, vg.Point{X: left + swatchPitch, Y: top - swatchSize/2}, s.meaning)
		top -= swatchPitch
	}
	if k.bar == nil {
		return
	}
	const shades = 64
	top -= labelSize / 2
	level := func(heat float64) vg.Length { return bottom + vg.Length(heat)*(top-bottom) }
	for i := range shades {
		// Each patch reaches the top, under the later ones, so that no seam shows at any zoom.
		patch(level(float64(i)/shades), top, rampColor((float64(i)+0.5)/shades))
	}
	for _, slot := range k.bar.ticks(barTicks) {
		y := level(float64(slot) / float64(k.bar.last))
		canvas.StrokeLine2(draw.LineStyle{Color: inkColor, Width: 0.5}, left+swatchSize, y, left+swatchSize+3, y)
		canvas.FillText(k.style, vg.Point{X: left + swatchPitch, Y: y}, k.bar.label(slot))
	}
}
