package slidetable

// This file defines the abstraction that a table is built for, and computes the table's sizes from it.
//
// A line is identified by its axis, its lane and its colour sequence. The lane is the row or column
// along which the blank slides. The colour sequence lists the colours of all the tiles, without the
// blank. Each axis therefore has as many lines as it has lanes times the number of sequences.

import (
	"fmt"

	"github.com/npuzzle/npuzzle/internal/grid"
)

// A Colouring identifies a table by its abstract goal state.
type Colouring struct {
	Shape grid.Shape
	Goal  Board // its colours must be numbered consecutively from 1
}

// String returns a name that is unique to c. Table files are named after it, so it must never change.
func (c Colouring) String() string {
	name := fmt.Sprintf("%v-slides-", c.Shape)
	for cell := range c.Shape.Cells() {
		name += fmt.Sprintf("%x", c.Goal.At(cell))
	}
	return name
}

// tilesPerColour returns the number of tiles of each colour, starting with colour 1.
func (c Colouring) tilesPerColour() (counts []int) {
	for cell := range c.Shape.Cells() {
		if colour := c.Goal.At(cell); colour > 0 {
			for len(counts) < colour {
				counts = append(counts, 0)
			}
			counts[colour-1]++
		}
	}
	return counts
}

// sequences returns the number of distinct colour sequences, which is a multinomial coefficient.
func (c Colouring) sequences() int64 {
	result, tiles := int64(1), int64(0)
	for _, count := range c.tilesPerColour() {
		for i := range int64(count) {
			tiles++
			result = result * tiles / (i + 1)
		}
	}
	return result
}

// States returns the number of abstract states, including any that cannot be reached.
func (c Colouring) States() int64 { return c.sequences() * int64(c.Shape.Cells()) }

// lanes returns the number of rows for AlongRow, and the number of columns for AlongColumn.
func (c Colouring) lanes(axis Axis) int { return [...]int{c.Shape.Rows, c.Shape.Cols}[axis] }

// lines returns the number of lines along axis.
func (c Colouring) lines(axis Axis) int64 { return c.sequences() * int64(c.lanes(axis)) }

// words returns the number of 64-bit words that hold the lines along axis.
func (c Colouring) words(axis Axis) int64 { return (c.lines(axis) + 63) / 64 }

// halfLengths returns the number of tiles in the low (first) and high (second) halves of a sequence.
func (c Colouring) halfLengths() (low, high int) {
	return c.Shape.Cells() / 2, (c.Shape.Cells() - 1) / 2
}

// Bytes returns the size of the table's bits.
func (c Colouring) Bytes() int64 { return 8 * (c.words(AlongRow) + c.words(AlongColumn)) }

// IndexBytes returns the size of the index, which a Table needs in addition to its bits.
func (c Colouring) IndexBytes() int64 {
	const entryBytes = 4
	colours := len(c.tilesPerColour())
	low, high := c.halfLengths()
	return entryBytes * (power(colours, low) + power(colours, high))
}

// ScratchBytes returns the temporary memory that [Table.Build] needs.
func (c Colouring) ScratchBytes() int64 {
	// The visited set is as large as the table. The lists for unranking grow with the index.
	const unrankingFactor = 6
	return c.Bytes() + unrankingFactor*c.IndexBytes()
}

func power(base, exponent int) int64 {
	product := int64(1)
	for range exponent {
		product *= int64(base)
	}
	return product
}
