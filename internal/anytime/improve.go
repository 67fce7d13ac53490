package anytime

import (
	"math"
	"math/rand/v2"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/npuzzle/npuzzle/internal/anytime/greedy"
	"github.com/npuzzle/npuzzle/internal/beam"
	"github.com/npuzzle/npuzzle/internal/beam/network"
	"github.com/npuzzle/npuzzle/internal/beam/rowbyrow"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// An improver searches for shorter and shorter solutions of one puzzle.
//
// Each worker makes its own independent attempts, and every second attempt searches backwards from the
// goal. Taking the best of them gains more than doubling the width of a single beam would, and needs no
// synchronisation.
//
// An attempt leaves as much of the work to beam search as its time allows. The rest is done beforehand
// by the greedy pass, which is ten times as fast, and then by the row-by-row solver, which is faster
// still. As the time budget grows, work shifts gradually to the methods that give shorter solutions.
//
// In the multi-tile metric, the greedy pass and beam search take about twice as long. When time is very
// short, their single-tile versions leave less to the row-by-row solver, and so give fewer slides.
type improver struct {
	puzzle       grid.Puzzle
	rowByRowTime time.Duration // how long the row-by-row solver takes on the whole puzzle

	// slideNetwork is nil in the single-tile metric, so that a program links its weights only if it uses them.
	slideNetwork func() *network.Network

	general *grid.General // if not nil, the puzzle that is really to be solved; see general.go
}

// solveRowByRow solves the puzzle row by row, and offers the result to the job as a first solution.
func (im *improver) solveRowByRow(w *job.Worker) error {
	began := w.RunTime()
	moves, err := rowbyrow.Solve(w, im.puzzle, nil)
	if err != nil {
		return err
	}
	w.Job.Offer(moves)
	im.rowByRowTime = w.RunTime() - began
	return nil
}

// improve offers the job shorter solutions until the deadline, which it may overrun slightly. It
// returns early if there is not enough time or memory for a search.
func (im *improver) improve(w *job.Worker, deadline time.Time) error {
	// On a partly scrambled board of two rows, a beam of single moves may find fewer slides than a beam of
	// slides does, so each gets half of the time.
	if im.slideNetwork != nil && isPartlyScrambledTwoRows(im.puzzle) {
		singleTile := &improver{puzzle: im.puzzle, rowByRowTime: im.rowByRowTime}
		if err := singleTile.runAttempts(w, deadline.Add(-time.Until(deadline)/2)); err != nil {
			return err
		}
	}
	return im.runAttempts(w, deadline)
}

// isPartlyScrambledTwoRows reports whether p has two rows or two columns, and less than half the Manhattan
// distance of a random board, on which the mean tile is a third of the longer side from its goal cell.
func isPartlyScrambledTwoRows(p grid.Puzzle) bool {
	distance, _ := p.ManhattanAndMisplaced()
	return min(p.Rows, p.Cols) == 2 && 2*distance < p.Cells()*max(p.Rows, p.Cols)/3
}

// runAttempts makes attempts on every worker until the deadline.
func (im *improver) runAttempts(w *job.Worker, deadline time.Time) error {
	var attempts atomic.Uint64
	// Running more beams than there are cores would only make each one narrower.
	return w.Parallel(min(w.Pool().Workers(), runtime.GOMAXPROCS(0)), func(w *job.Worker) error {
		for {
			began := w.RunTime()
			a := &attempt{improver: im, number: attempts.Add(1) - 1, deadline: deadline}
			if err := w.Stage(a.run); err != nil {
				return ignoreMemoryLimit(err)
			}
			// An attempt with much less time than the previous one would only find a longer solution.
			if !a.searched || w.TimeUntil(deadline) < (w.RunTime()-began)/4 {
				return nil
			}
		}
	})
}

// An attempt is one worker's try at a shorter solution.
type attempt struct {
	*improver
	number   uint64 // selects the direction and the random seeds
	deadline time.Time

	moves     []grid.Dir  // the moves made so far
	remaining grid.Puzzle // what is left to solve after those moves
	searched  bool        // whether there was time for anything better than solving row by row
}

const (
	// widthToBeatRowByRow is the width at which beam search becomes preferable to solving row by row.
	widthToBeatRowByRow = 5

	// minGreedyTimeForSlides is the time that the greedy pass needs to do better with slides than with
	// single moves, as a multiple of rowByRowTime.
	minGreedyTimeForSlides = 3
)

// widthToBeatGreedy returns the width at which beam search becomes preferable to the greedy pass, on a
// board with the given Manhattan distance. The greedy pass does better on larger boards, where it has
// more routes to choose from, and gains less as the tiles approach their goal cells.
func widthToBeatGreedy(shape grid.Shape, distance int) float64 {
	const cellsPerWidth, squaredDistancePerWidth = 36, 7
	cells := float64(shape.Cells())
	meanDistance := float64(distance) / cells
	return max(widthToBeatRowByRow, min(cells/cellsPerWidth, meanDistance*meanDistance/squaredDistancePerWidth))
}

// attemptBytes returns the memory that an attempt allocates through packages that do not reserve it,
// given the number of moves in the solution to beat.
func attemptBytes(shape grid.Shape, length int) int64 {
	const (
		puzzleCopies = 4 // the attempt's own, and the shrunk, cropped and reoriented ones
		pathCopies   = 2 // the attempt's moves and the beam's

		// These figures come from the documentation of the two packages.
		greedyBytesPerCell, rowByRowBytesPerCell = 12, 9
	)
	return puzzleCopies*job.SizeOf[uint16](shape.Cells()) + pathCopies*job.SizeOf[grid.Dir](length) +
		(greedyBytesPerCell+rowByRowBytesPerCell)*int64(shape.Cells())
}

// run solves the puzzle, and offers the solution to the job if it is shorter than the best so far.
func (a *attempt) run(w *job.Worker) error {
	p, best := a.puzzle, w.Job.Result()
	if err := w.Reserve(attemptBytes(p.Shape, len(best.Path))); err != nil {
		return err
	}
	if a.searchesGoalSet() {
		return a.runForGoalSet(w)
	}
	backwards := a.number%2 == 1
	if backwards {
		a.remaining = p.Inverse()
	} else {
		a.remaining = p.Clone()
	}
	if err := a.runGreedyPass(w); err != nil {
		return err
	}
	if !a.searched && w.TimeUntil(a.deadline) <= a.rowByRowTime {
		return nil
	}
	if err := a.shrink(w); err != nil {
		return err
	}
	a.searched = true
	ending, err := a.newSearch(w).Solve(w, a.remaining)
	if ending != nil {
		a.moves = grid.Extend(a.moves, ending...)
		if backwards {
			grid.Reverse(a.moves)
		}
		w.Job.Offer(a.moves)
	}
	return err
}

// newSearch returns the beam search that should solve a.remaining.
func (a *attempt) newSearch(w *job.Worker) beam.Search {
	s := beam.Search{Limit: math.MaxInt32, Deadline: a.deadline, Seed: a.number / 2}
	if distance, _ := a.remaining.ManhattanAndMisplaced(); a.canSearchSlides(w, distance) {
		s.Metric, s.Network = job.Slides, a.slideNetwork()
	} else {
		s.Metric, s.Network = job.Moves, network.Trained()
	}
	if a.general != nil { // A plain solution may be cut short, or be long and cheap.
		s.CostLimit = w.Job.Result().Cost - 1
	} else if s.Metric == w.Job.Metric() {
		s.Limit = w.Job.Result().Length - s.Metric.Stride() - s.Metric.Length(a.moves)
	}
	return s
}

// canSearchSlides reports whether beam search should use slides on a.remaining, which has the given
// Manhattan distance.
func (a *attempt) canSearchSlides(w *job.Worker, distance int) bool {
	return a.slideNetwork != nil && a.affordableWidth(w, job.Slides, distance) >= widthToBeatRowByRow
}

// affordableWidth estimates the widest beam that could solve a.remaining by the deadline, if its
// Manhattan distance were as given. It returns 0 if the board is too large for beam search.
func (a *attempt) affordableWidth(w *job.Worker, metric job.Metric, distance int) float64 {
	if a.remaining.Cells() > beam.MaxCells {
		return 0
	}
	steps := beam.EstimateLength(metric, a.remaining.Shape, distance)
	if metric == w.Job.Metric() {
		steps = min(steps, w.Job.Result().Length)
	}
	return beam.AffordableWidth(metric, a.remaining.Shape, steps, w.TimeUntil(a.deadline))
}

// runGreedyPass makes greedy moves until beam search would do better, or its share of the time is used.
func (a *attempt) runGreedyPass(w *job.Worker) error {
	metric := w.Job.Metric()
	beamIsBetter := func(distance int) bool {
		return a.affordableWidth(w, metric, distance) >= widthToBeatGreedy(a.remaining.Shape, distance)
	}
	// Leave enough time to finish row by row. That allowance starts at 3/2 of rowByRowTime and falls as
	// the greedy pass makes progress, by 1/8 of the pass's time, to a minimum of 1/3 of rowByRowTime.
	timeLeft := w.TimeUntil(a.deadline)
	greedyTime := min((timeLeft-a.rowByRowTime*3/2)/7*8, timeLeft-a.rowByRowTime/3)
	if distance, _ := a.remaining.ManhattanAndMisplaced(); greedyTime <= 0 || beamIsBetter(distance) {
		return nil
	}
	if greedyTime < minGreedyTimeForSlides*a.rowByRowTime {
		metric = job.Moves
	}
	// Those durations are on the worker's clock, but a stage's deadline is on the wall clock.
	fraction := float64(greedyTime) / float64(timeLeft)
	greedyDeadline := time.Now().Add(time.Duration(fraction * float64(time.Until(a.deadline))))
	return w.StageUntil(greedyDeadline, func(w *job.Worker) (err error) {
		a.moves, err = greedy.Run(w, metric, &a.remaining, rand.New(rand.NewPCG(a.number, 0)), beamIsBetter)
		a.searched = len(a.moves) > 0
		return err
	})
}

// shrink completes outer rows and columns with the row-by-row solver until beam search would do better.
func (a *attempt) shrink(w *job.Worker) (err error) {
	const minCells = 25 // beam search solves a board of this size almost instantly
	for err == nil && a.remaining.Cells() > minCells {
		distance, _ := a.remaining.ManhattanAndMisplaced()
		if a.affordableWidth(w, job.Moves, distance) >= widthToBeatRowByRow || a.canSearchSlides(w, distance) {
			break
		}
		// Remove at least an eighth of the cells before estimating again.
		cells := min(a.remaining.Cells()*7/8, beam.MaxCells)
		a.moves, a.remaining, err = rowbyrow.Shrink(w, a.remaining, cells, a.moves)
	}
	return err
}
