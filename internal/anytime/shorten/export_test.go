package shorten

import "github.com/npuzzle/npuzzle/internal/grid"

// Join joins segments that have the given moves.
func Join(moves [][]grid.Dir) []grid.Dir {
	segments := make([]segment, len(moves))
	for i := range segments {
		segments[i].moves = moves[i]
	}
	return join(nil, segments)
}
