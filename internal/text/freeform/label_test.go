package freeform_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/npuzzle/npuzzle"
)

func TestTitlesAndLabelsHaveTheNamesOfFields(t *testing.T) {
	const start, goal = "2 8 3/1 6 4/7 0 5", "1 2 3/8 0 4/7 6 5"
	for _, names := range [][2]string{
		{"Start", "End"}, {"From", "To"}, {"initial", "desired"}, {"Scrambled", "Solved"}, {"input", "goalstate"}, {"s", "goal_list"},
	} {
		for _, layout := range []string{"%1:\n%s\n%2:\n%g\n", "%1 = %s\n%2 = %g\n", "%1\n%s\n\n%2\n%g\n", "%2: %g\n%1: %s\n"} {
			text := strings.NewReplacer("%1", names[0], "%2", names[1], "%s", start, "%g", goal).Replace(layout)
			assert.Equal(t, []string{toSpiral, toSpiral}, readText(t, text+text), "%q", text)
		}
	}
	assert.Equal(t, []string{toSpiral}, readText(t, start+"\nGoal:\nspiral"))
}

func TestALineThatCannotChangeThePuzzleIsSkipped(t *testing.T) {
	for _, line := range []string{
		"The end", "Solved: true", "End: 10:30", "Distance to goal: 6", "From: the book", "Solution.", "Caf\xe9", "Seed: 12345678",
		"Printed on 12/25/26 at 10:30", "A 3x3 puzzle", "Q.",
	} {
		assert.Equal(t, []string{eight, centred}, readText(t, eight+"\nPuzzle 2\n"+centred+"\n"+line), line)
	}
}

func TestALineThatMayChangeThePuzzleIsAnError(t *testing.T) {
	const sixteen = "\n1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15"
	for text, want := range map[string]string{
		"egczfhzd.":                             "too large",
		"r g g r/y r y y/r _ g y":               `"r" is neither`,
		"rggr/yryy/r_gy":                        "line 2",
		"rgg\nyry\nr_g":                         "line 2",
		"red green _":                           "line 2",
		"🟥 🟩 🟥/🟩 _ 🟥":                           "line 2",
		"easy 413726058":                        "line 2",
		"413/726/058 easy":                      "line 2",
		"1 2 3 is the last row":                 "line 2",
		"Red: 4,8\n" + gridOf(eight):            `"Red"`,
		"Red: 4,8,2":                            `"Red"`,
		"Puzzle 2: 41372605":                    "line 2",
		"Goal: blank first":                     "unknown goal",
		"Goal is spiral":                        `"Goal: spiral"`,
		"Gaol: first":                           `"Gaol"`,
		"Start: " + eight + "\nGaol:\n" + eight: `"Gaol" may be meant`,
		"END\n" + eight + "\nEND":               "no goal follows",
		"Size: 2x8" + sixteen:                   `"2x8" on line 2`,
		"Width: 8" + sixteen:                    `"8" on line 2`,
		"{'board': [1,2,3,0], 'rows': 2}":       "only as JSON",
		"4 1 3\n7 2 6\n\x96 5 8":                "UTF-8",
		"4\xa0\xa01\xa0\xa03":                   "UTF-8",
		"S\x00t\x00a\x00r\x00t\x00":             "UTF-8",
	} {
		assert.Contains(t, strings.Join(readText(t, centred+"\n"+text), ";"), want, "%q", text)
	}
	r := npuzzle.NewReader(strings.NewReader("dacbz."))
	r.Rows, r.Cols = 2, 3
	assert.Len(t, readAll(t, r), 1)
}
