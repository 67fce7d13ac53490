package rowbyrow

import (
	"slices"
	"sync"

	"github.com/npuzzle/npuzzle/internal/grid"
)

// The last two tiles of a line cannot go in one at a time. They are brought into a
// window two cells wide and three deep, and finished from a table. Seen as a small
// board, the window has the line on top, ending at the right.
var window = grid.Shape{Rows: 3, Cols: 2}

// An ending is where the last tile but one, the last tile and the blank are in the window.
type ending [3]int

// endingMoves gives the first move of a shortest way to finish each ending, or 0 if it is finished.
var endingMoves = sync.OnceValue(func() map[ending]grid.Dir {
	queue := []ending{{0, 1, 2}, {0, 1, 3}, {0, 1, 4}, {0, 1, 5}}
	moves := map[ending]grid.Dir{}
	for _, finished := range queue {
		moves[finished] = 0
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for d := grid.Up; d <= grid.Down; d++ {
			e := queue[0]
			next, ok := window.Step(e[2], d)
			if tile := slices.Index(e[:2], next); tile >= 0 {
				e[tile] = e[2]
			}
			e[2] = next
			if _, seen := moves[e]; ok && !seen {
				moves[e], queue = d.Opposite(), append(queue, e)
			}
		}
	}
	return moves
})

// completeCorner places the last two tiles of a line.
func (y *yard) completeCorner(l line) {
	first, second := l.end.minus(steps[l.along]), l.end
	// place returns a spot's cell in the window, or -1.
	place := func(s spot) int {
		row, col := s.minus(first).dot(steps[l.inward]), s.minus(first).dot(steps[l.along])
		if row >= window.Rows || col < 0 {
			return -1
		}
		return row*window.Cols + col
	}
	at := func(tile spot) spot { return y.where[y.cell(tile)] }

	if at(first) != first || at(second) != second {
		y.bring(first, second)
		y.fixed[y.cell(second)] = true
		for place(at(second)) < 0 {
			y.nudge(second, second.plus(steps[l.inward]))
		}
		if place(y.blank) < 0 {
			side := [...]grid.Dir{l.inward, 0, l.along, l.inward, l.along, l.along.Opposite()}[place(at(second))]
			y.approach(at(second))
			y.follow(y.shorterDetour(detour{}, at(second), side))
		}
		onBoard := [...]grid.Dir{
			grid.Up:    l.inward.Opposite(),
			grid.Left:  l.along.Opposite(),
			grid.Right: l.along,
			grid.Down:  l.inward,
		}
		for at(first) != first || at(second) != second {
			y.move(onBoard[endingMoves()[ending{place(at(first)), place(at(second)), place(y.blank)}]])
		}
	}
	y.fixed[y.cell(first)], y.fixed[y.cell(second)] = true, true
}
