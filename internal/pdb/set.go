// Package pdb manages sets of pattern databases (PDBs). It builds or loads each set once for all
// the calls that need it, within the memory limit of a job.Pool. The engines decide which sets to
// use, with the help of package upgrade.
//
// A [Spec] describes a [Set]. [Store.Get] starts a job that assembles the set (assemble.go), or
// waits for the job that is already doing so. Tables are loaded from the disk cache where possible,
// and saved there once they are built (cache.go, mapped.go). The set stays in memory while there is a
// [Handle] to it, and after that until its memory is needed for something else (store.go). Its tables
// may also combine into partitions other than those in the Spec (tilings.go).
//
// Throughout the package, a tile is identified by its home, the cell that it occupies in the goal.
package pdb

import (
	"errors"
	"fmt"
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job/memory"
	"github.com/npuzzle/npuzzle/internal/pdb/costtable"
	"github.com/npuzzle/npuzzle/internal/pdb/pattern"
	"github.com/npuzzle/npuzzle/internal/pdb/prune"
	"github.com/npuzzle/npuzzle/internal/pdb/slidetable"
)

// ErrWrongTable is the error of a search whose tables have led it to a path that is not a solution. Every
// search replays its path, because a table may have been changed in a way that no checksum detects.
var ErrWrongTable = errors.New("a pattern database is wrong, and gave moves that do not solve the board; " +
	"clear the cache")

// A Partition is a list of disjoint groups of tiles.
type Partition []pattern.Cells

// In reports whether partitions contains p.
func (p Partition) In(partitions []Partition) bool {
	return slices.ContainsFunc(partitions, func(other Partition) bool { return slices.Equal(p, other) })
}

// A Spec describes the contents of a [Set].
type Spec struct {
	Shape       grid.Shape
	BlankHome   int
	Partitions  []Partition
	Catalog     []pattern.Pattern         // tables in addition to those that Partitions need
	Combined    []pattern.CombinedPattern // each for a group that also has an additive table
	PruneLength int                       // the maximum length of the move sequences to prune, or 0 for no automaton

	// Colourings describe tables for the multi-tile metric. A Spec with colourings has no
	// partitions, catalog or pruning automaton.
	Colourings []slidetable.Colouring

	// General describes tables for tile costs, repeated tiles or a partial goal. If it is not nil, the other
	// fields are empty.
	General *costtable.Spec
}

// Key returns a string that identifies s uniquely.
func (s Spec) Key() string { return fmt.Sprint(s) }

// Patterns returns the patterns whose tables s needs. Groups that are symmetric share one table.
func (s Spec) Patterns() []pattern.Pattern {
	patterns := slices.Clone(s.Catalog)
	for _, homes := range slices.Concat(s.Partitions...) {
		if p, _ := pattern.Canonical(s.Shape, homes, s.BlankHome); !slices.Contains(patterns, p) {
			patterns = append(patterns, p)
		}
	}
	return patterns
}

// A Set holds the tables of a [Spec], ready for lookups. It is immutable.
type Set struct {
	Shape   grid.Shape
	Views   []View       // one for each partition
	Bits    pattern.Bits // the tables of all the patterns, one after another
	Pruner  prune.Automaton
	Slides  []*slidetable.Table // one for each colouring
	General *costtable.Set

	block          *memory.Block                        // the storage of Bits
	indexes        [pattern.MaxTiles + 1]*pattern.Index // by the number of tiles in a group
	locations      map[pattern.Pattern]location
	combined       map[pattern.CombinedPattern]*pattern.Combined
	combinedBlocks []*memory.Block // the storage of those that are not mapped from a file
	files          []*cacheFile
	tilings        *tilingsCache
}

// A location gives the position of a pattern's table in [Set.Bits], and its index.
type location struct {
	index  *pattern.Index
	offset int64 // in words
}

// A View is a partition together with its tables.
type View struct {
	pattern.View
	Partition Partition
	Groups    []pattern.Group

	// Pair is a more compact form of the view. It is nil unless there are two groups on a small board.
	Pair *pattern.Pair
}

// Reoriented returns a set that uses the tables of s for a rotated or reflected board, whose shape
// need not be upright. It has the given partitions and pruning automaton. It must not be used after
// the handle to s is released.
func (s *Set) Reoriented(shape grid.Shape, blankHome int, partitions []Partition, pruner prune.Automaton) *Set {
	t := *s
	t.Shape, t.Pruner = shape, pruner
	t.Views = t.newViews(partitions, func(homes pattern.Cells) *pattern.Lookup { return t.lookup(homes, blankHome) })
	return &t
}

// lookup returns the lookup for a group of tiles, or nil if the set has no table for it.
func (s *Set) lookup(homes pattern.Cells, blankHome int) *pattern.Lookup {
	p, symmetry := pattern.Canonical(s.Shape, homes, blankHome)
	loc, ok := s.locations[p]
	if !ok {
		return nil
	}
	lookup := pattern.NewLookup(loc.index, s.Bits, loc.offset, p, s.Shape, symmetry)
	lookup.Combined = s.combined[pattern.CanonicalCombined(s.Shape, homes, blankHome)]
	return lookup
}

// newViews returns a view for each partition, using lookup to find the table of each group.
func (s *Set) newViews(partitions []Partition, lookup func(pattern.Cells) *pattern.Lookup) []View {
	views, slot := make([]View, len(partitions)), uint8(0)
	for v, partition := range partitions {
		views[v].Partition = partition
		views[v].View = pattern.View{Number: v, Bits: s.Bits, Offsets: pattern.Offsets(s.Shape)}
		for _, homes := range partition {
			group := pattern.Group{Lookup: lookup(homes), Slot: slot}
			slot++
			views[v].Groups = append(views[v].Groups, group)
			for tile := range s.Shape.Cells() {
				if homes.Has(tile) {
					views[v].ByTile[tile] = group
				}
			}
		}
		if groups := views[v].Groups; len(groups) == 2 && s.Shape.Cells() <= pattern.MaxPairCells {
			views[v].Pair = pattern.NewPair(s.Shape, [2]*pattern.Lookup{groups[0].Lookup, groups[1].Lookup})
		}
	}
	return views
}

// free frees the set's large arrays without waiting for a garbage collection.
func (s *Set) free() {
	s.block.Free()
	s.General.Free()
	for _, block := range s.combinedBlocks {
		block.Free()
	}
	for _, f := range s.files {
		if f.mapping != nil {
			f.mapping.Close()
		}
	}
	for _, table := range s.Slides {
		table.Free()
	}
	for _, index := range s.indexes {
		if index != nil {
			index.Free()
		}
	}
}
