package draw

import (
	"encoding/xml"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
)

func TestEveryTileSlidesFromItsStartToItsGoal(t *testing.T) {
	b := npuzzle.MustParse("2 8 3/1 6 4/7 0 5 -> spiral")
	text, err := Animation(b, npuzzle.Moves{npuzzle.Up, npuzzle.Up, npuzzle.Left, npuzzle.Down, npuzzle.Right})
	require.NoError(t, err)
	assert.NotContains(t, text, "hsl(")
	var svg struct {
		Tiles []struct {
			Transform string `xml:"transform,attr"`
			Number    int    `xml:"text"`
			Animation struct {
				Times     string `xml:"keyTimes,attr"`
				Positions string `xml:"values,attr"`
			} `xml:"animateTransform"`
		} `xml:"g"`
	}
	require.NoError(t, xml.Unmarshal([]byte(text), &svg))
	require.Len(t, svg.Tiles, 8)
	for _, tile := range svg.Tiles {
		start, goal := cellPosition(b.Find(tile.Number)), cellPosition(b.Home(tile.Number))
		assert.Equal(t, "translate("+start+")", tile.Transform)
		if start == goal {
			continue
		}
		times, positions := strings.Split(tile.Animation.Times, ";"), strings.Split(tile.Animation.Positions, ";")
		require.Len(t, times, len(positions))
		assert.True(t, slices.IsSorted(times))
		last := len(times) - 1
		assert.Equal(t, []string{"0.00000", "1.00000", start, goal}, []string{times[0], times[last], positions[0], positions[last]})
	}
}

func TestPastel(t *testing.T) {
	assert.Equal(t, []string{"#f0a8a8", "#a8f0a8", "#a8a8f0"}, []string{pastel(0), pastel(120), pastel(240)})
}
