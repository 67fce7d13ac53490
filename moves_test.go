package npuzzle_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

func TestMovesAtTheEdges(t *testing.T) {
	b := puzzletest.Solved(2, 3, npuzzle.BlankFirst)
	assert.False(t, b.MoveUp() || b.MoveLeft() || b.Move(0) || b.Move(5))
	assert.True(t, b.IsWinner())
	assert.True(t, b.MoveRight())
	assert.True(t, b.MoveRight())
	assert.False(t, b.MoveRight())
	assert.True(t, b.MoveDown())
	assert.False(t, b.MoveDown() || b.MoveRight())
	assert.True(t, b.MoveLeft() && b.MoveUp())
	assert.Equal(t, [][]int{{1, 0, 5}, {3, 2, 4}}, b.Rows())
}

func TestApplyIsAllOrNothing(t *testing.T) {
	b := puzzletest.Solved(2, 2, nil)
	for want, moves := range map[string]npuzzle.Moves{
		"move 3 takes the blank up": {npuzzle.Up, npuzzle.Left, npuzzle.Up},
		"move 2 is Move(9)":         {npuzzle.Left, 9},
	} {
		err := b.Apply(moves)
		require.ErrorIs(t, err, npuzzle.ErrIllegalMove)
		assert.Contains(t, err.Error(), want)
		assert.True(t, b.IsWinner())
	}
}

func TestSlide(t *testing.T) {
	b := puzzletest.Solved(3, 3, nil)
	for _, cell := range [][2]int{{2, 2}, {0, 0}, {-1, 2}, {2, 3}} {
		assert.Nil(t, b.Slide(cell[0], cell[1]))
	}
	assert.Equal(t, npuzzle.Moves{npuzzle.Left, npuzzle.Left}, b.Slide(2, 0))
	assert.Equal(t, npuzzle.Moves{npuzzle.Up, npuzzle.Up}, b.Slide(0, 0))
	assert.Equal(t, npuzzle.Moves{npuzzle.Right}, b.Slide(0, 1))
	assert.Equal(t, npuzzle.Moves{npuzzle.Down}, b.Slide(1, 1))
	assert.Equal(t, "2 5 3/1 0 6/4 7 8", b.Line())
}

func TestSuccessors(t *testing.T) {
	b := puzzletest.Solved(3, 3, npuzzle.Spiral)
	var order npuzzle.Moves
	for m, next := range b.Successors() {
		order = append(order, m)
		assert.True(t, next.Move(m.Opposite()) && next.Equal(b))
	}
	assert.Equal(t, npuzzle.Moves{npuzzle.Up, npuzzle.Left, npuzzle.Right, npuzzle.Down}, order)
}

func TestTilesMoved(t *testing.T) {
	const start = "2 8 3/1 6 4/7 0 5 -> spiral"
	b := npuzzle.MustParse(start)
	tiles, err := b.TilesMoved(npuzzle.Moves{npuzzle.Up, npuzzle.Up, npuzzle.Left, npuzzle.Down, npuzzle.Right})
	require.NoError(t, err)
	assert.Equal(t, []int{6, 8, 2, 1, 8}, tiles)
	assert.Equal(t, start, b.Line())

	_, err = b.TilesMoved(npuzzle.Moves{npuzzle.Up, npuzzle.Down, npuzzle.Down})
	require.ErrorIs(t, err, npuzzle.ErrIllegalMove)
	require.ErrorContains(t, err, "move 3")
	_, err = (*npuzzle.Board)(nil).TilesMoved(nil)
	require.ErrorIs(t, err, npuzzle.ErrInvalidBoard)
}

func TestInverseOppositeAndSlides(t *testing.T) {
	moves := npuzzle.Moves{npuzzle.Up, npuzzle.Up, npuzzle.Left, npuzzle.Down, npuzzle.Right}
	assert.Equal(t, "LURDD", moves.Inverse().String())
	assert.Equal(t, "DDRUL", moves.Opposite().String())
	assert.Equal(t, 4, moves.Slides())
	assert.Zero(t, npuzzle.Moves(nil).Slides())
}
