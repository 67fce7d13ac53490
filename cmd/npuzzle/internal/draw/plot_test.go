package draw

import (
	"encoding/xml"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/search"
)

func TestPlotContainsEveryPoint(t *testing.T) {
	for _, points := range [][]Point{{{5, 1}}, {{0, 10}, {24, 1000}}, {{2, 3.5}, {300, 4e9}}} {
		curves := []Curve{{Name: "search", Points: points}}
		p := newPlot(curves)
		for _, point := range points {
			x, y := p.frameX(point.X), p.frameY(point.Y)
			assert.True(t, 0 < x && x < frameWidth && 0 <= y && y <= frameHeight, "%v is drawn at %v, %v", point, x, y)
		}
		assert.NoError(t, xml.Unmarshal([]byte(Plot(curves)), new(struct{})))
	}
}

func TestLegendListsHighestCurveFirst(t *testing.T) {
	svg := Plot([]Curve{{"low", []Point{{1, 9}, {2, 10}}}, {"high", []Point{{1, 1}, {2, 50}}}})
	assert.Regexp(t, `(?s)>high<.*>low<`, svg)
}

func TestPlotSummaryHasACurveForEachSearch(t *testing.T) {
	var s search.Summary
	trial := search.Trial{Search: search.Search{Algorithm: "astar", Heuristic: "manhattan"}}
	s.Add(0, []search.Trial{trial})
	_, err := PlotSummary(s.Rows())
	assert.ErrorContains(t, err, "nothing to plot")

	trial.Solution.Stats.Generated = 7
	s.Add(4, []search.Trial{trial})
	svg, err := PlotSummary(s.Rows())
	assert.NoError(t, err)
	assert.Contains(t, svg, ">astar, manhattan<")
}
