package puzzletest

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
)

// BySlides returns the boards at each number of slides from a goal, by a plain breadth-first search.
func BySlides(goal *npuzzle.Board) (layers [][]*npuzzle.Board) {
	rows, cols := goal.Size()
	seen := map[string]bool{goal.String(): true}
	for layer := []*npuzzle.Board{goal}; len(layer) > 0; {
		layers = append(layers, layer)
		var next []*npuzzle.Board
		for _, b := range layer {
			for cell := range rows * cols {
				if child := b.Clone(); child.Slide(cell/cols, cell%cols) != nil && !seen[child.String()] {
					seen[child.String()] = true
					next = append(next, child)
				}
			}
		}
		layer = next
	}
	return layers
}

// RequireFewestSlides solves b in the multi-tile metric, and checks that the optimum is want.
func RequireFewestSlides(t *testing.T, s *npuzzle.Solver, b *npuzzle.Board, want int) {
	t.Helper()
	found, err := s.FewestSlides(t.Context(), b)
	require.NoError(t, err)
	end := b.Clone()
	require.NoError(t, end.Apply(found.Moves))
	require.True(t, end.IsWinner() && found.Optimal, b.Line())
	require.Equal(t, [2]int{want, want}, [2]int{found.Moves.Slides(), found.LowerBound}, b.Line())
}
