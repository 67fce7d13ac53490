//go:build !purego

package network

import "github.com/npuzzle/npuzzle/internal/grid"

func (s *Scorer) slideDeltas(board []Offset, blank int, d grid.Dir, deltas []int32) {
	if s.biases == nil {
		s.slideDeltasByMove(board, blank, d, deltas)
		return
	}
	_, _ = board[s.Positions+s.Padding-1], deltas[0] // the assembly does no bounds checks
	slideDeltasAVX2(s, &s.network.vectors[0][0], &board[blank], &s.biases[blank], int(d), deltas)
}

// slideDeltasAVX2 implements [Scorer.SlideDeltas]. Its pointers are as for deltasAssembly.
//
//go:noescape
func slideDeltasAVX2(s *Scorer, vectors *Vector, board *Offset, biases *Vector, d int, deltas []int32)
