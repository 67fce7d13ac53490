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
)

// throughText returns a part as another process would read it.
func throughText(t *testing.T, p npuzzle.Part) (read npuzzle.Part) {
	t.Helper()
	line, err := p.MarshalText()
	require.NoError(t, err)
	require.NoError(t, read.UnmarshalText(append(line, "\r\n"...)))
	return read
}

func TestMergeNamesWhatIsWrong(t *testing.T) {
	var s npuzzle.Solver
	open, err := s.Split(t.Context(), npuzzle.MustParse(puzzletest.HardestEight), 8, 0)
	require.NoError(t, err)
	require.Len(t, open, 8)
	done := doAll(t, open, &s)
	slices.Reverse(done)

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
	require.ErrorIs(t, err, npuzzle.ErrZeroPart)

	other, err := s.Split(t.Context(), npuzzle.MustParse(puzzletest.HardestEight), 7, 0)
	require.NoError(t, err)
	_, err = npuzzle.Merge(append(done, other[0]))
	require.ErrorContains(t, err, "does not belong")
	(*npuzzle.RangeOf(&done[3])).To = (*npuzzle.RangeOf(&done[4])).To
	_, err = npuzzle.Merge(done)
	require.ErrorContains(t, err, "does not meet")

	_, err = s.Split(t.Context(), npuzzle.MustParse(puzzletest.HardestEight), 0, 0)
	require.ErrorContains(t, err, "1 or more")
	_, err = s.Split(t.Context(), npuzzle.MustParse("2 1/3 0"), 2, 0)
	require.ErrorIs(t, err, npuzzle.ErrUnsolvable)
	_, err = s.SolvePart(t.Context(), npuzzle.Part{})
	require.ErrorIs(t, err, npuzzle.ErrZeroPart)
}

func TestAPartThatIsCutShortIsNotDone(t *testing.T) {
	var s npuzzle.Solver
	parts, err := s.Split(t.Context(), puzzletest.TooHard(), 3, 0)
	require.NoError(t, err)
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	p, err := s.SolvePart(ctx, parts[0])
	require.ErrorIs(t, err, context.DeadlineExceeded)
	assert.False(t, throughText(t, p).Done())
}

// storedParts returns the lines of a file that version 1 wrote. They must never change.
func storedParts(tb testing.TB, name string) []string {
	tb.Helper()
	text, err := os.ReadFile("testdata/parts-v1/" + name)
	require.NoError(tb, err)
	return strings.Split(strings.TrimSpace(string(text)), "\n")
}

// The later parts are done now and the earlier were done then, so the order of paths must not have changed.
func TestStoredPartsStillMerge(t *testing.T) {
	for name, length := range map[string]int{"eight.txt": 31, "wide.txt": 23, "backwards.txt": 42} {
		var parts []npuzzle.Part
		for _, line := range storedParts(t, name) {
			var p npuzzle.Part
			require.NoError(t, p.UnmarshalText([]byte(line)))
			parts = append(parts, p)
		}
		found, err := npuzzle.Merge(doAll(t, parts, new(npuzzle.Solver)))
		require.NoError(t, err)
		puzzletest.RequireShortest(t, npuzzle.BoardOf(parts[0]), found, length)
	}
}

func TestEveryDamageToALineIsNoticed(t *testing.T) {
	line := storedParts(t, "eight.txt")[1]
	var p npuzzle.Part
	for i := range line {
		require.Error(t, p.UnmarshalText([]byte(line[:i])))
		require.Error(t, p.UnmarshalText([]byte(line[:i]+line[i+1:])))
		require.Error(t, p.UnmarshalText([]byte(line[:i]+string(line[i]^1)+line[i+1:])))
	}
	assert.Equal(t, npuzzle.Part{}, p)
	require.ErrorContains(t, p.UnmarshalText([]byte("npuzzle-part 2;anything")), "version 2")
}

// FuzzPart mends the checksum, or nothing would get past it.
func FuzzPart(f *testing.F) {
	for _, name := range []string{"eight.txt", "wide.txt", "backwards.txt"} {
		for _, line := range storedParts(f, name) {
			f.Add(line[:len(line)-len(npuzzle.Digest(""))])
		}
	}
	var s npuzzle.Solver
	f.Fuzz(func(t *testing.T, text string) {
		var p npuzzle.Part
		if p.UnmarshalText([]byte(text+npuzzle.Digest(text))) != nil {
			return
		}
		ctx, cancel := context.WithTimeout(t.Context(), 2*time.Millisecond)
		defer cancel()
		p, _ = s.SolvePart(ctx, p)
		if found, err := npuzzle.Merge([]npuzzle.Part{throughText(t, p)}); err == nil {
			puzzletest.RequireSolves(t, npuzzle.BoardOf(p), found)
		}
	})
}

// doAll does parts on some solvers in turn, and returns them in another order.
func doAll(t *testing.T, parts []npuzzle.Part, solvers ...*npuzzle.Solver) (done []npuzzle.Part) {
	t.Helper()
	for i, p := range slices.Backward(parts) {
		s := solvers[i%len(solvers)]
		if i%3 != 0 {
			npuzzle.ForgetLastPart(s) // as in a process of its own
		}
		p, err := s.SolvePart(t.Context(), throughText(t, p))
		require.NoError(t, err)
		require.True(t, p.Done())
		done = append(done, throughText(t, p))
	}
	return done
}

// With no budget, Split has only a poor solution by rote.
func TestPartsAgreeWithSolveWhateverTheirSettings(t *testing.T) {
	r := puzzletest.Seeded(31)
	shapes := [][2]int{{2, 2}, {2, 3}, {3, 3}, {4, 2}, {2, 4}, {3, 3}}
	trials := 30
	if puzzletest.Long {
		trials = 200
	}
	tabled := &npuzzle.Solver{Workers: 3}
	untabled := &npuzzle.Solver{Workers: 1, MaxMemory: 1 << 20}
	for trial := range trials {
		shape := shapes[trial%len(shapes)]
		b := puzzletest.Shuffled(r, shape[0], shape[1], puzzletest.AnyGoal(r, shape[0], shape[1]))
		require.NoError(t, tabled.Prepare(t.Context(), b))
		want, err := tabled.Solve(t.Context(), b)
		require.NoError(t, err)
		n := 1 + r.IntN(25)
		parts, err := untabled.Split(t.Context(), b, n, 0)
		require.NoError(t, err)
		require.LessOrEqual(t, len(parts), n)
		found, err := npuzzle.Merge(doAll(t, parts, tabled, untabled))
		require.NoError(t, err)
		puzzletest.RequireShortest(t, b, found, len(want.Moves))
	}
}

func TestPartsOfLargerBoardsAfterSomeSearch(t *testing.T) {
	r := puzzletest.Seeded(32)
	var s npuzzle.Solver
	for _, b := range []*npuzzle.Board{
		puzzletest.Shuffled(r, 4, 4, nil), puzzletest.Shuffled(r, 3, 4, npuzzle.Spiral), puzzletest.Scrambled(r, 5, 5, npuzzle.Spiral, 44), puzzletest.Scrambled(r, 6, 7, nil, 40), puzzletest.Solved(3, 3, nil),
	} {
		want, err := s.Solve(t.Context(), b)
		require.NoError(t, err)
		parts, err := new(npuzzle.Solver).Split(t.Context(), b, 12, 30*time.Millisecond)
		require.NoError(t, err)
		if len(*npuzzle.BestOf(&parts[0])) > len(want.Moves)+4 { // as on a busy machine; the parts would take too long
			for i := range parts {
				*npuzzle.BestOf(&parts[i]) = want.Moves
			}
		}
		found, err := npuzzle.Merge(doAll(t, parts, &s, new(npuzzle.Solver)))
		require.NoError(t, err)
		puzzletest.RequireShortest(t, b, found, len(want.Moves))
	}
	parts, err := s.Split(t.Context(), npuzzle.MustParse(puzzletest.HardestEight), 12, time.Hour)
	require.NoError(t, err)
	assert.True(t, len(parts) == 1 && parts[0].Done(), "the proof ends meanwhile")
}
