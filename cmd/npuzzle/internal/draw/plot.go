package draw

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/search"
)

// A Point is a solution length (X) and the mean number of boards generated at that length (Y).
type Point struct{ X, Y float64 }

// A Curve is the points of one search, in order of increasing X.
type Curve struct {
	Name   string // written into the SVG as it is, so it must not contain markup
	Points []Point
}

// Plot returns an SVG of the curves, with a linear x axis, a logarithmic y axis and a legend.
// There must be at least one curve, every curve must have a point, and every Y must be at least 1.
func Plot(curves []Curve) string { return newPlot(curves).svg() }

// A plot is a set of curves with the axes chosen for them.
type plot struct {
	curves             []Curve
	minX, maxX         float64
	tickStep           float64 // between labels on the x axis
	minPower, maxPower int     // the range of the y axis, as powers of ten
}

// The layout of a plot, in SVG user units. The origin is the top left corner of the frame.
const (
	frameWidth, frameHeight      = 480, 320
	leftMargin, topMargin        = 76, 20
	bottomMargin                 = 56
	legendWidth, legendRowHeight = 210, 22
)

// Curves differ in marker and dash pattern as well as in colour, so that they can be distinguished
// in greyscale. The lengths of the three lists are coprime, so the first 140 curves all differ.
var (
	curveColours = []string{"#000000", "#c44e00", "#0060a0", "#007a59", "#a04080", "#666666", "#8a6d00"}
	curveDashes  = []string{"none", "8 4", "2 3", "10 3 2 3"}
	curveMarkers = []string{
		"M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0z", // circle
		"M-3.5-3.5h7v7h-7z",                  // square
		"M0-5L4.5 3.5h-9z",                   // triangle
		"M0-5L5 0L0 5L-5 0z",                 // diamond
		"M-4-4L4 4M-4 4L4-4",                 // cross
	}
)

// newPlot chooses axes that contain all the points.
func newPlot(curves []Curve) *plot {
	p := &plot{curves: slices.Clone(curves), minX: math.Inf(1), minPower: math.MaxInt}
	for _, c := range curves {
		for _, point := range c.Points {
			power := int(math.Log10(point.Y))
			p.minX, p.maxX = min(p.minX, point.X), max(p.maxX, point.X)
			p.minPower, p.maxPower = min(p.minPower, power), max(p.maxPower, power+1)
		}
	}
	const maxTicks = 14
	p.tickStep = 1
	for i := 0; (p.maxX-p.minX)/p.tickStep > maxTicks; i++ {
		p.tickStep *= []float64{2, 2.5, 2}[i%3] // 2, 5, 10, 20, 50 and so on
	}
	// Extend the x axis to the next tick on each side, so that no point lies on the frame.
	p.minX = p.tickStep * math.Ceil(p.minX/p.tickStep-1)
	p.maxX = p.tickStep * math.Floor(p.maxX/p.tickStep+1)

	// Put the legend in the same order as the right-hand ends of the curves.
	slices.SortStableFunc(p.curves, func(a, b Curve) int {
		return cmp.Compare(b.Points[len(b.Points)-1].Y, a.Points[len(a.Points)-1].Y)
	})
	return p
}

// frameX converts an x value to a distance from the left of the frame.
func (p *plot) frameX(x float64) float64 { return frameWidth * (x - p.minX) / (p.maxX - p.minX) }

// frameY converts a y value to a distance from the top of the frame.
func (p *plot) frameY(y float64) float64 {
	return frameHeight * (float64(p.maxPower) - math.Log10(y)) / float64(p.maxPower-p.minPower)
}

func (p *plot) svg() string {
	width := leftMargin + frameWidth + legendWidth
	height := topMargin + max(frameHeight+bottomMargin, legendRowHeight*(len(p.curves)+1))
	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" role="img" width="%d" height="%d" `+
		`viewBox="0 0 %[1]d %[2]d" font-family="sans-serif" font-size="13">`+"\n", width, height)
	svg.WriteString("<title>Boards generated against the length of the shortest solution</title>\n")
	fmt.Fprintf(&svg, `<rect width="%d" height="%d" fill="#fff"/>`+"\n", width, height)
	fmt.Fprintf(&svg, `<g transform="translate(%d %d)">`+"\n", leftMargin, topMargin)
	p.drawAxes(&svg)
	for i := range p.curves {
		p.drawCurve(&svg, i)
	}
	return svg.String() + "</g>\n</svg>\n"
}

func (p *plot) drawAxes(svg *strings.Builder) {
	for power := p.minPower; power <= p.maxPower; power++ {
		y := p.frameY(math.Pow10(power))
		fmt.Fprintf(svg, `<path d="M0 %.1fh%d" stroke="#ddd"/>`, y, frameWidth)
		fmt.Fprintf(svg, `<text x="-8" y="%.1f" text-anchor="end">10<tspan dy="-6" font-size="10">%d</tspan></text>`+
			"\n", y+5, power)
	}
	for x := p.minX; x <= p.maxX; x += p.tickStep {
		fmt.Fprintf(svg, `<path d="M%.1f %dv5" stroke="#000"/>`, p.frameX(x), frameHeight)
		fmt.Fprintf(svg, `<text x="%.1f" y="%d" text-anchor="middle">%.0f</text>`+"\n", p.frameX(x), frameHeight+20, x)
	}
	fmt.Fprintf(svg, `<rect width="%d" height="%d" fill="none" stroke="#000"/>`+"\n", frameWidth, frameHeight)
	fmt.Fprintf(svg, `<text x="%d" y="%d" text-anchor="middle">Moves in the shortest solution</text>`+"\n",
		frameWidth/2, frameHeight+44)
	fmt.Fprintf(svg, `<text transform="translate(-50 %d) rotate(-90)" text-anchor="middle">`+
		"Boards generated (mean, log scale)</text>\n", frameHeight/2)
}

// drawCurve draws curve i and its row in the legend.
func (p *plot) drawCurve(svg *strings.Builder, i int) {
	const sampleLeft, sampleWidth = frameWidth + 16, 44
	legendY := float64(legendRowHeight*i + legendRowHeight/2)
	fmt.Fprintf(svg, `<g stroke="%s" stroke-width="1.7" fill="#fff">`+"\n", curveColours[i%len(curveColours)])

	markers := []Point{{sampleLeft + sampleWidth/2, legendY}}
	var vertices []string
	for _, point := range p.curves[i].Points {
		marker := Point{p.frameX(point.X), p.frameY(point.Y)}
		markers = append(markers, marker)
		vertices = append(vertices, fmt.Sprintf("%.1f %.1f", marker.X, marker.Y))
	}
	fmt.Fprintf(svg, `<path d="M%d %.1fh%dM%s" fill="none" stroke-dasharray="%s"/>`+"\n",
		sampleLeft, legendY, sampleWidth, strings.Join(vertices, "L"), curveDashes[i%len(curveDashes)])
	for _, marker := range markers {
		fmt.Fprintf(svg, `<path transform="translate(%.1f %.1f)" d="%s"/>`+"\n",
			marker.X, marker.Y, curveMarkers[i%len(curveMarkers)])
	}
	fmt.Fprintf(svg, `</g><text x="%d" y="%.1f">%s</text>`+"\n", sampleLeft+sampleWidth+8, legendY+4, p.curves[i].Name)
}

// PlotSummary returns an SVG of the mean number of boards generated against length, with a curve for each
// Search. It is an error if there are no points.
func PlotSummary(rows []search.Row) (string, error) {
	var curves []Curve
	for _, row := range rows {
		if row.Solved == 0 || row.Mean().Generated == 0 {
			continue // zero cannot be shown on a logarithmic axis
		}
		name := string(row.Algorithm)
		if row.Algorithm.IsInformed() {
			name += ", " + string(row.Heuristic)
		}
		i := slices.IndexFunc(curves, func(c Curve) bool { return c.Name == name })
		if i < 0 {
			i = len(curves)
			curves = append(curves, Curve{Name: name})
		}
		curves[i].Points = append(curves[i].Points, Point{X: float64(row.Length), Y: row.Mean().Generated})
	}
	if len(curves) == 0 {
		return "", errors.New("there is nothing to plot, because no search solved a board that needs any moves")
	}
	return Plot(curves), nil
}
