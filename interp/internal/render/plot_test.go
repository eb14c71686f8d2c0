package render

import (
	"encoding/xml"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestTextPlots(t *testing.T) {
	for _, c := range []struct {
		table *Table
		want  string
	}{
		{grundy(sequence(0, 4, race)), `
f(n)
1 +          *
0 +       o     o
W +    *
L + o
  +-+--+--+--+--+-
    0  1  2  3  4
          n
 o 0, L: losing`},
		{grundy(square(3, func(a, b int64) bool { return b <= a }, nimSum)), `
f(a, b)
  b
2 +    OO
1 +  OO33
0 +OO1122
  +-+---+
    0   2
      a
OO 0: losing   11 1   22 2   33 3`},
	} {
		if got := printed(t, c.table.PrintPlot, Options{Width: 40}); "\n"+got != c.want+"\n" {
			t.Errorf("got\n%swant%s", got, c.want)
		}
	}
}

func TestSamplingKeepsRarePoints(t *testing.T) {
	table := square(300, nil, func(a, b int64) Cell { return Bool(a == 151 && b == 77) })
	plot, _, _ := strings.Cut(printed(t, table.PrintPlot, Options{Width: 40}), "+--")
	if n := strings.Count(plot, "#"); n != 1 {
		t.Errorf("the one true cell shows %d times:\n%s", n, plot)
	}
}

func TestTicks(t *testing.T) {
	for want, table := range map[string]*Table{
		"0 20 40 60 80":              sequence(0, 99, Int),
		"-20 0 20 40":                sequence(-33, 47, Int),
		"1e18-10 1e18-5 1e18 1e18+5": sequence(1e18-12, 1e18+7, Int),
		"-2.5e17 0 2.5e17 5e17":      sequence(-1, 2, func(n int64) Cell { return Int(n * 25e16) }),
		"-5e18 0 5e18":               pairs("n", Int(0), Int(math.MinInt64), Int(1), Int(1), Int(2), Int(0), Int(3), Int(math.MaxInt64)),
		"123456789123 123456789124":  sequence(123456789123, 123456789124, Int),
		"false true":                 sequence(0, 1, func(n int64) Cell { return Bool(n == 0) }),
		"-1e9-1 -1e9 -1e9+1":         sequence(-1e9-1, -1e9+1, Int),
		"-9223372036854775808":       sequence(math.MinInt64, math.MinInt64, Int),
		"3 10 17":                    sequence(0, 2, func(n int64) Cell { return Int(3 + 7*n) }),
	} {
		s := newScale(table.results(), &pacer{}, nil)
		var labels []string
		for _, slot := range s.ticks(5) {
			labels = append(labels, s.label(slot))
		}
		if got := strings.Join(labels, " "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func savedPlot(t *testing.T, table *Table, extension string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "plot"+extension)
	if _, err := table.SavePlot(path, Options{}); err != nil {
		t.Fatal(err)
	}
	return readFile(t, path)
}

// svgTexts parses an SVG, and returns its pieces of text.
func svgTexts(t *testing.T, svg string) (texts []string) {
	t.Helper()
	for decoder := xml.NewDecoder(strings.NewReader(svg)); ; {
		token, err := decoder.Token()
		if err == io.EOF {
			return texts
		} else if err != nil {
			t.Fatal(err)
		}
		if text, ok := token.(xml.CharData); ok && strings.TrimSpace(string(text)) != "" {
			texts = append(texts, string(text))
		}
	}
}

func TestEveryShapeMakesAnSVG(t *testing.T) {
	for name, table := range plottable() {
		svg := savedPlot(t, table, ".svg")
		if texts := svgTexts(t, svg); len(texts) < 5 || strings.Contains(svg, `"NaN`) || strings.Contains(svg, "Inf,") {
			t.Errorf("%s: a broken picture, with the texts %q", name, texts)
		}
	}
}

func TestSVGHasTitleAxesAndKey(t *testing.T) {
	table := grundy(square(300, nil, nimSum))
	table.Expression, table.Variables = `取(甲, "<b>&")`, []string{"甲", "乙"}
	svg := savedPlot(t, table, ".svg")
	texts := svgTexts(t, svg)
	for _, want := range []string{table.Expression, "甲", "乙", "250", "0: losing", "500"} {
		if !slices.Contains(texts, want) {
			t.Errorf("no %q among %q", want, texts)
		}
	}
	if len(svg) > 1<<20 || !strings.Contains(svg, "data:image/png;") {
		t.Errorf("90,000 cells take %d bytes, want one embedded PNG", len(svg))
	}
}

// bounds returns the box around the pixels of one colour, left of a picture's key.
func bounds(picture image.Image, c color.NRGBA) (box image.Rectangle) {
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() * 85 / 100 {
			if color.NRGBAModel.Convert(picture.At(x, y)) == c {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

func TestPNGPutsPointsInTheirPlace(t *testing.T) {
	// Each has one losing point, a quarter of the way along and at the bottom.
	scatter := func(size int64) *Table {
		return sequence(0, size, func(n int64) Cell { return Int(min(max(n-size/4, size/4-n), 5)) })
	}
	heatMap := func(size int64) *Table {
		return square(size, nil, func(a, b int64) Cell { return Int(min((a^size/4)|b, 1)) })
	}
	for _, table := range []*Table{scatter(40), scatter(40_000), heatMap(40), heatMap(400)} {
		picture, err := png.Decode(strings.NewReader(savedPlot(t, grundy(table), ".png")))
		if err != nil {
			t.Fatal(err)
		}
		red, size := bounds(picture, classColor(losingPoint)), picture.Bounds().Size()
		if !red.In(image.Rect(size.X/4, size.Y*3/4, size.X/3, size.Y)) || red.Dx() < 3 {
			t.Errorf("%s, %d rows: the losing point is at %v of %v", table.Expression, table.Len(), red, size)
		}
	}
}

func TestMissingFontIsReported(t *testing.T) {
	folder := t.TempDir()
	broken := filepath.Join(folder, "broken.ttc")
	if err := os.WriteFile(broken, []byte("ttcf\x00\x01\x00\x00\x00\x00\x00\x01\x00\x00\x00\x04"), 0o644); err != nil {
		t.Fatal(err)
	}
	for name, wantNotice := range map[string]bool{"石子": true, "größe": false} {
		notice, err := pairs(name, Int(1), Int(2)).savePlot(filepath.Join(folder, "a.png"), []string{broken, "absent.ttf"}, &pacer{})
		if err != nil || strings.Contains(notice, "SGL_FONT") != wantNotice {
			t.Errorf("%s: got %q, %v", name, notice, err)
		}
	}
}

func TestInstalledChineseFontsLoad(t *testing.T) {
	tried := false
	for _, file := range systemFonts() {
		if _, err := os.Stat(file); err == nil && (strings.Contains(file, "wqy") || strings.Contains(file, "CJK")) {
			tried = true
			if l, err := newLettering("取石子(n)", []string{file}); err != nil || !l.covers("取石子(n)") {
				t.Errorf("%s was not used: %v", file, err)
			}
		}
	}
	if !tried {
		t.Skip("no Noto or WenQuanYi font is installed")
	}
}

func BenchmarkPlotMillionPoints(b *testing.B) {
	noise := func(n int64) Cell { return Int(n * n % 1000003 % 300) }
	for name, table := range map[string]*Table{
		"scatter": grundy(sequence(1, 1e6, noise)),
		"heatmap": grundy(square(1000, nil, func(a, b int64) Cell { return noise(1000*a + b) })),
	} {
		b.Run(name+"/terminal", func(b *testing.B) {
			for b.Loop() {
				if err := table.PrintPlot(io.Discard, Options{Color: true}); err != nil {
					b.Fatal(err)
				}
			}
		})
		for _, format := range []string{"png", "svg"} {
			b.Run(name+"/"+format, func(b *testing.B) {
				path := filepath.Join(b.TempDir(), "plot."+format)
				for b.Loop() {
					if _, err := table.SavePlot(path, Options{}); err != nil {
						b.Fatal(err)
					}
				}
				if info, err := os.Stat(path); err == nil {
					b.ReportMetric(float64(info.Size())/1e6, "MB/file")
				}
			})
		}
	}
}
