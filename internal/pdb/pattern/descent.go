package pattern

// This file recovers the exact distances of a state from a combined table. The table stores them only
// modulo a small number, which is enough to update a known distance but not to start a search.

import (
	"math"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job/memory"
)

// A descent finds both distances of a state from scratch. Like a walk, it steps to a neighbour with a
// lower full distance until there is none. The additive distance is 0 there too, so it is the negative
// of the changes along the way.
type descent struct {
	table *Combined // nil once the descent has reached the goal

	start          Entry
	startWord      uint32
	additive, full uint8 // the distances of start, less those of the current state

	at                   Entry // its Distance is the additive one, and is right only modulo 4
	word                 uint32
	blank, previousBlank uint8
	fullModulo4          int16

	moves    [4]position // the moves of the group's tiles that may come next
	numMoves int
}

// newDescent returns a descent from p, which the lookup's combined table must exist for.
func (l *Lookup) newDescent(p *grid.Puzzle) descent {
	blank := l.tableCell[p.Blank]
	d := descent{table: l.Combined, start: l.locate(p), blank: blank, previousBlank: blank}
	d.moves[0] = position{d.start, blank, d.table.address(d.start)}
	memory.Prefetch(&d.table.bits[d.moves[0].address/64])
	return d
}

// finishDescents takes every descent to its goal. They advance together, so that their reads overlap.
func finishDescents(descents []descent) {
	for i := range descents {
		descents[i].begin()
	}
	const maxSteps = 100 // exceeds every real distance, and ends the loop if a table is corrupt
	for step, unfinished := 0, true; unfinished && step < maxSteps; step++ {
		unfinished = false
		for i := range descents {
			unfinished = descents[i].table != nil && descents[i].moveTile() || unfinished
		}
	}
}

func (d *descent) begin() {
	c, x := d.table, d.table.index
	d.at, d.word = d.start, c.bits.wordAt(d.moves[0].address)
	d.startWord = d.word
	bits := d.word >> d.at.occupied.freeRank(d.blank)
	d.at.Distance = int16(bits&1)<<1 | int16(x.parity(d.at.occupied^c.pattern.Homes))
	d.fullModulo4 = int16(bits>>c.free&1)<<1 | int16(x.parity(1<<d.blank^1<<c.pattern.BlankHome))
	d.moveBlank()
}

// isCloser reports whether the blank's move to a cell lowers the full distance, given the new placement.
func (d *descent) isCloser(occupied Cells, word uint32, blank uint8) bool {
	return distanceChange(d.fullModulo4, uint8(word>>(d.table.free+occupied.freeRank(blank)))) < 0
}

func (d *descent) stepTo(blank uint8) {
	d.previousBlank, d.blank = d.blank, blank
	d.fullModulo4--
	d.full++
}

// moveBlank descends for as long as it can without moving a tile of the group, which takes no reads.
// It then prefetches the words for the moves that would.
func (d *descent) moveBlank() {
	c, x, occupied := d.table, d.table.index, d.at.occupied
	next := x.adjacent(1<<d.blank) &^ (1 << d.previousBlank)
	for free := next &^ occupied; free != 0 && d.full < math.MaxUint8; {
		if cell := uint8(free.lowest()); d.isCloser(occupied, d.word, cell) {
			d.stepTo(cell)
			next = x.adjacent(1<<d.blank) &^ (1 << d.previousBlank)
			free = next &^ occupied
		} else {
			free &= free - 1
		}
	}
	d.numMoves = 0
	for tiles := next & occupied; tiles != 0; tiles &= tiles - 1 {
		from := uint8(tiles.lowest())
		e := x.moveTile(d.at, from, d.blank)
		d.moves[d.numMoves] = position{e, from, c.address(e)}
		memory.Prefetch(&c.bits[d.moves[d.numMoves].address/64])
		d.numMoves++
	}
}

// moveTile makes a prefetched move that lowers the full distance, and reports whether there was one.
func (d *descent) moveTile() bool {
	for _, move := range d.moves[:d.numMoves] {
		if word := d.table.bits.wordAt(move.address); d.isCloser(move.occupied, word, move.blank) {
			d.at, d.word = move.Entry, word
			d.additive -= uint8(d.at.updateDistance(uint8(word >> move.occupied.freeRank(move.blank))))
			d.stepTo(move.blank)
			d.moveBlank()
			return true
		}
	}
	d.table = nil
	return false
}
