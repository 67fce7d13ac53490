package pattern

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
)

// A testView is a partition of the tiles of a shape, with the blank's home at blankHome.
type testView struct {
	rows, cols, blankHome int
	groups                [][]int
}

func (c testView) shape() grid.Shape { return grid.Shape{Rows: c.rows, Cols: c.cols} }

// lookups builds the view's tables, all in one Bits, and its combined tables if asked.
func (c testView) lookups(tb testing.TB, combined bool) (lookups []*Lookup) {
	tb.Helper()
	var bits Bits
	for _, group := range c.groups {
		l := buildLookup(tb, c.shape(), c.blankHome, group)
		if combined {
			l.Combined = buildCombined(tb, l, c.blankHome)
		}
		l.offset += 64 * uint64(len(bits))
		bits, lookups = append(bits, l.bits...), append(lookups, l)
	}
	for _, l := range lookups {
		l.bits = bits
	}
	return lookups
}

// randomBatch returns random puzzles, and the legal moves of their blanks that isWanted accepts.
func (c testView) randomBatch(r *rand.Rand, isWanted func(tile int) bool) (puzzles []grid.Puzzle, moves []MoveID) {
	for i := range MaxBatch {
		p := grid.Random(r, c.shape(), c.blankHome)
		puzzles = append(puzzles, p)
		for d := grid.Up; d <= grid.Down; d++ {
			if from, ok := p.Step(p.Blank, d); ok && isWanted(int(p.Tiles[from])) {
				moves = append(moves, MoveID(4*i)+uint8(d-grid.Up))
			}
		}
	}
	return puzzles, moves
}

// child returns the puzzle that a move of a batch leads to.
func child(puzzles []grid.Puzzle, id MoveID) *grid.Puzzle {
	p := puzzles[id/4].Clone()
	p.Move(grid.Up + grid.Dir(id%4))
	return &p
}

// forEachImplementation runs test for the plain Go version, and for the assembly if there is any here.
func forEachImplementation(t *testing.T, test func(t *testing.T, isGeneric bool)) {
	t.Helper()
	t.Run("generic", func(t *testing.T) { test(t, true) })
	t.Run("assembly", func(t *testing.T) {
		if !useAssembly() {
			t.Skip("there is only plain Go here")
		}
		test(t, false)
	})
}

func TestViewMatchesEntriesFromScratch(t *testing.T) {
	for _, c := range []testView{
		{2, 2, 3, [][]int{{0}}},
		{3, 3, 8, [][]int{{0, 1, 2, 3, 4, 5, 6, 7}}},
		{2, 5, 4, [][]int{{1, 2, 5, 8, 9}, {0, 3}}},
		{4, 4, 15, [][]int{{3, 6, 9, 14}, {0, 1}, {13}}},
		{2, 12, 9, [][]int{{8, 21, 23}}},
		{5, 5, 12, [][]int{{0, 17, 24}, {1, 2}}},
	} {
		lookups := c.lookups(t, false)
		v := &View{Number: 2, Bits: lookups[0].bits, Offsets: Offsets(c.shape())}
		for slot, group := range c.groups {
			for _, tile := range group {
				v.ByTile[tile] = Group{lookups[slot], uint8(slot)}
			}
		}
		fromScratch := func(p *grid.Puzzle) Node {
			n := Node{Blank: uint8(p.Blank)}
			for cell, tile := range p.Tiles {
				n.Tiles[cell] = uint8(tile)
			}
			for slot, l := range lookups {
				n.Entries[slot] = l.Entry(p)
				n.H[v.Number] += n.Entries[slot].Distance
			}
			return n
		}
		forEachImplementation(t, func(t *testing.T, isGeneric bool) {
			puzzles, moves := c.randomBatch(rand.New(rand.NewPCG(1, 1)), func(tile int) bool { return v.ByTile[tile].Lookup != nil })
			var parents []Node
			for i := range puzzles {
				parents = append(parents, fromScratch(&puzzles[i]))
			}
			filter, updates, limit := v.Filter, new(Updates), parents[0].Estimate()
			if isGeneric {
				filter = v.filterGeneric
			}
			kept, want := slices.Clone(moves), []MoveID{}
			kept = kept[:filter(parents, kept, limit, updates)]
			for _, id := range moves {
				p, u, parent := child(puzzles, id), &updates[id], &parents[id/4]
				n := fromScratch(p)
				require.Equal(t, n.Entries[u.Slot], u.Entry, c)
				require.Equal(t, n.H[v.Number], u.H, c)
				require.Equal(t, u.Entry, lookups[u.Slot].Move(parent.Entries[u.Slot], p.Blank, int(parent.Blank)), c)
				if n.Estimate() <= limit {
					want = append(want, id)
				}
			}
			require.Equal(t, want, kept, c)
			require.Zero(t, filter(parents, nil, limit, updates))
		})
	}
}
