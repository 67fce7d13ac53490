package npuzzle

import (
	"math/rand/v2"
	"slices"
)

// Shuffle deals a fair game: every solvable arrangement other than the goal is
// equally likely. A nil r means the global source of math/rand/v2.
func (b *Board) Shuffle(r *rand.Rand) {
	if !b.exists() {
		return
	}
	r = orGlobal(r)
	// Starting from the goal makes the deal depend on r alone.
	copy(b.cells, b.goal.cells)
	for b.IsWinner() || !b.Solvable() {
		r.Shuffle(len(b.cells), func(i, j int) { b.cells[i], b.cells[j] = b.cells[j], b.cells[i] })
		b.blank = slices.Index(b.cells, 0)
	}
}

// Scramble makes n random moves, none of which undoes the one before, and
// returns them. The board ends at most n moves from where it was, and often
// nearer. An n beyond 128 million counts as that, and one below 0 as 0. A nil r
// means the global source of math/rand/v2.
func (b *Board) Scramble(r *rand.Rand, n int) Moves {
	if !b.exists() || n <= 0 {
		return nil
	}
	r = orGlobal(r)
	moves := make(Moves, 0, min(n, maxMoves))
	for last := Move(0); len(moves) < cap(moves); {
		if m := Up + Move(r.IntN(4)); m != last.Opposite() && b.Move(m) {
			moves, last = append(moves, m), m
		}
	}
	return moves
}

type globalSource struct{}

func (globalSource) Uint64() uint64 { return rand.Uint64() }

func orGlobal(r *rand.Rand) *rand.Rand {
	if r == nil {
		return rand.New(globalSource{})
	}
	return r
}
