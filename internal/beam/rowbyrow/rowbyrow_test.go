package rowbyrow

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job/jobtest"
)

// requireSolves checks that the moves stay on the board and solve p.
func requireSolves(t *testing.T, p grid.Puzzle, moves []grid.Dir) {
	t.Helper()
	p = p.Clone()
	for i, d := range moves {
		if _, ok := p.Step(p.Blank, d); !ok {
			t.Fatalf("%v: move %d leaves the board", p.Shape, i)
		}
		p.Move(d)
	}
	require.True(t, p.IsSolved())
}

func TestSolveEveryShapeAndBlankHome(t *testing.T) {
	const boardsPerHome = 20
	w := jobtest.Worker(t)
	r := rand.New(rand.NewPCG(1, 1))
	for rows := 2; rows <= 7; rows++ {
		for cols := 2; cols <= 7; cols++ {
			shape := grid.Shape{Rows: rows, Cols: cols}
			for trial := range boardsPerHome * shape.Cells() {
				p := grid.Random(r, shape, trial%shape.Cells())
				moves, err := Solve(w, p, nil)
				require.NoError(t, err)
				requireSolves(t, p, moves)
			}
		}
	}
}

func TestSolvingWhatShrinkLeavesSolvesTheBoard(t *testing.T) {
	w := jobtest.Worker(t)
	r := rand.New(rand.NewPCG(2, 2))
	shape := grid.Shape{Rows: 6, Cols: 7}
	for maxCells := range shape.Cells() + 1 {
		p := grid.Random(r, shape, r.IntN(shape.Cells()))
		moves, rest, err := Shrink(w, p, maxCells, nil)
		require.NoError(t, err)
		require.LessOrEqual(t, rest.Cells(), max(maxCells, minCells))
		require.True(t, rest.Solvable())
		moves, err = Solve(w, rest, moves)
		require.NoError(t, err)
		requireSolves(t, p, moves)
	}
}
