package puzzletest

import (
	"math/rand/v2"

	"github.com/npuzzle/npuzzle"
)

// Seeded returns a random number generator that repeats from a seed.
func Seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

// Solved returns a solved board. It panics if the size or the goal is invalid.
func Solved(rows, cols int, goal npuzzle.Goal) *npuzzle.Board {
	return must(npuzzle.NewRect(rows, cols, goal))
}

func must(b *npuzzle.Board, err error) *npuzzle.Board {
	if err != nil {
		panic(err)
	}
	return b
}

// Shuffled returns a uniformly random solvable board.
func Shuffled(r *rand.Rand, rows, cols int, goal npuzzle.Goal) *npuzzle.Board {
	b := Solved(rows, cols, goal)
	b.Shuffle(r)
	return b
}

// Scrambled returns the board at the end of a random walk from the goal.
func Scrambled(r *rand.Rand, rows, cols int, goal npuzzle.Goal, moves int) *npuzzle.Board {
	b := Solved(rows, cols, goal)
	b.Scramble(r, moves)
	return b
}

// AnyGoal returns a layout half of the time, and otherwise a random board.
func AnyGoal(r *rand.Rand, rows, cols int) npuzzle.Goal {
	if i := r.IntN(2 * len(Layouts)); i < len(Layouts) {
		return Layouts[i]
	}
	return Shuffled(r, rows, cols, nil)
}

// TooHard returns a board that no optimal solver finishes during a test.
func TooHard() *npuzzle.Board {
	return npuzzle.MustParse("0 24 23 22 21/20 19 18 17 16/15 14 13 12 11/10 9 8 7 6/5 4 3 2 1")
}

// RandomBoards returns uniformly random square boards, the same ones on every run.
func RandomBoards(side, count int) (boards []*npuzzle.Board) {
	for r := Seeded(uint64(side)); len(boards) < count; {
		boards = append(boards, Shuffled(r, side, side, nil))
	}
	return boards
}

// HardestEight is one of the two eight puzzles that need 31 moves.
const HardestEight = "8 6 7/2 5 4/3 0 1" // 31 moves

// Layouts are the three standard goals.
var Layouts = []npuzzle.Layout{npuzzle.BlankLast, npuzzle.BlankFirst, npuzzle.Spiral}

// Cells returns the number of cells of a board.
func Cells(b *npuzzle.Board) int {
	rows, cols := b.Size()
	return rows * cols
}
