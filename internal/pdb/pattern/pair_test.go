package pattern

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
)

func TestPairMatchesStatesFromScratch(t *testing.T) {
	for _, c := range []testView{
		{2, 3, 1, [][]int{{0, 3}, {2, 4, 5}}},
		{3, 3, 4, [][]int{{0, 1, 2, 5, 8}, {3, 6, 7}}},
		{2, 5, 9, [][]int{{0, 1, 2, 5, 6}, {3, 4, 7, 8}}},
		{3, 4, 0, [][]int{{1, 4, 5, 8, 9}, {2, 3, 6, 7, 10, 11}}},
	} {
		for _, combined := range []bool{false, true} {
			pair := NewPair(c.shape(), [2]*Lookup(c.lookups(t, combined)))
			fromScratch := func(p *grid.Puzzle) PairState {
				var states [1]PairState
				StartStates([]*Pair{pair}, p, states[:])
				return withoutSpareBits(states[0], pair)
			}
			forEachImplementation(t, func(t *testing.T, isGeneric bool) {
				r, batch := rand.New(rand.NewPCG(2, 2)), new(PairBatch)
				puzzles, moves := c.randomBatch(r, func(int) bool { return true })
				for i := range puzzles {
					s := fromScratch(&puzzles[i])
					batch.Parents[i] = PairParent{PairState: s, Blank: uint8(puzzles[i].Blank), Limit: uint8(s.Estimate() + r.IntN(3) - 1)}
				}
				locate, filter := pair.Locate, pair.Filter
				if isGeneric {
					locate, filter = pair.locateGeneric, pair.filterGeneric
				}
				kept, want := slices.Clone(moves), []MoveID{}
				locate(batch, kept)
				kept = kept[:filter(batch, kept)]
				for _, id := range moves {
					s := fromScratch(child(puzzles, id))
					require.Equal(t, s, withoutSpareBits(batch.Children[id].PairState, pair), c)
					if s.Estimate() <= int(batch.Parents[id/4].Limit) {
						want = append(want, id)
					}
				}
				require.Equal(t, want, kept, c)
			})
		}
	}
}

// withoutSpareBits clears the bits of s that belong to other placements, and are never used.
func withoutSpareBits(s PairState, p *Pair) PairState {
	for g := range s.fullBits {
		s.fullBits[g] &= 1<<p.groups[g].free - 1
	}
	return s
}
