package pattern

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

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

func TestIncrementalUpdatesMatchEntriesFromScratch(t *testing.T) {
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
		shape := grid.Shape{Rows: c.rows, Cols: c.cols}
		l := buildLookup(t, shape, c.blankHome, c.group)
		before, want := randomMoves(l, shape, c.blankHome, c.group, 500)
		fast, generic := slices.Clone(before), slices.Clone(before)
		l.bits.MoveAll(nil)
		l.bits.MoveAll(fast)
		l.bits.moveAllGeneric(generic)
		for i, s := range before {
			require.Equal(t, want[i], l.Move(s.Entry, int(s.From), int(s.To)), c)
			for _, got := range []Move{fast[i], generic[i]} {
				require.Equal(t, want[i], got.Entry, c)
				require.Equal(t, want[i].Distance-s.Entry.Distance, got.Change, c)
			}
		}
	}
}
