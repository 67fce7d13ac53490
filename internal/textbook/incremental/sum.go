package incremental

import "math"

// A Sum adds up each tile's Manhattan distance from its home, capped at a limit per tile.
// A limit of 0 gives the blind heuristic, and a limit of 1 counts the misplaced tiles.
type Sum struct {
	board     Board
	positions []position
	limit     int
	Table     *CostTable // nil on a board of more than 64 cells
}

const maxTableCells = 64

// A CostTable has a Sum's Cost for each tile and cell. Its Change method can be inlined,
// which is faster than calling After through the interface.
type CostTable [maxTableCells][maxTableCells]uint8

// Change returns what a slide of a tile adds to the sum.
func (t *CostTable) Change(tile uint16, s Slide) int {
	costs := &t[tile%maxTableCells] // the remainders only avoid bounds checks
	return int(costs[uint(s.To)%maxTableCells]) - int(costs[uint(s.From)%maxTableCells])
}

// NewBlind returns the heuristic that is always 0.
func NewBlind(b Board) *Sum { return newSum(b, 0) }

// NewMisplaced returns the count of tiles that are not at home.
func NewMisplaced(b Board) *Sum { return newSum(b, 1) }

// NewManhattan returns the Manhattan distance.
func NewManhattan(b Board) *Sum { return newSum(b, math.MaxInt) }

func newSum(b Board, limit int) *Sum {
	s := &Sum{board: b, positions: b.positions(), limit: limit}
	if len(b.Tiles) <= maxTableCells {
		s.Table = new(CostTable)
		for _, tile := range b.Tiles {
			for cell := range b.Tiles {
				s.Table[tile][cell] = uint8(s.Cost(tile, cell))
			}
		}
	}
	return s
}

// Cost returns what a tile, other than the blank, adds to the sum when it is on a cell.
func (s *Sum) Cost(tile uint16, cell int) int {
	return min(s.positions[s.board.Homes[tile]].distance(s.positions[cell]), s.limit)
}

// Start implements Heuristic.
func (s *Sum) Start() (sum int) {
	for cell, tile := range s.board.Tiles {
		if tile != s.board.Blank {
			sum += s.Cost(tile, cell)
		}
	}
	return sum
}

// After implements Heuristic.
func (s *Sum) After(_ Slot, h int, slide Slide) int {
	tile := s.board.Tiles[slide.From]
	return h + s.Cost(tile, slide.To) - s.Cost(tile, slide.From)
}
