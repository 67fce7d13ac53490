package freeform_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

// Near the goal, the first rows of both grids can pass for smaller boards.
func TestSideBySide(t *testing.T) {
	r := puzzletest.Seeded(43)
	for range 500 {
		rows, cols := 2+r.IntN(4), 2+r.IntN(3)
		start, goal := nearOrFar(r, rows, cols).Line(), nearOrFar(r, rows, cols).Line()
		want := readText(t, start+" -> "+goal)
		for _, style := range [][2]string{{"Start     Goal\n", "    "}, {"Start:\tGoal:\n", "\t"}, {"", "  ->  "}} {
			text, right := style[0], strings.Split(goal, "/")
			for i, left := range strings.Split(start, "/") {
				text += fmt.Sprintf("%-12s%s%s\n", left, style[1], right[i])
			}
			assert.Equal(t, want, readText(t, text), "%q", text)
		}
	}
}
