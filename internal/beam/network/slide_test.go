package network

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
)

// cellsAhead returns the most moves that the blank of p can make in direction d.
func cellsAhead(p grid.Puzzle, d grid.Dir) (count int) {
	for cell, ok := p.Step(p.Blank, d); ok; cell, ok = p.Step(cell, d) {
		count++
	}
	return count
}

func TestSlideDeltasMatchTheReferenceScore(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for i, n := range append(testNetworks(random), TrainedForSlides()) {
		for _, size := range [][2]int{{2, 2}, {2, 3}, {3, 5}, {7, 4}, {7, 7}, {2, 20}} {
			shape := grid.Shape{Rows: size[0], Cols: size[1]}
			for trial := range 12 {
				p, d := grid.Random(random, shape, random.IntN(shape.Cells())), grid.Up+grid.Dir(trial%4)
				if cellsAhead(p, d) == 0 {
					d = d.Opposite()
				}
				want, end := make([]int32, 1+random.IntN(cellsAhead(p, d))), p.Clone()
				for move := range want {
					before := referenceScore(n, end)
					end.Move(d)
					want[move] = referenceScore(n, end) - before
				}
				for name, vectorised := range implementations() {
					s := n.newScorer(NewLayout(shape), p.BlankHome(), vectorised)
					board, got := newBoard(s, p), make([]int32, len(want))
					s.SlideDeltas(board, s.Position(p.Blank), d, got)
					require.Equal(t, want, got, "%s, network %d on %v", name, i, shape)
					require.Equal(t, newBoard(s, p), board)
				}
			}
		}
	}
}

func TestImplementationsAgreeOnTheLongestSlides(t *testing.T) {
	if !Vectorised() {
		t.Skip("both implementations are plain Go here")
	}
	shape := grid.Shape{Rows: grid.MaxSide, Cols: 3}
	p := grid.Random(rand.New(rand.NewPCG(2, 2)), shape, 0)
	for d, blank := range map[grid.Dir]int{grid.Down: 0, grid.Up: shape.Cells() - 1} {
		p.SwapBlank(blank)
		var deltas [2][grid.MaxSide - 1]int32
		for i := range deltas {
			s := TrainedForSlides().newScorer(NewLayout(shape), 0, i == 1)
			s.SlideDeltas(newBoard(s, p), s.Position(blank), d, deltas[i][:])
		}
		require.Equal(t, deltas[0], deltas[1])
	}
}

// BenchmarkSlideDeltas scores all the slides along one row in each iteration.
func BenchmarkSlideDeltas(b *testing.B) {
	for _, side := range []int{7, 20} {
		random, shape := rand.New(rand.NewPCG(3, 3)), grid.Shape{Rows: side, Cols: side}
		s := TrainedForSlides().NewScorer(NewLayout(shape), 0)
		var inputs [256]struct {
			board []Offset
			blank int // its cell
		}
		for i := range inputs {
			p := grid.Random(random, shape, 0)
			inputs[i].board, inputs[i].blank = newBoard(s, p), p.Blank
		}
		for name, slideDeltas := range map[string]func([]Offset, int, grid.Dir, []int32){
			"fastest": s.SlideDeltas, "by-move": s.slideDeltasByMove,
		} {
			b.Run(fmt.Sprintf("side=%d/path=%s", side, name), func(b *testing.B) {
				deltas := make([]int32, side)
				for i := 0; b.Loop(); i++ {
					in := &inputs[i%len(inputs)]
					if col := in.blank % side; col > 0 {
						slideDeltas(in.board, s.Position(in.blank), grid.Left, deltas[:col])
					}
					if rest := side - 1 - in.blank%side; rest > 0 {
						slideDeltas(in.board, s.Position(in.blank), grid.Right, deltas[:rest])
					}
				}
			})
		}
	}
}
