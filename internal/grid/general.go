package grid

import "slices"

// A General is a puzzle that may have tile costs, repeated tiles or a partial goal. A [Puzzle] is plain: it
// has none of them.
type General struct {
	*Rules
	Tiles []uint16 // on each cell
	Blank int      // the cell that the blank is on
}

// Clone returns a copy of p that shares its rules.
func (p *General) Clone() General { return General{p.Rules, slices.Clone(p.Tiles), p.Blank} }

// IsSolved reports whether p wins.
func (p *General) IsSolved() bool { return p.Unfilled(p.Tiles) == 0 }

// Move makes a legal move, and returns its cost.
func (p *General) Move(d Dir) (cost int64) {
	from := p.Blank + p.Offset(d)
	tile := p.Tiles[from]
	p.Tiles[p.Blank], p.Tiles[from], p.Blank = tile, 0, from
	return int64(p.Costs[tile])
}

// Replay makes the moves of path on a copy of p, up to the first board that wins. It returns those moves and
// their cost. It returns false if a move is illegal or no board wins.
func (p *General) Replay(path []Dir) (solution []Dir, cost int64, ok bool) {
	board, unfilled, legal := p.Clone(), p.Unfilled(p.Tiles), p.MoveTable()
	wrong := func(cell int) int {
		if p.Accepts(board.Tiles[cell], cell) {
			return 0
		}
		return 1
	}
	for i, d := range path {
		if unfilled == 0 {
			return path[:i], cost, true
		}
		if legal.MovesAfter(board.Blank, 0)>>d&1 == 0 {
			return nil, 0, false
		}
		to, from := board.Blank, legal.To(board.Blank, d)
		unfilled -= wrong(to) + wrong(from)
		cost += board.Move(d)
		unfilled += wrong(to) + wrong(from)
	}
	return path, cost, unfilled == 0
}

// Merged returns a puzzle with the same solutions as p, and with fewer boards to search: the tiles that the
// goal does not name are one tile if they cost the same. It numbers the tiles in the order of their homes, and
// then of their costs, so puzzles that differ only in their numbers get the same rules. The second result
// is the new number of each tile of p.
func (p *General) Merged() (merged General, numbers []uint16) {
	numbers, costs := make([]uint16, len(p.Counts)), []int32{0}
	goal := slices.Clone(p.Goal)
	for cell, tile := range p.Goal {
		if tile > 0 && numbers[tile] == 0 {
			numbers[tile], costs = uint16(len(costs)), append(costs, p.Costs[tile])
		}
		if tile > 0 {
			goal[cell] = int32(numbers[tile])
		}
	}
	var otherCosts []int32
	for tile := 1; tile < len(numbers); tile++ {
		if numbers[tile] == 0 {
			otherCosts = append(otherCosts, p.Costs[tile])
		}
	}
	slices.Sort(otherCosts)
	otherCosts = slices.Compact(otherCosts)
	counts := make([]int32, len(costs)+len(otherCosts))
	for tile := range numbers {
		if tile > 0 && numbers[tile] == 0 {
			i, _ := slices.BinarySearch(otherCosts, p.Costs[tile])
			numbers[tile] = uint16(len(costs) + i)
		}
		counts[numbers[tile]] += p.Counts[tile]
	}
	merged = General{NewRules(p.Shape, goal, append(costs, otherCosts...), counts), slices.Clone(p.Tiles), p.Blank}
	for cell, tile := range p.Tiles {
		merged.Tiles[cell] = numbers[tile]
	}
	return merged, numbers
}

// Solvable reports whether any sequence of moves solves p.
//
// Swapping two tiles changes the parity that [Puzzle.Solvable] tests. So if two tiles are alike, or the goal
// leaves two tiles open, some winning board can be reached. That fails only on 2x2, where tiles cannot pass
// each other. In the remaining cases there are at most two winning boards.
func (p *General) Solvable() bool {
	if p.Cells() == 4 {
		_, ok := p.rotateToGoal()
		return ok
	}
	openTiles := 0
	for tile := 1; tile < len(p.Counts); tile++ {
		openTiles += int(p.Counts[tile] - p.Named[tile])
	}
	if len(p.Counts) < p.Cells() || openTiles >= 2 {
		return true
	}
	for winner := range p.Winners() {
		if plain := p.towards(winner); plain.Solvable() {
			return true
		}
	}
	return false
}

// rotateToGoal returns a solution of a 2x2 puzzle, on which the blank can only go round in a circle.
func (p *General) rotateToGoal() (path []Dir, ok bool) {
	const boards = 12
	board, clockwise := p.Clone(), [...]Dir{Right, Down, Up, Left} // by the blank's cell
	for ; !board.IsSolved() && len(path) < boards; board.Move(path[len(path)-1]) {
		path = append(path, clockwise[board.Blank])
	}
	return path, board.IsSolved()
}

// towards returns the plain puzzle that takes p, whose tiles must be distinct, to another arrangement of them.
func (p *General) towards(goal []uint16) Puzzle {
	homes, tiles := make([]uint16, len(goal)), make([]uint16, len(goal))
	for cell, tile := range goal {
		homes[tile] = uint16(cell)
	}
	for cell, tile := range p.Tiles {
		tiles[cell] = homes[tile]
	}
	return Puzzle{Shape: p.Shape, Tiles: tiles, Blank: p.Blank}
}

// Along returns the plain puzzle that a legal path solves: each tile's home is where the path leaves it.
func (p *General) Along(path []Dir) Puzzle {
	end := Solved(p.Shape, p.Blank)
	end.Move(path...)
	return p.withCosts(end.Inverse())
}

// withCosts returns plain, which must have the tiles of p on the same cells, with their costs.
func (p *General) withCosts(plain Puzzle) Puzzle {
	if p.HasCosts() {
		plain.Costs = make([]int32, p.Cells())
		for cell, home := range plain.Tiles {
			plain.Costs[home] = p.Costs[p.Tiles[cell]]
		}
	}
	return plain
}
