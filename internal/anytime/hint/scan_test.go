package hint_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/anytime/hint"
	"github.com/npuzzle/npuzzle/internal/puzzletest"
)

// shortestViaPlan returns the length of the shortest solution of b that joins a plan within hint.Radius
// moves, or math.MaxInt if there is none. It tries every such sequence of moves.
func shortestViaPlan(b, start *npuzzle.Board, plan npuzzle.Moves) int {
	rows, cols := b.Size()
	tiles := make([]byte, rows*cols)
	key := func(b *npuzzle.Board) string {
		for row := range rows {
			for col := range cols {
				tiles[row*cols+col] = byte(b.At(row, col))
			}
		}
		return string(tiles)
	}
	replay := start.Clone()
	remaining := map[string]int{key(replay): len(plan)}
	for i, m := range plan {
		replay.Move(m)
		remaining[key(replay)] = len(plan) - i - 1
	}
	best := math.MaxInt
	var visit func(depth int, back npuzzle.Move)
	visit = func(depth int, back npuzzle.Move) {
		if n, ok := remaining[key(b)]; ok {
			best = min(best, depth+n)
		}
		for _, m := range []npuzzle.Move{npuzzle.Up, npuzzle.Down, npuzzle.Left, npuzzle.Right} {
			if depth < hint.Radius && (depth == 0 || m != back) && b.Move(m) {
				visit(depth+1, m.Opposite())
				b.Move(m.Opposite())
			}
		}
	}
	visit(0, npuzzle.Up)
	return best
}

func TestHintIsNoLongerThanJoiningThePlanNearby(t *testing.T) {
	games := 4
	if puzzletest.Long {
		games = 60
	}
	for _, shape := range [][2]int{{2, 2}, {2, 3}, {3, 3}, {4, 4}, {2, 12}, {23, 2}, {3, 11}, {5, 4}, {6, 6}} {
		t.Run(fmt.Sprint(shape), func(t *testing.T) {
			r := puzzletest.Seeded(31)
			for game := range games {
				goal := puzzletest.AnyGoal(r, shape[0], shape[1])
				b := puzzletest.Scrambled(r, shape[0], shape[1], goal, 10+r.IntN(100))
				if game%2 == 0 {
					b.Shuffle(r)
				}
				g := new(npuzzle.Solver).NewGuide(0)
				plan, err := g.Hint(t.Context(), b)
				require.NoError(t, err)
				for turn := range 8 {
					start := b.Clone()
					require.NoError(t, b.Apply(plan.Moves[:r.IntN(len(plan.Moves)/3+1)]))
					b.Scramble(r, turn%2*r.IntN(hint.Radius+1))
					want := shortestViaPlan(b, start, plan.Moves)
					plan, err = g.Hint(t.Context(), b)
					require.NoError(t, err)
					puzzletest.RequireSolves(t, b, plan)
					require.LessOrEqual(t, len(plan.Moves), want, b.Line())
				}
			}
		})
	}
}

func BenchmarkHintOnThePlan(b *testing.B) {
	for _, side := range []int{4, 10, 100} {
		b.Run(fmt.Sprintf("%dx%d", side, side), func(b *testing.B) {
			r := puzzletest.Seeded(32)
			board, g := puzzletest.Shuffled(r, side, side, nil), new(npuzzle.Solver).NewGuide(0)
			_, err := g.Hint(b.Context(), board)
			require.NoError(b, err)
			for b.Loop() {
				plan, err := g.Hint(b.Context(), board)
				require.NoError(b, err)
				if board.Move(plan.Moves[0]); board.IsWinner() {
					board.Shuffle(r)
				}
			}
		})
	}
}
