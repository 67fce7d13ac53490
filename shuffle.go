package npuzzle

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/optimal/deal"
	"github.com/npuzzle/npuzzle/internal/text/movetext"
)

// Shuffle rearranges the tiles uniformly at random: every solvable arrangement that does not win is equally
// likely. If every arrangement wins, so does the result. If r is nil, it uses the global source of
// math/rand/v2.
func (b *Board) Shuffle(r *rand.Rand) {
	if !b.exists() {
		return
	}
	r = randOrGlobal(r)
	// Start from the goal, so that the result does not depend on the previous arrangement.
	copy(b.cells, b.goal.cells)
	canLose := slices.Max(b.goal.wanted()) != grid.Open
	for first := true; first || canLose && b.IsWinner() || !b.Solvable(); first = false {
		r.Shuffle(len(b.cells), func(i, j int) { b.cells[i], b.cells[j] = b.cells[j], b.cells[i] })
		b.blank = slices.Index(b.cells, 0)
	}
}

// Scramble makes n random moves and returns them. No move undoes the one before it. The board ends
// at most n moves from where it started, and often fewer.
//
// A negative n is treated as 0, and n is capped at 128 million. If r is nil, Scramble uses the
// global source of math/rand/v2.
func (b *Board) Scramble(r *rand.Rand, n int) Moves {
	if !b.exists() || n <= 0 {
		return nil
	}
	r = randOrGlobal(r)
	n = min(n, movetext.MaxMoves) // so that ParseMoves can read the result
	moves := make(Moves, 0, n)
	var previous Move
	for len(moves) < n {
		m := Up + Move(r.IntN(4))
		if m != previous.Opposite() && b.Move(m) {
			moves = append(moves, m)
			previous = m
		}
	}
	return moves
}

// Deal returns a random board whose optimal solution has exactly length moves, for use as an
// exercise or as a level of a game. The new board has the size, tiles, goal and costs of b, but
// costs play no part in the choice.
//
// If r is nil, Deal uses the global source of math/rand/v2. The choice of board depends only on r,
// never on timing or on the Solver's settings or cache. A seed gives the same board on every machine
// and in every release.
//
// On boards of up to 10 cells, all boards of that length are equally likely. On larger ones the
// choice is biased towards boards that are easy for a heuristic. At 50 moves on 4x4, the mean
// Manhattan distance is 41, against 35 for uniformly random boards of that length, and A* expands a
// third as many nodes. For an unbiased sample, call [Board.Shuffle] and [Solver.Solve] instead.
//
// Solving a candidate optimally would be slow from 65 moves on boards of more than 16 cells, and from
// 33 moves on boards of more than 25. In those cases Deal returns a board for which [LinearConflict]
// is exact, if there is one.
//
// With repeated tiles or a partial goal, Deal solves a few boards of up to that length optimally.
//
// If Deal can determine that no board has that length, it returns an error that wraps
// [ErrNoSuchBoard] and gives the maximum length. Otherwise it searches until ctx ends, so set a
// deadline when length is large. It is quick up to about 70 moves on 4x4, 85 on 5x5 and 120 on 6x6.
func (s *Solver) Deal(ctx context.Context, b *Board, r *rand.Rand, length int) (*Board, error) {
	options, err := s.optionsFor(b)
	if err != nil {
		return nil, err
	}
	var dealt *Board
	_, err = s.pool.Run(ctx, options, func(w *job.Worker) error {
		if rules := b.goal.rules; rules != nil && !rules.HasOneWinner() {
			cells, err := deal.General(w, s.general, rules, randOrGlobal(r), length)
			if err == nil {
				dealt = newBoard(cells, b.goal)
			}
			return err
		}
		blankHome := int(b.goal.homes[0].cell)
		p, err := s.dealer.Deal(w, b.goal.Shape, blankHome, randOrGlobal(r), length)
		if err != nil {
			return err
		}
		dealt = boardOf(p, b.goal)
		return nil
	})
	return dealt, err
}

// randOrGlobal returns r or, if r is nil, a generator that draws on the global source.
func randOrGlobal(r *rand.Rand) *rand.Rand {
	if r == nil {
		return rand.New(globalSource{})
	}
	return r
}

// globalSource adapts the global generator of math/rand/v2 to the rand.Source interface.
type globalSource struct{}

func (globalSource) Uint64() uint64 { return rand.Uint64() }
