package main

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
)

func TestEveryTileSlidesFromItsCellToItsHome(t *testing.T) {
	file := filepath.Join(t.TempDir(), "solution.svg")
	require.Equal(t, result{out: "UULDR  # 5 moves\n"}, run(t, "", "solve", "--svg", file, spiral))
	text, err := os.ReadFile(file)
	require.NoError(t, err)
	var svg struct {
		Tiles []struct {
			Transform string `xml:"transform,attr"`
			Number    int    `xml:"text"`
			Animation struct {
				Times  string `xml:"keyTimes,attr"`
				Places string `xml:"values,attr"`
			} `xml:"animateTransform"`
		} `xml:"g"`
	}
	require.NoError(t, xml.Unmarshal(text, &svg))
	require.Len(t, svg.Tiles, 8)
	b := npuzzle.MustParse(spiral)
	for _, tile := range svg.Tiles {
		start, home := placeOf(b.Find(tile.Number)), placeOf(b.Home(tile.Number))
		assert.Equal(t, "translate("+start+")", tile.Transform)
		if start == home {
			continue
		}
		times, places := strings.Split(tile.Animation.Times, ";"), strings.Split(tile.Animation.Places, ";")
		assert.Len(t, times, len(places))
		assert.True(t, slices.IsSorted(times))
		assert.Equal(t, []string{"0.00000", "1.00000", start, home}, []string{times[0], times[len(times)-1], places[0], places[len(places)-1]})
	}
}

func TestPicturesThatAreRefused(t *testing.T) {
	file := filepath.Join(t.TempDir(), "solution.svg")
	r := run(t, run(t, "", "shuffle", "--size", "20").out, "solve", "--time", "0s", "--svg", file)
	assert.Equal(t, statusBadInput, r.status)
	assert.Contains(t, r.err, "too long to draw")
	assert.Contains(t, r.out, "not proven shortest")
	assert.NoFileExists(t, file)

	assert.Contains(t, run(t, "", "solve", "--svg", file, spiral, easy).err, "one board")
	assert.Contains(t, run(t, "", "solve", "--svg", filepath.Join(file, "below"), spiral).err, "--svg")
}
