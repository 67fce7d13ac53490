package game

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/format"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/grade"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

const easy = "4 1 3/7 2 6/0 5 8"

func newGame(board string, n format.Notation) *Game {
	return New(npuzzle.MustParse(board), Options{Notation: n, Random: puzzletest.Seeded(1)})
}

func TestUndoReversesEachMoveOfASlide(t *testing.T) {
	g := newGame(easy, format.Number)
	g.PlayTile(grade.TileMove{Tile: 2}) // not in line with the blank
	g.PlayTile(grade.TileMove{Tile: 8})
	assert.Equal(t, "4 1 3/7 2 6/5 8 0", g.board.Line())
	assert.Equal(t, []bool{true, true, false}, []bool{g.undo(), g.undo(), g.undo()})
	assert.Equal(t, easy, g.board.Line())
}

func TestFailedShuffleKeepsTheGame(t *testing.T) {
	g := newGame("1 2/0 3", format.Blank)
	g.options.Par = 7 // no 2x2 board is that far from the goal
	g.move(npuzzle.Up)
	require.Error(t, g.Shuffle(t.Context()))
	assert.Equal(t, "0 2/1 3", g.board.Line())
	assert.Len(t, g.history, 1)
}
