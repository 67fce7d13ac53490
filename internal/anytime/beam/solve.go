package beam

import (
	"errors"
	"math/rand/v2"
	"time"

	"github.com/npuzzle/npuzzle/internal/anytime/network"
	"github.com/npuzzle/npuzzle/internal/anytime/rowbyrow"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// A Search holds the settings of a beam. It needs a Width, a time Until, or both.
type Search struct {
	Network  *network.Network
	Limit    int       // the longest solution wanted
	Width    int       // the most boards kept at a depth, or 0 for as many as there is time for
	Deadline time.Time // when to have finished, or zero
	Seed     uint64    // searches with different seeds take different ways
}

// Solve returns a solution of p, which must be solvable and have at most MaxCells, or nil if it
// finds none within the limit. It narrows the beam to the memory that the worker can spare.
//
// No work is lost. After a stall it completes an outer line by rote and goes on, and if time or
// memory runs out it finishes its best board by rote.
func (s Search) Solve(w *job.Worker, p grid.Puzzle) ([]grid.Dir, error) {
	pace := newPace(w, s.Deadline)
	moves := []grid.Dir{}
	phase := direct
	for p = p.Crop(1); !p.IsSolved(); {
		phase = phase.next(p)
		part, end, err := s.runOnce(w, p, phase, s.Limit-len(moves), pace)
		if err != nil || end == tooLong {
			return nil, err
		}
		p.Move(part...)
		moves = grid.Extend(moves, part...)
		switch {
		case end == phaseOver, end == stalled && phase == tracing:
			p = p.Crop(0)
		case end == stalled && p.Cells() > 4:
			moves, p, err = rowbyrow.Shrink(w, p, p.Cells()-1, moves)
		case end != solved:
			moves, err = rowbyrow.Solve(w, p, moves)
			p = grid.Puzzle{}
		}
		if err != nil || len(moves) > s.Limit {
			return nil, err
		}
	}
	return moves, nil
}

// runOnce runs one phase, on p turned as the network has learnt to see it.
func (s Search) runOnce(
	w *job.Worker, p grid.Puzzle, phase phase, limit int, pace *pace,
) ([]grid.Dir, outcome, error) {
	symmetry := p.Canonical(p.BlankHome())
	p = symmetry.Puzzle(p)
	var moves []grid.Dir
	end := cutOff
	err := w.Stage(func(w *job.Worker) error {
		r, err := s.newRun(w, p, phase, limit, pace)
		if err == nil {
			moves, end, err = r.search()
		}
		return err
	})
	if errors.Is(err, job.ErrMemoryLimit) {
		err = nil
	}
	symmetry.Restore(moves)
	return moves, end, err
}

// newRun takes the memory for as wide a beam as is wanted and fits.
func (s Search) newRun(w *job.Worker, p grid.Puzzle, phase phase, limit int, pace *pace) (*run, error) {
	const (
		widest   = 1 << 21 // whose candidates can still be chosen in a few milliseconds
		headroom = 2.5     // for a faster machine than Affordable expects, and an easier board
	)
	distance, _ := p.ManhattanAndMisplaced()
	moves := min(EstimateLength(p.Shape, distance), limit)
	width := s.Width
	if width == 0 {
		width = int(min(max(headroom*s.AffordableWidth(p.Shape, moves, w.TimeUntil(s.Deadline)), narrowest), widest))
	}
	layout := network.NewLayout(p.Shape)
	bytes := func() int64 { return s.terrainBytes(layout) + layerBytes(layout, width) }
	for room := w.MemoryShare(); width > narrowest && bytes()+int64(width/2)*int64(moves) > room; {
		width = width * 3 / 4
	}
	if err := w.Reserve(bytes()); err != nil {
		return nil, err
	}
	t := s.newTerrain(p, &tactics[phase])
	return &run{
		terrain:    t,
		worker:     w,
		limit:      limit,
		patience:   phase.patience(p.Shape),
		pace:       pace,
		pull:       pull{terrain: t, phase: phase, random: rand.New(rand.NewPCG(s.Seed, 1))},
		layer:      newLayer(t, p, width),
		candidates: make([]candidate, 0, 3*width+1),
	}, nil
}
