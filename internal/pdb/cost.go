package pdb

import (
	"time"

	"github.com/npuzzle/npuzzle/internal/pdb/pattern"
)

// These are rough costs on one core.
const (
	costPerSet        = 2 * time.Millisecond // a fixed overhead
	costPerBuiltEntry = 18 * time.Nanosecond // for each arrangement of tiles, in either metric
	costPerLoadedByte = 3 * time.Nanosecond
)

// Cost estimates the time that one core would take to build or load the set for spec, and returns
// a lower bound on its memory. It opens the cache's files to see which tables are there, so the
// caller must not hold a mutex.
func (s *Store) Cost(spec Spec) (cost time.Duration, minBytes int64) {
	cost = costPerSet
	add := func(subject string, entries, bytes int64) {
		minBytes += bytes
		if s.isCached(subject) {
			cost += time.Duration(bytes) * costPerLoadedByte
		} else {
			cost += time.Duration(entries) * costPerBuiltEntry
		}
	}
	for _, p := range spec.Patterns() {
		arrangements := pattern.Arrangements(p.Shape, p.Homes.Len())
		add(p.String(), arrangements, arrangements/8) // A table has at least one bit for each.
	}
	for _, c := range spec.Colourings {
		add(c.String(), c.States(), c.Bytes())
	}
	return cost, minBytes
}
