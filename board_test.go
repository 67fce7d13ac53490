package npuzzle_test

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

func TestLayouts(t *testing.T) {
	for goal, want := range map[npuzzle.Goal][][]int{
		nil:                {{1, 2, 3, 4}, {5, 6, 7, 8}, {9, 10, 11, 0}},
		npuzzle.Layout(""): {{1, 2, 3, 4}, {5, 6, 7, 8}, {9, 10, 11, 0}},
		npuzzle.BlankFirst: {{0, 1, 2, 3}, {4, 5, 6, 7}, {8, 9, 10, 11}},
		npuzzle.Spiral:     {{1, 2, 3, 4}, {10, 11, 0, 5}, {9, 8, 7, 6}},
	} {
		b := puzzletest.Solved(3, 4, goal)
		assert.Equal(t, want, b.Rows())
		assert.True(t, b.IsWinner())
	}
	assert.Equal(t, [][]int{{1, 2}, {0, 3}, {5, 4}}, puzzletest.Solved(3, 2, npuzzle.Spiral).Rows())
}

func TestConstructorsNameTheFault(t *testing.T) {
	fails := func(_ *npuzzle.Board, err error) string {
		require.ErrorIs(t, err, npuzzle.ErrInvalidBoard)
		return err.Error()
	}
	for _, n := range []int{math.MinInt, -1, 0, 1, npuzzle.MaxSide + 1, math.MaxInt} {
		assert.Contains(t, fails(npuzzle.New(n)), "from 2 to 256")
	}
	assert.Contains(t, fails(npuzzle.NewRect(2, 2, npuzzle.Layout("snail"))), `"snail"`)
	assert.Contains(t, fails(npuzzle.NewRect(2, 3, puzzletest.Solved(3, 2, nil))), "the goal is 3x2")
	assert.Contains(t, fails(npuzzle.NewRect(2, 2, (*npuzzle.Board)(nil))), "the goal")
	assert.Contains(t, fails(npuzzle.FromRows(nil)), "no rows")
	assert.Contains(t, fails(npuzzle.FromRows([][]int{{1, 2}, {0}})), "rows[1] has 1")
	assert.Contains(t, fails(npuzzle.FromRows([][]int{{1, 2}, {0, 4}})), "rows[1][1] is 4")
	assert.Contains(t, fails(npuzzle.FromRows([][]int{{1, 2}, {0, 2}})), "repeats tile 2")
}

func TestBoardsShareNothing(t *testing.T) {
	rows := [][]int{{1, 2}, {0, 3}}
	b, err := npuzzle.FromRows(rows)
	require.NoError(t, err)
	goal := npuzzle.MustParse("0 1/2 3")
	require.NoError(t, b.SetGoal(goal))
	rows[0][0], b.Rows()[0][1] = 9, 9
	goal.MoveDown()
	b.Clone().MoveUp()
	b.Goal().MoveRight()
	require.Error(t, b.SetGoal(npuzzle.Layout("snail")))
	assert.Equal(t, "1 2/0 3 -> first", b.Line())
}

func TestLookups(t *testing.T) {
	b := npuzzle.MustParse("2 8 3/1 6 4/7 0 5 -> spiral")
	cell := func(row, col int) [2]int { return [2]int{row, col} }
	assert.Equal(t, 4, b.At(1, 2))
	assert.Equal(t, cell(0, 1), cell(b.Find(8)))
	assert.Equal(t, cell(2, 1), cell(b.Find(0)))
	assert.Equal(t, cell(1, 0), cell(b.Home(8)))
	assert.Panics(t, func() { b.At(0, 3) })
	assert.Panics(t, func() { b.Find(9) })
	assert.Panics(t, func() { b.Home(-1) })
}

func TestEqual(t *testing.T) {
	b := npuzzle.MustParse("1 2 3/4 5 0")
	assert.True(t, b.Equal(puzzletest.Solved(2, 3, b)))
	assert.False(t, b.Equal(npuzzle.MustParse("1 2/3 4/5 0")))
	assert.False(t, b.Equal(npuzzle.MustParse("1 2 3/4 5 0 -> first")))
	assert.False(t, b.Equal(nil))
	assert.False(t, b.Equal(new(npuzzle.Board)))
}

func TestString(t *testing.T) {
	assert.Equal(t, "  1\n2 3\n", puzzletest.Solved(2, 2, npuzzle.BlankFirst).String())
	assert.Equal(t, " 1  2  3  4\n 5  6  7  8\n 9 10 11\n", puzzletest.Solved(3, 4, nil).String())
}

func TestZeroAndNilBoardsAreInert(t *testing.T) {
	requireInert(t, new(npuzzle.Board))
	requireInert(t, nil)
	require.ErrorIs(t, (*npuzzle.Board)(nil).UnmarshalText([]byte("1 2/3 0")), npuzzle.ErrInvalidBoard)
}

// Every method is called, so that a new one cannot be forgotten.
func TestNoMethodPanicsOnANilBoard(t *testing.T) {
	board := reflect.ValueOf((*npuzzle.Board)(nil))
	for i := range board.NumMethod() {
		name, method := board.Type().Method(i).Name, board.Method(i)
		var arguments []reflect.Value
		for j := range method.Type().NumIn() {
			arguments = append(arguments, reflect.Zero(method.Type().In(j)))
		}
		takesAPlace := name == "At" || name == "Find" || name == "Home" // and none is in range
		if !takesAPlace {
			assert.NotPanics(t, func() { method.Call(arguments) }, name)
		}
	}
}

func TestABoardByValueIsRefusedNotLost(t *testing.T) {
	var games map[string]npuzzle.Board
	require.NoError(t, json.Unmarshal([]byte(`{"a":"1 2/0 3"}`), &games))
	_, err := json.Marshal(games)
	require.ErrorContains(t, err, "hold a *Board")

	type game struct{ Board npuzzle.Board }
	_, err = xml.Marshal(game{})
	require.ErrorIs(t, err, npuzzle.ErrInvalidBoard)

	// Where the encoder can take its address, a Board by value is as good as a pointer.
	var addressed game
	require.NoError(t, addressed.Board.UnmarshalText([]byte("1 2/0 3")))
	text, err := json.Marshal(&addressed)
	require.NoError(t, err)
	assert.JSONEq(t, `{"Board":"1 2/0 3"}`, string(text))
}

// These boards are promised for good.
func TestSeedsGiveTheSameBoards(t *testing.T) {
	assert.Equal(t, "1 5 6/0 7 2/8 4 3", puzzletest.Shuffled(puzzletest.Seeded(1), 3, 3, nil).Line())
	assert.Equal(t, "6 14 8 11/10 4 2 9/13 0 7 1/3 5 12 15 -> first", puzzletest.Shuffled(puzzletest.Seeded(2), 4, 4, npuzzle.BlankFirst).Line())
	assert.Equal(t, "6 8 2 9 0/4 5 1 7 3 -> spiral", puzzletest.Shuffled(puzzletest.Seeded(3), 2, 5, npuzzle.Spiral).Line())
	assert.Equal(t, "LULLDRULDRRRUULDDRULLDRRULDRUU", puzzletest.Solved(4, 4, nil).Scramble(puzzletest.Seeded(4), 30).String())
}

func requireInert(t *testing.T, b *npuzzle.Board) {
	t.Helper()
	b.Shuffle(nil)
	assert.False(t, b.MoveUp() || b.MoveDown() || b.MoveLeft() || b.MoveRight() || b.IsWinner() || b.Solvable())
	assert.Empty(t, b.String()+b.Line())
	assert.Empty(t, b.Rows())
	assert.Nil(t, b.Slide(0, 0))
	assert.Nil(t, b.Scramble(nil, 3))
	assert.True(t, b.Clone().Equal(b.Goal()))
	assert.Zero(t, npuzzle.LinearConflict.Estimate(b)+npuzzle.Weighted(npuzzle.Manhattan, 2).Estimate(nil))
	require.ErrorIs(t, b.Apply(npuzzle.Moves{npuzzle.Up}), npuzzle.ErrIllegalMove)
	require.ErrorIs(t, b.SetGoal(npuzzle.Spiral), npuzzle.ErrInvalidBoard)
	_, err := b.MarshalText()
	require.ErrorIs(t, err, npuzzle.ErrInvalidBoard)
	for range b.Successors() {
		t.Error("the zero Board has a successor")
	}
}

func TestSolvableOnEveryArrangement(t *testing.T) {
	puzzletest.ForEachOracle(t, func(t *testing.T, o *puzzletest.Oracle) {
		tiles := []byte(o.Order[0])
		var permute func(from int)
		permute = func(from int) {
			if from == len(tiles) {
				if _, want := o.Distance[string(tiles)]; o.Board(string(tiles)).Solvable() != want {
					t.Fatalf("Solvable of %v is not %v", tiles, want)
				}
			}
			for i := from; i < len(tiles); i++ {
				tiles[from], tiles[i] = tiles[i], tiles[from]
				permute(from + 1)
				tiles[from], tiles[i] = tiles[i], tiles[from]
			}
		}
		permute(0)
	})
}

func TestOracleCountsArePublished(t *testing.T) {
	goals := map[string]*npuzzle.Board{
		"2x2 corner": puzzletest.Solved(2, 2, nil), "2x3 corner": puzzletest.Solved(2, 3, nil), "2x4 corner": puzzletest.Solved(2, 4, nil),
		"3x3 corner": puzzletest.Solved(3, 3, nil), "3x3 side": npuzzle.MustParse("1 0 2/3 4 5/6 7 8"), "3x3 centre": puzzletest.Solved(3, 3, npuzzle.Spiral),
	}
	published := puzzletest.DataFile(t, "depths.txt")
	for name, goal := range goals {
		o := puzzletest.NewOracle(goal)
		counts := make([]int, 1+o.Distance[o.Order[len(o.Order)-1]])
		for _, distance := range o.Distance {
			counts[distance]++
		}
		assert.Contains(t, published, name+": "+strings.Trim(fmt.Sprint(counts), "[]")+"\n")
	}
}

func TestShuffleIsUniform(t *testing.T) {
	const boards, each = 359, 100 // the solvable, unsolved 2x3 boards
	r, b, seen := puzzletest.Seeded(2), puzzletest.Solved(2, 3, npuzzle.Spiral), map[string]float64{}
	for range boards * each {
		b.Shuffle(r)
		require.True(t, b.Solvable() && !b.IsWinner())
		seen[b.Line()]++
	}
	require.Len(t, seen, boards)
	chiSquared := 0.0
	for _, count := range seen {
		chiSquared += (count - each) * (count - each) / each
	}
	assert.InDelta(t, boards-1, chiSquared, 4*math.Sqrt(2*(boards-1)))
}

func TestTextRoundTrips(t *testing.T) {
	r := puzzletest.Seeded(3)
	type game struct {
		Board *npuzzle.Board
		Last  npuzzle.Move
		Moves npuzzle.Moves
	}
	shapes := [][2]int{{npuzzle.MaxSide, npuzzle.MaxSide}, {2, npuzzle.MaxSide}, {npuzzle.MaxSide, 2}}
	for range 300 {
		shapes = append(shapes, [2]int{2 + r.IntN(10), 2 + r.IntN(10)})
	}
	for shape := range slices.Values(shapes) {
		b := puzzletest.Shuffled(r, shape[0], shape[1], puzzletest.AnyGoal(r, shape[0], shape[1]))
		moves := b.Scramble(r, 1+r.IntN(20))
		require.True(t, npuzzle.MustParse(b.Line()).Equal(b))

		text, err := json.Marshal(game{b, moves[0], moves})
		require.NoError(t, err)
		var back game
		require.NoError(t, json.Unmarshal(text, &back))
		require.True(t, back.Board.Equal(b))
		require.Equal(t, moves[0], back.Last)
		require.Equal(t, moves, back.Moves)
	}
}
