package npuzzle

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestMovesAtTheEdges(t *testing.T) {
	b := solved(2, 3, BlankFirst)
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
	b := solved(2, 2, nil)
	for want, moves := range map[string]Moves{"move 3 takes the blank up": {Up, Left, Up}, "move 2 is Move(9)": {Left, 9}} {
		err := b.Apply(moves)
		require.ErrorIs(t, err, ErrIllegalMove)
		assert.Contains(t, err.Error(), want)
		assert.True(t, b.IsWinner())
	}
}

func TestSlide(t *testing.T) {
	b := solved(3, 3, nil)
	for _, cell := range [][2]int{{2, 2}, {0, 0}, {-1, 2}, {2, 3}} {
		assert.Nil(t, b.Slide(cell[0], cell[1]))
	}
	assert.Equal(t, Moves{Left, Left}, b.Slide(2, 0))
	assert.Equal(t, Moves{Up, Up}, b.Slide(0, 0))
	assert.Equal(t, Moves{Right}, b.Slide(0, 1))
	assert.Equal(t, Moves{Down}, b.Slide(1, 1))
	assert.Equal(t, "2 5 3/1 0 6/4 7 8", b.Line())
}

func TestSuccessors(t *testing.T) {
	b := solved(3, 3, Spiral)
	var order Moves
	for m, next := range b.Successors() {
		order = append(order, m)
		assert.True(t, next.Move(m.Opposite()) && next.Equal(b))
	}
	assert.Equal(t, Moves{Up, Left, Right, Down}, order)
}

func TestScrambleReplaysAndInverts(t *testing.T) {
	r := seeded(4)
	for range 200 {
		rows, cols, n := 2+r.IntN(6), 2+r.IntN(6), r.IntN(100)
		b := solved(rows, cols, anyGoal(r, rows, cols))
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
		moves, err := ParseMoves(text)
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
		_, err := ParseMoves(text)
		require.ErrorIs(t, err, ErrIllegalMove)
		assert.Contains(t, err.Error(), want)
	}
}

func TestIllegalValuesHaveNoText(t *testing.T) {
	assert.Equal(t, "U??", Moves{Up, 0, 200}.String())
	_, err := Moves{Up, 0}.MarshalText()
	require.ErrorIs(t, err, ErrIllegalMove)
	_, err = Move(7).MarshalText()
	require.ErrorIs(t, err, ErrIllegalMove)
	require.ErrorIs(t, new(Move).UnmarshalText([]byte("u2")), ErrIllegalMove)
}

func FuzzParseMoves(f *testing.F) {
	for _, seed := range []string{"UULDR", "u2 l d r", "up, left # back", "u0", "d99999999999999999999", "\xff", "rİght"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		moves, err := ParseMoves(text)
		if err != nil {
			var place *ParseError
			require.ErrorAs(t, err, &place)
			require.Positive(t, min(place.Line, place.Column))
		} else if len(moves) < 1000 {
			again, err := ParseMoves(moves.String())
			require.NoError(t, err)
			require.Equal(t, moves, again)
		}
	})
}
