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
	for want, moves := range map[string]npuzzle.Moves{"move 3 takes the blank up": {npuzzle.Up, npuzzle.Left, npuzzle.Up}, "move 2 is Move(9)": {npuzzle.Left, 9}} {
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

func TestScrambleReplaysAndInverts(t *testing.T) {
	r := puzzletest.Seeded(4)
	for range 200 {
		rows, cols, n := 2+r.IntN(6), 2+r.IntN(6), r.IntN(100)
		b := puzzletest.Solved(rows, cols, puzzletest.AnyGoal(r, rows, cols))
		moves := b.Scramble(r, n)
		require.Len(t, moves, n)
		for i := 1; i < n; i++ {
			require.NotEqual(t, moves[i-1].Opposite(), moves[i])
		}
		replay := b.Goal()
		require.NoError(t, replay.Apply(moves))
		require.True(t, replay.Equal(b) && b.Solvable())
		require.NoError(t, b.Apply(moves.Inverse()))
		require.True(t, b.IsWinner())
	}
}

func TestParseMoves(t *testing.T) {
	for text, want := range map[string]string{
		"UULDR": "UULDR", "u2 l d r": "UULDR", "up, left": "UL", "DOWN2;Right": "DDR", "R2U2LD": "RRUULD",
		`["up", "down"]`: "UD", "UL  # 2 moves\nd": "ULD", "": "", "upleft": "UL", "\ufeffu\r\n": "U",
	} {
		moves, err := npuzzle.ParseMoves(text)
		require.NoError(t, err, text)
		assert.Equal(t, want, moves.String())
	}
	for text, want := range map[string]string{
		"ul\n dx":                  `line 2, column 3: illegal move: "x" is not a move`,
		"u 2":                      `column 3: illegal move: "2"`,
		"lu0":                      "count of 0",
		"u128000000 d":             "column 12: illegal move: \"d\" takes the list beyond 128000000",
		"u99999999999999999999999": "beyond 128000000",
	} {
		_, err := npuzzle.ParseMoves(text)
		require.ErrorIs(t, err, npuzzle.ErrIllegalMove)
		assert.Contains(t, err.Error(), want)
	}
}

func TestIllegalValuesHaveNoText(t *testing.T) {
	assert.Equal(t, "U??", npuzzle.Moves{npuzzle.Up, 0, 200}.String())
	_, err := npuzzle.Moves{npuzzle.Up, 0}.MarshalText()
	require.ErrorIs(t, err, npuzzle.ErrIllegalMove)
	_, err = npuzzle.Move(7).MarshalText()
	require.ErrorIs(t, err, npuzzle.ErrIllegalMove)
	require.ErrorIs(t, new(npuzzle.Move).UnmarshalText([]byte("u2")), npuzzle.ErrIllegalMove)
}

func FuzzParseMoves(f *testing.F) {
	for _, seed := range []string{"UULDR", "u2 l d r", "up, left # back", "u0", "d99999999999999999999", "\xff", "rİght"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		moves, err := npuzzle.ParseMoves(text)
		if err != nil {
			var place *npuzzle.ParseError
			require.ErrorAs(t, err, &place)
			require.Positive(t, min(place.Line, place.Column))
		} else if len(moves) < 1000 {
			again, err := npuzzle.ParseMoves(moves.String())
			require.NoError(t, err)
			require.Equal(t, moves, again)
		}
	})
}

func TestNotations(t *testing.T) {
	b := npuzzle.MustParse("2 8 3/1 6 4/7 0 5 -> spiral")
	for _, text := range []string{"U2LDR", "↑↑←↓→", "('U', 'U', 'L', 'D', 'R')", "⬆️2 ⬅️ ⬇️ ➡️"} {
		moves, err := npuzzle.ParseMoves(text)
		require.NoError(t, err)
		assert.Equal(t, "U2LDR", moves.Compact())
		assert.Equal(t, 4, moves.Slides())
		assert.Equal(t, "DDRUL", moves.Opposite().String())
		tiles, err := b.TilesMoved(moves)
		require.NoError(t, err)
		assert.Equal(t, []int{6, 8, 2, 1, 8}, tiles)
	}
	_, err := b.TilesMoved(npuzzle.Moves{npuzzle.Up, npuzzle.Down, npuzzle.Down})
	require.ErrorIs(t, err, npuzzle.ErrIllegalMove)
	require.ErrorContains(t, err, "move 3")
	_, err = (*npuzzle.Board)(nil).TilesMoved(nil)
	require.ErrorIs(t, err, npuzzle.ErrInvalidBoard)
	assert.Zero(t, npuzzle.Moves(nil).Slides())
	assert.Empty(t, npuzzle.Moves(nil).Compact())
}
