package puzzletest

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/npuzzle/npuzzle"
)

// An Oracle is a plain breadth-first search from a goal. It shares no code with
// the solvers: a board is a string with a byte for each cell.
type Oracle struct {
	Goal     *npuzzle.Board
	Distance map[string]int
	Order    []string // nearest first
}

// NewOracle searches every board that can reach a solved board. It suits up to 10 cells.
func NewOracle(goal *npuzzle.Board) *Oracle {
	_, cols := goal.Size()
	o := &Oracle{goal, map[string]int{keyOf(goal): 0}, []string{keyOf(goal)}}
	for i := 0; i < len(o.Order); i++ {
		for _, next := range neighbours(o.Order[i], cols) {
			if _, seen := o.Distance[next]; !seen {
				o.Distance[next] = o.Distance[o.Order[i]] + 1
				o.Order = append(o.Order, next)
			}
		}
	}
	return o
}

// neighbours returns the boards that are one move from a board.
func neighbours(board string, cols int) (boards []string) {
	blank := strings.IndexByte(board, 0)
	for _, step := range [][2]int{{-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
		row, col := blank/cols+step[0], blank%cols+step[1]
		if row >= 0 && row < len(board)/cols && col >= 0 && col < cols {
			next := []byte(board)
			next[blank], next[row*cols+col] = next[row*cols+col], 0
			boards = append(boards, string(next))
		}
	}
	return boards
}

// Board returns the board for an element of Order.
func (o *Oracle) Board(tiles string) *npuzzle.Board {
	_, cols := o.Goal.Size()
	cells := make([]int, len(tiles))
	for cell := range cells {
		cells[cell] = int(tiles[cell])
	}
	b := must(npuzzle.FromRows(slices.Collect(slices.Chunk(cells, cols))))
	if err := b.SetGoal(o.Goal); err != nil {
		panic(err)
	}
	return b
}

// keyOf returns the string by which an Oracle knows a board.
func keyOf(b *npuzzle.Board) string {
	var tiles []byte
	for _, tile := range slices.Concat(b.Rows()...) {
		tiles = append(tiles, byte(tile))
	}
	return string(tiles)
}

// DistanceOf returns the length of a board's shortest solution, or -1 for nil.
func (o *Oracle) DistanceOf(b *npuzzle.Board) int {
	if b == nil {
		return -1
	}
	return o.Distance[keyOf(b)]
}

// Sample returns at most n elements of Order: all of them if it can, and otherwise the farthest
// board and a seeded sample of the others.
func (o *Oracle) Sample(n int) []string {
	if len(o.Order) <= n {
		return o.Order
	}
	r, picked := Seeded(1), []string{o.Order[len(o.Order)-1]}
	for len(picked) < n {
		picked = append(picked, o.Order[r.IntN(len(o.Order))])
	}
	return picked
}

// Oracles returns oracles for several small shapes and goals. They are built once.
var Oracles = sync.OnceValue(func() (all []*Oracle) {
	goals := []*npuzzle.Board{
		npuzzle.MustParse("2 0/3 1"), npuzzle.MustParse("5 0 1/3 4 2"), npuzzle.MustParse("3 1/0 5/2 4"),
	}
	shapes := [][2]int{{2, 2}, {2, 3}, {3, 2}}
	if !testing.Short() {
		goals = append(goals, npuzzle.MustParse("7 1 0 3/2 6 4 5"), npuzzle.MustParse("4 0 7/1 8 2/6 3 5"))
	}
	if Long {
		shapes = append(shapes, [2]int{2, 4}, [2]int{3, 3})
	}
	for _, shape := range shapes {
		for _, layout := range Layouts {
			goals = append(goals, Solved(shape[0], shape[1], layout))
		}
	}
	for _, goal := range goals {
		rows, cols := goal.Size()
		all = append(all, NewOracle(Solved(rows, cols, goal)))
	}
	return all
})

// ForEachOracle runs a parallel subtest for each of several small shapes and goals.
func ForEachOracle(t *testing.T, test func(t *testing.T, o *Oracle)) {
	t.Helper()
	for _, o := range Oracles() {
		t.Run(fmt.Sprint(o.Goal.Rows()), func(t *testing.T) {
			t.Parallel()
			test(t, o)
		})
	}
}
