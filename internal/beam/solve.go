package beam

import (
	"errors"
	"math/rand/v2"
	"time"

	"github.com/npuzzle/npuzzle/internal/beam/network"
	"github.com/npuzzle/npuzzle/internal/beam/rowbyrow"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// A Search holds the settings of a beam search. At least one of Width and Deadline must be set.
type Search struct {
	Metric    job.Metric       // defines the length of a solution
	Network   *network.Network // scores the boards; it should have been trained for the metric
	Limit     int              // the maximum length of a solution
	CostLimit int64            // the maximum cost of a solution, for a puzzle with costs
	Width     int              // the maximum number of boards at each depth; 0 means as many as time allows
	Deadline  time.Time        // when to aim to finish; the zero Time means that the width is fixed
	Seed      uint64           // searches with different seeds explore different paths

	stopDistance int // a phase is complete once its best board is below this Manhattan distance
}

// Solve returns a solution of p, or nil if it finds none within s.Limit. The puzzle must be
// solvable and have at most MaxCells cells. The beam is narrowed to fit the worker's share of memory.
//
// Solve keeps the progress of a search that does not reach the goal. After a stall, it completes one
// outer row or column with the row-by-row solver and searches again. If time or memory runs out, it
// finishes the best board so far with that solver.
func (s Search) Solve(w *job.Worker, p grid.Puzzle) ([]grid.Dir, error) {
	const minCells = 2 * 2 // the smallest board, which cannot be shrunk
	widths := newWidthController(w, s.Metric, s.Deadline)
	moves := []grid.Dir{}
	phase := direct
	for p = p.Crop(1); !p.IsSolved(); {
		phase = phase.next(&tunings[s.Metric], p)
		phaseMoves, result, err := s.runPhase(w, p, phase, s.Limit-s.Metric.Length(moves), widths)
		if err != nil || result == overLimit {
			return nil, err
		}
		p.Move(phaseMoves...)
		moves = grid.Extend(moves, phaseMoves...)
		switch {
		case result == phaseComplete, result == stalled && phase == unguided:
			p = p.Crop(0)
		case result == stalled && p.Cells() > minCells:
			moves, p, err = rowbyrow.Shrink(w, p, p.Cells()-1, moves)
		case result != solved:
			moves, err = rowbyrow.Solve(w, p, moves)
			p = grid.Puzzle{} // nothing is left to solve
		}
		if err != nil || s.Metric.Length(moves) > s.Limit {
			return nil, err
		}
	}
	return moves, nil
}

// runPhase runs one beam search on p, reoriented to match the boards that the network was trained on.
// Running out of memory is reported as the outcome outOfResources, and not as an error.
func (s Search) runPhase(
	w *job.Worker, p grid.Puzzle, phase phase, limit int, widths *widthController,
) ([]grid.Dir, outcome, error) {
	symmetry := p.Canonical(p.BlankHome())
	p = symmetry.Puzzle(p)
	var moves []grid.Dir
	result := outOfResources
	err := w.Stage(func(w *job.Worker) error {
		searcher, err := s.newSearcher(w, p, phase, limit, widths)
		if err == nil {
			moves, result, err = searcher.search()
		}
		return err
	})
	if errors.Is(err, job.ErrMemoryLimit) {
		err = nil
	}
	symmetry.Restore(moves)
	return moves, result, err
}

// newSearcher returns a searcher whose first layer holds p. Its memory stays reserved until the end of
// the worker's current stage.
func (s Search) newSearcher(
	w *job.Worker, p grid.Puzzle, phase phase, limit int, widths *widthController,
) (*searcher, error) {
	layout := network.NewLayout(p.Shape)
	width := s.maxWidth(w, p, layout, limit)
	g, err := s.newGeometry(w, layout, p.BlankHome(), &tunings[s.Metric].phases[phase])
	if err != nil {
		return nil, err
	}
	first, err := newLayer(w, g, p, width)
	if err != nil {
		return nil, err
	}
	candidates, err := job.Make[candidate](w, maxCandidates(s.Metric, p.Shape, width))
	if err != nil {
		return nil, err
	}
	history, err := newHistory(w)
	if err != nil {
		return nil, err
	}
	var costs *costing
	if p.Costs != nil && p.Cells() <= maxCostedCells {
		if costs, err = newCosting(w, g, p, width, s.CostLimit); err != nil {
			return nil, err
		}
	}
	return &searcher{
		costing:      costs,
		geometry:     g,
		worker:       w,
		limit:        limit,
		stopDistance: s.stopDistance,
		patience:     phase.patience(p.Shape),
		widths:       widths,
		penalty:      penalty{geometry: g, phase: phase, random: rand.New(rand.NewPCG(s.Seed, 1))},
		layer:        first,
		candidates:   candidates[:0],
		history:      history,
	}, nil
}

// maxWidth returns the number of slots to allocate for a search of p: as many as the settings call
// for, reduced until the search is expected to fit in the worker's share of memory.
func (s Search) maxWidth(w *job.Worker, p grid.Puzzle, layout network.Layout, limit int) int {
	const (
		// With more candidates, selectBest would run for more than a few milliseconds without polling.
		candidateLimit = 1 << 23
		// The machine may be faster, or the board easier, than AffordableWidth assumes.
		headroom = 2.5
	)
	distance, _ := p.ManhattanAndMisplaced()
	steps := min(EstimateLength(s.Metric, p.Shape, distance), limit)
	width := s.Width
	if width == 0 {
		affordable := AffordableWidth(s.Metric, p.Shape, steps, w.TimeUntil(s.Deadline))
		widthLimit := min(candidateLimit/maxCandidates(s.Metric, p.Shape, 1), maxSlots)
		width = int(min(max(headroom*affordable, minWidth), float64(widthLimit)))
	}
	bytesFor := func(width int) int64 {
		return geometryBytes(layout) + layerBytes(layout, width) + costingBytes(layout, width) +
			job.SizeOf[candidate](maxCandidates(s.Metric, p.Shape, width)) + historyBytes(width, steps)
	}
	for available := w.MemoryShare(); width > minWidth && bytesFor(width) > available; {
		width = width * 3 / 4
	}
	return width
}
