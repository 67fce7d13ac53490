package npuzzle

import (
	"errors"
	"fmt"
	"math"

	"github.com/npuzzle/npuzzle/internal/grid"
)

// A gauge follows a heuristic's value while a search moves a board in place.
// For this package's own heuristics it looks only at what the move changed.
type gauge struct {
	board  *Board
	base   Heuristic
	weight float64
	own    bool // base is this package's: it never overestimates, and is 0 at the goal

	// slid returns the estimate once a tile has gone from one cell to the next,
	// given the estimate before. The board already shows the move.
	slid func(before int, tile uint16, from, to int) int

	// costs is set where the estimate is a sum over the tiles, and the
	// board is small. A search can then judge a move before it makes it.
	costs *costTable
}

const maxTabled = 64

// A costTable gives what each tile adds to an estimate on each cell.
type costTable [maxTabled][maxTabled]uint8

// change returns what a tile adds by moving. The remainders only spare bounds checks.
func (t *costTable) change(tile uint16, from, to int) int {
	costs := &t[tile%maxTabled]
	return int(costs[uint(to)%maxTabled]) - int(costs[uint(from)%maxTabled])
}

// checkHeuristic returns the error that a solver gives if h cannot be used on b.
func checkHeuristic(h Heuristic, b *Board) error {
	switch h := h.(type) {
	case nil:
		return errNilHeuristic
	case HeuristicFunc:
		if h == nil {
			return errNilHeuristic
		}
	case Classic:
		if h != Misplaced && h != Manhattan && h != LinearConflict {
			return fmt.Errorf("unknown heuristic %q: the classic ones are misplaced, manhattan and conflict", string(h))
		}
	case *patternDB:
		return h.check(b)
	case weighted:
		if math.IsNaN(h.weight) || math.IsInf(h.weight, 0) || h.weight < 1 {
			return fmt.Errorf("the weight is %v, but must be finite and at least 1", h.weight)
		}
		return checkHeuristic(h.base, b)
	}
	return nil
}

var errNilHeuristic = errors.New("the heuristic is nil")

// start sets g on a copy of b. The heuristic must have passed checkHeuristic.
func (g *gauge) start(b *Board, h Heuristic) {
	*g = gauge{board: b.Clone(), base: h, weight: 1}
	if w, ok := h.(weighted); ok {
		g.base, g.weight = w.base, w.weight
	}
	switch base := g.base.(type) {
	case Classic:
		g.followClassic(base)
	case *patternDB:
		g.own, g.slid = true, base.follow(g.board)
	default:
		g.slid = func(int, uint16, int, int) int { return g.estimate() }
	}
}

// estimate works the unweighted value out afresh.
func (g *gauge) estimate() int { return min(max(g.base.Estimate(g.board), 0), maxEstimate) }

// after returns the estimate that the board would have with the blank on a neighbouring cell.
func (g *gauge) after(before, cell int) int {
	b := g.board
	blank, tile := b.blank, b.cells[cell]
	if g.costs != nil {
		return before + g.costs.change(tile, cell, blank)
	}
	b.moveBlank(cell)
	estimate := g.slid(before, tile, cell, blank)
	b.moveBlank(blank)
	return estimate
}

// weigh returns the h of f = g + h for an unweighted estimate.
func (g *gauge) weigh(estimate int) int {
	if g.weight == 1 {
		return estimate
	}
	return scale(estimate, g.weight)
}

// proves reports whether the values of f that a search meets are lower bounds.
func (g *gauge) proves() bool { return g.own && g.weight == 1 }

// atGoal reports whether the board, which has this estimate, is solved.
func (g *gauge) atGoal(estimate int) bool { return (estimate == 0 || !g.own) && g.board.IsWinner() }

// pollEvery returns how many expansions take well under a millisecond.
func (g *gauge) pollEvery() int {
	if !g.own {
		return 1 // a caller's heuristic may take any time
	}
	return 1 + 8192/len(g.board.cells)
}

func (g *gauge) followClassic(c Classic) {
	goal := g.board.goal
	g.own = true
	g.slid = func(before int, tile uint16, from, to int) int {
		return before + c.tileCost(goal, tile, to) - c.tileCost(goal, tile, from)
	}
	if c == LinearConflict {
		g.slid = g.board.conflictAfter
	} else if len(goal.cells) <= maxTabled {
		g.costs = new(costTable)
		for _, tile := range goal.cells {
			for cell := range goal.cells {
				g.costs[tile][cell] = uint8(c.tileCost(goal, tile, cell))
			}
		}
	}
}

// conflictAfter is a gauge's slid for LinearConflict. A move keeps the order
// within every line, so conflicts change only if the tile enters or leaves its
// home row or column, and only there.
func (b *Board) conflictAfter(before int, tile uint16, from, to int) int {
	homes := b.goal.homes
	home, left, entered := homes[tile], homes[b.goal.cells[from]], homes[b.goal.cells[to]]
	count, line, was, is := (*Board).leaversOfRow, int(home.row), int(left.row), int(entered.row)
	if was == is {
		count, line, was, is = (*Board).leaversOfColumn, int(home.col), int(left.col), int(entered.col)
	}
	after := before + grid.Abs(is-line) - grid.Abs(was-line)
	if line == was || line == is {
		after += 2 * count(b, line)
		b.moveBlank(to)
		after -= 2 * count(b, line)
		b.moveBlank(from)
	}
	return after
}
