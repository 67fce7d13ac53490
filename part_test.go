package npuzzle_test

import (
	"context"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
	"github.com/npuzzle/npuzzle/internal/text/parttext"
)

// The tests of the text format are in internal/text/parttext, and those that compare merged parts
// with Solve on many boards are in internal/optimal.

// storedPartFiles gives the optimal length for each file of parts that version 1 of the format wrote.
// The files must never change.
var storedPartFiles = map[string]int{"eight.txt": 31, "wide.txt": 23, "backwards.txt": 42}

// storedParts returns the lines of one of storedPartFiles.
func storedParts(tb testing.TB, name string) []string {
	tb.Helper()
	text, err := os.ReadFile("testdata/parts-v1/" + name)
	require.NoError(tb, err)
	return strings.Split(strings.TrimSpace(string(text)), "\n")
}

func marshalPart(t *testing.T, p npuzzle.Part) string {
	t.Helper()
	line, err := p.MarshalText()
	require.NoError(t, err)
	return string(line)
}

func unmarshalPart(t *testing.T, line string) (p npuzzle.Part) {
	t.Helper()
	require.NoError(t, p.UnmarshalText([]byte(line+"\r\n")))
	return p
}

// partFields returns the fields of a part's text form.
func partFields(t *testing.T, p npuzzle.Part) parttext.Part {
	t.Helper()
	fields, err := parttext.Parse(marshalPart(t, p))
	require.NoError(t, err)
	return fields
}

// solveParts solves each part with a new Solver, as separate processes would.
func solveParts(t *testing.T, parts []npuzzle.Part) (done []npuzzle.Part) {
	t.Helper()
	for _, p := range parts {
		p, err := new(npuzzle.Solver).SolvePart(t.Context(), p)
		require.NoError(t, err)
		require.True(t, p.Done())
		done = append(done, unmarshalPart(t, marshalPart(t, p)))
	}
	return done
}

func TestSplitAndSolvePartErrors(t *testing.T) {
	var s npuzzle.Solver
	_, err := s.Split(t.Context(), npuzzle.MustParse(puzzletest.HardestEight), 0, 0)
	require.ErrorContains(t, err, "1 or more")
	_, err = s.Split(t.Context(), npuzzle.MustParse("2 1/3 0"), 2, 0)
	require.ErrorIs(t, err, npuzzle.ErrUnsolvable)
	_, err = s.SolvePart(t.Context(), npuzzle.Part{})
	require.ErrorContains(t, err, "the zero Part")
}

func TestSplitReturnsOneDonePartIfTheProofFinishes(t *testing.T) {
	parts, err := new(npuzzle.Solver).Split(t.Context(), npuzzle.MustParse(puzzletest.HardestEight), 12, time.Hour)
	require.NoError(t, err)
	require.Len(t, parts, 1)
	assert.True(t, parts[0].Done())
}

// A countdownContext is cancelled by a call of Err, once that has been called a number of times.
type countdownContext struct {
	context.Context
	cancel    func()
	callsLeft int
}

func (c *countdownContext) Err() error {
	if c.callsLeft--; c.callsLeft < 0 {
		c.cancel()
	}
	return c.Context.Err()
}

func TestSplitNoticesCancellationWhileItMakesTheParts(t *testing.T) {
	var s npuzzle.Solver
	// The first check is in the hash of the moves. Then each thousand ranges have one in the hash and
	// one in the making of their parts.
	for _, calls := range []int{0, 4, 12} {
		ctx, cancel := context.WithCancel(t.Context())
		parts, err := s.Split(&countdownContext{ctx, cancel, calls}, puzzletest.TooHard(), 8000, 0)
		require.ErrorIs(t, err, context.Canceled)
		assert.Nil(t, parts)
	}
}

func TestOnlyEqualSplitsShareAnID(t *testing.T) {
	var s npuzzle.Solver
	idOf := func(board string, n int) string {
		parts, err := s.Split(t.Context(), npuzzle.MustParse(board), n, 0)
		require.NoError(t, err)
		return partFields(t, parts[0]).SplitID
	}
	id := idOf(puzzletest.HardestEight, 8)
	assert.Equal(t, id, idOf(puzzletest.HardestEight, 8))
	assert.NotEqual(t, id, idOf(puzzletest.HardestEight, 7))
	assert.NotEqual(t, id, idOf("6 4 7/8 5 0/3 2 1", 8))
}

func TestAPartGivesItsBoardAndIndex(t *testing.T) {
	lines := storedParts(t, "wide.txt")
	for i, line := range lines {
		p := unmarshalPart(t, line)
		number, count := p.Index()
		assert.Equal(t, [2]int{i + 1, len(lines)}, [2]int{number, count})
		p.Board().Shuffle(puzzletest.Seeded(1)) // must not change the part
		assert.Equal(t, partFields(t, p).Board, p.Board().Line())
		assert.Equal(t, line, marshalPart(t, p))
	}
	number, count := npuzzle.Part{}.Index()
	assert.Zero(t, number+count)
	assert.Nil(t, npuzzle.Part{}.Board())
}

func TestAnInterruptedPartIsNotDone(t *testing.T) {
	var s npuzzle.Solver
	parts, err := s.Split(t.Context(), puzzletest.TooHard(), 3, 0)
	require.NoError(t, err)
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	p, err := s.SolvePart(ctx, parts[0])
	require.ErrorIs(t, err, context.DeadlineExceeded)
	assert.False(t, unmarshalPart(t, marshalPart(t, p)).Done())
}

func TestMergeErrorsNameTheCause(t *testing.T) {
	var s npuzzle.Solver
	b := npuzzle.MustParse(puzzletest.HardestEight)
	open, err := s.Split(t.Context(), b, 8, 0)
	require.NoError(t, err)
	require.Len(t, open, 8)
	done := solveParts(t, open)

	_, err = npuzzle.Merge(slices.Concat(open, done, done))
	require.NoError(t, err)
	found, err := npuzzle.Merge(slices.Concat(done[:2], open[5:6], done[6:7]))
	require.ErrorIs(t, err, npuzzle.ErrIncomplete)
	require.ErrorContains(t, err, "of 8 parts, missing: 3-5,8; not done: 6")
	assert.Equal(t, 23, found.LowerBound)
	assert.False(t, found.Optimal)
	_, err = npuzzle.Merge(nil)
	require.ErrorIs(t, err, npuzzle.ErrIncomplete)
	_, err = npuzzle.Merge(append(done, npuzzle.Part{}))
	require.ErrorContains(t, err, "the zero Part")

	otherSplit, err := s.Split(t.Context(), b, 7, 0)
	require.NoError(t, err)
	_, err = npuzzle.Merge(append(done, otherSplit[0]))
	require.ErrorContains(t, err, "does not belong")

	overlapping := partFields(t, done[3])
	overlapping.To = partFields(t, done[4]).To
	done[3] = unmarshalPart(t, parttext.Format(overlapping))
	_, err = npuzzle.Merge(done)
	require.ErrorContains(t, err, "does not meet")
}

// In each file, the first parts were solved by an earlier release and the rest are solved now. They
// cover all paths between them only if the order of paths has not changed.
func TestStoredPartsStillMerge(t *testing.T) {
	for name, length := range storedPartFiles {
		var parts []npuzzle.Part
		for _, line := range storedParts(t, name) {
			p := unmarshalPart(t, line)
			require.Equal(t, line, marshalPart(t, p))
			parts = append(parts, p)
		}
		found, err := npuzzle.Merge(solveParts(t, parts))
		require.NoError(t, err)
		puzzletest.RequireShortest(t, npuzzle.MustParse(partFields(t, parts[0]).Board), found, length)
	}
}

func TestUnmarshalRejectsAnInconsistentPart(t *testing.T) {
	line := storedParts(t, "eight.txt")[1]
	var p npuzzle.Part
	require.ErrorContains(t, p.UnmarshalText([]byte(line[:len(line)-1])), "checksum")
	for _, test := range []struct {
		damage func(*parttext.Part)
		want   string
	}{
		{func(f *parttext.Part) { f.Board = "1 1/2 0" }, "invalid board"},
		{func(f *parttext.Part) { f.Board += " -> last" }, "standard form"},
		{func(f *parttext.Part) { f.Best = f.Best[:len(f.Best)-2] }, "do not solve"},
		{func(f *parttext.Part) { f.LowerBound = -1 }, "lower bound"},
		{func(f *parttext.Part) { f.LowerBound++ }, "lower bound"},
		{func(f *parttext.Part) { f.LowerBound = len(f.Best) + 2 }, "lower bound"},
		{func(f *parttext.Part) { f.From, f.To = f.To, f.From }, "ends before"},
	} {
		fields := partFields(t, unmarshalPart(t, line))
		test.damage(&fields)
		err := p.UnmarshalText([]byte(parttext.Format(fields)))
		require.ErrorIs(t, err, parttext.ErrDamaged)
		require.ErrorContains(t, err, test.want)
	}
	assert.Zero(t, p)
}

// FuzzPart appends a valid checksum to its input, because otherwise no input would get past it.
func FuzzPart(f *testing.F) {
	for name := range storedPartFiles {
		for _, line := range storedParts(f, name) {
			f.Add(line[:strings.LastIndex(line, ";")+1])
		}
	}
	var s npuzzle.Solver
	f.Fuzz(func(t *testing.T, body string) {
		var p npuzzle.Part
		if p.UnmarshalText([]byte(body+parttext.Checksum(body))) != nil {
			return
		}
		ctx, cancel := context.WithTimeout(t.Context(), 2*time.Millisecond)
		defer cancel()
		p, _ = s.SolvePart(ctx, p)
		p = unmarshalPart(t, marshalPart(t, p))
		if found, err := npuzzle.Merge([]npuzzle.Part{p}); err == nil {
			puzzletest.RequireSolves(t, npuzzle.MustParse(partFields(t, p).Board), found)
		}
	})
}
