package pattern

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/cpu"

	"github.com/npuzzle/npuzzle/internal/grid"
)

// randomMoves returns count moves of a group's tiles on random boards. For each move it also returns
// the entry of the resulting board, computed from scratch.
func randomMoves(l *Lookup, shape grid.Shape, blankHome int, group []int, count int) (moves []Move, want []Entry) {
	random := rand.New(rand.NewPCG(1, 1))
	for len(moves) < count {
		p := grid.Random(random, shape, blankHome)
		d := grid.Up + grid.Dir(random.IntN(4))
		from, legal := p.Step(p.Blank, d)
		if !legal || !slices.Contains(group, int(p.Tiles[from])) {
			continue
		}
		moves = append(moves, Move{Lookup: l, Entry: l.Entry(&p), From: uint8(from), To: uint8(p.Blank)})
		p.Move(d)
		want = append(want, l.Entry(&p))
	}
	return moves, want
}

// forEachGroup calls test with the randomMoves of groups of several sizes, on several shapes.
func forEachGroup(t *testing.T, test func(t *testing.T, l *Lookup, moves []Move, want []Entry)) {
	t.Helper()
	for _, c := range []struct {
		rows, cols, blankHome int
		group                 []int
	}{
		{2, 2, 3, []int{0}},
		{3, 3, 8, []int{0, 1, 2, 3, 4, 5, 6, 7}},
		{2, 5, 4, []int{1, 2, 5, 8, 9}},
		{4, 4, 15, []int{3, 6, 9, 14}},
		{2, 12, 9, []int{8, 21, 23}},
		{5, 5, 12, []int{0, 17, 24}},
	} {
		t.Run(fmt.Sprintf("%dx%d", c.rows, c.cols), func(t *testing.T) {
			shape := grid.Shape{Rows: c.rows, Cols: c.cols}
			l := buildLookup(t, shape, c.blankHome, c.group)
			moves, want := randomMoves(l, shape, c.blankHome, c.group, 500)
			test(t, l, moves, want)
		})
	}
}

func TestIncrementalUpdatesMatchEntriesFromScratch(t *testing.T) {
	forEachGroup(t, func(t *testing.T, l *Lookup, before []Move, want []Entry) {
		got := slices.Clone(before)
		l.bits.MoveAll(nil)
		l.bits.MoveAll(got)
		for i, s := range before {
			require.Equal(t, want[i], l.Move(s.Entry, int(s.From), int(s.To)))
			require.Equal(t, want[i], got[i].Entry)
			require.Equal(t, want[i].Distance-s.Entry.Distance, got[i].Change)
		}
	})
}

// usesAssembly reports whether MoveAll uses assembly on this processor and in this build.
func usesAssembly() bool {
	info, ok := debug.ReadBuildInfo()
	purego := ok && slices.ContainsFunc(info.Settings, func(s debug.BuildSetting) bool {
		return s.Key == "-tags" && slices.Contains(strings.Split(s.Value, ","), "purego")
	})
	return !purego && runtime.GOARCH == "amd64" && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT
}

func TestMoveAllMatchesTheGenericVersion(t *testing.T) {
	if !usesAssembly() {
		t.Skip("both versions are plain Go here")
	}
	forEachGroup(t, func(t *testing.T, l *Lookup, fast []Move, _ []Entry) {
		generic := slices.Clone(fast)
		l.bits.MoveAll(fast)
		l.bits.moveAllGeneric(generic)
		for i := range generic {
			require.Equal(t, generic[i].Entry, fast[i].Entry)
			require.Equal(t, generic[i].Change, fast[i].Change)
		}
	})
}
