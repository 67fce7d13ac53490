package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestPublishedDialogue(t *testing.T) {
	assert.Equal(t, result{out: dataFile(t, "game.out")}, run(t, dataFile(t, "game.in")))
}

func TestGameFlags(t *testing.T) {
	args := []string{"--size", "2x3", "--goal", "first", "--shuffle", "--seed", "5", "--keys"}
	r := run(t, "solve\n", args...)
	assert.Equal(t, r, run(t, "solve\n", args...))
	assert.Contains(t, r.out, "  1 2 \n3 4 5 \n\nWINNING")
	assert.Contains(t, r.err, "--keys needs a terminal")
}

func TestPlayAcceptsEachNotation(t *testing.T) {
	for notation, moves := range map[string]string{"blank": "uuldr", "tile": "ddrul", "number": "6 8\n2,1\n8"} {
		assert.Equal(t, 1, strings.Count(run(t, moves, "play", "--notation", notation, spiral).out, "WINNING"), notation)
	}
	assert.Contains(t, run(t, "hint", "play", "--notation", "number", spiral).out, "Hint: 6 (tile 6 down)")
}

func TestPlayLength(t *testing.T) {
	board := run(t, "", "shuffle", "--size", "3", "--length", "6", "--seed", "2").out
	moves := run(t, board, "solve", "--json").records(t)[0].Moves
	r := run(t, moves+"\nshuffle\nsolve\n", "play", "--size", "3", "--length", "6", "--seed", "2")
	assert.Equal(t, 2, strings.Count(r.out, "You took 6 moves; par is 6."))
	assert.Equal(t, statusUnsolved, run(t, "", "play", "--size", "2", "--length", "7").status)
}

func TestPlayWarnsAboutUnsolvableBoard(t *testing.T) {
	r := run(t, "hint\n", "play", unsolvable)
	assert.Contains(t, r.err, "warning: no moves")
	assert.Contains(t, r.out, "No solution: unsolvable")
}
