package game

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/format"
)

func playLines(t *testing.T, g *Game, commands string) string {
	t.Helper()
	var out strings.Builder
	require.NoError(t, g.PlayLines(t.Context(), strings.NewReader(commands), &out))
	return out.String()
}

func TestDialogue(t *testing.T) {
	const before = "1 2 \n  3 \n\n"
	want := before + "Enter command or 'done' to finish\n" +
		prompt + before +
		prompt + shortHelp + "\n" +
		prompt + "1 2 \n3   \n\nWINNING BOARD!!\n\n" + prompt
	for _, commands := range []string{"l\njump\n  R \r\nDone\nu\n", "l\n\nr"} {
		assert.Equal(t, want, playLines(t, newGame("1 2/0 3", format.Blank), commands))
	}
}

func TestCommands(t *testing.T) {
	out := playLines(t, newGame(easy, format.Blank), "undo\nu u\nHint\nundo\nsolve\nsolve\nhelp\nshuffle\nundo\n")
	replies := strings.Split(out, prompt)[1:]
	assert.Equal(t, []string{
		"Nothing to undo.\n",
		"  1 3 \n4 2 6 \n7 5 8 \n\n",
		"Hint: r (tile 1 left), 4 moves to go.\n",
		"4 1 3 \n  2 6 \n7 5 8 \n\n",
		"URDDR  # 5 moves\n1 2 3 \n4 5 6 \n7 8   \n\nWINNING BOARD!!\n\n",
		"The board is solved; try shuffle.\n",
		Commands + "\n",
	}, replies[:7])
	assert.NotContains(t, replies[7], "WINNING")
	assert.Equal(t, "Nothing to undo.\n", replies[8])
}

func TestHintSolutionAndWinAgreeOnTheCost(t *testing.T) {
	out := playLines(t, newGame("2 3 6/1 0 7/4 8 5 costs heavy", format.Blank), "hint\nsolve\n")
	assert.Contains(t, out, "12 moves to go, at a cost of 63.\n")
	assert.Contains(t, out, "# 12 moves, cost 63\n")
	assert.Contains(t, out, "Your moves cost 63.\n")
}

func TestBadListOfTilesMovesNothing(t *testing.T) {
	g := newGame(easy, format.Number)
	assert.Contains(t, playLines(t, g, "5 8 x"), "Type a tile's number")
	assert.Equal(t, easy, g.board.Line())
}
