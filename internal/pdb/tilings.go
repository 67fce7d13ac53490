package pdb

import (
	"maps"
	"math/bits"
	"slices"
	"sync"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/pdb/pattern"
)

// Tilings are the ways in which a set's tables, turned and mirrored, cover all the tiles of one
// goal. Each is a partition, and so a lower bound.
type Tilings struct {
	All []Partition

	set     *Set
	lookups map[pattern.Cells]*pattern.Lookup
}

// A stock keeps a set's tilings, by the blank's home.
type stock [pattern.MaxCells]struct {
	find    sync.Once
	tilings Tilings
}

// mostTilings is far more than any board is worth trying.
const mostTilings = 2000

// Tilings returns those for a home of the blank. There may be none.
func (s *Set) Tilings(blankHome int) *Tilings {
	stocked := &s.stock[blankHome]
	stocked.find.Do(func() {
		t := Tilings{set: s, lookups: map[pattern.Cells]*pattern.Lookup{}}
		for p := range s.places {
			for _, y := range s.Shape.Upright() {
				if homes := p.Homes.Image(y, s.Shape); !homes.Has(blankHome) {
					if lookup := s.lookup(homes, blankHome); lookup != nil {
						t.lookups[homes] = lookup
					}
				}
			}
		}
		tiles := pattern.Cells(1)<<s.Shape.Cells() - 1 - 1<<blankHome
		t.cover(slices.Sorted(maps.Keys(t.lookups)), tiles, nil)
		stocked.tilings = t
	})
	return &stocked.tilings
}

// cover finds each exact cover of the open cells, by trying every group for the first of them.
func (t *Tilings) cover(groups []pattern.Cells, open pattern.Cells, chosen Partition) {
	if open == 0 {
		t.All = append(t.All, slices.Clone(chosen))
		return
	}
	first := bits.TrailingZeros32(uint32(open))
	for _, homes := range groups {
		if homes.Has(first) && homes&^open == 0 && len(chosen) < MaxLookups && len(t.All) < mostTilings {
			t.cover(groups, open&^homes, append(chosen, homes))
		}
	}
}

// Estimates returns what each tiling makes of a puzzle.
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

// Set returns the same tables with some of the tilings as their views. It needs no hold of its
// own, but must not be read after that of the first is released.
func (t *Tilings) Set(partitions []Partition) *Set {
	s := *t.set
	s.Views = s.newViews(partitions, func(homes pattern.Cells) *pattern.Lookup { return t.lookups[homes] })
	return &s
}
