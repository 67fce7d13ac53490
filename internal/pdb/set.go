// Package pdb keeps sets of pattern tables: it builds or loads each set once for
// all who ask, within the host's memory. Which sets are worth having is for the
// engines to say.
//
// A [Spec] names a [Set]. [Store.Get] starts a job to assemble it (assemble.go), from
// the cache where it can (cache.go), or joins the job that is at it. The set then
// stays in memory while anybody has a [Hold] on it, and after that until the memory is
// wanted (store.go). Its tables may fit together in more ways than the Spec names (tilings.go).
package pdb

import (
	"fmt"
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job/memory"
	"github.com/npuzzle/npuzzle/internal/pdb/pattern"
	"github.com/npuzzle/npuzzle/internal/pdb/prune"
	"github.com/npuzzle/npuzzle/internal/pdb/slidetable"
)

// The most views of a set that is meant for the tuned search, and groups in all of them.
const (
	MaxViews   = 3
	MaxLookups = 12
)

// A Partition is some disjoint groups of tiles, each tile named by its home.
type Partition []pattern.Cells

// In reports whether p is one of some partitions.
func (p Partition) In(others []Partition) bool {
	return slices.ContainsFunc(others, func(other Partition) bool { return slices.Equal(p, other) })
}

// A Spec says what a Set holds.
type Spec struct {
	Shape      grid.Shape
	BlankHome  int
	Partitions []Partition
	Catalog    []pattern.Pattern // tables beyond those of the partitions
	Pruning    int               // the length of the longest sequences to prune; 0: no automaton

	// Colourings are the tables for fewest slides. A Spec that has any has nothing else.
	Colourings []slidetable.Colouring
}

// Key returns a name that no other Spec has.
func (s Spec) Key() string { return fmt.Sprint(s) }

// Patterns returns the tables that s needs. Groups that mirror each other share one.
func (s Spec) Patterns() []pattern.Pattern {
	patterns := slices.Clone(s.Catalog)
	for _, homes := range slices.Concat(s.Partitions...) {
		if p, _ := pattern.Canonical(s.Shape, homes, s.BlankHome); !slices.Contains(patterns, p) {
			patterns = append(patterns, p)
		}
	}
	return patterns
}

// A Set is the tables of a Spec, ready to read. It never changes.
type Set struct {
	Shape  grid.Shape
	Views  []View // one for each partition
	Bits   pattern.Bits
	Pruner prune.Automaton
	Slides []*slidetable.Table // one for each colouring

	block   *memory.Block                        // of the bits
	indexes [pattern.MaxTiles + 1]*pattern.Index // by the size of a group
	parts   []*part
	places  map[pattern.Pattern]place
	stock   *stock
}

// free gives the large arrays back at once.
func (s *Set) free() {
	s.block.Free()
	for _, table := range s.Slides {
		table.Free()
	}
	for _, index := range s.indexes {
		if index != nil {
			index.Free()
		}
	}
}

// A View is a partition with its tables. The sum over its groups is a lower bound.
type View struct {
	Partition Partition
	Groups    []Group
	ByTile    [32]Group // with no Lookup for a tile in no group
}

// A Group is the table for some tiles.
type Group struct {
	*pattern.Lookup
	Slot uint8 // numbers the groups of a set
}

// A place says where in a set's bits a table lies.
type place struct {
	index *pattern.Index
	word  int64
}

// Reoriented returns the same tables for boards of a shape that need not be upright, with other views
// and another automaton. It must not be read after the hold on s is released.
func (s *Set) Reoriented(shape grid.Shape, blankHome int, partitions []Partition, pruner prune.Automaton) *Set {
	t := *s
	t.Shape, t.Pruner = shape, pruner
	t.Views = t.newViews(partitions, func(homes pattern.Cells) *pattern.Lookup { return t.lookup(homes, blankHome) })
	return &t
}

// lookup returns the table for some tiles, or nil if the set has none.
func (s *Set) lookup(homes pattern.Cells, blankHome int) *pattern.Lookup {
	p, turn := pattern.Canonical(s.Shape, homes, blankHome)
	at, has := s.places[p]
	if !has {
		return nil
	}
	return pattern.NewLookup(at.index, s.Bits, at.word, p, s.Shape, turn)
}

// newViews connects each group of some partitions to its table.
func (s *Set) newViews(partitions []Partition, lookup func(pattern.Cells) *pattern.Lookup) []View {
	views, slot := make([]View, len(partitions)), uint8(0)
	for v, partition := range partitions {
		views[v].Partition = partition
		for _, homes := range partition {
			group := Group{lookup(homes), slot}
			slot++
			views[v].Groups = append(views[v].Groups, group)
			for tile := range s.Shape.Cells() {
				if homes.Has(tile) {
					views[v].ByTile[tile] = group
				}
			}
		}
	}
	return views
}
