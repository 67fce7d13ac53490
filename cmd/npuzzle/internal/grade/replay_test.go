package grade

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/notation"
	"github.com/npuzzle/npuzzle/internal/text/source"
)

const spiral = "2 8 3/1 6 4/7 0 5 -> spiral"

func play(t *testing.T, p notation.Player, moves string) {
	t.Helper()
	require.NoError(t, notation.Read(t.Context(), source.FromString(moves), p))
}

func TestReplay(t *testing.T) {
	const single, multi = notation.SingleTile, notation.MultiTile
	for _, c := range []struct {
		notation              notation.Notation
		metric                notation.Metric
		moves, legal, verdict string
	}{
		{notation.Blank, single, "UULDR", "UULDR", "solved in 5 moves"},
		{notation.Tile, multi, "DDRUL", "UULDR", "solved in 4 slides"},
		{notation.Number, multi, "8 2 1 8", "UULDR", "solved in 4 slides"},
		{notation.Blank, single, "U", "U", "not solved: after 1 move the board is 2 8 3/1 0 4/7 6 5 -> spiral"},
		{notation.Blank, single, "UUULDR", "UU", "move 3 is illegal: the blank cannot go up"},
		{notation.Tile, single, "U", "", "move 1 is illegal: no tile can go up"},
		{notation.Number, single, "8 2", "", "move 1 is illegal: tile 8 is not next to the blank"},
		{notation.Number, single, "6 9", "U", "move 2 is illegal: there is no tile 9"},
		{notation.Blank, single, "6D", "", "move 1 is illegal: for tile 6 the blank goes up, not down"},
		{notation.Tile, single, "6U", "", "move 1 is illegal: tile 6 can go only down, not up"},
	} {
		r := &Replay{Board: npuzzle.MustParse(spiral), Notation: c.notation, Metric: c.metric, KeepMoves: true}
		play(t, r, c.moves)
		assert.Equal(t, c.verdict, r.Describe())
		assert.Equal(t, c.legal, r.Moves().String())

		want := npuzzle.MustParse(spiral)
		require.NoError(t, want.Apply(r.Moves()))
		assert.True(t, want.Equal(r.Board), "only the legal moves of %q change the board", c.moves)
	}
}
