package npuzzle

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/npuzzle/npuzzle/internal/job"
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

// Deal returns a new board with the size and goal of b, whose shortest solution has exactly
// length moves: an exercise, or a level of a game. A nil r means the global source of
// math/rand/v2. The board depends only on r, never on timing, the Solver's settings or its
// cache, and a seed gives the same board on every machine and in every release.
//
// On up to 10 cells, all such boards are equally likely. Beyond that they are varied, but not
// uniform. Where a proof would be slow, which is from 33 moves on more than 25 cells and from
// 65 on more than 16, they are boards for which [LinearConflict] is exact, if there are any.
//
// Where it can tell that no board has that length, it returns an error that wraps
// [ErrNoSuchBoard] and gives the greatest. Otherwise it looks until ctx ends, so give it a
// deadline for a long length. It is quick up to about 70 moves on 4x4, 85 on 5x5 and 120 on 6x6.
func (s *Solver) Deal(ctx context.Context, b *Board, r *rand.Rand, length int) (*Board, error) {
	options, err := s.optionsFor(b)
	if err != nil {
		return nil, err
	}
	var dealt *Board
	_, err = s.pool.Run(ctx, options, func(w *job.Worker) error {
		p, err := s.dealer.Deal(w, b.goal.Shape, int(b.goal.homes[0].cell), orGlobal(r), length)
		if err == nil {
			dealt = b.goal.boardOf(p)
		}
		return err
	})
	return dealt, err
}
