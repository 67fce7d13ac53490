package network

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
)

// referenceScore sums the scores of all windows of p directly from the definition.
func referenceScore(n *Network, p grid.Puzzle) (score int32) {
	windows := NewWindows(p.Shape, p.BlankHome())
	for cell := range p.Tiles {
		for unit := range Units {
			sum := 0
			for _, row := range windows.AppendRows(nil, &p, cell) {
				sum += int(n.Rows[row][unit])
			}
			score += int32(Sign(unit) * max(sum, 0) * max(sum, 0))
		}
	}
	return score
}

// implementations maps the name of each implementation of Deltas that can run on this processor to
// whether it is vectorised.
func implementations() map[string]bool {
	if hasAVX2() {
		return map[string]bool{"plain": false, "avx2": true}
	}
	return map[string]bool{"plain": false}
}

func newBoard(s *Scorer, p grid.Puzzle) []Offset {
	board := make([]Offset, s.Positions+s.Padding)
	s.Fill(board, p)
	return board
}

func TestDeltasMatchTheReferenceScore(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	extreme := new(Network) // has weights large enough to expose any overflow
	for i := range NumRows * Units {
		extreme.Rows[i/Units][i%Units] = []int16{-MaxWeight, MaxWeight, MaxWeight, 1}[random.IntN(4)]
	}
	for _, size := range [][2]int{{2, 2}, {2, 3}, {3, 5}, {7, 4}, {7, 7}, {13, 12}, {2, 130}} {
		for _, n := range []*Network{Trained(), extreme} {
			shape := grid.Shape{Rows: size[0], Cols: size[1]}
			p := grid.Random(random, shape, random.IntN(shape.Cells()))
			moveTable := shape.MoveTable()
			for range 8 {
				p.SwapBlank(random.IntN(shape.Cells()))
				moves := moveTable.MovesAfter(p.Blank, grid.Dir(random.IntN(5)))
				var want Deltas
				before := referenceScore(n, p)
				for d := range moves.All {
					p.Move(d)
					want[d] = referenceScore(n, p) - before
					p.Move(d.Opposite())
				}
				for name, vectorised := range implementations() {
					s := n.newScorer(NewLayout(shape), p.BlankHome(), vectorised)
					var got Deltas
					s.Deltas(newBoard(s, p), s.Position(p.Blank), moves, &got)
					require.Equal(t, want, got, "%s on %v", name, shape)
				}
			}
		}
	}
}

func TestImplementationsAgreeOnTheLargestBoards(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, shape := range []grid.Shape{{Rows: 128, Cols: 128}, {Rows: 256, Cols: 64}, {Rows: 2, Cols: 256}} {
		p := grid.Random(random, shape, random.IntN(shape.Cells()))
		generic := Trained().newScorer(NewLayout(shape), p.BlankHome(), false)
		fastest := Trained().NewScorer(NewLayout(shape), p.BlankHome())
		board, moveTable := newBoard(generic, p), shape.MoveTable()
		for range 3000 {
			var want, got Deltas
			blank, moves := generic.Position(p.Blank), moveTable.MovesAfter(p.Blank, 0)
			generic.Deltas(board, blank, moves, &want)
			fastest.Deltas(board, blank, moves, &got)
			require.Equal(t, want, got)

			d := slices.Collect(moves.All)[random.IntN(moves.Len())]
			p.Move(d)
			from := blank + generic.PositionStep[d]
			board[blank], board[from] = board[from]+generic.OffsetStep[d], Blank
		}
		require.Equal(t, newBoard(generic, p), board)
	}
}

// BenchmarkDeltas scores all the children of one board in each iteration.
func BenchmarkDeltas(b *testing.B) {
	for _, side := range []int{7, 20} {
		for name, vectorised := range implementations() {
			b.Run(fmt.Sprintf("side=%d/path=%s", side, name), func(b *testing.B) {
				random, shape := rand.New(rand.NewPCG(3, 3)), grid.Shape{Rows: side, Cols: side}
				s, moveTable := Trained().newScorer(NewLayout(shape), 0, vectorised), shape.MoveTable()
				var inputs [256]struct {
					board []Offset
					blank int
					moves grid.Dirs
				}
				for i := range inputs {
					p := grid.Random(random, shape, 0)
					inputs[i].board = newBoard(s, p)
					inputs[i].blank = s.Position(p.Blank)
					inputs[i].moves = moveTable.MovesAfter(p.Blank, 0).Rest()
				}
				var deltas Deltas
				for i := 0; b.Loop(); i++ {
					in := &inputs[i%len(inputs)]
					s.Deltas(in.board, in.blank, in.moves, &deltas)
				}
			})
		}
	}
}
