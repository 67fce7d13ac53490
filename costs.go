package npuzzle

import (
	"fmt"

	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// SetCosts makes each move cost what the tile that it slides costs. The solvers then look for the cheapest
// solution and not the shortest, and the heuristics estimate its cost.
//
// SetCosts calls cost once for each tile number. A cost is from 1 to 1,000,000; nil makes them all 1, as they
// are on a new board. For any other cost, it leaves b unchanged and returns an error that wraps [ErrInvalidBoard].
func (b *Board) SetCosts(cost func(tile int) int) error {
	if !b.exists() {
		return errNoBoard
	}
	tiles := b.goal.tileSet()
	for tile := 1; tile < len(tiles.costs); tile++ {
		number, c := tiles.number(uint16(tile)), 1
		if cost != nil {
			c = cost(number)
		}
		if c < 1 || c > syntax.MaxCost {
			return invalidBoard(fmt.Sprintf("tile %d costs %d, but %s", number, c, syntax.CostRange))
		}
		tiles.costs[tile] = int32(c)
	}
	b.goal = newGoalState(b.goal.Shape, tiles, b.goal.wanted())
	return nil
}

// Cost returns the cost of moving a tile, or 0 for the blank. It panics if the board has no such tile.
func (b *Board) Cost(tile int) int {
	index := b.mustHave(tile)
	return int(b.goal.homes[index].cost)
}
