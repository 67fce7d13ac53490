package grade

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/format"
	"github.com/npuzzle/npuzzle/internal/text/source"
)

const spiral = "2 8 3/1 6 4/7 0 5 -> spiral"

func play(t *testing.T, p Player, moves string) {
	t.Helper()
	require.NoError(t, Read(t.Context(), source.FromString(moves), p))
}

func TestReplay(t *testing.T) {
	const single, multi = format.SingleTile, format.MultiTile
	for _, c := range []struct {
		notation              format.Notation
		metric                format.Metric
		moves, legal, verdict string
	}{
		{format.Blank, single, "UULDR", "UULDR", "solved in 5 moves"},
		{format.Tile, multi, "DDRUL", "UULDR", "solved in 4 slides"},
		{format.Number, multi, "8 2 1 8", "UULDR", "solved in 4 slides"},
		{format.Blank, single, "U", "U", "not solved: after 1 move the board is 2 8 3/1 0 4/7 6 5 -> spiral"},
		{format.Blank, single, "UUULDR", "UU", "move 3 is illegal: the blank cannot go up"},
		{format.Tile, single, "U", "", "move 1 is illegal: no tile can go up"},
		{format.Number, single, "8 2", "", "move 1 is illegal: tile 8 is not next to the blank"},
		{format.Number, single, "6 9", "U", "move 2 is illegal: there is no tile 9"},
		{format.Blank, single, "6D", "", "move 1 is illegal: for tile 6 the blank goes up, not down"},
		{format.Tile, single, "6U", "", "move 1 is illegal: tile 6 can go only down, not up"},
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
