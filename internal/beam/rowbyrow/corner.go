package rowbyrow

import (
	"slices"
	"sync"

	"github.com/npuzzle/npuzzle/internal/grid"
)

// The last two tiles of a line cannot be placed one at a time, because the second cannot enter the
// corner without displacing the first. Instead, both tiles and the blank are brought into a window
// at the end of the line, and a lookup table gives the remaining moves.
//
// Whichever side the line is on, the window's cells are numbered as if the line were the top row,
// filled from left to right. The two tiles belong on cells 0 and 1:
//
//	. . . 0 1
//	      2 3
//	      4 5
var window = grid.Shape{Rows: 3, Cols: 2}

// A cornerState holds the window cells of the line's second-to-last tile, its last tile and the
// blank, in that order.
type cornerState [3]int

// cornerMoves maps each state to the first move of a shortest path that places both tiles, or to 0
// if they are already in place. It is built by a breadth-first search backwards from those goals.
var cornerMoves = sync.OnceValue(func() map[cornerState]grid.Dir {
	queue := []cornerState{{0, 1, 2}, {0, 1, 3}, {0, 1, 4}, {0, 1, 5}}
	moves := map[cornerState]grid.Dir{}
	for _, goal := range queue {
		moves[goal] = 0
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for d := grid.Up; d <= grid.Down; d++ {
			next, ok := queue[0].after(d)
			if _, seen := moves[next]; ok && !seen {
				moves[next] = d.Opposite()
				queue = append(queue, next)
			}
		}
	}
	return moves
})

// after returns the state after a move, and whether the move keeps the blank inside the window.
func (s cornerState) after(d grid.Dir) (next cornerState, ok bool) {
	const blank = 2
	to, ok := window.Step(s[blank], d)
	if tile := slices.Index(s[:blank], to); tile >= 0 {
		s[tile] = s[blank]
	}
	s[blank] = to
	return s, ok
}

// placeLastTwo moves the last two tiles of a line home and locks them there.
func (b *board) placeLastTwo(l line) {
	first, second := l.end.minus(unit[l.along]), l.end
	inPlace := func() bool { return b.find(first) == first && b.find(second) == second }

	// windowCell returns the window's number for a position, or -1 if it is outside the window.
	windowCell := func(p point) int {
		row, col := p.minus(first).dot(unit[l.inward]), p.minus(first).dot(unit[l.along])
		if row >= window.Rows || col < 0 {
			return -1
		}
		return row*window.Cols + col
	}

	if !inPlace() {
		// Park the first tile in the corner, then bring the second tile into the window.
		b.moveTile(first, l.end)
		b.locked[b.index(l.end)] = true
		for windowCell(b.find(second)) < 0 {
			b.stepTile(second, l.end.plus(unit[l.inward]))
		}

		// Bring the blank to a side of the second tile that is inside the window and is not the corner.
		if windowCell(b.blank) < 0 {
			freeSide := [...]grid.Dir{0: l.inward, 2: l.along, 3: l.inward, 4: l.along, 5: l.along.Opposite()}
			position := b.find(second)
			b.approach(position)
			b.follow(b.bestArc(arc{}, position, freeSide[windowCell(position)]))
		}

		// Play the table's moves, translated from the window's orientation to the board's.
		onBoard := [...]grid.Dir{
			grid.Up:    l.inward.Opposite(),
			grid.Left:  l.along.Opposite(),
			grid.Right: l.along,
			grid.Down:  l.inward,
		}
		for !inPlace() {
			state := cornerState{windowCell(b.find(first)), windowCell(b.find(second)), windowCell(b.blank)}
			b.move(onBoard[cornerMoves()[state]])
		}
	}
	b.locked[b.index(first)], b.locked[b.index(second)] = true, true
}
