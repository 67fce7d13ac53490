package grid

import (
	"math/rand/v2"
	"slices"
)

// This file turns a General into a plain Puzzle, by giving each tile one home.

// Assign returns a solvable plain puzzle, every solution of which also solves p. That must be solvable.
//
// Copies of a tile get homes in about the order in which they lie, which keeps their paths short and apart.
// Tiles that the goal leaves open stay where they are if they can. If the blank is one of them, its home is
// the open cell farthest from the named ones, so that solving row by row comes to that cell last.
func (p *General) Assign() Puzzle {
	if p.Cells() == 4 {
		path, _ := p.rotateToGoal()
		return p.Along(path)
	}
	plain := Puzzle{Shape: p.Shape, Tiles: make([]uint16, p.Cells()), Blank: p.Blank}
	cellsOf, homesOf := p.CellsAndHomes()
	var openHomes, openTiles []int
	for cell, tile := range p.Goal {
		if tile == Open {
			openHomes = append(openHomes, cell)
		}
	}
	if p.Named[0] == 0 {
		i := p.farthestFromNamed(openHomes)
		homesOf[0] = []int{openHomes[i]}
		openHomes = slices.Delete(openHomes, i, i+1)
	}
	var groups [][]int // the cells of tiles that may swap their homes
	for tile, cells := range cellsOf {
		chosen := p.bringNearestFirst(cells, homesOf[tile])
		plain.match(cells[:chosen], homesOf[tile])
		groups, openTiles = append(groups, cells), append(openTiles, cells[chosen:]...)
	}
	plain.matchOpen(openTiles, openHomes)
	if plain.Solvable() {
		return p.withCosts(plain)
	}
	if len(openTiles) > 1 {
		groups = [][]int{openTiles}
	}
	if !plain.swapCheapestPair(groups) { // Only the blank and one tile are open, and they must change places.
		plain.Tiles[p.Blank], plain.Tiles[openTiles[0]] = plain.Tiles[openTiles[0]], plain.Tiles[p.Blank]
	}
	return p.withCosts(plain)
}

// WithoutSurplus returns a puzzle in which the goal names all the copies of a tile or none, and whose solutions
// also solve p. It keeps the copies that are near the homes, with some random variation, and renumbers the others.
func (p *General) WithoutSurplus(r *rand.Rand) General {
	cellsOf, homesOf := p.CellsAndHomes()
	q, costs, counts := p.Clone(), slices.Clone(p.Costs), slices.Clone(p.Counts)
	for tile := 1; tile < len(cellsOf); tile++ {
		cells, homes := cellsOf[tile], homesOf[tile]
		if len(homes) == 0 || len(homes) == len(cells) {
			continue
		}
		r.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
		r.Shuffle(len(homes), func(i, j int) { homes[i], homes[j] = homes[j], homes[i] })
		for _, cell := range cells[p.bringNearestFirst(cells, homes):] {
			q.Tiles[cell] = uint16(len(counts))
		}
		costs, counts = append(costs, costs[tile]), append(counts, counts[tile]-p.Named[tile])
		counts[tile] = p.Named[tile]
	}
	q.Rules = NewRules(p.Shape, p.Goal, costs, counts)
	q, _ = q.Merged()
	return q
}

// CellsAndHomes returns, for each tile, the cells that it is on and its homes.
func (p *General) CellsAndHomes() (cellsOf, homesOf [][]int) {
	cellsOf, homesOf = make([][]int, len(p.Counts)), make([][]int, len(p.Counts))
	for cell, tile := range p.Tiles {
		if cellsOf[tile] = append(cellsOf[tile], cell); p.Goal[cell] != Open {
			homesOf[p.Goal[cell]] = append(homesOf[p.Goal[cell]], cell)
		}
	}
	return cellsOf, homesOf
}

// farthestFromNamed returns the index of the open cell that is farthest from the centre of the named cells.
func (r *Rules) farthestFromNamed(open []int) (index int) {
	var rows, cols, named int
	for cell, tile := range r.Goal {
		if tile != Open {
			rows, cols, named = rows+cell/r.Cols, cols+cell%r.Cols, named+1
		}
	}
	centre := rows/max(named, 1)*r.Cols + cols/max(named, 1)
	for i, cell := range open {
		if r.Distance(cell, centre) >= r.Distance(open[index], centre) {
			index = i
		}
	}
	return index
}

// bringNearestFirst reorders the cells of one tile's copies, so that those which should go to its homes are
// first. It returns their number.
func (p *General) bringNearestFirst(cells, homes []int) int {
	const maxPairs = 1 << 16
	switch {
	case len(cells) == len(homes) || len(homes) == 0:
	case len(cells)*len(homes) > maxPairs:
		distances := map[int]int{}
		for _, cell := range cells {
			row, col := p.NearestHome(p.Tiles[cell], cell/p.Cols, cell%p.Cols)
			distances[cell] = p.Distance(cell, row*p.Cols+col)
		}
		slices.SortStableFunc(cells, func(a, b int) int { return distances[a] - distances[b] })
	default:
		for i, home := range homes {
			nearest := i
			for j := i; j < len(cells); j++ {
				if p.Distance(cells[j], home) < p.Distance(cells[nearest], home) {
					nearest = j
				}
			}
			cells[i], cells[nearest] = cells[nearest], cells[i]
		}
	}
	return len(homes)
}

// match gives the tiles on cells one of the homes each, and reorders both lists. It halves them along the
// axis on which the homes are spread more widely, and matches each half in the same way.
func (p *Puzzle) match(cells, homes []int) {
	if len(cells) <= 1 {
		for i, cell := range cells {
			p.Tiles[cell] = uint16(homes[i])
		}
		return
	}
	left, right := p.Cols, 0
	for _, home := range homes {
		left, right = min(left, home%p.Cols), max(right, home%p.Cols)
	}
	sort := p.sortByColumn
	if height := slices.Max(homes)/p.Cols - slices.Min(homes)/p.Cols; height > right-left {
		sort = slices.Sort[[]int]
	}
	sort(cells)
	sort(homes)
	half := len(cells) / 2
	p.match(cells[:half], homes[:half])
	p.match(cells[half:], homes[half:])
}

// sortByColumn sorts cells by column, and then by row.
func (p *Puzzle) sortByColumn(cells []int) {
	const maxCells = MaxSide * MaxSide
	for i, cell := range cells {
		cells[i] += cell % p.Cols * maxCells
	}
	slices.Sort(cells)
	for i := range cells {
		cells[i] %= maxCells
	}
}

// matchOpen is like match, but leaves the tiles that are on one of the homes where they are.
func (p *Puzzle) matchOpen(cells, homes []int) {
	const isCell, isHome = 1, 2
	kinds := make([]uint8, p.Cells())
	for i, cell := range cells {
		p.Tiles[cell] = uint16(cell)
		kinds[cell] |= isCell
		kinds[homes[i]] |= isHome
	}
	stays := func(cell int) bool { return kinds[cell] == isCell|isHome }
	p.match(slices.DeleteFunc(slices.Clone(cells), stays), slices.DeleteFunc(homes, stays))
}

// swapCheapestPair swaps the homes of the two tiles, adjacent in one group, for which that adds the least
// distance. It returns false if no group has two tiles.
func (p *Puzzle) swapCheapestPair(groups [][]int) bool {
	distance := func(cell, tileOn int) int { return p.Distance(cell, int(p.Tiles[tileOn])) }
	var a, b, least int
	for _, cells := range groups {
		for i := 1; i < len(cells); i++ {
			x, y := cells[i-1], cells[i]
			// Of equal pairs, the last to be solved row by row is the one nearest to the blank's home.
			added := 2*MaxSide*(distance(x, y)+distance(y, x)-distance(x, x)-distance(y, y)) +
				p.Distance(int(p.Tiles[x]), p.BlankHome())
			if a == b || added < least {
				a, b, least = x, y, added
			}
		}
	}
	p.Tiles[a], p.Tiles[b] = p.Tiles[b], p.Tiles[a]
	return a != b
}
