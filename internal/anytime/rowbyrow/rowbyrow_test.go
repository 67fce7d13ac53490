package rowbyrow

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job/jobtest"
)

func TestSolvesEveryShapeWithTheBlankHomeAnywhere(t *testing.T) {
	w := jobtest.Worker(t)
	r := rand.New(rand.NewPCG(1, 1))
	for rows := 2; rows <= 7; rows++ {
		for cols := 2; cols <= 7; cols++ {
			shape := grid.Shape{Rows: rows, Cols: cols}
			for trial := range 20 * shape.Cells() {
				p := grid.Random(r, shape, trial%shape.Cells())
				moves, err := Solve(w, p, nil)
				require.NoError(t, err)
				for _, d := range moves {
					if _, ok := p.Step(p.Blank, d); !ok {
						t.Fatalf("%v: a move leaves the board", shape)
					}
					p.Move(d)
				}
				require.True(t, p.IsSolved())
			}
		}
	}
}
