package render

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/png"
	"io"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/sgl/sgl/lang/source"
)

// Sizes in a picture, in points.
const (
	pixelsPerPoint = 2
	pictureWidth   = 760
	scatterHeight  = 420
	heatMapHeight  = 660
	pictureMargin  = 14
	titleSize      = 16
	nameSize       = 14
	labelSize      = 11
	labelAdvance   = 6 // about the width of a digit of labelSize
)

var inkColor = color.Gray{Y: 0x22}

// CheckPicture reports why [Table.SavePlot] would refuse path, before there is a table to lose.
func CheckPicture(path string) error { return checkTarget(path, "plot", ".png", ".svg") }

// SavePlot draws t as [Table.PrintPlot] does, but into a PNG or SVG file. If
// that fails, a file that was there stays whole. The notice, if not empty, tells
// the user of characters that no font could draw.
func (t *Table) SavePlot(path string, o Options) (notice string, err error) {
	if err := errors.Join(CheckPlottable(len(t.Variables)), CheckPicture(path)); err != nil {
		return "", err
	}
	return t.savePlot(path, systemFonts(), &pacer{poll: o.Poll})
}

func (t *Table) savePlot(path string, fontFiles []string, pace *pacer) (notice string, err error) {
	err = source.WriteFile(path, func(w io.Writer) error {
		if t.rows == 0 {
			return errors.New("there is nothing to plot, as the loop has no bindings")
		}
		p := &picture{chart: newChart(t, pace), spell: func(s string) string { return s }}
		height := vg.Length(scatterHeight)
		if p.isHeatMap() {
			height = heatMapHeight
		}
		isSVG := extension(path) == ".svg"
		if isSVG {
			fontFiles = nil // its text stays text, and the viewer finds a font
		}
		if p.lettering, err = newLettering(p.allText(), fontFiles); err != nil {
			return err
		}
		if isSVG {
			return p.writeSVG(w, height)
		}
		if !p.covers(p.allText()) {
			p.spell = func(s string) string { return escapeRunes(s, p.lacks) }
			notice = "no font was found for some characters, so they are drawn as codes; set SGL_FONT to a font file that has them, or plot to an .svg"
		}
		canvas := vgimg.NewWith(vgimg.UseWH(pictureWidth, height), vgimg.UseDPI(pixelsPerPoint*int(vg.Inch)))
		p.draw(draw.New(canvas))
		return png.Encode(w, pacedImage{canvas.Image(), pace})
	})
	return notice, err
}

// A picture is a chart on its way to a file. The plotting library lays out the
// title and the axes, which run from 0 to 1 and are labelled from the scales.
type picture struct {
	*chart
	lettering
	spell func(string) string // makes text drawable in the font
}

// A pacedImage lets the work of encoding or scaling an image be abandoned.
type pacedImage struct {
	image.Image
	pace *pacer
}

func (p pacedImage) At(x, y int) color.Color {
	p.pace.step()
	return p.Image.At(x, y)
}

func (p *picture) writeSVG(w io.Writer, height vg.Length) error {
	canvas := vgsvg.New(pictureWidth, height)
	p.draw(draw.New(canvas))
	var svg bytes.Buffer
	if _, err := canvas.WriteTo(&svg); err != nil {
		return err
	}
	// The library names no font to fall back on, and calls an embedded PNG a JPEG.
	_, err := strings.NewReplacer(
		`"font-family:Liberation Sans;`, `"font-family:Liberation Sans,Arial,Helvetica,sans-serif;`,
		`"data:image/jpg;`, `"data:image/png;`,
	).WriteString(w, svg.String())
	return err
}

// allText returns the characters that the font should have.
func (p *picture) allText() string {
	const enough = 1000 // labels; no axis shows nearly as many
	all := strings.Join(p.table.headings(), "") + "0aA"
	for v := range p.table.Variables {
		texts := p.table.column(v).texts
		for _, cell := range texts[:min(len(texts), enough)] {
			all += prefix(cell.String(), 24)
		}
	}
	return all
}

func (p *picture) draw(canvas draw.Canvas) {
	const longestTitle, longestName = 80, 48
	fill(canvas, canvas.Rectangle, color.White)
	canvas = draw.Crop(canvas, pictureMargin, -pictureMargin, pictureMargin, -pictureMargin)
	key := p.newKey()
	keyWidth := key.width()

	axes := plot.New()
	axes.BackgroundColor = nil
	axes.Title.Text, axes.Title.Padding = shorten(p.spell(p.table.title()), longestTitle), 10
	p.restyle(&axes.Title.TextStyle, titleSize)
	// The second heading is the vertical axis: a heat map's other variable, or a scatter plot's result.
	for i, axis := range []*plot.Axis{&axes.X, &axes.Y} {
		axis.Label.Text, axis.Label.Padding = shorten(p.spell(p.table.headings()[i]), longestName), 6
		axis.Min, axis.Max = 0, 1
		axis.Tick.Length = 4
		p.restyle(&axis.Label.TextStyle, nameSize)
		p.restyle(&axis.Tick.Label, labelSize)
	}
	axes.Y.Tick.Label.YAlign = middleOfDigits(axes.Y.Tick.Label, axes.Y.Tick.Label.FontExtents().Descent)
	axes.X.Tick.Marker = p.ticks(p.x, p.x.fittingTicks(12, int(pictureWidth-keyWidth-150)/labelAdvance))
	if p.isHeatMap() {
		axes.Y.Tick.Marker = p.ticks(p.y, p.y.ticks(12))
		axes.X.Padding, axes.Y.Padding = 1, 1
		axes.Add(heatLayer{p})
	} else {
		layer := scatterLayer{p}
		layer.fitAxis(&axes.Y)
		axes.Add(layer)
	}

	area := draw.Crop(canvas, 0, -keyWidth, 0, 0)
	axes.Draw(area)
	data := axes.DataCanvas(area)
	key.draw(canvas, vg.Point{X: area.Max.X, Y: data.Max.Y}, data.Size().Y)
}

// restyle changes the font of a style, and keeps its alignment.
func (p *picture) restyle(style *text.Style, size vg.Length) {
	ours := p.style(size)
	style.Color, style.Font, style.Handler = ours.Color, ours.Font, ours.Handler
}

func (p *picture) ticks(s *scale, slots []uint64) (ticks plot.ConstantTicks) {
	for _, slot := range slots {
		ticks = append(ticks, plot.Tick{Value: s.fraction(slot), Label: p.spell(s.label(slot))})
	}
	return ticks
}

func fill(canvas draw.Canvas, r vg.Rectangle, c color.Color) {
	canvas.SetColor(c)
	canvas.Fill(r.Path())
}
