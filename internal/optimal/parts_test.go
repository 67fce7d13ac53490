package optimal_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
	"github.com/npuzzle/npuzzle/internal/text/movetext"
	"github.com/npuzzle/npuzzle/internal/text/parttext"
)

// These tests search ranges through the public API: Split, SolvePart and Merge.

// With no budget, Split has only a long row-by-row solution, so the parts must find the optimal one.
func TestPartsAgreeWithSolveWhateverTheirSettings(t *testing.T) {
	r := puzzletest.Seeded(31)
	shapes := [][2]int{{2, 2}, {2, 3}, {3, 3}, {4, 2}, {2, 4}, {3, 3}}
	trials := 30
	if puzzletest.Long {
		trials = 200
	}
	withTables := &npuzzle.Solver{Workers: 3}
	withoutTables := &npuzzle.Solver{Workers: 1, MaxMemory: 1 << 20}
	for trial := range trials {
		shape := shapes[trial%len(shapes)]
		b := puzzletest.Shuffled(r, shape[0], shape[1], puzzletest.AnyGoal(r, shape[0], shape[1]))
		require.NoError(t, withTables.Prepare(t.Context(), b))
		want, err := withTables.Solve(t.Context(), b)
		require.NoError(t, err)
		n := 1 + r.IntN(25)
		parts, err := withoutTables.Split(t.Context(), b, n, 0)
		require.NoError(t, err)
		require.LessOrEqual(t, len(parts), n)
		found, err := npuzzle.Merge(solvePartsInReverse(t, parts, withTables, withoutTables))
		require.NoError(t, err)
		puzzletest.RequireShortest(t, b, found, len(want.Moves))
	}
}

func TestPartsOfLargerBoardsAgreeWithSolve(t *testing.T) {
	r := puzzletest.Seeded(32)
	var s npuzzle.Solver
	for _, b := range []*npuzzle.Board{
		puzzletest.Shuffled(r, 4, 4, nil),
		puzzletest.Shuffled(r, 3, 4, npuzzle.Spiral),
		puzzletest.Scrambled(r, 5, 5, npuzzle.Spiral, 44),
		puzzletest.Scrambled(r, 6, 7, nil, 40),
		puzzletest.Solved(3, 3, nil),
	} {
		want, err := s.Solve(t.Context(), b)
		require.NoError(t, err)
		parts, err := new(npuzzle.Solver).Split(t.Context(), b, 12, 30*time.Millisecond)
		require.NoError(t, err)
		for i := range parts {
			// On a busy machine Split may find only a poor solution, and the parts would take too long.
			parts[i] = reloadPart(t, parts[i], func(fields *parttext.Part) {
				if len(fields.Best) > len(want.Moves)+4 {
					fields.Best, err = movetext.Parse[grid.Dir](want.Moves.String())
					require.NoError(t, err)
				}
			})
		}
		found, err := npuzzle.Merge(solvePartsInReverse(t, parts, &s, new(npuzzle.Solver)))
		require.NoError(t, err)
		puzzletest.RequireShortest(t, b, found, len(want.Moves))
	}
}

// solvePartsInReverse solves the parts from last to first, using each of the solvers in turn.
func solvePartsInReverse(t *testing.T, parts []npuzzle.Part, solvers ...*npuzzle.Solver) (done []npuzzle.Part) {
	t.Helper()
	for i, p := range slices.Backward(parts) {
		s := solvers[i%len(solvers)]
		if i%3 != 0 {
			forgetLastPart(t, s)
		}
		p, err := s.SolvePart(t.Context(), reloadPart(t, p, nil))
		require.NoError(t, err)
		require.True(t, p.Done())
		done = append(done, reloadPart(t, p, nil))
	}
	return done
}

// forgetLastPart makes s solve its next part as a new process would, but with the tables that it has.
// A Solver remembers the best solution of only its latest part, so a part of another board replaces it.
func forgetLastPart(t *testing.T, s *npuzzle.Solver) {
	t.Helper()
	line := parttext.Format(parttext.Part{
		Board: "1 2/0 3", SplitID: parttext.Checksum(""), Number: 1, Count: 1, LowerBound: 1, Best: []grid.Dir{grid.Right},
	})
	var trivial npuzzle.Part
	require.NoError(t, trivial.UnmarshalText([]byte(line)))
	_, err := s.SolvePart(t.Context(), trivial)
	require.NoError(t, err)
}

// reloadPart writes p as text and reads it back, as another process would. If edit is not nil, it may
// change the fields in between.
func reloadPart(t *testing.T, p npuzzle.Part, edit func(*parttext.Part)) (reloaded npuzzle.Part) {
	t.Helper()
	line, err := p.MarshalText()
	require.NoError(t, err)
	if edit != nil {
		fields, err := parttext.Parse(string(line))
		require.NoError(t, err)
		edit(&fields)
		line = []byte(parttext.Format(fields))
	}
	require.NoError(t, reloaded.UnmarshalText(line))
	return reloaded
}
