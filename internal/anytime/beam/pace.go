package beam

import (
	"time"

	"github.com/npuzzle/npuzzle/internal/anytime/network"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// EstimateLength guesses how many moves a beam takes for a board at a Manhattan distance. It errs
// on the long side, since time that is left over can still be used.
func EstimateLength(shape grid.Shape, distance int) int {
	const thinRatio, perTile = 8.0, 4
	side := float64(min(shape.Rows, shape.Cols))
	ratio := max(min(1.3+side/80, 1.9), thinRatio/side)
	return int(ratio*float64(distance)) + perTile*min(distance, shape.Cells())
}

// AffordableWidth guesses how wide a beam could make so many moves in a time.
func (Search) AffordableWidth(shape grid.Shape, moves int, left time.Duration) float64 {
	const cellsANanosecond = 20 // in copying
	each := 4 * time.Microsecond
	if network.Vectorised() {
		each = 500 * time.Nanosecond
	}
	each += time.Duration(shape.Cells() / cellsANanosecond)
	return float64(left) / float64(each) / float64(max(moves, 1))
}

// A pace sets the width at each depth, from what boards have been costing. It goes by
// the time that the worker really gets, which is less when calls share the workers.
type pace struct {
	worker  *job.Worker
	until   time.Time     // zero for a fixed width
	last    time.Duration // by the worker's clock
	spent   float64       // seconds, on the latest depths
	boards  float64       // in those depths
	surplus float64       // candidates chosen for each that was not a duplicate
}

func newPace(w *job.Worker, until time.Time) *pace {
	return &pace{worker: w, until: until, last: w.RunTime(), surplus: 1}
}

// narrowest is the least width that does better than placing tiles by rote.
const narrowest = 4

// width returns how many candidates to choose from a layer, or 0 if it is too late to go on.
func (p *pace) width(l *layer, movesLeft int) int {
	const (
		// The last moves are easy, so the beam tapers over them. That also leaves it time to
		// recover from a late hitch.
		taper = 50.0
		// So many seconds of work are worth finishing even after the time is up.
		late = 0.002
	)
	widest := float64(cap(l.nodes))
	if p.until.IsZero() {
		return int(widest * p.surplus)
	}
	left := float64(max(movesLeft, 1))
	memory := 1 - 1/max(10, left/8)
	now := p.worker.RunTime()
	p.spent = memory*p.spent + (now - p.last).Seconds()
	p.boards = memory*p.boards + float64(l.boards)
	p.last = now

	seconds := p.worker.TimeUntil(p.until).Seconds()
	if seconds <= 0 && narrowest*left*p.spent > late*p.boards && left > taper {
		return 0
	}
	fullDepths := max(left-taper/2, (left+1)/2) // that the rest comes to, at the present width
	width := seconds / fullDepths * p.boards / max(p.spent, 1e-9)
	return int(min(max(width, narrowest), widest) * p.surplus)
}

// note records how many of the candidates chosen were kept.
func (p *pace) note(chosen, kept int) {
	const caution = 0.97 // since a layer that overflows loses good boards, not the worst
	p.surplus = max(1, caution*float64(chosen)/float64(max(kept, 1)))
}
