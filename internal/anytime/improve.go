package anytime

import (
	"math/rand/v2"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/npuzzle/npuzzle/internal/anytime/beam"
	"github.com/npuzzle/npuzzle/internal/anytime/greedy"
	"github.com/npuzzle/npuzzle/internal/anytime/network"
	"github.com/npuzzle/npuzzle/internal/anytime/rowbyrow"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// An improver looks for ever shorter solutions of one puzzle.
//
// Each worker makes attempts of its own, and every other one searches from the goal back to the
// board. Their results differ by more than doubling one beam's width would gain, and there is
// nothing to synchronise.
//
// An attempt gives the beam as much of the board as there is time for. What there is no time for
// goes first to drift, which is ten times as quick, and then to rote, which is quicker again. So as
// the time grows, the work passes little by little to the method that gives fewer moves.
type improver struct {
	puzzle   grid.Puzzle
	roteTime time.Duration // that start took
}

// start finds and offers a first solution, by rote.
func (m *improver) start(w *job.Worker) error {
	began := w.RunTime()
	moves, err := rowbyrow.Solve(w, m.puzzle, nil)
	if err == nil {
		w.Job.Offer(moves)
		m.roteTime = w.RunTime() - began
	}
	return err
}

// improve looks for shorter solutions until a time, or a little after. It returns sooner if there
// is no time or memory for any search.
func (m *improver) improve(w *job.Worker, until time.Time) error {
	var attempts atomic.Uint64
	// More beams than cores would only make each narrower.
	return w.Parallel(min(w.Pool().Workers(), runtime.GOMAXPROCS(0)), func(w *job.Worker) error {
		for {
			began := w.RunTime()
			a := &attempt{number: attempts.Add(1) - 1, until: until, roteTime: m.roteTime}
			if err := w.Stage(func(w *job.Worker) error { return a.run(w, m.puzzle) }); err != nil {
				return unlessShortOfMemory(err)
			}
			// With much less time than the last, another would only do worse.
			if !a.searched || w.TimeUntil(until) < (w.RunTime()-began)/4 {
				return nil
			}
		}
	})
}

// An attempt is one worker's try at a shorter solution.
type attempt struct {
	number   uint64
	until    time.Time
	roteTime time.Duration // for the whole puzzle

	search   beam.Search
	moves    []grid.Dir
	rest     grid.Puzzle // what they leave to do
	searched bool        // it had the time for more than rote
}

// beatsRote is the width from which a beam gives fewer moves than rote.
const beatsRote = 5

// beatsDrift is the same for drift, at a Manhattan distance. Drift does better the more routes it has
// to choose from, and gains ever less as the tiles come near their homes.
func beatsDrift(shape grid.Shape, distance int) float64 {
	cells := float64(shape.Cells())
	mean := float64(distance) / cells
	return max(beatsRote, min(cells/36, mean*mean/7))
}

func (a *attempt) run(w *job.Worker, p grid.Puzzle) error {
	const bytesPerCell = 24
	backwards := a.number%2 == 1
	if a.rest = p.Clone(); backwards {
		a.rest = p.Inverse()
	}
	best := w.Job.Result().Length
	if err := w.Reserve(bytesPerCell*int64(p.Cells()) + 2*int64(best)); err != nil {
		return err
	}
	a.search = beam.Search{Network: network.Trained(), Deadline: a.until, Seed: a.number / 2}
	if err := a.drift(w); err != nil {
		return err
	}
	if !a.searched && w.TimeUntil(a.until) <= a.roteTime {
		return nil
	}
	if err := a.shrink(w); err != nil {
		return err
	}
	a.searched = true
	a.search.Limit = best - 2 - len(a.moves)
	ending, err := a.search.Solve(w, a.rest)
	if ending != nil {
		a.moves = grid.Extend(a.moves, ending...)
		if backwards {
			grid.Reverse(a.moves)
		}
		w.Job.Offer(a.moves)
	}
	return err
}

// width returns how wide a beam could finish the rest in time, from a Manhattan distance.
func (a *attempt) width(w *job.Worker, distance int) float64 {
	if a.rest.Cells() > beam.MaxCells {
		return 0
	}
	moves := min(beam.EstimateLength(a.rest.Shape, distance), w.Job.Result().Length)
	return a.search.AffordableWidth(a.rest.Shape, moves, w.TimeUntil(a.until))
}

// drift makes moves until the beam would do better.
func (a *attempt) drift(w *job.Worker) error {
	enough := func(distance int) bool { return a.width(w, distance) >= beatsDrift(a.rest.Shape, distance) }
	// Leave time to finish by rote, which gets quicker as drift gets further.
	left := w.TimeUntil(a.until)
	drifting := min((left-a.roteTime*3/2)/7*8, left-a.roteTime/3)
	if distance, _ := a.rest.ManhattanAndMisplaced(); drifting <= 0 || enough(distance) {
		return nil
	}
	until := time.Now().Add(time.Duration(float64(drifting) / float64(left) * float64(time.Until(a.until))))
	return w.StageUntil(until, func(w *job.Worker) (err error) {
		a.moves, err = greedy.Run(w, &a.rest, rand.New(rand.NewPCG(a.number, 0)), enough)
		a.searched = len(a.moves) > 0
		return err
	})
}

// shrink completes outer lines by rote until the beam would do better.
func (a *attempt) shrink(w *job.Worker) (err error) {
	const smallest = 25 // cells; the beam finishes so few in no time
	for err == nil && a.rest.Cells() > smallest {
		if distance, _ := a.rest.ManhattanAndMisplaced(); a.width(w, distance) >= beatsRote {
			break
		}
		a.moves, a.rest, err = rowbyrow.Shrink(w, a.rest, min(a.rest.Cells()*7/8, beam.MaxCells), a.moves)
	}
	return err
}
