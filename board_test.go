package npuzzle_test

import (
	"math"
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

func TestString(t *testing.T) {
	assert.Equal(t, "  1\n2 3\n", puzzletest.Solved(2, 2, npuzzle.BlankFirst).String())
	assert.Equal(t, " 1  2  3  4\n 5  6  7  8\n 9 10 11\n", puzzletest.Solved(3, 4, nil).String())
}

func TestConstructorErrorsNameTheCause(t *testing.T) {
	errorText := func(_ *npuzzle.Board, err error) string {
		require.ErrorIs(t, err, npuzzle.ErrInvalidBoard)
		return err.Error()
	}
	for _, n := range []int{math.MinInt, -1, 0, 1, npuzzle.MaxSide + 1, math.MaxInt} {
		assert.Contains(t, errorText(npuzzle.New(n)), "from 2 to 256")
	}
	assert.Contains(t, errorText(npuzzle.NewRect(2, 2, npuzzle.Layout("snail"))), `"snail"`)
	assert.Contains(t, errorText(npuzzle.NewRect(2, 3, puzzletest.Solved(3, 2, nil))), "the goal is 3x2")
	assert.Contains(t, errorText(npuzzle.NewRect(2, 2, (*npuzzle.Board)(nil))), "the goal")
	assert.Contains(t, errorText(npuzzle.FromRows(nil)), "no rows")
	assert.Contains(t, errorText(npuzzle.FromRows([][]int{{1, 2}, {0}})), "rows[1] has 1")
	assert.Contains(t, errorText(npuzzle.FromRows([][]int{{1, 2}, {0, 4}})), "rows[1][1] is 4")
	assert.Contains(t, errorText(npuzzle.FromRows([][]int{{1, 2}, {0, 2}})), "repeats tile 2")
}

func TestBoardsShareNoMemory(t *testing.T) {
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

func TestAtFindAndHome(t *testing.T) {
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

func TestZeroAndNilBoardsAreEmpty(t *testing.T) {
	requireEmptyBoard(t, new(npuzzle.Board))
	requireEmptyBoard(t, nil)
	require.ErrorIs(t, (*npuzzle.Board)(nil).UnmarshalText([]byte("1 2/3 0")), npuzzle.ErrInvalidBoard)
}

// requireEmptyBoard checks that b behaves as a board with no cells.
func requireEmptyBoard(t *testing.T, b *npuzzle.Board) {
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

// This test uses reflection, so that it also covers methods that are added later.
func TestNoMethodPanicsOnANilBoard(t *testing.T) {
	board := reflect.ValueOf((*npuzzle.Board)(nil))
	for i := range board.NumMethod() {
		name, method := board.Type().Method(i).Name, board.Method(i)
		var arguments []reflect.Value
		for j := range method.Type().NumIn() {
			arguments = append(arguments, reflect.Zero(method.Type().In(j)))
		}
		// These four are documented to panic out of range, and a nil board has no cell or tile.
		mayPanic := name == "At" || name == "Find" || name == "Home" || name == "Cost"
		if !mayPanic {
			assert.NotPanics(t, func() { method.Call(arguments) }, name)
		}
	}
}

func TestSolvableOnEveryArrangement(t *testing.T) {
	puzzletest.ForEachOracle(t, func(t *testing.T, o *puzzletest.Oracle) {
		if len(o.Order[0]) > 8 {
			skipUnlessLong(t)
		}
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

// skipUnlessLong skips a slow test unless NPUZZLE_LONG is set. This package's tests must be quick,
// because "go test -bench" runs them before the first benchmark.
func skipUnlessLong(t *testing.T) {
	t.Helper()
	if !puzzletest.Long {
		t.Skip("set NPUZZLE_LONG to run this slow test")
	}
}

// quickOrLong chooses the size of a test: long if NPUZZLE_LONG is set, and otherwise quick.
func quickOrLong[T any](quick, long T) T {
	if puzzletest.Long {
		return long
	}
	return quick
}

func TestEveryBoardEqualsItsClone(t *testing.T) {
	solved := puzzletest.Solved(2, 2, nil)
	for _, b := range []*npuzzle.Board{nil, new(npuzzle.Board), solved} {
		assert.True(t, b.Equal(b.Clone()))
		assert.True(t, b.Clone().Equal(b))
		assert.Equal(t, b == solved, b.Equal(solved))
	}
}
