package slides

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/pdb/slidetable"
)

// requireValid checks that c has the blank on g's home and nowhere else, and that it skips no colour.
func requireValid(t *testing.T, g goal, c slidetable.Colouring) {
	t.Helper()
	require.Equal(t, g.shape, c.Shape)
	used, highest := map[int]bool{}, 0
	for cell := range c.Shape.Cells() {
		colour := c.Goal.At(cell)
		require.Equal(t, cell == g.blankHome, colour == 0, c)
		used[colour], highest = true, max(highest, colour)
	}
	require.Len(t, used, highest+1, c)
}

func TestLevelsAreValidAndGrowForEveryGoal(t *testing.T) {
	for rows := 2; rows <= MaxCells/2; rows++ {
		for cols := 2; rows*cols <= MaxCells; cols++ {
			for home := range rows * cols {
				p := grid.Solved(grid.Shape{Rows: rows, Cols: cols}, home)
				_, goals := orient(p)
				for sym := range grid.Symmetry(8) {
					_, imageGoals := orient(sym.Puzzle(p))
					require.Equal(t, goals, imageGoals, "rotations and reflections must share tables")
				}
				specs, previous := levels(goals), int64(0)
				require.NotEmpty(t, specs)
				for _, spec := range specs {
					require.LessOrEqual(t, len(spec.Colourings), maxViews)
					for i, c := range spec.Colourings {
						requireValid(t, goals[2*i/len(spec.Colourings)], c)
					}
					require.Greater(t, spec.Colourings[0].States(), previous)
					previous = spec.Colourings[0].States()
				}
			}
		}
	}
}
