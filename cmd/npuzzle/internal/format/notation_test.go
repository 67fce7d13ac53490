package format

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
)

func parseMoves(t *testing.T, text string) npuzzle.Moves {
	t.Helper()
	moves, err := npuzzle.ParseMoves(text)
	require.NoError(t, err)
	return moves
}

const spiral = "2 8 3/1 6 4/7 0 5 -> spiral"

func TestFormat(t *testing.T) {
	for style, want := range map[Style]string{
		{Notation: Blank}:                "UULDR",
		{Notation: Tile}:                 "DDRUL",
		{Notation: Number}:               "6 8 2 1 8",
		{Notation: Blank, Compact: true}: "U2LDR",
		{Notation: Tile, Compact: true}:  "D2RUL",
	} {
		assert.Equal(t, want, style.Format(npuzzle.MustParse(spiral), parseMoves(t, "UULDR")))
	}
}

func TestMoveAndDescribe(t *testing.T) {
	b := npuzzle.MustParse("1 2/0 3")
	assert.Equal(t, "tile 3 left", MoveAndDescribe(b, npuzzle.Right))
	assert.True(t, b.IsWinner())
}
