package puzzletest

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/emirpasic/gods/queues/priorityqueue"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle"
)

// A Variation is a small puzzle that may have tile costs, repeated tiles and open cells, with the least cost of
// each of its boards. It finds those by Dijkstra's algorithm, and shares no code with the solvers.
type Variation struct {
	Cols  int
	Goal  []int       // with npuzzle.Any for an open cell
	Costs map[int]int // by tile; nil if they are all 1

	Boards []string       // every arrangement, with a byte for each cell
	Least  map[string]int // for those that are solvable
}

// The features that RandomVariation can give a puzzle.
const (
	WithCosts = 1 << iota
	WithRepeats
	WithOpenCells
)

// RandomVariation returns a puzzle of up to 8 cells with the given features.
func RandomVariation(r *rand.Rand, rows, cols, features int) *Variation {
	tiles := make([]int, rows*cols)
	for i := 1; i < len(tiles); i++ {
		if tiles[i] = i; features&WithRepeats != 0 {
			tiles[i] = 3 * (1 + r.IntN(len(tiles)-1)) // with gaps
		}
	}
	r.Shuffle(len(tiles), func(i, j int) { tiles[i], tiles[j] = tiles[j], tiles[i] })
	v := &Variation{Cols: cols, Goal: slices.Clone(tiles)}
	if features&WithOpenCells != 0 {
		for _, cell := range r.Perm(len(tiles))[:2+r.IntN(len(tiles)-2)] {
			v.Goal[cell] = npuzzle.Any
		}
	}
	if features&WithCosts != 0 {
		v.Costs = map[int]int{}
		highest := []int{3, 15, 1000, 1_000_000}[r.IntN(4)]
		for _, tile := range tiles {
			v.Costs[tile] = []int{1, highest, 1 + r.IntN(highest)}[r.IntN(3)]
		}
	}
	v.search(tiles)
	return v
}

// Wins reports whether one of v.Boards is a goal.
func (v *Variation) Wins(board string) bool {
	for cell, tile := range v.Goal {
		if tile != npuzzle.Any && tile != int(board[cell]) {
			return false
		}
	}
	return true
}

func (v *Variation) search(tiles []int) {
	all := map[string]bool{"": true}
	for _, tile := range tiles {
		longer := map[string]bool{}
		for board := range all {
			for i := range len(board) + 1 {
				longer[board[:i]+string(rune(tile))+board[i:]] = true
			}
		}
		all = longer
	}
	v.Boards, v.Least = slices.Sorted(maps.Keys(all)), map[string]int{}
	type item struct {
		board string
		cost  int
	}
	queue := priorityqueue.NewWith(func(a, b any) int { return a.(item).cost - b.(item).cost })
	for _, board := range v.Boards {
		if v.Wins(board) {
			queue.Enqueue(item{board, 0})
		}
	}
	for next, ok := queue.Dequeue(); ok; next, ok = queue.Dequeue() {
		here := next.(item)
		if _, known := v.Least[here.board]; known {
			continue
		}
		v.Least[here.board] = here.cost
		for _, board := range neighbours(here.board, v.Cols) {
			moved := board[slices.Index([]byte(here.board), 0)]
			queue.Enqueue(item{board, here.cost + cmp.Or(v.Costs[int(moved)], 1)})
		}
	}
}

// Board returns the board for an element of v.Boards.
func (v *Variation) Board(board string) *npuzzle.Board {
	cells := make([]int, len(board))
	for cell := range cells {
		cells[cell] = int(board[cell])
	}
	b := must(npuzzle.FromStartAndGoal(
		slices.Collect(slices.Chunk(cells, v.Cols)), slices.Collect(slices.Chunk(v.Goal, v.Cols))))
	return must(b, b.SetCosts(func(tile int) int { return cmp.Or(v.Costs[tile], 1) }))
}

// LeastCost returns the least cost of one of the puzzle's boards.
func (v *Variation) LeastCost(b *npuzzle.Board) int { return v.Least[keyOf(b)] }

// RandomBoard returns a solvable board.
func (v *Variation) RandomBoard(r *rand.Rand) *npuzzle.Board {
	for {
		board := v.Boards[r.IntN(len(v.Boards))]
		if _, ok := v.Least[board]; ok {
			return v.Board(board)
		}
	}
}

// ForEachVariation calls test for seeded puzzles of several shapes, with each combination of features.
func ForEachVariation(t *testing.T, test func(r *rand.Rand, v *Variation)) {
	t.Helper()
	shapes := [][2]int{{2, 2}, {2, 2}, {2, 3}, {3, 2}, {2, 3}}
	if Long {
		shapes = append(slices.Repeat(shapes, 8), [2]int{2, 4}, [2]int{4, 2})
	}
	for features := 1; features <= WithCosts|WithRepeats|WithOpenCells; features++ {
		r := Seeded(uint64(features))
		for _, shape := range shapes {
			test(r, RandomVariation(r, shape[0], shape[1], features))
		}
	}
}

// CostOf returns the cost of moves that are legal on b.
func CostOf(t *testing.T, b *npuzzle.Board, moves npuzzle.Moves) (cost int) {
	t.Helper()
	tiles, err := b.TilesMoved(moves)
	require.NoError(t, err)
	for _, tile := range tiles {
		cost += b.Cost(tile)
	}
	return cost
}

// Heavy returns a copy of b on which each tile costs its number.
func Heavy(b *npuzzle.Board) *npuzzle.Board {
	b = b.Clone()
	return must(b, b.SetCosts(func(tile int) int { return tile }))
}

// Colours returns a copy of a plain board on which each tile has the number that colour gives it.
func Colours(b *npuzzle.Board, colour func(tile int) int) *npuzzle.Board {
	start, goal := b.Rows(), b.Goal().Rows()
	for _, row := range slices.Concat(start, goal) {
		for col, tile := range row {
			if tile != 0 {
				row[col] = colour(tile)
			}
		}
	}
	return must(npuzzle.FromStartAndGoal(start, goal))
}

// ColourRows returns a copy of a plain board on which the tiles of each row of BlankLast are alike.
func ColourRows(b *npuzzle.Board) *npuzzle.Board {
	_, cols := b.Size()
	return Colours(b, func(tile int) int { return (tile + cols - 1) / cols })
}

// FirstRow returns a copy of b whose goal is the first row of BlankLast.
func FirstRow(b *npuzzle.Board) *npuzzle.Board {
	b = b.Clone()
	rows, cols := b.Size()
	return must(b, b.SetGoal(npuzzle.Only(nil, Solved(rows, cols, nil).Rows()[0]...)))
}
