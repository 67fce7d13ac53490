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

	// Combined tables are in the cache only if large batches are expected, so they are loaded sooner.
	costPerCombinedByte = time.Nanosecond

	combinedEntryCost = 3 // the cost of an arrangement in a combined table, relative to an additive one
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
	cost = costPerSet
	loadCost := costPerLoadedByte
	if len(s.Combined) > 0 {
		loadCost = costPerCombinedByte
	}
	add := func(subject string, entries, bytes int64) {
		minBytes += bytes
		if isCached(subject) {
			cost += time.Duration(bytes) * loadCost
		} else {
			cost += time.Duration(entries) * costPerBuiltEntry
		}
	}
	for _, p := range s.Patterns() {
		arrangements := pattern.Arrangements(p.Shape, p.Homes.Len())
		add(p.String(), arrangements, arrangements/8) // A table has at least one bit for each.
	}
	for _, p := range s.Combined {
		add(p.String(), combinedEntryCost*pattern.Arrangements(p.Shape, p.Homes.Len()), memory.WordBytes*p.Words())
	}
	for _, c := range s.Colourings {
		add(c.String(), c.States(), c.Bytes())
	}
	return cost, minBytes
}
