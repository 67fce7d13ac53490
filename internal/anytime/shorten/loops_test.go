package shorten_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/anytime/shorten"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

// randomWalk makes n random moves on p, which may undo each other, and returns them.
func randomWalk(r *rand.Rand, p *grid.Puzzle, n int) (walk []grid.Dir) {
	for len(walk) < n {
		d := grid.Up + grid.Dir(r.IntN(4))
		if _, ok := p.Step(p.Blank, d); ok {
			p.Move(d)
			walk = append(walk, d)
		}
	}
	return walk
}

// withoutLoops is the oracle for RemoveLoops. It compares whole boards instead of hashes.
func withoutLoops(p grid.Puzzle, path []grid.Dir) []grid.Dir {
	p = p.Clone()
	kept, boards := []grid.Dir{}, []string{fmt.Sprint(p.Tiles)}
	for _, d := range path {
		p.Move(d)
		board := fmt.Sprint(p.Tiles)
		if i := slices.Index(boards, board); i >= 0 {
			kept, boards = kept[:i], boards[:i+1]
		} else {
			kept, boards = append(kept, d), append(boards, board)
		}
	}
	return kept
}

func TestRemoveLoopsMatchesComparingWholeBoards(t *testing.T) {
	r := puzzletest.Seeded(45)
	for _, shape := range []grid.Shape{{Rows: 2, Cols: 2}, {Rows: 2, Cols: 3}, {Rows: 3, Cols: 3}, {Rows: 4, Cols: 6}} {
		for range 5 {
			p := grid.Solved(shape, r.IntN(shape.Cells()))
			path := randomWalk(r, &p, 600)
			grid.Reverse(path)
			result, err := job.NewPool(1, 1<<20).Run(t.Context(), job.Options{}, func(w *job.Worker) error {
				w.Job.Offer(path)
				return shorten.RemoveLoops(w, p)
			})
			require.NoError(t, err)
			require.Equal(t, withoutLoops(p, path), result.Path)
		}
	}
}

func TestShortenRemovesLoopsWithAZeroBudget(t *testing.T) {
	b := puzzletest.Solved(100, 100, nil)
	solution := b.Scramble(puzzletest.Seeded(44), 2000).Inverse()
	loop, err := npuzzle.ParseMoves(strings.Repeat("ULDR", 3) + "UULLRRDD")
	require.NoError(t, err)
	found, err := new(npuzzle.Solver).Shorten(t.Context(), b, slices.Concat(solution, loop, loop), 0)
	require.NoError(t, err)
	assert.LessOrEqual(t, len(found.Moves), len(solution))
}
