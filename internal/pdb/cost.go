package pdb

import (
	"time"

	"github.com/npuzzle/npuzzle/internal/job/memory"
	"github.com/npuzzle/npuzzle/internal/pdb/pattern"
)

// These are rough costs on one core.
const (
	costPerSet        = 2 * time.Millisecond // a fixed overhead
	costPerBuiltEntry = 18 * time.Nanosecond // for each arrangement of tiles, in either metric
	costPerLoadedByte = 3 * time.Nanosecond

	combinedEntryCost = 3  // the cost of an arrangement in a combined table, relative to an additive one
	mappingSpeedup    = 20 // how many times faster it is to map a file and verify it than to load it
)

// Cost estimates the time that one core would take to build or load the set for spec, and returns
// a lower bound on its memory. It opens the cache's files to see which tables are there, so the
// caller must not hold a mutex.
func (s *Store) Cost(spec Spec) (cost time.Duration, minBytes int64) { return spec.cost(s.isCached) }

// MinCost returns the lowest time that [Store.Cost] could give for spec. It opens no files.
func (s Spec) MinCost() time.Duration {
	cost, _ := s.cost(func(string) bool { return true })
	return cost
}

func (s Spec) cost(isCached func(subject string) bool) (cost time.Duration, minBytes int64) {
	if s.General != nil {
		return s.General.Cost()
	}
	cost = costPerSet
	add := func(subject string, entries, bytes int64, isMapped bool) {
		minBytes += bytes
		if loadCost := time.Duration(bytes) * costPerLoadedByte; isCached(subject) {
			if isMapped {
				loadCost /= mappingSpeedup
			}
			cost += loadCost
		} else {
			cost += time.Duration(entries) * costPerBuiltEntry
		}
	}
	for _, p := range s.Patterns() {
		arrangements := pattern.Arrangements(p.Shape, p.Homes.Len())
		add(p.String(), arrangements, arrangements/8, false) // A table has at least one bit for each.
	}
	for _, p := range s.Combined {
		entries := combinedEntryCost * pattern.Arrangements(p.Shape, p.Homes.Len())
		add(p.String(), entries, memory.WordBytes*p.Words(), memory.CanMapFiles)
	}
	for _, c := range s.Colourings {
		add(c.String(), c.States(), c.Bytes(), false)
	}
	return cost, minBytes
}
