//go:build !amd64 || purego

package network

import "github.com/npuzzle/npuzzle/internal/grid"

func (s *Scorer) slideDeltas(board []Offset, blank int, d grid.Dir, deltas []int32) {
	s.slideDeltasByMove(board, blank, d, deltas)
}
