// Package costtable has the pattern databases for puzzles with tile costs, repeated tiles or a partial
// goal (Culberson and Schaeffer, "Pattern databases", 1998; Korf and Felner, "Disjoint pattern database
// heuristics", 2002).
//
// A table holds the least cost of bringing a group of tiles to their homes, from every arrangement. A group
// has all the copies of its tiles. There are two kinds:
//
//   - An additive table counts only the moves of its own tiles, so those of disjoint groups can be added. It
//     stores the excess over the group's weighted Manhattan distance, for each region that the blank can be in.
//   - A table that counts every move charges the other tiles the lowest of their costs, and has an entry for
//     each cell of the blank. It is the stronger kind if most moves are of tiles that the goal does not name.
//
// # Outline
//
//  1. An entry is identified by the cells that the group occupies, the blank's region, and the order of the
//     tiles on those cells (index.go). The first two are a cohort (Clausecker and Reinefeld, "Zero-aware
//     pattern databases with 1-bit compression for sliding tile puzzles", 2019).
//  2. Dijkstra's algorithm fills the table, backwards from every winning arrangement at once (dijkstra.go).
//     It follows lists of the moves between cohorts and between orders, and never looks at a board (build.go).
//
// An entry is one byte. Each table divides its costs by a unit and rounds them down, and 255 stands for any
// higher value. Both only lower the costs of moves, so the heuristic stays consistent.
//
// # Costs
//
// Building takes about 100 ns for each entry, on one core for each table. A lookup takes a few instructions
// for each tile of the group, and one read that misses the processor's cache. Tables are never saved to
// disk, because there are too many possible costs and goals.
package costtable

import (
	"fmt"
	"math/bits"
	"slices"
	"time"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/job/memory"
)

// MaxCells is the size of the largest board that has tables.
const MaxCells = 25

// A Kind is the rules of a puzzle of up to MaxCells cells, in a form that can be a map's key.
type Kind struct {
	shape               grid.Shape
	tiles               int
	goal, costs, counts [MaxCells]int32
}

// KindOf returns the kind of the puzzles with the given rules.
func KindOf(r *grid.Rules) Kind {
	k := Kind{shape: r.Shape, tiles: len(r.Counts)}
	copy(k.goal[:], r.Goal)
	copy(k.costs[:], r.Costs)
	copy(k.counts[:], r.Counts)
	return k
}

// Rules is the inverse of [KindOf].
func (k Kind) Rules() *grid.Rules {
	return grid.NewRules(k.shape, k.goal[:k.shape.Cells()], k.costs[:k.tiles], k.counts[:k.tiles])
}

// A Group describes one table.
type Group struct {
	Tiles     uint32 // bit t is set if the group has tile t
	EveryMove bool   // the table counts the moves of the other tiles too
}

// members returns the group's tiles in increasing order.
func (g Group) members() (tiles []uint16) {
	for set := g.Tiles; set != 0; set &= set - 1 {
		tiles = append(tiles, uint16(bits.TrailingZeros32(set)))
	}
	return tiles
}

// size returns the number of cells that the group occupies, and the number of orders of its tiles on them.
func (g Group) size(r *grid.Rules) (cells int, orders float64) {
	orders = 1
	for set := g.Tiles; set != 0; set &= set - 1 {
		count := int(r.Counts[bits.TrailingZeros32(set)])
		cells += count
		orders *= float64(binomial(cells, count))
	}
	return cells, orders
}

// Cost estimates the time that one core takes to build the group's table, and the table's size in bytes.
func (g Group) Cost(r *grid.Rules) (cost time.Duration, bytes int64) {
	const nsPerEntry, nsPerCohort, nsPerOrder, tooLarge = 100, 400, 1500, 1 << 50
	cells, orders := g.size(r)
	regions := 1 + 0.4*float64(cells*cells)/float64(r.Cells()) // fitted to 4x4 and 5x5
	if free := float64(r.Cells() - cells); g.EveryMove || regions > free {
		regions = free
	}
	cohorts := float64(binomial(r.Cells(), cells)) * regions
	entries, work := cohorts*orders, cohorts*orders
	if g.EveryMove { // An entry has half as many neighbours.
		work /= 2
	}
	return time.Duration(min(nsPerEntry*work+nsPerCohort*cohorts+nsPerOrder*orders, tooLarge)),
		int64(min(entries, tooLarge))
}

// A Spec describes a [Set]. Each view is either disjoint additive groups, or one group that counts every move.
// The heuristic is the maximum over the views.
type Spec struct {
	Kind  Kind
	Views [][]Group
}

// String returns a text that identifies s uniquely.
func (s *Spec) String() string { return fmt.Sprint(*s) }

// Groups returns the different groups of all the views.
func (s *Spec) Groups() (groups []Group) {
	for _, g := range slices.Concat(s.Views...) {
		if !slices.Contains(groups, g) {
			groups = append(groups, g)
		}
	}
	return groups
}

// Cost returns the sums of [Group.Cost] over the groups.
func (s *Spec) Cost() (cost time.Duration, bytes int64) {
	rules := s.Kind.Rules()
	for _, g := range s.Groups() {
		c, b := g.Cost(rules)
		cost, bytes = cost+c, bytes+b
	}
	return cost, bytes
}

// A Set holds the tables of a Spec. Once it is built, it is immutable.
type Set struct {
	Views   [][]*Table
	Entries int64 // in all the tables

	rules  *grid.Rules
	tables []*Table
	block  *memory.Block
}

// New allocates the tables for spec, which [Set.Build] must then fill. Their memory stays reserved.
func New(w *job.Worker, spec *Spec) (s *Set, err error) {
	s = &Set{rules: spec.Kind.Rules()}
	groups := spec.Groups()
	for _, g := range groups {
		t := newTable(s.rules, g)
		alike := func(other *Table) bool { return other.size == t.size && other.EveryMove == t.EveryMove }
		if i := slices.IndexFunc(s.tables, alike); i >= 0 {
			t.cohorts = s.tables[i].cohorts
		} else if t.cohorts, err = newCohorts(w, s.rules.Shape, t.size, g.EveryMove); err != nil {
			return nil, err
		}
		s.tables, s.Entries = append(s.tables, t), s.Entries+int64(t.entries())
	}
	for _, view := range spec.Views {
		var tables []*Table
		for _, g := range view {
			tables = append(tables, s.tables[slices.Index(groups, g)])
		}
		s.Views = append(s.Views, tables)
	}
	if s.block, err = w.NewBlock(int(s.Entries/memory.WordBytes) + 1); err != nil {
		return nil, err
	}
	values := memory.Bytes(s.block.Words)
	for _, t := range s.tables {
		t.values, values = values[:t.entries()], values[t.entries():]
	}
	return s, nil
}

// Build fills the tables, in parallel. It calls progress with each number of entries that it has finished.
func (s *Set) Build(w *job.Worker, progress func(entries int64)) error {
	largestFirst := slices.SortedStableFunc(slices.Values(s.tables), func(a, b *Table) int {
		return b.entries() - a.entries()
	})
	return w.ForEach(len(s.tables), len(s.tables), func(w *job.Worker, i int) error {
		t := largestFirst[i]
		err := w.Stage(func(w *job.Worker) error { return t.build(w, s.rules) })
		progress(int64(t.entries()))
		return err
	})
}

// Free frees the tables without waiting for a garbage collection. It does nothing if s is nil.
func (s *Set) Free() {
	if s != nil {
		s.block.Free()
	}
}
