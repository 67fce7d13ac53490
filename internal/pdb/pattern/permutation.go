package pattern

// This file ranks the permutations of a group's tiles, and updates a rank when a tile moves.
//
// Reading the occupied cells in order gives a permutation of the tiles, each labelled with its home.
// The rank of a permutation is its index in lexicographic order. Written in the factorial number
// system, the rank is the Lehmer code: the digit at position i counts the later tiles with a lower
// label, and has weight (tiles-1-i)!.
//
// A horizontal move leaves the permutation as it is. A vertical move takes one tile from position i to
// position j, past at most cols-1 others. There are two ways to look up the new rank: rankTables, which
// the builder uses, and the much smaller rankDeltas, which searches use.

import (
	"math"

	"github.com/npuzzle/npuzzle/internal/job"
)

func factorial(n int) int {
	product := 1
	for i := 2; i <= n; i++ {
		product *= i
	}
	return product
}

// permutationRank returns the lexicographic rank of a permutation of distinct labels.
func permutationRank(labels []uint8) uint16 {
	rank := 0
	for i, label := range labels {
		rank *= len(labels) - i
		for _, later := range labels[i+1:] {
			if later < label {
				rank++
			}
		}
	}
	return uint16(rank)
}

// rankAfterSwap returns the rank of a permutation after the first two of its last n tiles are swapped.
// Only the digits of those two tiles change.
func rankAfterSwap(rank, n int) int {
	secondWeight := factorial(n - 2)
	firstWeight := secondWeight * (n - 1)
	first, second := rank/firstWeight%n, rank/secondWeight%(n-1)
	rank -= first*firstWeight + second*secondWeight
	if first > second { // the first tile has the higher label
		return rank + second*firstWeight + (first-1)*secondWeight
	}
	return rank + (second+1)*firstWeight + first*secondWeight
}

// rankTables[i][j][rank] is the new rank after the tile at position i moves to position j.
// The table for i and j is nil if no move can do that.
type rankTables [MaxTiles][MaxTiles][]uint16

// init allocates and fills the tables for the moves that pass at most maxPassed other tiles.
func (t *rankTables) init(w *job.Worker, tiles, maxPassed int) error {
	identity, err := job.Make[uint16](w, factorial(tiles))
	if err != nil {
		return err
	}
	for rank := range identity {
		identity[rank] = uint16(rank)
	}
	for i := range tiles {
		t[i][i] = identity
		for j := i + 1; j < tiles && j <= i+maxPassed; j++ {
			if t[i][j], err = job.Make[uint16](w, len(identity)); err != nil {
				return err
			}
			if t[j][i], err = job.Make[uint16](w, len(identity)); err != nil {
				return err
			}
			// To move a tile to j, move it to j-1 and then swap it with the next tile.
			for rank, beforeSwap := range t[i][j-1] {
				moved := rankAfterSwap(int(beforeSwap), tiles-j+1)
				t[i][j][rank], t[j][i][moved] = uint16(moved), uint16(rank)
			}
		}
	}
	return nil
}

// rankDeltas computes the same function as rankTables in about a hundredth of the memory, so that it
// stays in the CPU cache during a search. Moving a tile between positions i and j changes only digits i
// to j of the rank, and the change depends only on those digits. It is therefore enough to store, for
// each value of those digits, the amount to add to the rank.
type rankDeltas struct {
	windows [MaxTiles][MaxTiles]digitWindow // indexed by i and j
	deltas  [1 << 16]uint16                 // modulo 2^16; mostly unused, but any uint16 is a valid index
}

// A digitWindow extracts a range of digits from a rank without dividing, and locates their deltas.
// The zero digitWindow selects deltas[0], which is 0, and so leaves a rank unchanged.
type digitWindow struct {
	reciprocal uint32 // 2^32 divided by the weight of the digit before the window, rounded up
	values     uint16 // the number of values that the digits in the window can take together
	start      uint16 // the index of the window's first delta
}

// init derives the deltas from the full tables.
func (r *rankDeltas) init(tiles int, tables *rankTables) {
	used := 1 // deltas[0] belongs to the zero digitWindow
	for i := range tiles {
		for j, table := range tables[i] {
			if i == j || table == nil {
				continue
			}
			weightBefore, lastWeight := factorial(tiles-min(i, j)), factorial(tiles-1-max(i, j))
			r.windows[i][j] = digitWindow{
				reciprocal: math.MaxUint32/uint32(weightBefore) + 1,
				values:     uint16(weightBefore / lastWeight),
				start:      uint16(used),
			}
			for rank := 0; rank < weightBefore; rank += lastWeight {
				r.deltas[used] = table[rank] - uint16(rank)
				used++
			}
		}
	}
}

// apply returns the new rank after the tile at position i moves to position j.
func (r *rankDeltas) apply(rank uint16, i, j int) uint16 {
	window := r.windows[i&(MaxTiles-1)][j&(MaxTiles-1)]
	// This is fixed-point arithmetic. The first product overflows, which drops the digits before the
	// window. The second scales the remaining fraction, and the shift drops the digits after the window.
	fraction := uint32(rank) * window.reciprocal
	return rank + r.deltas[window.start+uint16(uint64(fraction)*uint64(window.values)>>32)]
}
