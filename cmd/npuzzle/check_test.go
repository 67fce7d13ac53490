package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestCheck(t *testing.T) {
	const board, byTile = "8 2 0/4 6 1/3 7 5", "R2U2LDLDRURDLULDRULURDLU"
	assert.Equal(t, result{out: "solved in 24 moves\n"}, run(t, "", "check", board, byTile, "--notation", "tile"))
	assert.Equal(t,
		result{"move 1 is illegal: the blank cannot go right\nthe moves do solve it under --notation tile\n", "", statusUnsolved},
		run(t, "", "check", board, byTile))
	assert.Equal(t,
		result{"move 1 is illegal: no tile can go up\nthe moves do solve it under --notation blank\n", "", statusUnsolved},
		run(t, "", "check", "--notation=tile", spiral, "UULDR"))
	assert.Equal(t,
		result{"not solved: after 1 move the board is 4 1 3/0 2 6/7 5 8\n", "", statusUnsolved},
		run(t, "up", "check", tempFile(t, easy), "-"))

	solution := run(t, "", "solve", easy).out
	assert.Equal(t, statusOK, run(t, easy, "check", "-", tempFile(t, solution)).status)
	assert.Equal(t, statusOK, run(t, "\xff\xfeR\x00\r\x00\n\x00", "check", "1 2/0 3", "-").status)
}

func TestCheckReadsLongListsInPieces(t *testing.T) {
	laps := strings.Repeat("up,left1 down;RIGHT ", 30_000)
	assert.Equal(t, "solved in 240000 moves\n", run(t, laps+"# a long rule\n"+laps, "check", "1 2/3 0", "-").out)

	r := run(t, "\n"+laps+"x", "check", "1 2/3 0", "-")
	assert.Equal(t, statusBadInput, r.status)
	assert.Contains(t, r.err, "line 2, column 600001")
	assert.Contains(t, run(t, "", "check", "1 2/3 0", "u99999999d99999999").err, "beyond 128000000")
}
