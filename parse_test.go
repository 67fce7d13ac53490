package npuzzle_test

import (
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

// The tests of the syntax itself are in internal/text/freeform and internal/text/movetext.

const (
	line3x3 = "4 1 3/7 2 6/0 5 8"
	line2x3 = "4 1 2/5 0 3"
)

func TestParseRequiresExactlyOneBoard(t *testing.T) {
	_, err := npuzzle.Parse("# nothing\n")
	require.ErrorContains(t, err, "no board")
	_, err = npuzzle.Parse(line3x3 + "\n\n " + line2x3)
	require.ErrorContains(t, err, "line 3, column 2: invalid board: a second board")
	assert.Panics(t, func() { npuzzle.MustParse("1") })
}

func TestParseMoves(t *testing.T) {
	moves, err := npuzzle.ParseMoves("u2 left, ↓ R")
	require.NoError(t, err)
	assert.Equal(t, npuzzle.Moves{npuzzle.Up, npuzzle.Up, npuzzle.Left, npuzzle.Down, npuzzle.Right}, moves)

	_, err = npuzzle.ParseMoves("ul\n dx")
	require.ErrorIs(t, err, npuzzle.ErrIllegalMove)
	require.ErrorAs(t, err, new(*npuzzle.ParseError))
	require.ErrorContains(t, err, `line 2, column 3: illegal move: "x" is not a move`)
}

func TestMovesUnmarshalFromAStringOrAList(t *testing.T) {
	var byName map[string]npuzzle.Moves
	require.NoError(t, json.Unmarshal([]byte(`{"a": "UL", "b": ["up", "\u2190"], "c": [], "d": null}`), &byName))
	upLeft := npuzzle.Moves{npuzzle.Up, npuzzle.Left}
	assert.Equal(t, map[string]npuzzle.Moves{"a": upLeft, "b": upLeft, "c": {}, "d": nil}, byName)
	text, err := json.Marshal(byName)
	require.NoError(t, err)
	assert.JSONEq(t, `{"a": "UL", "b": "UL", "c": "", "d": ""}`, string(text))

	record := struct{ Path npuzzle.Moves }{upLeft}
	for _, value := range []string{`"x"`, `["up", null]`, `["up", ""]`, `["up", "x"]`} {
		require.ErrorIs(t, json.Unmarshal([]byte(`{"Path": `+value+`}`), &record), npuzzle.ErrIllegalMove, value)
	}
	for _, value := range []string{`1`, `true`, `{}`, `[1]`, `[["up"]]`} {
		require.ErrorAs(t, json.Unmarshal([]byte(`{"Path": `+value+`}`), &record), new(*json.UnmarshalTypeError), value)
	}
	assert.Equal(t, upLeft, record.Path)
	require.NoError(t, json.Unmarshal([]byte(`{"Path": null}`), &record))
	assert.Nil(t, record.Path)
}

func TestAFailedUnmarshalLeavesMovesUnchanged(t *testing.T) {
	move, moves := npuzzle.Down, npuzzle.Moves{npuzzle.Down}
	require.ErrorIs(t, move.UnmarshalText([]byte("u2")), npuzzle.ErrIllegalMove)
	require.ErrorIs(t, moves.UnmarshalText([]byte("ux")), npuzzle.ErrIllegalMove)
	assert.Equal(t, npuzzle.Down, move)
	assert.Equal(t, npuzzle.Moves{npuzzle.Down}, moves)
}

func TestReaderAppliesItsSizeAndGoal(t *testing.T) {
	const text = "4 1 2 5 0 3\n1 4 1 2 5 0 3\n2 4 1 2 5 0 3\n" + // a flat list, then two with an index
		"4 1 3\n7 2 6\n0 5 8\n" + // a grid keeps its own size
		line3x3 + " -> last" // and this board keeps its own goal
	want := append(slices.Repeat([]string{line2x3 + " -> first"}, 3), line3x3+" -> first", line3x3)
	for _, size := range [][2]int{{2, 3}, {0, 3}, {2, 0}} {
		r := npuzzle.NewReader(strings.NewReader(text))
		r.Rows, r.Cols, r.Goal = size[0], size[1], npuzzle.BlankFirst
		assert.Equal(t, want, remainingLines(t, r))
	}
}

func TestReaderContinuesAfterABoardThatDoesNotFitItsGoal(t *testing.T) {
	r := npuzzle.NewReader(strings.NewReader(line3x3 + "\n" + line2x3))
	r.Goal = puzzletest.Solved(2, 3, nil)
	_, err := r.Read()
	require.ErrorIs(t, err, npuzzle.ErrInvalidBoard)
	require.ErrorAs(t, err, new(*npuzzle.ParseError))
	require.EqualError(t, err, "line 1, column 1: invalid board: the goal is 2x3, but the board is 3x3")
	assert.Equal(t, []string{line2x3}, remainingLines(t, r))
}

func TestReaderRejectsAnInvalidSize(t *testing.T) {
	r := npuzzle.NewReader(strings.NewReader(line3x3))
	r.Rows = -1
	_, err := r.Read()
	require.ErrorIs(t, err, npuzzle.ErrInvalidBoard)
}

func TestAReaderWithNoInputIsEmpty(t *testing.T) {
	assert.Empty(t, remainingLines(t, new(npuzzle.Reader)))
	assert.Empty(t, remainingLines(t, npuzzle.NewReader(nil)))
}

// remainingLines reads r to its end, and returns the one-line form of each board.
func remainingLines(t *testing.T, r *npuzzle.Reader) (lines []string) {
	t.Helper()
	for {
		b, err := r.Read()
		if errors.Is(err, io.EOF) {
			return lines
		}
		require.NoError(t, err)
		lines = append(lines, b.Line())
	}
}

func TestUnmarshalJSON(t *testing.T) {
	var boards []*npuzzle.Board
	require.NoError(t, json.Unmarshal([]byte(`[[[4,1,2],[5,null,3]], "2 8 3/1 6 4/7 0 5 -\u003e spiral", null]`), &boards))
	assert.Equal(t, []string{line2x3, "2 8 3/1 6 4/7 0 5 -> spiral", ""}, []string{boards[0].Line(), boards[1].Line(), boards[2].Line()})
	for _, text := range []string{`[[1,1],[2,0]]`, `1230`, `{}`, `[]`} {
		require.ErrorIs(t, json.Unmarshal([]byte(text), new(npuzzle.Board)), npuzzle.ErrInvalidBoard, text)
	}
}
