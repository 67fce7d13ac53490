package search

import (
	"context"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/format"
)

// FirstMoves returns each move that starts an optimal solution of b in the metric, given one such solution.
func FirstMoves(
	ctx context.Context, s *npuzzle.Solver, b *npuzzle.Board, metric format.Metric, optimal npuzzle.Solution,
) (npuzzle.Moves, error) {
	first := npuzzle.Moves{}
	for move := range b.Successors() {
		isFirst := len(optimal.Moves) > 0 && move == optimal.Moves[0]
		// In the multi-tile metric, the first step may be a slide of any length.
		child, step := b.Clone(), npuzzle.Moves{move}
		for ; !isFirst && len(optimal.Moves) > 0 && metric.IsStep(step) && child.Move(move); step = append(step, move) {
			rest, err := metric.Solve(ctx, s, child)
			if err != nil {
				return nil, err
			}
			isFirst = rest.Cost+format.MoveAndCost(b.Clone(), move) == optimal.Cost
		}
		if isFirst {
			first = append(first, move)
		}
	}
	return first, nil
}
