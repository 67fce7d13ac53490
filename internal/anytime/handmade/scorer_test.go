package handmade

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/npuzzle/npuzzle/internal/anytime/network"
	"github.com/npuzzle/npuzzle/internal/grid"
)

// freshScore adds up a board's score from nothing, over all its tiles and pairs.
func freshScore(r *ranking, p grid.Puzzle) (sum int32) {
	n := p.Cells()
	for cell, tile := range p.Tiles {
		sum += r.places[int(tile)*n+cell]
		for _, d := range []grid.Dir{grid.Right, grid.Down} {
			inHomeLine := d == grid.Right && int(tile)/p.Cols == cell/p.Cols || d == grid.Down && int(tile)%p.Cols == cell%p.Cols
			for next, ok := p.Step(cell, d); ok; next, ok = p.Step(next, d) {
				pair := r.pairs[int(tile)*n+int(p.Tiles[next])]
				if p.Distance(cell, next) == 1 {
					sum += int32(pair.beside[d-grid.Up])
				}
				if inHomeLine {
					sum += int32(pair.conflict[d-grid.Up])
				}
			}
		}
	}
	return sum * (network.ScoreOne / 8 / rankUnit)
}

func TestGainsEqualTheChangeInAFreshScore(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, shape := range []grid.Shape{{Rows: 2, Cols: 2}, {Rows: 3, Cols: 5}, {Rows: 7, Cols: 4}, {Rows: 12, Cols: 12}} {
		p := grid.Random(random, shape, random.IntN(shape.Cells()))
		layout, exits := network.NewLayout(shape), shape.MoveTable()
		s := WeightsFor(shape).NewScorer(layout, p.BlankHome())
		for range 100 {
			p.SwapBlank(random.IntN(shape.Cells()))
			board := make([]network.Way, layout.Places+layout.Margin)
			layout.Fill(board, p)
			var gains network.Gains
			s.Gains(board, layout.Place(p.Blank), exits.MovesAfter(p.Blank, 0), &gains)
			for d := range exits.MovesAfter(p.Blank, 0).All {
				child := p.Clone()
				child.Move(d)
				require.Equal(t, freshScore(s.ranking, child)-freshScore(s.ranking, p), gains[d])
			}
		}
	}
}
