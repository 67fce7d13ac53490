package pdb

import (
	"maps"
	"math/bits"
	"slices"
	"sync"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/pdb/pattern"
)

// Tilings lists the partitions of all the tiles of one goal that can be formed from a set's
// patterns and their rotations and reflections. Each one gives an admissible heuristic.
type Tilings struct {
	All []Partition

	set     *Set
	lookups map[pattern.Cells]*pattern.Lookup // for every group that the set has a table for
}

// A tilingsCache holds a set's tilings for each home of the blank. They are computed on first use.
type tilingsCache [pattern.MaxCells]struct {
	once    sync.Once
	tilings Tilings
}

// maxTilings limits the enumeration. It is far more than would be worth trying on any board.
const maxTilings = 2000

// Tilings returns the tilings for the goal whose blank is at blankHome. Their list may be empty.
func (s *Set) Tilings(blankHome int) *Tilings {
	cached := &s.tilings[blankHome]
	cached.once.Do(func() { cached.tilings = s.findTilings(blankHome) })
	return &cached.tilings
}

func (s *Set) findTilings(blankHome int) Tilings {
	t := Tilings{set: s, lookups: map[pattern.Cells]*pattern.Lookup{}}
	for p := range s.locations {
		for _, symmetry := range s.Shape.Upright() {
			homes := p.Homes.Image(symmetry, s.Shape)
			if homes.Has(blankHome) {
				continue
			}
			if lookup := s.lookup(homes, blankHome); lookup != nil {
				t.lookups[homes] = lookup
			}
		}
	}
	allCells := pattern.Cells(1)<<s.Shape.Cells() - 1
	t.addExactCovers(slices.Sorted(maps.Keys(t.lookups)), allCells&^(1<<blankHome), nil)
	return t
}

// addExactCovers adds to t.All every extension of chosen that covers each uncovered cell exactly
// once. It backtracks over the groups that contain the lowest uncovered cell.
func (t *Tilings) addExactCovers(groups []pattern.Cells, uncovered pattern.Cells, chosen Partition) {
	if uncovered == 0 {
		t.All = append(t.All, slices.Clone(chosen))
		return
	}
	if len(chosen) >= pattern.MaxLookups {
		return
	}
	lowest := bits.TrailingZeros32(uint32(uncovered))
	for _, homes := range groups {
		fits := homes.Has(lowest) && homes&^uncovered == 0
		if fits && len(t.All) < maxTilings {
			t.addExactCovers(groups, uncovered&^homes, append(chosen, homes))
		}
	}
}

// Estimates returns the heuristic value of p under each tiling, in the order of t.All.
func (t *Tilings) Estimates(p *grid.Puzzle) []int {
	distances := map[pattern.Cells]int{}
	estimates := make([]int, len(t.All))
	for i, partition := range t.All {
		for _, homes := range partition {
			if _, known := distances[homes]; !known {
				distances[homes] = int(t.lookups[homes].Entry(p).Distance)
			}
			estimates[i] += distances[homes]
		}
	}
	return estimates
}

// WithViews returns a set whose views are the given partitions, which must be among t.All. It shares the
// tables of the original set, and must not be used after the handle to that is released.
func (t *Tilings) WithViews(partitions []Partition) *Set {
	s := *t.set
	s.Views = s.newViews(partitions, func(homes pattern.Cells) *pattern.Lookup { return t.lookups[homes] })
	return &s
}
