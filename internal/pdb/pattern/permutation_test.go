package pattern

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job/jobtest"
)

// maxPassed is the maximum number of tiles that a vertical move passes on a board of five columns.
const maxPassed = 4

func TestPermutationRankIsLexicographic(t *testing.T) {
	for want, labels := range [][]uint8{{2, 5, 9}, {2, 9, 5}, {5, 2, 9}, {5, 9, 2}, {9, 2, 5}, {9, 5, 2}} {
		require.EqualValues(t, want, permutationRank(labels))
	}
}

func TestRankTablesMoveOneTile(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for tiles := 1; tiles <= MaxTiles; tiles++ {
		var tables rankTables
		require.NoError(t, tables.init(jobtest.Worker(t), tiles, maxPassed))
		for range 2000 {
			var labels []uint8
			for _, label := range r.Perm(tiles) {
				labels = append(labels, uint8(label))
			}
			if i, j := r.IntN(tiles), r.IntN(tiles); grid.Abs(i-j) <= maxPassed {
				before, label := permutationRank(labels), labels[i]
				moved := slices.Insert(slices.Delete(labels, i, i+1), j, label)
				require.Equal(t, permutationRank(moved), tables[i][j][before])
			}
		}
	}
}

func TestRankDeltasMatchRankTables(t *testing.T) {
	for tiles := 1; tiles <= MaxTiles; tiles++ {
		var tables rankTables
		require.NoError(t, tables.init(jobtest.Worker(t), tiles, maxPassed))
		deltas := new(rankDeltas)
		deltas.init(tiles, &tables)
		for i := range tiles {
			for j, table := range tables[i] {
				for rank, want := range table {
					if got := deltas.apply(uint16(rank), i, j); got != want {
						t.Fatalf("%d tiles, rank %d, position %d to %d: got %d, want %d", tiles, rank, i, j, got, want)
					}
				}
			}
		}
	}
}
