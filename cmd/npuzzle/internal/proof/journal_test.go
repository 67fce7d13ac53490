package proof

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
	"github.com/npuzzle/npuzzle/internal/text/parttext"
)

const hardest = "8 6 7/2 5 4/3 0 1"

// partLines returns the lines of a split into three parts, before and after they are solved.
func partLines(t *testing.T) (open, done []string) {
	t.Helper()
	line := func(part npuzzle.Part) string {
		text, err := part.MarshalText()
		require.NoError(t, err)
		return string(text) + "\n"
	}
	solver := new(npuzzle.Solver)
	parts, err := solver.Split(t.Context(), npuzzle.MustParse(hardest), 3, 0)
	require.NoError(t, err)
	require.Len(t, parts, 3)
	for _, part := range parts {
		solved, err := solver.SolvePart(t.Context(), part)
		require.NoError(t, err)
		open, done = append(open, line(part)), append(done, line(solved))
	}
	return open, done
}

func TestOpenRepairsAndSolveResumes(t *testing.T) {
	open, done := partLines(t)
	all := strings.Join(open, "")
	for name, c := range map[string]struct {
		before, after string
		warnings      int
	}{
		"complete":          {all + strings.Join(done, ""), all + strings.Join(done, ""), 0},
		"incomplete split":  {open[0] + strings.TrimSpace(open[1]), "", 0},
		"partial last line": {all + done[0] + done[1][:40], all + done[0], 0},
		"missing newline":   {all + strings.TrimSpace(done[0]), all + done[0], 0},
		"damaged line":      {all + done[0][1:] + done[1], all + done[0][1:] + done[1], 1},
	} {
		t.Run(name, func(t *testing.T) {
			file := filepath.Join(t.TempDir(), "journal")
			require.NoError(t, os.WriteFile(file, []byte(c.before), 0o600))
			b, warnings := npuzzle.MustParse(hardest), 0
			j, err := OpenJournal(file, b, func(err error) {
				if !errors.Is(err, errors.ErrUnsupported) { // js/wasm has no locks
					warnings++
				}
			})
			require.NoError(t, err)
			text, err := os.ReadFile(file)
			require.NoError(t, err)
			assert.Equal(t, c.after, string(text))
			assert.Equal(t, c.warnings, warnings)

			solution, err := j.Solve(t.Context(), new(npuzzle.Solver), time.Minute, 0)
			require.NoError(t, errors.Join(err, j.Close()))
			puzzletest.RequireShortest(t, b, solution, 31)
		})
	}
}

func TestFailureToSaveIsAWriteError(t *testing.T) {
	j, err := OpenJournal(filepath.Join(t.TempDir(), "journal"), npuzzle.MustParse("1 2/0 3"), func(error) {})
	require.NoError(t, err)
	require.NoError(t, j.Close())
	_, err = j.Solve(t.Context(), new(npuzzle.Solver), 0, 0)
	assert.ErrorAs(t, err, new(WriteError))
}

func TestReplacedJournalIsAWriteError(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("an open file cannot be replaced")
	}
	file := filepath.Join(t.TempDir(), "journal")
	j, err := OpenJournal(file, npuzzle.MustParse(hardest), func(error) {})
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(file+".new", nil, 0o600))
	require.NoError(t, os.Rename(file+".new", file))
	_, err = j.Solve(t.Context(), new(npuzzle.Solver), 0, 0)
	assert.ErrorAs(t, err, new(WriteError))
	assert.ErrorContains(t, err, "removed or replaced")
	assert.NoError(t, j.Close())
}

func TestResumedSearchStartsFromTheBestSolutionInTheJournal(t *testing.T) {
	open, done := partLines(t)
	first, err := parttext.Parse(open[0])
	require.NoError(t, err)
	require.Greater(t, len(first.Best), 31)

	file := filepath.Join(t.TempDir(), "journal")
	require.NoError(t, os.WriteFile(file, []byte(strings.Join(open, "")+done[2]), 0o600))
	j, err := OpenJournal(file, npuzzle.MustParse(hardest), func(error) {})
	require.NoError(t, err)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	solution, err := j.Solve(cancelled, new(npuzzle.Solver), 0, 0)
	require.ErrorIs(t, errors.Join(err, j.Close()), context.Canceled)
	assert.Len(t, solution.Moves, 31)
	assert.False(t, solution.Optimal)
}
