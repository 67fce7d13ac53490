package incremental

import "math"

// A Sum is a heuristic that adds up, over the tiles, each one's distance from home,
// up to some most that a tile may count.
type Sum struct {
	board  Board
	places []place
	most   int
	Table  *CostTable // nil unless the board is small
}

const tabledCells = 64

// A CostTable has a Sum's Cost for each tile and cell. A search may read it in line, since a
// call of After would cost more than the reading.
type CostTable [tabledCells][tabledCells]uint8

// Change returns what a slide of a tile adds to the sum.
func (t *CostTable) Change(tile uint16, s Slide) int {
	costs := &t[tile%tabledCells] // the remainders only spare bounds checks
	return int(costs[uint(s.To)%tabledCells]) - int(costs[uint(s.From)%tabledCells])
}

// NewBlind returns the heuristic that is always 0.
func NewBlind(b Board) *Sum { return newSum(b, 0) }

// NewMisplaced returns the count of tiles that are not at home.
func NewMisplaced(b Board) *Sum { return newSum(b, 1) }

// NewManhattan returns the Manhattan distance.
func NewManhattan(b Board) *Sum { return newSum(b, math.MaxInt) }

func newSum(b Board, most int) *Sum {
	s := &Sum{board: b, places: b.places(), most: most}
	if len(b.Tiles) <= tabledCells {
		s.Table = new(CostTable)
		for _, tile := range b.Tiles {
			for cell := range b.Tiles {
				s.Table[tile][cell] = uint8(s.Cost(tile, cell))
			}
		}
	}
	return s
}

// Cost returns what a tile, other than the blank, counts on a cell.
func (s *Sum) Cost(tile uint16, cell int) int {
	return min(s.places[s.board.Homes[tile]].distance(s.places[cell]), s.most)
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
