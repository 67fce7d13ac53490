package network

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/grid"
)

// freshScore is the definition: it adds up every window of a puzzle, a unit at a time.
func freshScore(n *Network, p grid.Puzzle) (score int32) {
	windows := WindowsOf(p.Shape, p.BlankHome())
	for cell := range p.Tiles {
		for unit := range Units {
			sum := 0
			for _, row := range windows.Rows(nil, &p, cell) {
				sum += int(n.Rows[row][unit])
			}
			score += int32(Sign(unit) * max(sum, 0) * max(sum, 0))
		}
	}
	return score
}

// paths returns each way to work out gains that this processor has.
func paths() map[string]bool {
	if hasAVX2() {
		return map[string]bool{"plain": false, "avx2": true}
	}
	return map[string]bool{"plain": false}
}

func boardOf(s *Scorer, p grid.Puzzle) []Way {
	board := make([]Way, s.Places+s.Margin)
	s.Fill(board, p)
	return board
}

func TestGainsEqualTheChangeInAFreshScore(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	extreme := new(Network)
	for i := range Rows * Units {
		extreme.Rows[i/Units][i%Units] = []int16{-MaxWeight, MaxWeight, MaxWeight, 1}[random.IntN(4)]
	}
	for _, size := range [][2]int{{2, 2}, {2, 3}, {3, 5}, {7, 4}, {7, 7}, {13, 12}, {2, 130}} {
		for _, n := range []*Network{Trained(), extreme} {
			shape := grid.Shape{Rows: size[0], Cols: size[1]}
			p := grid.Random(random, shape, random.IntN(shape.Cells()))
			exits := shape.MoveTable()
			for range 8 {
				p.SwapBlank(random.IntN(shape.Cells()))
				moves := exits.MovesAfter(p.Blank, grid.Dir(random.IntN(5)))
				var want Gains
				before := freshScore(n, p)
				for d := range moves.All {
					p.Move(d)
					want[d] = freshScore(n, p) - before
					p.Move(d.Opposite())
				}
				for name, vectorised := range paths() {
					s := n.newScorer(NewLayout(shape), p.BlankHome(), vectorised)
					var gains Gains
					s.Gains(boardOf(s, p), s.Place(p.Blank), moves, &gains)
					require.Equal(t, want, gains, "%s on %v", name, shape)
				}
			}
		}
	}
}

func TestThePathsAgreeAlongAWalkOnTheLargestBoards(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, shape := range []grid.Shape{{Rows: 128, Cols: 128}, {Rows: 256, Cols: 64}, {Rows: 2, Cols: 256}} {
		p := grid.Random(random, shape, random.IntN(shape.Cells()))
		plain := Trained().newScorer(NewLayout(shape), p.BlankHome(), false)
		fastest := Trained().NewScorer(NewLayout(shape), p.BlankHome())
		board, exits := boardOf(plain, p), shape.MoveTable()
		for range 3000 {
			var want, gains Gains
			blank, moves := plain.Place(p.Blank), exits.MovesAfter(p.Blank, 0)
			plain.Gains(board, blank, moves, &want)
			fastest.Gains(board, blank, moves, &gains)
			require.Equal(t, want, gains)

			d := slices.Collect(moves.All)[random.IntN(moves.Len())]
			p.Move(d)
			board[blank] = board[blank+plain.PlaceStep[d]] + plain.WayStep[d]
			board[blank+plain.PlaceStep[d]] = Blank
		}
		require.Equal(t, boardOf(plain, p), board)
	}
}

func TestTheWeightsAreSmallAndWhole(t *testing.T) {
	assert.LessOrEqual(t, len(weights), 256<<10)
	assert.Equal(t, weights, string(Trained().Encode()))
	for _, row := range Trained().Rows {
		require.LessOrEqual(t, max(slices.Max(row[:]), -slices.Min(row[:])), int16(MaxWeight))
	}
	_, err := Decode([]byte(weights[1:]))
	require.Error(t, err)
}

// BenchmarkGains scores all the children of a board, so ns/op is nanoseconds a board.
func BenchmarkGains(b *testing.B) {
	for _, side := range []int{7, 20} {
		for name, vectorised := range paths() {
			b.Run(fmt.Sprintf("side=%d/path=%s", side, name), func(b *testing.B) {
				random, shape := rand.New(rand.NewPCG(3, 3)), grid.Shape{Rows: side, Cols: side}
				s, exits := Trained().newScorer(NewLayout(shape), 0, vectorised), shape.MoveTable()
				var boards [256]struct {
					ways  []Way
					blank int
					moves grid.Dirs
				}
				for i := range boards {
					p := grid.Random(random, shape, 0)
					boards[i].ways = boardOf(s, p)
					boards[i].blank = s.Place(p.Blank)
					boards[i].moves = exits.MovesAfter(p.Blank, 0).Rest()
				}
				var gains Gains
				for i := 0; b.Loop(); i++ {
					board := &boards[i%len(boards)]
					s.Gains(board.ways, board.blank, board.moves, &gains)
				}
			})
		}
	}
}
