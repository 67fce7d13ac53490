// Package slidetable builds and reads pattern databases for the multi-tile metric, in which a slide of
// one or more tiles along a row or column counts as one move.
//
// One slide can move tiles of several groups, so the distances of disjoint groups cannot be added as in
// package pattern. Instead, every tile is given one of a few colours, and tiles of the same colour are
// indistinguishable. An abstract state is a board of colours. The minimum number of slides that brings
// it to the goal's colours is an admissible heuristic: it never overestimates.
//
// # Papers
//
//   - Culberson and Schaeffer, "Pattern databases", 1998. The use of colours follows Rokicki.
//   - Beamer, Asanović and Patterson, "Direction-optimizing breadth-first search", 2012.
//
// # Outline
//
// An optimal solution alternates between the two axes, because two consecutive slides along the same
// row or column could be merged. Call a set of abstract states that differ only by one slide along a
// given axis a line. Every state belongs to one line of each axis, so the states are the edges of a
// bipartite graph whose nodes are the lines, and a solution is a path in that graph.
//
// A table stores the distance in this graph from every line to the goal line, which is the line along a
// row that contains the goal. It therefore covers the solutions whose last slide is along a row; the
// other solutions are covered by a table for the transposed board. Storing lines instead of states has
// three advantages:
//
//   - There are fewer entries: half as many on 4x4.
//   - An entry is specific to the axes of both the next slide and the last, so it is a tighter bound.
//   - The distances of adjacent lines differ by exactly one, so a table needs only bit 1 (the second
//     lowest) of each. A search that knows a parent's distance can work out a child's from this bit.
//
// colouring.go defines the abstraction, index.go ranks the lines, build.go fills a table, and lookup.go
// reads it. This file has the packed boards and slides that they all use.
//
// # Costs
//
// A table has (rows+cols)*m bits, where m is the number of distinct sequences of the tiles' colours.
// Its index has about 2*c^(n/2) entries of 4 bytes, for c colours and n tiles. Building a table is a
// breadth-first search that needs a second bit array of the same size, and reads about 1.5 entries per
// abstract state. A lookup takes constant time: two reads of the index and one of the table.
package slidetable

import "math/bits"

// MaxCells is the number of cells of the largest board, which is limited by the size of a Board.
const MaxCells = 64 / CellBits

// CellBits is the number of bits that a Board uses for each cell.
const CellBits = 4

const cellMask = 1<<CellBits - 1

// A Board is a board packed into one word, with cell 0 in the lowest bits. A cell holds the colour of
// its tile, or 0 for the blank.
type Board uint64

// At returns the colour on cell.
func (b Board) At(cell int) int { return int(b >> (CellBits * cell) & cellMask) }

// With returns b with colour on cell. The cell must hold 0 in b.
func (b Board) With(cell, colour int) Board { return b | Board(colour)<<(CellBits*cell) }

// cellsBefore returns a mask that selects the cells lower than cell.
func cellsBefore(cell int) Board { return 1<<(CellBits*cell) - 1 }

// An Axis says whether a slide is horizontal or vertical.
type Axis uint8

// The two axes.
const (
	AlongRow Axis = iota
	AlongColumn
)

// Other returns the axis perpendicular to a.
func (a Axis) Other() Axis { return 1 - a }

// A Slide takes the blank from one particular cell to another cell in the same row or column, and
// shifts the tiles in between by one cell. The zero Slide leaves a board unchanged.
type Slide struct {
	moving   Board // a mask of the cells whose tiles move
	rotation int   // the number of bits by which those tiles move left; negative for right
	To       uint8 // the blank's cell after the slide
}

// newSlide returns the slide that takes the blank between the cells from and to. The stride is the
// difference between adjacent cells along its axis.
func newSlide(from, to, stride int) Slide {
	if to < from {
		stride = -stride
	}
	s := Slide{rotation: -CellBits * stride, To: uint8(to)}
	for cell := to; cell != from; cell -= stride {
		s.moving = s.moving.With(cell, cellMask)
	}
	return s
}

// Apply returns the board that results from the slide. The blank must be on the slide's starting cell.
func (s *Slide) Apply(b Board) Board {
	return b&^s.moving | Board(bits.RotateLeft64(uint64(b&s.moving), s.rotation))
}
