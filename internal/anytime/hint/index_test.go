package hint

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/job/jobtest"
)

// walk makes n random moves on p, and returns the moves that undo them.
func walk(r *rand.Rand, p *grid.Puzzle, n int) (back []grid.Dir) {
	for moveTable := p.MoveTable(); len(back) < n; {
		moves := slices.Collect(moveTable.MovesAfter(p.Blank, 0).All)
		back = append(back, moves[r.IntN(len(moves))])
		p.Move(back[len(back)-1])
	}
	grid.Reverse(back)
	return back
}

func TestIndexMatchesAReplayAsThePlanChanges(t *testing.T) {
	r, w := rand.New(rand.NewPCG(1, 0)), jobtest.Worker(t)
	expired, cancel := context.WithDeadline(t.Context(), time.Now())
	defer cancel()
	plan := Plan{start: grid.Solved(grid.Shape{Rows: 9, Cols: 8}, 5)}
	for range 40 {
		p, followed := plan.start.Clone(), r.IntN(len(plan.path)+1)
		p.Move(plan.path[:followed]...)
		path := plan.path[followed:]
		if r.IntN(4) > 0 {
			path = slices.Concat(walk(r, &p, r.IntN(6*blockSize)), path)
		}
		plan.Update(p, job.Result{Path: path}, 0)

		// A build that is interrupted makes progress, and the next one completes it.
		before := plan.index.covered()
		_, _ = job.NewPool(1, 0).Run(expired, job.Options{Anytime: true}, func(w *job.Worker) error {
			return plan.index.extend(w, p, path)
		})
		require.Equal(t, min(before+blockSize, len(path)/blockSize*blockSize), plan.index.covered())
		require.NoError(t, plan.index.extend(w, p, path))

		board, peak := grid.Solved(p.Shape, p.BlankHome()), 0
		for remaining := 1; remaining <= len(path); remaining++ {
			board.Move(path[len(path)-remaining].Opposite())
			distance, _ := board.ManhattanAndMisplaced()
			peak = max(peak, distance)
			require.False(t, plan.index.allBelow(remaining, peak))
			if remaining%blockSize == 0 {
				require.True(t, plan.index.allBelow(remaining, peak+1))
			}
		}
	}
}

func TestReplayStopsOnlyAfterThePlanLastReturns(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 0))
	for range 5 {
		// The plan makes a long loop, which ends on the player's board.
		p := grid.Solved(grid.Shape{Rows: 20, Cols: 20}, 0)
		ending := walk(r, &p, 40*blockSize)
		away := p.Clone()
		back := walk(r, &away, 4*blockSize)
		out := slices.Clone(back)
		grid.Reverse(out)
		plan := Plan{start: p, path: slices.Concat(out, back, ending)}

		s := newScan(&plan, p)
		require.NoError(t, s.run(jobtest.Worker(t)))
		require.True(t, s.onPlan)
		require.LessOrEqual(t, s.bestLength, len(ending))
		require.Less(t, s.cursor.index, len(plan.path)/2)
	}
}
