package beam

import (
	"math/rand/v2"

	"github.com/npuzzle/npuzzle/internal/anytime/network"
	"github.com/npuzzle/npuzzle/internal/job"
)

// A pull favours the boards whose blank is near one tile, the focus, and whose focus is near its
// home. The whole layer shares it, and it follows the layer's best board from one focus to the
// next. It counts in choosing boards, but is not summed into their scores. It grows until it has
// had its way, so the blank cannot stay in a hollow of the score.
type pull struct {
	*terrain
	phase  phase
	random *rand.Rand

	home    uint16  // of the focus, or 0 for none
	first   float64 // the strength at first
	overdue int     // depths since the focus should have been reached

	strength, carry int64
}

// on returns what the pull adds to a board's score.
func (p *pull) on(s spots) int64 {
	if p.home == 0 {
		return 0
	}
	return p.strength*int64(p.apart(s.blank, s.focus)) + p.carry*int64(p.apart(s.focus, p.home))
}

// update readies the pull for a layer, whose best score has not fallen for so many depths. It
// reports whether the phase is over.
func (p *pull) update(w *job.Worker, l *layer, idle int) (over bool, err error) {
	const strongest = 100
	best := &l.nodes[l.best]
	if best.focus == p.home || p.phase == roaming && p.apart(best.blank, best.focus) <= 1 {
		p.home = 0
	}
	if p.home == 0 {
		if p.phase == tracing || p.phase == direct && idle <= stall {
			return false, nil
		}
		focus := p.nextFocus(l.board(l.best), best)
		if focus == 0 {
			return true, nil
		}
		if err := p.focusOn(w, l, focus); err != nil {
			return false, err
		}
	}
	p.overdue++
	tactic := &tactics[p.phase]
	strength := network.ScoreOne * (p.first + min(tactic.growth*float64(max(p.overdue, 0)), strongest))
	p.strength = int64(strength)
	p.carry = int64(tactic.carry * strength)
	return false, nil
}

// nextFocus returns the place of a tile on the best board, or 0 if the phase needs no more.
func (p *pull) nextFocus(board []network.Way, best *node) int {
	p.first = tactics[p.phase].strength
	p.overdue = 0
	switch p.phase {
	case direct:
		return p.lastMisplaced(board)
	case roaming:
		mean := float64(best.distance) / float64(p.Cells())
		if mean <= roamAbove {
			return 0
		}
		rows, cols := min(int(mean/2), p.Rows-2), min(int(mean/2), p.Cols-1)
		step := p.ways[p.Way(rows+1, cols)].cost - p.ways[p.Way(rows, cols)].cost
		p.first *= float64(step) / network.ScoreOne
		waypoint := p.waypoint(board, best.blank)
		p.overdue = -2 * p.apart(best.blank, uint16(waypoint))
		return waypoint
	}
	return p.nextOfLastRow(board, best.blank)
}

// focusOn finds a tile of the best board on all the others.
func (p *pull) focusOn(w *job.Worker, l *layer, place int) error {
	home := p.homeOf(l.board(l.best), place)
	p.home = uint16(home)
	for slot := range l.nodes {
		if l.nodes[slot].moves != 0 {
			l.nodes[slot].focus = uint16(p.find(l.board(slot), home, place))
		}
		if slot%stepEvery == stepEvery-1 {
			if err := w.Step(0, 0); err != nil {
				return err
			}
		}
	}
	return nil
}

// lastMisplaced returns the place of a tile that is not at home, far from the blank's home.
func (p *pull) lastMisplaced(board []network.Way) int {
	place := p.Places - 1
	for p.ways[board[place]].distance == 0 {
		place--
	}
	return place
}

// waypoint draws some tiles that are well away from the blank, and returns the one with most to do.
func (p *pull) waypoint(board []network.Way, blank uint16) (best int) {
	const draws = 12
	least := (p.Rows + p.Cols) / 4
	most := -1
	for drawn := 0; drawn < draws; {
		place := p.Place(p.random.IntN(p.Cells()))
		if p.apart(uint16(place), blank) < least {
			continue
		}
		drawn++
		if work := int(p.ways[board[place]].distance * p.places[p.homeOf(board, place)].urgency); work > most {
			best, most = place, work
		}
	}
	return best
}

// nextOfLastRow returns the place of the tile for the last row's first or last open cell, whichever
// is nearer the blank, or 0 if the row is complete.
func (p *pull) nextOfLastRow(board []network.Way, blank uint16) int {
	left, right := p.Places-p.Cols, p.Places-1
	for left <= right && p.homeOf(board, left) == left {
		left++
	}
	if left > right {
		return 0
	}
	for p.homeOf(board, right) == right {
		right--
	}
	if p.apart(blank, uint16(left)) > p.apart(blank, uint16(right)) {
		return p.find(board, right, right)
	}
	return p.find(board, left, left)
}
