// Package slidetable builds and reads tables for the multi-tile metric, in which a slide of one or
// more tiles along a row or column counts once.
//
// A slide moves tiles of several groups, so additive tables do not work. Instead the tiles are
// given a few colours, and a table holds the fewest slides that bring the colours home (Culberson
// and Schaeffer, "Pattern databases", 1998; the colours are after Rokicki).
//
// # Outline
//
// A shortest solution alternates between rows and columns. Call the boards that one slide along an
// axis joins a line. Each board lies on one line of each axis, so boards are the edges of a
// bipartite graph whose nodes are lines, and a solution is a path in it. A table is for solutions
// whose last slide is along a row; the others are those of the transposed board. So:
//
//   - There is an entry for each line, which is a half as many as boards on 4x4 (index.go).
//   - An entry knows the axes of both the next slide and the last, and so is closer to the truth.
//   - Neighbours' distances differ by exactly one, and a table need store only bit 1 of them.
//
// # Costs
//
// Building is a breadth-first search over a set of bits as large as the table (build.go). It reads
// some three entries for each board's two.
package slidetable

import (
	"fmt"
	"math/bits"

	"github.com/npuzzle/npuzzle/internal/grid"
)

// MaxCells is the size of the largest board: a board must fit a Word.
const MaxCells = 16

// A Word is a board, with four bits for each cell from the lowest up, and 0 for the blank.
type Word uint64

// At returns what is on a cell.
func (w Word) At(cell int) int { return int(w >> (4 * cell) & 15) }

// An Axis is the way that a slide goes.
type Axis uint8

// The axes.
const (
	AlongRow Axis = iota
	AlongColumn
)

// Other returns the axis of the slide that follows.
func (a Axis) Other() Axis { return 1 - a }

// A Colouring says what a table is a table of.
type Colouring struct {
	Shape grid.Shape
	Goal  Word // with colours from 1 up, none left out
}

// String returns a name that no other colouring has.
func (c Colouring) String() string {
	name := fmt.Sprintf("%v-slides-", c.Shape)
	for cell := range c.Shape.Cells() {
		name += fmt.Sprintf("%x", c.Goal.At(cell))
	}
	return name
}

// counts returns how many tiles have each colour.
func (c Colouring) counts() (counts []int) {
	for cell := range c.Shape.Cells() {
		if colour := c.Goal.At(cell); colour > 0 {
			counts = append(counts, make([]int, max(colour-len(counts), 0))...)
			counts[colour-1]++
		}
	}
	return counts
}

// orders returns the number of ways to put tiles of so many of each colour in a row.
func orders(counts []int) int64 {
	ways, tiles := int64(1), int64(0)
	for _, count := range counts {
		for i := range int64(count) {
			tiles++
			ways = ways * tiles / (i + 1)
		}
	}
	return ways
}

// Boards returns the number of boards that the colours tell apart.
func (c Colouring) Boards() int64 { return orders(c.counts()) * int64(c.Shape.Cells()) }

// words returns the size of the entries for the lines of an axis.
func (c Colouring) words(axis Axis) int64 { return (orders(c.counts())*int64(c.lanes(axis)) + 63) / 64 }

// lanes returns the number of rows, or of columns.
func (c Colouring) lanes(axis Axis) int { return [...]int{c.Shape.Rows, c.Shape.Cols}[axis] }

// Bytes returns the size of the table.
func (c Colouring) Bytes() int64 { return 8 * (c.words(AlongRow) + c.words(AlongColumn)) }

// IndexBytes returns the memory that a Table takes beside that.
func (c Colouring) IndexBytes() int64 {
	low, high := c.halves()
	return 4 * (power(len(c.counts()), low) + power(len(c.counts()), high))
}

// ScratchBytes returns the memory that building takes for a while.
func (c Colouring) ScratchBytes() int64 { return c.Bytes() + 6*c.IndexBytes() }

// halves returns how many tiles each half of an index has.
func (c Colouring) halves() (low, high int) { return c.Shape.Cells() / 2, (c.Shape.Cells() - 1) / 2 }

func power(base, exponent int) int64 {
	product := int64(1)
	for range exponent {
		product *= int64(base)
	}
	return product
}

// A Slide takes the blank to another cell of its row or column.
type Slide struct {
	tiles    Word // the mask of those that move
	rotation int
	To       uint8
}

// Apply returns a board once the slide is made.
func (s *Slide) Apply(w Word) Word {
	return w&^s.tiles | Word(bits.RotateLeft64(uint64(w&s.tiles), s.rotation))
}

// newSlide returns the slide between two cells, whose neighbours in their line are a step apart.
func newSlide(from, to, step int) Slide {
	if to < from {
		step = -step
	}
	s := Slide{rotation: -4 * step, To: uint8(to)}
	for cell := to; cell != from; cell -= step {
		s.tiles |= 15 << (4 * cell)
	}
	return s
}
