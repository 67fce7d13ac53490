package grade

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/format"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

// forEachAttempt calls test for random attempts in both metrics, half of which are unfinished. It passes the
// distance to the goal, by breadth-first search, of the start and of the board after each step.
func forEachAttempt(t *testing.T, test func(a *Attempt, distances []int)) {
	t.Helper()
	goal := npuzzle.MustParse("1 2 3/4 5 0")
	distances := map[format.Metric]map[string]int{format.SingleTile: {}, format.MultiTile: {}}
	oracle := puzzletest.NewOracle(goal)
	for slides, layer := range puzzletest.BySlides(goal) {
		for _, b := range layer {
			distances[format.SingleTile][b.Line()] = oracle.DistanceOf(b)
			distances[format.MultiTile][b.Line()] = slides
		}
	}
	random := puzzletest.Seeded(1)
	for metric, distance := range distances {
		for i := range 40 {
			b := goal.Clone()
			moves := b.Scramble(random, i).Inverse()
			moves = moves[:len(moves)-i%2]
			a := NewAttempt(b.Clone(), format.Blank, metric, true)
			a.Play(moves)
			along := []int{distance[b.Line()]}
			for j, move := range moves {
				require.True(t, b.Move(move))
				if metric == format.SingleTile || j == len(moves)-1 || moves[j+1] != move {
					along = append(along, distance[b.Line()])
				}
			}
			test(a, along)
		}
	}
}

// mistakesFrom returns the steps, from the given one on, that do not lower the distance.
func mistakesFrom(first int, distances []int) []int {
	mistakes := []int{}
	for step := first; step < len(distances); step++ {
		if distances[step] >= distances[step-1] {
			mistakes = append(mistakes, step)
		}
	}
	return mistakes
}

func TestReviewAgreesWithBreadthFirstSearch(t *testing.T) {
	solver := new(npuzzle.Solver)
	forEachAttempt(t, func(a *Attempt, distances []int) {
		review, err := a.Review(t.Context(), solver, 0)
		require.NoError(t, err)
		assert.Equal(t, distances[0], *review.Shortest)
		assert.Equal(t, mistakesFrom(1, distances), review.Mistakes)
		assert.Zero(t, review.From)
	})
}

func TestReviewOfTheEndAgreesWithBreadthFirstSearch(t *testing.T) {
	const reach = 6 // any board that is farther from the goal times out
	solver, partial := new(npuzzle.Solver), 0
	forEachAttempt(t, func(a *Attempt, distances []int) {
		if distances[0] <= reach {
			return
		}
		review, err := (&reviewer{Attempt: a, distance: func(b *npuzzle.Board) (int, error) {
			distance, err := a.Metric.Distance(t.Context(), solver, b)
			if distance > reach {
				return reach + 1, context.DeadlineExceeded
			}
			return distance, err
		}}).review()
		require.ErrorContains(t, err, "the shortest is at least 7")
		assert.Nil(t, review.Shortest)

		// A step can be judged if the boards on both sides of it are within reach.
		first := len(distances)
		for distances[first-2] <= reach {
			first--
		}
		assert.Equal(t, first, review.From)
		assert.Equal(t, mistakesFrom(first, distances), review.Mistakes)
		partial++
	})
	assert.Greater(t, partial, 10)
}

func TestReviewSummary(t *testing.T) {
	for moves, want := range map[string]string{
		"UULDR":     "the shortest is 5 moves",
		"ULRULDR":   "the shortest is 5 moves, and move 2 did not get closer to the goal",
		"LRRLUULDR": "the shortest is 5 moves, and moves 1, 3 did not get closer to the goal",
	} {
		a := NewAttempt(npuzzle.MustParse(spiral), format.Blank, format.SingleTile, true)
		play(t, a, moves)
		review, err := a.Review(t.Context(), new(npuzzle.Solver), 0)
		require.NoError(t, err)
		assert.Equal(t, want, review.Summary)
	}
}
