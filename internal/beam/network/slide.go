package network

import "github.com/npuzzle/npuzzle/internal/grid"

// A slideAxis describes the windows along a slide in one direction. The AVX2 code reads it.
type slideAxis struct {
	across                int // from a position to the one beside it, on the next line
	cellAlong, cellAcross int // from a window cell to the next one along the slide, and to the one beside it
}

func newSlideAxes(stride int) [8]slideAxis {
	return [8]slideAxis{
		grid.Up:    {across: 1, cellAlong: -windowSide, cellAcross: 1},
		grid.Left:  {across: stride, cellAlong: -1, cellAcross: windowSide},
		grid.Right: {across: stride, cellAlong: 1, cellAcross: windowSide},
		grid.Down:  {across: 1, cellAlong: windowSide, cellAcross: 1},
	}
}

// SlideDeltas is like [Scorer.Deltas] for len(deltas) consecutive moves in direction d, of which there must
// be at least one. It sets deltas[i] to the change that a move causes after the i moves before it. It may
// modify the board, but restores it.
func (s *Scorer) SlideDeltas(board []Offset, blank int, d grid.Dir, deltas []int32) {
	s.slideDeltas(board, blank, d, deltas)
}

// slideDeltasByMove is the portable implementation of SlideDeltas. It makes the moves one at a time.
func (s *Scorer) slideDeltasByMove(board []Offset, blank int, d grid.Dir, deltas []int32) {
	step, offsetStep := s.PositionStep[d], s.OffsetStep[d]
	var moveDeltas Deltas
	for i := range deltas {
		s.Deltas(board, blank, 1<<d, &moveDeltas)
		deltas[i] = moveDeltas[d]
		board[blank], board[blank+step] = board[blank+step]+offsetStep, Blank
		blank += step
	}
	for range deltas {
		board[blank], board[blank-step] = board[blank-step]-offsetStep, Blank
		blank -= step
	}
}
