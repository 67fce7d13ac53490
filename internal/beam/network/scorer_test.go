package network

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"math"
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
		rows := windows.AppendRows(nil, &p, cell)
		for unit := range Units {
			sum := 0
			for _, row := range rows {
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
	if hasAssembly() {
		return map[string]bool{"plain": false, "assembly": true}
	}
	return map[string]bool{"plain": false}
}

func newBoard(s *Scorer, p grid.Puzzle) []Offset {
	board := make([]Offset, s.Positions+s.Padding)
	s.Fill(board, p)
	return board
}

// networkOf returns a network whose weights are given by a function.
func networkOf(weight func(row, unit int) int16) *Network {
	n := new(Network)
	for row := range n.Rows {
		for unit := range Units {
			n.Rows[row][unit] = weight(row, unit)
		}
	}
	return n
}

// testNetworks returns the trained network, and others whose sums reach the limits of their types.
func testNetworks(random *rand.Rand) []*Network {
	const third = math.MaxInt16 / 3
	return []*Network{
		Trained(),
		networkOf(func(_, _ int) int16 { return []int16{-MaxWeight, MaxWeight, MaxWeight, 1}[random.IntN(4)] }),
		// The largest squares all have the same sign, so the 32-bit sums wrap around many times.
		networkOf(func(_, unit int) int16 { return int16(Sign(unit)) * MaxWeight }),
		networkOf(func(_, unit int) int16 { return int16(-Sign(unit)) * MaxWeight }),
		// The three biases exceed MaxWeight, so that the units come close to both limits of 16 bits. The
		// tokens then take them as far as 32,767 and -32,767.
		networkOf(func(row, unit int) int16 {
			sign := int16(1 - unit%3%2*2)
			switch {
			case row >= firstSizeRow:
				return sign * (math.MaxInt16 - 2*third - WindowCells)
			case row >= firstBlankGoalRow:
				return sign * third
			}
			return sign * int16(min(random.IntN(8), 1))
		}),
	}
}

func TestDeltasMatchTheReferenceScore(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	networks := testNetworks(random)
	for _, size := range [][2]int{{2, 2}, {2, 3}, {3, 5}, {7, 4}, {7, 7}, {13, 12}, {2, 130}} {
		for i, n := range networks {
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
					require.Equal(t, want, got, "%s, network %d on %v", name, i, shape)
				}
			}
		}
	}
}

func TestDeltasWritesOnlyTheGivenMoves(t *testing.T) {
	p := grid.Solved(grid.Shape{Rows: 3, Cols: 3}, 4)
	for name, vectorised := range implementations() {
		s := Trained().newScorer(NewLayout(p.Shape), p.BlankHome(), vectorised)
		var all Deltas
		s.Deltas(newBoard(s, p), s.Position(p.Blank), 0b1111<<grid.Up, &all)
		for subset := range grid.Dirs(16) {
			moves, got := subset<<grid.Up, Deltas{1, 2, 3, 4, 5, 6, 7, 8}
			want := got
			for d := range moves.All {
				want[d] = all[d]
			}
			s.Deltas(newBoard(s, p), s.Position(p.Blank), moves, &got)
			require.Equal(t, want, got, name)
		}
	}
}

// The hash must be updated when the network is trained again.
func TestScoresAreTheSameOnEveryArchitecture(t *testing.T) {
	random, hash := rand.New(rand.NewPCG(6, 6)), fnv.New64a()
	for _, n := range testNetworks(random) {
		for _, shape := range []grid.Shape{{Rows: 2, Cols: 9}, {Rows: 5, Cols: 5}, {Rows: 13, Cols: 12}} {
			p := grid.Random(random, shape, 0)
			s, moveTable := n.NewScorer(NewLayout(shape), 0), shape.MoveTable()
			for cell := range shape.Cells() {
				p.SwapBlank(cell)
				var deltas Deltas
				s.Deltas(newBoard(s, p), s.Position(cell), moveTable.MovesAfter(cell, 0), &deltas)
				require.NoError(t, binary.Write(hash, binary.LittleEndian, deltas))
				cost := n.DistanceCost(cell/shape.Cols, cell%shape.Cols)
				require.NoError(t, binary.Write(hash, binary.LittleEndian, cost))
			}
		}
	}
	require.Equal(t, "feb35811c802f997", fmt.Sprintf("%016x", hash.Sum64()))
}

func TestImplementationsAgreeOnTheLargestBoards(t *testing.T) {
	if !Vectorised() {
		t.Skip("both implementations are plain Go here")
	}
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
