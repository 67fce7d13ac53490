package npuzzle_test

import (
	"encoding/json"
	"encoding/xml"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

func TestTextRoundTrips(t *testing.T) {
	r := puzzletest.Seeded(3)
	type game struct {
		Board *npuzzle.Board
		Last  npuzzle.Move
		Moves npuzzle.Moves
	}
	shapes := [][2]int{{quickOrLong(64, npuzzle.MaxSide), npuzzle.MaxSide}, {2, npuzzle.MaxSide}, {npuzzle.MaxSide, 2}}
	for range quickOrLong(50, 300) {
		shapes = append(shapes, [2]int{2 + r.IntN(10), 2 + r.IntN(10)})
	}
	for _, shape := range shapes {
		b := puzzletest.Shuffled(r, shape[0], shape[1], puzzletest.AnyGoal(r, shape[0], shape[1]))
		moves := b.Scramble(r, 1+r.IntN(20))
		require.True(t, npuzzle.MustParse(b.Line()).Equal(b))

		text, err := json.Marshal(game{b, moves[0], moves})
		require.NoError(t, err)
		var decoded game
		require.NoError(t, json.Unmarshal(text, &decoded))
		require.True(t, decoded.Board.Equal(b))
		require.Equal(t, moves[0], decoded.Last)
		require.Equal(t, moves, decoded.Moves)
	}
}

func TestEncodingABoardByValueIsAnError(t *testing.T) {
	var games map[string]npuzzle.Board
	require.NoError(t, json.Unmarshal([]byte(`{"a":"1 2/0 3"}`), &games))
	_, err := json.Marshal(games)
	require.ErrorContains(t, err, "use a *Board")

	type game struct{ Board npuzzle.Board }
	_, err = xml.Marshal(game{})
	require.ErrorIs(t, err, npuzzle.ErrInvalidBoard)

	// If the encoder can take its address, a Board value works like a pointer.
	var addressable game
	require.NoError(t, addressable.Board.UnmarshalText([]byte("1 2/0 3")))
	text, err := json.Marshal(&addressable)
	require.NoError(t, err)
	assert.JSONEq(t, `{"Board":"1 2/0 3"}`, string(text))
}

func TestCompact(t *testing.T) {
	assert.Equal(t, "U2LDR", npuzzle.Moves{npuzzle.Up, npuzzle.Up, npuzzle.Left, npuzzle.Down, npuzzle.Right}.Compact())
	assert.Empty(t, npuzzle.Moves(nil).Compact())
}

func TestInvalidMovesCannotBeMarshalled(t *testing.T) {
	assert.Equal(t, "U??", npuzzle.Moves{npuzzle.Up, 0, 200}.String())
	_, err := npuzzle.Moves{npuzzle.Up, 0}.MarshalText()
	require.ErrorIs(t, err, npuzzle.ErrIllegalMove)
	_, err = npuzzle.Move(7).MarshalText()
	require.ErrorIs(t, err, npuzzle.ErrIllegalMove)
}
