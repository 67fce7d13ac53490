package general

import (
	"iter"
	"math/bits"
	"slices"
	"time"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/pdb"
	"github.com/npuzzle/npuzzle/internal/pdb/costtable"
)

// This file chooses the pattern databases for a goal and its costs.

// levelLimits gives, for each level, the most time that one table may take to build, and the number of views.
var levelLimits = []struct {
	perTable time.Duration
	views    int
}{
	{10 * time.Millisecond, 2},
	{120 * time.Millisecond, 3},
	{400 * time.Millisecond, 2},
	{1400 * time.Millisecond, 3},
	{30 * time.Second, 1},
	{30 * time.Second, 2},
}

// levels returns the sets of pattern databases for a kind of puzzle, smallest first.
func levels(kind costtable.Kind) (specs []pdb.Spec) {
	r := kind.Rules()
	var previous time.Duration
	for _, limit := range levelLimits {
		spec := &costtable.Spec{Kind: kind, Views: newPlanner(r, limit.perTable).views(limit.views)}
		// A level that costs little more than the one before is little better.
		if cost, _ := spec.Cost(); 2*cost > 3*previous {
			specs, previous = append(specs, pdb.Spec{General: spec}), cost
		}
	}
	return specs
}

// A planner forms the groups of one level.
type planner struct {
	*grid.Rules
	perTable time.Duration
	named    uint32 // the tiles that have a home

	// affinity is how much two tiles gain from sharing a table. Tiles get in each other's way if their
	// homes are close, and the cheaper of the two then makes the detour.
	affinity [costtable.MaxCells][costtable.MaxCells]float64
}

func newPlanner(r *grid.Rules, perTable time.Duration) *planner {
	const sameLineFactor = 1.5
	p := &planner{Rules: r, perTable: perTable}
	for a, x := range r.Goal {
		for b, y := range r.Goal {
			if x <= 0 || y <= 0 {
				continue
			}
			if p.named |= 1 << x; x != y {
				closeness := 1 / float64(r.Distance(a, b))
				if a/r.Cols == b/r.Cols || a%r.Cols == b%r.Cols {
					closeness *= sameLineFactor
				}
				p.affinity[x][y] += closeness * float64(min(r.Costs[x], r.Costs[y]))
			}
		}
	}
	return p
}

func (p *planner) fits(g costtable.Group) bool {
	cost, _ := g.Cost(p.Rules)
	return cost <= p.perTable
}

// cellsOf returns the number of cells that some tiles occupy.
func (p *planner) cellsOf(tiles uint32) (cells int) {
	for tile := range each(tiles) {
		cells += int(p.Counts[tile])
	}
	return cells
}

// each yields the tiles of a set.
func each(tiles uint32) iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := tiles; rest != 0 && yield(bits.TrailingZeros32(rest)); {
			rest &= rest - 1
		}
	}
}

// views returns up to count different views. If the goal leaves many tiles open, those count every move, and
// are followed by one that is additive.
func (p *planner) views(count int) (views [][]costtable.Group) {
	if whole := (costtable.Group{Tiles: p.named, EveryMove: true}); p.named != 0 && p.fits(whole) && !p.HasCosts() {
		return [][]costtable.Group{{whole}} // It is exact.
	}
	lookups := 0
	add := func(view ...costtable.Group) {
		isNew := !slices.ContainsFunc(views, func(v []costtable.Group) bool { return slices.Equal(v, view) })
		if len(view) > 0 && view[0].Tiles != 0 && lookups+len(view) <= maxLookups && isNew {
			views, lookups = append(views, view), lookups+len(view)
		}
		p.discount(view)
	}
	homes := 0
	for tile := range each(p.named) {
		homes += int(p.Named[tile])
	}
	if 4*homes < 3*p.Cells()-4 {
		for ; count > 0; count-- {
			add(p.grow(p.named, true))
		}
	}
	for range max(count, 1) {
		add(p.partition()...)
	}
	return views
}

// discount lowers the affinity of the tiles that share a group, so that the next view pairs others.
func (p *planner) discount(view []costtable.Group) {
	for _, g := range view {
		for a := range each(g.Tiles) {
			for b := range each(g.Tiles) {
				p.affinity[a][b] /= 2
			}
		}
	}
}

// attraction returns the total affinity between a tile and a set.
func (p *planner) attraction(tile int, tiles uint32) (sum float64) {
	for other := range each(tiles) {
		sum += p.affinity[tile][other]
	}
	return sum
}

// grow returns a group of the available tiles. It starts from the one with the highest affinity to the others,
// and adds the tile that it attracts most for as long as the table fits.
func (p *planner) grow(available uint32, everyMove bool) costtable.Group {
	g := costtable.Group{EveryMove: everyMove}
	for available != 0 {
		best, others := -1, g.Tiles
		if others == 0 {
			others = available
		}
		for tile := range each(available) {
			if best < 0 || p.attraction(tile, others) > p.attraction(best, others) {
				best = tile
			}
		}
		if available &^= 1 << best; p.fits(costtable.Group{Tiles: g.Tiles | 1<<best, EveryMove: everyMove}) {
			g.Tiles |= 1 << best
		}
	}
	return g
}

// partition returns disjoint additive groups, in an order that depends only on their tiles. It forms them
// greedily, and then swaps tiles for as long as that raises the total affinity within the groups.
func (p *planner) partition() (groups []costtable.Group) {
	available := p.named
	for g := p.grow(available, false); g.Tiles != 0; g = p.grow(available, false) {
		groups, available = append(groups, g), available&^g.Tiles
	}
	for improved := true; improved; {
		improved = false
		for i := range groups {
			for j := range i {
				improved = p.swap(&groups[i].Tiles, &groups[j].Tiles) || improved
			}
		}
	}
	// The table of a single tile adds nothing to its Manhattan distance.
	groups = slices.DeleteFunc(groups, func(g costtable.Group) bool { return p.cellsOf(g.Tiles) == 1 })
	slices.SortFunc(groups, func(a, b costtable.Group) int { return int(a.Tiles) - int(b.Tiles) })
	return groups
}

// swap exchanges a tile of one set for a tile of the other that has as many copies, if that raises the total
// affinity. It reports whether it did.
func (p *planner) swap(first, second *uint32) bool {
	const margin = 1.000001 // so that rounding cannot make swaps go round in a circle
	for a := range each(*first) {
		for b := range each(*second) {
			x, y := *first&^(1<<a), *second&^(1<<b)
			before, after := p.attraction(a, x)+p.attraction(b, y), p.attraction(b, x)+p.attraction(a, y)
			if p.Counts[a] == p.Counts[b] && after > margin*before {
				*first, *second = x|1<<b, y|1<<a
				return true
			}
		}
	}
	return false
}
