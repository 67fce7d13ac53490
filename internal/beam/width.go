package beam

import (
	"math"
	"time"

	"github.com/npuzzle/npuzzle/internal/beam/network"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// minWidth is the smallest width at which beam search finds shorter solutions than solving row by row.
const minWidth = 4

// EstimateLength estimates the length of the solution that beam search will find for a board with the
// given Manhattan distance. It tends to overestimate, because time that is left over can still be used.
func EstimateLength(metric job.Metric, shape grid.Shape, distance int) int {
	if metric == job.Slides {
		return estimateSlides(shape, distance)
	}
	// The number of moves per step of distance rises slowly with the board's shorter side, and is much
	// higher on thin boards. Each misplaced tile adds a few more moves.
	const (
		baseRatio, maxRatio = 1.3, 1.9
		sideScale           = 80
		thinScale           = 8.0
		movesPerTile        = 4
	)
	side := float64(min(shape.Rows, shape.Cols))
	ratio := max(min(baseRatio+side/sideScale, maxRatio), thinScale/side)
	return int(ratio*float64(distance)) + movesPerTile*min(distance, shape.Cells())
}

// estimateSlides is EstimateLength for the multi-tile metric.
func estimateSlides(shape grid.Shape, distance int) int {
	// A slide gains about three steps of distance, or fewer on a thin board. Each misplaced tile adds a slide,
	// or more on a large board, where the last misplaced tiles are far apart.
	const (
		baseRatio, thinScale        = 1.0 / 3, 1.35
		sideScale, maxSlidesPerTile = 24, 2.5
	)
	side := float64(min(shape.Rows, shape.Cols))
	ratio, slidesPerTile := max(baseRatio, thinScale/side), min(max(side/sideScale, 1), maxSlidesPerTile)
	return int(ratio*float64(distance) + slidesPerTile*float64(min(distance, shape.Cells())))
}

// AffordableWidth estimates the width at which a search to a depth of steps would take the given time.
func AffordableWidth(metric job.Metric, shape grid.Shape, steps int, available time.Duration) float64 {
	const cellsCopiedPerNanosecond = 20
	// These times were measured on amd64, in plain Go and with AVX2. NEON borrows the AVX2 figure. An
	// error costs little, because a widthController measures the real time, and deadlines still apply.
	perBoard := 4 * time.Microsecond
	if network.Vectorised() {
		perBoard = 500 * time.Nanosecond
	}
	if metric == job.Slides {
		// A board has a child for each other cell of its line, but most long slides are never scored, so the
		// time grows only with the square root of the side.
		perBoard = time.Duration(float64(perBoard) * math.Sqrt(float64(shape.Rows+shape.Cols)) / 2)
	}
	perBoard += time.Duration(shape.Cells() / cellsCopiedPerNanosecond)
	return float64(available) / float64(perBoard) / float64(max(steps, 1))
}

// A widthController adjusts the width at each depth so that the search ends at its deadline.
//
// It measures the recent time per board on the worker's clock, which runs slower than the wall clock
// when several calls share the pool.
type widthController struct {
	worker     *job.Worker
	deadline   time.Time     // zero if the width is fixed
	lastUpdate time.Duration // the worker's RunTime at the previous depth

	// The last steps are easy, so the beam narrows linearly over this many. That also lets it recover
	// from a delay near the end.
	taperDepths float64

	// These sums over recent depths decay exponentially. Their ratio is the time per board.
	recentSeconds, recentBoards float64

	// oversampling is the number of candidates to select for each board wanted, to allow for duplicates.
	oversampling float64
}

func newWidthController(w *job.Worker, metric job.Metric, deadline time.Time) *widthController {
	taperDepths := [...]float64{job.Moves: 50, job.Slides: 20}[metric]
	return &widthController{
		worker: w, deadline: deadline, lastUpdate: w.RunTime(), taperDepths: taperDepths, oversampling: 1,
	}
}

// candidatesToSelect returns how many of l's children to select, given an estimate of the steps that
// remain. It returns 0 if the deadline has passed and the search is too far from the goal to finish.
// It must be called once at each depth.
func (c *widthController) candidatesToSelect(l *layer, stepsLeft int) int {
	const (
		// A search that needs no more than this many seconds may finish after the deadline.
		maxOvertime = 0.002
		// The time per board is averaged over this fraction of the remaining depths, or a minimum number.
		averagingFraction, minAveragingDepths = 1.0 / 8, 10
		// This prevents division by zero when the clock is too coarse to have advanced.
		minSeconds = 1e-9
	)
	maxWidth := float64(cap(l.nodes))
	if c.deadline.IsZero() {
		return int(maxWidth * c.oversampling)
	}
	depthsLeft := float64(max(stepsLeft, 1))
	decay := 1 - 1/max(minAveragingDepths, depthsLeft*averagingFraction)
	now := c.worker.RunTime()
	c.recentSeconds = decay*c.recentSeconds + (now - c.lastUpdate).Seconds()
	c.recentBoards = decay*c.recentBoards + float64(l.size)
	c.lastUpdate = now

	secondsLeft := c.worker.TimeUntil(c.deadline).Seconds()
	nearlyDone := depthsLeft <= c.taperDepths || minWidth*depthsLeft*c.recentSeconds <= maxOvertime*c.recentBoards
	if secondsLeft <= 0 && !nearlyDone {
		return 0
	}
	// Because of the taper, the rest of the search costs as much as this many depths at the current width.
	equivalentDepths := max(depthsLeft-c.taperDepths/2, (depthsLeft+1)/2)
	width := secondsLeft / equivalentDepths * c.recentBoards / max(c.recentSeconds, minSeconds)
	return int(min(max(width, minWidth), maxWidth) * c.oversampling)
}

// recordKept updates the oversampling ratio from the number of selected candidates that were kept.
func (c *widthController) recordKept(selected, kept int) {
	// Aim slightly low, because a layer that overflows drops its last candidates rather than its worst.
	const safetyFactor = 0.97
	c.oversampling = max(1, safetyFactor*float64(selected)/float64(max(kept, 1)))
}
