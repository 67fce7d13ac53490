package proof

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
)

// split returns the text of a board's parts.
func split(t *testing.T, board string, count int) string {
	t.Helper()
	parts, err := new(npuzzle.Solver).Split(t.Context(), npuzzle.MustParse(board), count, 0)
	require.NoError(t, err)
	var text strings.Builder
	require.NoError(t, Write(&text, parts...))
	return text.String()
}

func TestReadReturnsWhatWasWritten(t *testing.T) {
	text := split(t, hardest, 4)
	lines := slices.Collect(Read(strings.NewReader("\n"+text+"junk\n"+split(t, "1 2/0 3", 1)), "f"))
	require.Len(t, lines, 6)
	var rewritten strings.Builder
	for i, line := range lines[:4] {
		require.NoError(t, line.Err)
		number, count := line.Part.Index()
		assert.Equal(t, []int{i + 1, 4}, []int{number, count})
		assert.Equal(t, hardest, line.Part.Board().Line())
		assert.NoError(t, line.CheckSameSplit(lines[0]))
		require.NoError(t, Write(&rewritten, line.Part))
	}
	assert.Equal(t, text, rewritten.String())
	assert.ErrorContains(t, lines[4].Err, "f: line 6: ")
	assert.EqualError(t, lines[5].CheckSameSplit(lines[0]), "f: line 7: the part comes from a different split than f: line 2")
}

func TestReadFilesContinuesAfterMissingFile(t *testing.T) {
	stdin := strings.NewReader(split(t, "1 2/0 3", 1))
	lines := slices.Collect(ReadFiles(t.Context(), stdin, []string{"missing.txt", "-"}))
	require.Len(t, lines, 2)
	assert.ErrorIs(t, lines[0].Err, os.ErrNotExist)
	assert.NoError(t, lines[1].Err)
}

func TestIsPartialLine(t *testing.T) {
	line, b := strings.TrimSpace(split(t, hardest, 1)), npuzzle.MustParse(hardest)
	for end := range line {
		assert.True(t, IsPartialLine(line[:end]+"\x00\x00", b), line[:end])
	}
	assert.False(t, IsPartialLine("my notes", b))
	assert.False(t, IsPartialLine(line, npuzzle.MustParse("1 2/0 3")))
}

func TestASolverLearnsTheBestSolutionFromThePartsThatAreDone(t *testing.T) {
	lines := slices.Collect(Read(strings.NewReader(split(t, hardest, 4)), "f"))
	initial, err := Merge([]npuzzle.Part{lines[0].Part})
	require.ErrorIs(t, err, npuzzle.ErrIncomplete)
	require.Greater(t, len(initial.Moves), 31)

	var text strings.Builder
	done, err := new(npuzzle.Solver).SolvePart(t.Context(), lines[3].Part)
	require.NoError(t, errors.Join(err, Write(&text, done)))
	best, _ := Merge([]npuzzle.Part{done})
	require.Less(t, len(best.Moves), len(initial.Moves))
	ordered := BySplit(slices.AppendSeq(lines, Read(strings.NewReader(text.String()), "g")))[0]
	require.Len(t, ordered, 4)
	require.True(t, ordered[0].Part.Done())

	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	var s npuzzle.Solver
	_, err = s.SolvePart(cancelled, ordered[0].Part)
	require.NoError(t, err)
	part, err := s.SolvePart(cancelled, ordered[1].Part)
	require.ErrorIs(t, err, context.Canceled)
	learnt, _ := Merge([]npuzzle.Part{part})
	assert.Equal(t, best.Moves, learnt.Moves)
}
