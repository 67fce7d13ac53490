package search

import (
	"context"
	"errors"
	"slices"

	"github.com/npuzzle/npuzzle"
)

// A Heuristic is the name of a heuristic.
type Heuristic string

// The values of --heuristic.
const (
	Blind     = Heuristic(npuzzle.Blind)
	Misplaced = Heuristic(npuzzle.Misplaced)
	Manhattan = Heuristic(npuzzle.Manhattan)
	Conflict  = Heuristic(npuzzle.LinearConflict)
	Pattern   = Heuristic("pattern") // additive pattern databases
)

// Heuristics lists every Heuristic.
var Heuristics = []Heuristic{Blind, Misplaced, Manhattan, Conflict, Pattern}

// MaxPatternCells is the number of cells in the largest board that has pattern databases.
const MaxPatternCells = 25

// A Partition is a set of disjoint groups of tiles. Each group gets its own pattern database.
type Partition [][]int

// A PartitionError reports that pattern databases with the requested groups cannot be built for a
// board, for example because a group names a tile that the board does not have.
type PartitionError struct{ error }

// Build returns the named heuristic for b. For Pattern that is the maximum over the partitions or,
// if there are none, a default partition; the other heuristics ignore partitions. The error is ctx's,
// npuzzle.ErrMemoryLimit or a PartitionError.
func (h Heuristic) Build(
	ctx context.Context, s *npuzzle.Solver, b *npuzzle.Board, partitions []Partition,
) (npuzzle.Heuristic, error) {
	if h != Pattern {
		return npuzzle.Classic(h), nil
	}
	if len(partitions) == 0 {
		partitions = []Partition{defaultPartition(slices.Sorted(slices.Values(slices.Concat(b.Rows()...)))[1:])}
	}
	var databases []npuzzle.Heuristic
	for _, groups := range partitions {
		database, err := s.PatternDB(ctx, b, groups...)
		if err != nil && ctx.Err() == nil && !errors.Is(err, npuzzle.ErrMemoryLimit) {
			err = PartitionError{err}
		}
		if err != nil {
			return nil, err
		}
		databases = append(databases, database)
	}
	if len(databases) == 1 {
		return databases[0], nil
	}
	return npuzzle.Max(databases...), nil
}

// defaultPartition divides the tiles, in numerical order, into nearly equal groups of at most five.
func defaultPartition(tiles []int) Partition {
	const maxGroupSize = 5
	groups := make(Partition, (len(tiles)+maxGroupSize-1)/maxGroupSize)
	for i, tile := range tiles {
		group := i * len(groups) / len(tiles)
		groups[group] = append(groups[group], tile)
	}
	return groups
}
