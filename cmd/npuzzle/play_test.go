package main

import (
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
)

func TestThePublishedDialogue(t *testing.T) {
	assert.Equal(t, result{out: dataFile(t, "game.out")}, run(t, dataFile(t, "game.in")))
}

func TestDialogue(t *testing.T) {
	const before = "1 2 \n  3 \n\n"
	want := before + "Enter command or 'done' to finish\n" +
		prompt + before +
		prompt + gameHelp + "\n" +
		prompt + "1 2 \n3   \n\nWINNING BOARD!!\n\n" + prompt
	assert.Equal(t, result{out: want}, run(t, "l\njump\n  R \r\nDone\nu\n", "play", "1 2/0 3"))
	assert.Equal(t, result{out: want}, run(t, "l\n\nr", "play", "1 2/0 3"))
}

func TestGameCommands(t *testing.T) {
	r := run(t, "undo\nu u\nHint\nundo\nsolve\nsolve\nhelp\nshuffle\nundo\n", "play", "--seed", "1", easy)
	replies := strings.Split(r.out, prompt)[1:]
	assert.Equal(t, []string{
		"Nothing to undo.\n",
		"  1 3 \n4 2 6 \n7 5 8 \n\n",
		"Hint: r (tile 1 left), 4 moves to go.\n",
		"4 1 3 \n  2 6 \n7 5 8 \n\n",
		"URDDR  # 5 moves\n1 2 3 \n4 5 6 \n7 8   \n\nWINNING BOARD!!\n\n",
		"The board is solved; try shuffle.\n",
		gameManual + "\n",
	}, replies[:7])
	assert.NotContains(t, replies[7], "WINNING")
	assert.Equal(t, "Nothing to undo.\n", replies[8])

	r = run(t, "hint\n", "play", stuck)
	assert.Contains(t, r.err, "warning: no moves")
	assert.Contains(t, r.out, "No solution: unsolvable")
}

func TestGameFlags(t *testing.T) {
	args := []string{"--size", "2x3", "--goal", "first", "--shuffle", "--seed", "5", "--keys"}
	r := run(t, "solve\n", args...)
	assert.Equal(t, r, run(t, "solve\n", args...))
	assert.Contains(t, r.out, "  1 2 \n3 4 5 \n\nWINNING")
	assert.Contains(t, r.err, "--keys needs a terminal")
}

func TestKeys(t *testing.T) {
	var screen strings.Builder
	typing := iotest.OneByteReader(strings.NewReader("\x1b[A\x1bOA\x1b[1;5C\x1bRzh?s\x03u"))
	p := &playing{app: &app{in: typing, out: &screen}}
	p.board, p.guide = npuzzle.MustParse(easy), new(npuzzle.Guide)
	require.NoError(t, p.followKeys(t.Context()))
	assert.Equal(t, "UU", p.history[:2].String())
	assert.True(t, p.board.IsWinner())
	assert.Equal(t, statusInterrupted, p.status)
	assert.Contains(t, screen.String(), "\x1b[H1   3 \x1b[K\r\n4 2 6 \x1b[K\r\n")
	assert.Contains(t, screen.String(), "Hint: ")
	assert.Contains(t, screen.String(), "WINNING BOARD!!")
}
