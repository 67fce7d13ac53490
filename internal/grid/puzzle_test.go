package grid

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// reachable returns the set of all boards that moves can reach from the goal, keyed by their printed tiles.
func reachable(s Shape, blankHome int) map[string]bool {
	queue := []Puzzle{Solved(s, blankHome)}
	seen := map[string]bool{fmt.Sprint(queue[0].Tiles): true}
	for i := 0; i < len(queue); i++ {
		for _, d := range allDirs {
			if cell, ok := neighbour(s, queue[i].Blank, d); ok {
				child := queue[i].Clone()
				child.SwapBlank(cell)
				if key := fmt.Sprint(child.Tiles); !seen[key] {
					seen[key], queue = true, append(queue, child)
				}
			}
		}
	}
	return seen
}

// permutations returns every permutation of the numbers below n.
func permutations(n int) (all [][]uint16) {
	if n == 0 {
		return [][]uint16{nil}
	}
	for _, shorter := range permutations(n - 1) {
		for i := range n {
			all = append(all, slices.Insert(slices.Clone(shorter), i, uint16(n-1)))
		}
	}
	return all
}

func TestMoveChangesOnlyTheClone(t *testing.T) {
	goal := Solved(Shape{2, 3}, 5)
	p := goal.Clone()
	p.Move(Up, Left)
	assert.Equal(t, Puzzle{Shape{2, 3}, []uint16{0, 5, 1, 3, 4, 2}, 1, nil}, p)
	assert.Equal(t, 5, p.BlankHome())
	assert.False(t, p.IsSolved())
	assert.True(t, goal.IsSolved())
}

func TestSolvableMatchesBreadthFirstSearch(t *testing.T) {
	for _, s := range []Shape{{2, 2}, {2, 3}, {3, 2}} {
		for blankHome := range s.Cells() {
			want := reachable(s, blankHome)
			for _, tiles := range permutations(s.Cells()) {
				p := Puzzle{s, tiles, slices.Index(tiles, uint16(blankHome)), nil}
				key := fmt.Sprint(tiles)
				require.Equal(t, want[key], p.Solvable(), "%v %s, blank %d", s, key, blankHome)
				require.Equal(t, key, fmt.Sprint(p.Tiles), "Solvable changed the puzzle")
			}
		}
	}
}

func TestRandomIsUniformOverSolvableBoards(t *testing.T) {
	const (
		blankHome = 1
		perBoard  = 1000
		tolerance = 150 // about five standard deviations
	)
	s, r := Shape{2, 2}, rand.New(rand.NewPCG(1, 1))
	solvable, counts := reachable(s, blankHome), map[string]int{}
	for range perBoard * len(solvable) {
		p := Random(r, s, blankHome)
		require.Equal(t, blankHome, p.BlankHome())
		counts[fmt.Sprint(p.Tiles)]++
	}
	require.Len(t, counts, len(solvable))
	for board := range solvable {
		assert.InDelta(t, perBoard, counts[board], tolerance, board)
	}
}

func TestInverseIsSolvedByTheReversedSolution(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for _, s := range testShapes {
		p := Solved(s, r.IntN(s.Cells()))
		path := scramble(r, &p, 51)
		inverse := p.Inverse()
		requireSolves(t, inverse, path)
		Reverse(path)
		requireSolves(t, p, path)
		require.Equal(t, p, inverse.Inverse())
	}
}

func TestCropSize(t *testing.T) {
	for _, c := range []struct {
		name              string
		shape             Shape
		blankHome, margin int
		moves             []Dir
		want              Shape
		wantBlank         int
	}{
		{"small board", Shape{3, 4}, 5, 0, nil, Shape{3, 4}, 5},
		{"minimum size", Shape{10, 10}, 33, 0, nil, Shape{5, 5}, 0},
		{"minimum size in the last corner", Shape{10, 10}, 99, 0, nil, Shape{5, 5}, 24},
		{"margin", Shape{10, 10}, 44, 3, nil, Shape{7, 7}, 24},
		{"margin clipped by the edge", Shape{10, 10}, 14, 4, nil, Shape{6, 9}, 13},
		{"misplaced tiles", Shape{10, 10}, 41, 0, slices.Repeat([]Dir{Right}, 6), Shape{5, 7}, 6},
	} {
		p := Solved(c.shape, c.blankHome)
		p.Move(c.moves...)
		cropped := p.Crop(c.margin)
		assert.Equal(t, c.want, cropped.Shape, c.name)
		assert.Equal(t, c.wantBlank, cropped.Blank, c.name)
	}
}

func TestCropKeepsTheMisplacedTiles(t *testing.T) {
	r, s := rand.New(rand.NewPCG(3, 3)), Shape{12, 9}
	for range 200 {
		p := Solved(s, r.IntN(s.Cells()))
		path := scramble(r, &p, 10)
		// The blank may have gone up to five steps beyond the misplaced tiles and returned.
		Reverse(path)
		requireSolves(t, p.Crop(len(path)/2), path)

		cropped := p.Crop(0)
		require.Equal(t, Solved(cropped.Shape, 0).Tiles, slices.Sorted(slices.Values(cropped.Tiles)))
		require.True(t, cropped.Solvable())
		wantDistance, wantMisplaced := p.ManhattanAndMisplaced()
		distance, misplaced := cropped.ManhattanAndMisplaced()
		require.Equal(t, [2]int{wantDistance, wantMisplaced}, [2]int{distance, misplaced})
	}
}

func TestManhattanAndMisplacedIgnoreTheBlank(t *testing.T) {
	// Tiles 1 to 8 are 3, 1, 2, 2, 2, 3, 3 and 2 steps from their homes.
	p := Puzzle{Shape{3, 3}, []uint16{7, 2, 4, 5, 0, 6, 8, 3, 1}, 4, nil}
	distance, misplaced := p.ManhattanAndMisplaced()
	assert.Equal(t, [2]int{18, 8}, [2]int{distance, misplaced})

	p = Solved(Shape{3, 3}, 8)
	p.Move(Up, Left)
	distance, misplaced = p.ManhattanAndMisplaced()
	assert.Equal(t, [2]int{2, 2}, [2]int{distance, misplaced})
}
