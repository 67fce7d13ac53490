package costtable

import (
	"math"
	"math/bits"
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// unitOf returns the cost that an entry of 1 stands for in a group's table. It is the greatest common divisor
// of the moves' weights, unless most entries would then not fit in a byte.
func unitOf(r *grid.Rules, g Group) int64 {
	const (
		detours      = 4 // a high excess, in moves of the dearest tile away from its home and back
		movesPerCell = 3 // a long solution, for a table that counts every move
	)
	var divisor, highest, sum int64
	tiles := g.members()
	for _, tile := range tiles {
		weight := int64(r.Costs[tile])
		if sum += weight; !g.EveryMove && r.Counts[tile] == 1 && r.Named[tile] == 1 {
			weight *= 2
		}
		divisor, highest = gcd(divisor, weight), max(highest, 2*int64(r.Costs[tile]))
	}
	typical := detours * highest
	if other := otherCost(r, g); g.EveryMove {
		divisor = gcd(divisor, other)
		typical = movesPerCell * int64(r.Cells()) * (other + sum/int64(len(tiles))) / 2
	}
	return divisor * (1 + typical/divisor/math.MaxUint8)
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// otherCost returns the lowest cost of a tile that is not in the group, or 0 if there is none.
func otherCost(r *grid.Rules, g Group) (least int64) {
	for tile, cost := range r.Costs {
		if g.Tiles>>tile&1 == 0 && (least == 0 || int64(cost) < least) {
			least = int64(cost)
		}
	}
	return least
}

// A builder fills one table. It never looks at a board. A move takes one cohort to another, and changes the
// order of the tiles in a way that depends only on which of the occupied cells it leaves and enters.
type builder struct {
	*Table
	worker *job.Worker
	rules  *grid.Rules

	edges     []edge
	firstEdge []int32 // by cohort, and one more

	// moved has a row for each order, with an item for each shift. The item is the new order times 32, plus the
	// tile that moves.
	moved  []uint32
	shifts int

	weights [32][128]uint8 // by tile and arc; the blank's row is for a tile that is not in the group
}

// An edge is a move from a cohort.
type edge struct {
	target uint32 // the first entry of the cohort that it leads to
	shift  uint16 // how it changes the order; see builder.shiftOf
	arc    uint8  // the cell that the blank leaves times 4, plus its direction
}

const unreached = math.MaxUint8

func (t *Table) build(w *job.Worker, r *grid.Rules) error {
	b := &builder{Table: t, worker: w, rules: r, shifts: t.size*(2*r.Cols-1) + 1}
	const chunkSize = 1 << 20
	for chunk := range slices.Chunk(t.values, chunkSize) {
		chunk[0] = unreached
		for n := 1; n < len(chunk); n *= 2 {
			copy(chunk[n:], chunk[:n])
		}
		if err := w.Step(0, 0); err != nil {
			return err
		}
	}
	b.fillWeights()
	for _, step := range []func() error{b.listEdges, b.listOrders, b.search} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// fillWeights sets what each move adds to an entry, in a search backwards from the goal. In an additive table,
// that is its cost less what it adds to the weighted Manhattan distance, so moves away from home are free.
func (b *builder) fillWeights() {
	r := b.rules
	for blank := range r.Cells() {
		for d := grid.Up; d <= grid.Down; d++ {
			from, ok := r.Step(blank, d)
			if !ok {
				continue
			}
			arc := 4*blank + int(d-grid.Up)
			b.weights[0][arc] = uint8(min(otherCost(r, b.Group)/b.Unit, unreached))
			for _, tile := range b.members() {
				weight := int64(r.Costs[tile])
				if !b.EveryMove {
					weight -= r.Term(tile, blank) - r.Term(tile, from)
				}
				b.weights[tile][arc] = uint8(min(weight/b.Unit, unreached))
			}
		}
	}
}

// shiftOf identifies the move of the tile at one place of an order to another, which is less than a row away.
// The shift 0 is for a tile that is not in the group.
func (b *builder) shiftOf(from, to int) int {
	return 1 + from*(2*b.rules.Cols-1) + to - from + b.rules.Cols - 1
}

// listEdges lists the moves from each cohort.
func (b *builder) listEdges() (err error) {
	if b.firstEdge, err = job.Make[int32](b.worker, b.count+1); err != nil {
		return err
	}
	moveTable := b.shape.MoveTable()
	for rank, occupied := range setsOf(b.cells, b.size) {
		if b.edges, err = job.Grow(b.worker, b.edges, 4*b.cells); err != nil {
			return err
		}
		for free := (1<<b.cells - 1) &^ occupied; free != 0; {
			cohort := b.cohortOf(occupied, bits.TrailingZeros32(free))
			for rest := free; rest != 0; rest &= rest - 1 {
				if blank := bits.TrailingZeros32(rest); b.cohortOf(occupied, blank) == cohort {
					free &^= 1 << blank
					b.addEdges(&moveTable, occupied, blank)
				}
			}
			b.firstEdge[cohort+1] = int32(len(b.edges))
		}
		if err := poll(b.worker, 8*rank); err != nil {
			return err
		}
	}
	return nil
}

// addEdges appends the moves that are not free, for the blank on one cell.
func (b *builder) addEdges(moveTable *grid.MoveTable, occupied uint32, blank int) {
	for d := range moveTable.MovesAfter(blank, 0).All {
		from, after, shift := moveTable.To(blank, d), occupied, 0
		if occupied>>from&1 == 1 {
			after ^= 1<<from | 1<<blank
			shift = b.shiftOf(bits.OnesCount32(occupied&(1<<from-1)), bits.OnesCount32(after&(1<<blank-1)))
		} else if !b.EveryMove {
			continue
		}
		target := uint32(b.cohortOf(after, from) * b.orders)
		b.edges = append(b.edges, edge{target, uint16(shift), uint8(4*blank) + uint8(d-grid.Up)})
	}
}

// listOrders fills b.moved, and sets the entries that win to 0.
func (b *builder) listOrders() (err error) {
	if b.moved, err = job.Make[uint32](b.worker, b.orders*b.shifts); err != nil {
		return err
	}
	var tiles []int
	for _, d := range b.digits {
		tiles = append(tiles, slices.Repeat([]int{int(d.tile)}, int(d.count))...)
	}
	numberOf := func(tiles []int) uint32 {
		var masks Masks
		for place, tile := range tiles {
			masks[tile] |= 1 << place
		}
		return b.orderOf(&masks, 1<<len(tiles)-1)
	}
	goalSets, shifted := b.goalSets(), make([]int, 0, len(tiles))
	for more := true; more; more = grid.NextPermutation(tiles) {
		order := numberOf(tiles)
		row := b.moved[int(order)*b.shifts:]
		row[0] = order * 32
		for from, tile := range tiles {
			for to := max(from-b.rules.Cols+1, 0); to < min(from+b.rules.Cols, len(tiles)); to++ {
				shifted = slices.Insert(slices.Delete(append(shifted[:0], tiles...), from, from+1), to, tile)
				row[b.shiftOf(from, to)] = numberOf(shifted)*32 + uint32(tile)
			}
		}
		for _, occupied := range goalSets {
			b.markIfWins(occupied, tiles, int(order))
		}
		if err := b.worker.Step(0, 0); err != nil {
			return err
		}
	}
	return nil
}

// goalSets returns the sets of cells that the group can occupy on a board that wins.
func (b *builder) goalSets() (sets []uint32) {
	var homes, open uint32
	for cell, tile := range b.rules.Goal {
		if tile == grid.Open {
			open |= 1 << cell
		} else {
			homes |= b.Tiles >> tile & 1 << cell
		}
	}
	for _, occupied := range setsOf(b.cells, b.size) {
		if occupied&^open == homes {
			sets = append(sets, occupied)
		}
	}
	return sets
}

// markIfWins sets entries to 0 if the goal accepts the tiles, in that order, on the occupied cells.
func (b *builder) markIfWins(occupied uint32, tiles []int, order int) {
	for rest, place := occupied, 0; rest != 0; rest, place = rest&(rest-1), place+1 {
		if !b.rules.Accepts(uint16(tiles[place]), bits.TrailingZeros32(rest)) {
			return
		}
	}
	home := b.rules.BlankHome()
	for blank := range b.cells {
		if occupied>>blank&1 == 0 && (blank == home || home == grid.Open && b.rules.Accepts(0, blank)) {
			b.values[b.cohortOf(occupied, blank)*b.orders+order] = 0
		}
	}
}
