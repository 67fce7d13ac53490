package grade

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/notation"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

func TestReviewAgreesWithBreadthFirstSearch(t *testing.T) {
	goal := npuzzle.MustParse("1 2 3/4 5 0")
	distances := map[notation.Metric]map[string]int{notation.SingleTile: {}, notation.MultiTile: {}}
	oracle := puzzletest.NewOracle(goal)
	for slides, layer := range puzzletest.BySlides(goal) {
		for _, b := range layer {
			distances[notation.SingleTile][b.Line()] = oracle.DistanceOf(b)
			distances[notation.MultiTile][b.Line()] = slides
		}
	}
	solver, random := new(npuzzle.Solver), puzzletest.Seeded(1)
	for metric, distance := range distances {
		for i := range 40 {
			b := goal.Clone()
			moves := b.Scramble(random, i).Inverse()
			moves = moves[:len(moves)-i%2] // leave half of the attempts unfinished
			a := NewAttempt(b.Clone(), notation.Blank, metric, true)
			a.Play(moves)
			review, err := a.Review(t.Context(), solver, 0)
			require.NoError(t, err)
			assert.Equal(t, distance[b.Line()], *review.Shortest)

			want := []int{}
			for number := 1; len(moves) > 0; number++ {
				before, step := distance[b.Line()], metric.FirstStep(moves)
				require.NoError(t, b.Apply(step))
				if distance[b.Line()] >= before {
					want = append(want, number)
				}
				moves = moves[len(step):]
			}
			assert.Equal(t, want, review.Mistakes)
		}
	}
}

func TestReviewSummary(t *testing.T) {
	for moves, want := range map[string]string{
		"UULDR":     "the shortest is 5 moves",
		"ULRULDR":   "the shortest is 5 moves, and move 2 lost ground",
		"LRRLUULDR": "the shortest is 5 moves, and moves 1, 3 lost ground",
	} {
		a := NewAttempt(npuzzle.MustParse(spiral), notation.Blank, notation.SingleTile, true)
		play(t, a, moves)
		review, err := a.Review(t.Context(), new(npuzzle.Solver), 0)
		require.NoError(t, err)
		assert.Equal(t, want, review.Summary)
	}
}
