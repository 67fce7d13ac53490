package pdb

import (
	"time"

	"github.com/npuzzle/npuzzle/internal/pdb/pattern"
)

// Rough costs on one core.
const (
	setCost         = 2 * time.Millisecond // whatever its size
	arrangementCost = 18 * time.Nanosecond // in building a table of either kind
	loadCost        = 3 * time.Nanosecond  // of a byte from the cache
)

// Cost returns about how long making a set would take on one core, and the least memory it needs.
func (s *Store) Cost(spec Spec) (price time.Duration, bytes int64) {
	price = setCost
	add := func(subject string, arrangements, size int64) {
		bytes += size
		if s.has(subject) {
			price += time.Duration(size) * loadCost
		} else {
			price += time.Duration(arrangements) * arrangementCost
		}
	}
	for _, p := range spec.Patterns() {
		arrangements := pattern.Arrangements(p.Shape, p.Homes.Len())
		add(p.String(), arrangements, arrangements/8)
	}
	for _, c := range spec.Colourings {
		add(c.String(), c.Boards(), c.Bytes())
	}
	return price, bytes
}
