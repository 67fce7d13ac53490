package optimal

import (
	"errors"
	"slices"
	"time"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

const (
	samplesPerRange = 64      // the number of sampled paths that Split aims to have for each range
	maxSamples      = 1 << 19 // limits the size of the sample, and therefore the number of ranges
)

// Split searches p until the deadline, and then divides the remaining search into at most n ranges of
// similar size. It chooses boundaries that would have divided the last completed iteration evenly,
// because later iterations have much the same shape.
//
// Running out of memory only ends the search early. Any other error is that of the worker. In
// particular, if the search finishes before the deadline, the job stops and there are no ranges.
func (e *Engine) Split(w *job.Worker, p grid.Puzzle, n int, deadline time.Time) ([]Range, error) {
	affordable := w.MemoryShare() / 2 / samplerBytes(1) // leave half for the search
	capacity := min(samplesPerRange*int64(n), maxSamples, affordable)
	s := &solver{engine: e, puzzle: p, problem: newProblem(p, forwards)}
	s.sampler = newSampler(s.problem, int(capacity))
	err := w.StageUntil(deadline, func(w *job.Worker) error {
		if err := s.sampler.reserve(w); err != nil {
			return err
		}
		return s.run(w)
	})
	if err != nil && !errors.Is(err, job.ErrMemoryLimit) {
		return nil, err
	}

	sample := s.sampler.completed
	maxLength := min(w.Job.Result().Bound, boundaryLimit) - 1
	ranges := sample.divide(min(n, maxSamples), maxLength)
	if sample.problem.direction == s.problem.direction { // views apply to one direction only
		for i := range ranges {
			ranges[i].Views = s.views
		}
	}
	return ranges, nil
}

// divide returns at most n adjacent ranges that cover all paths and contain equal shares of the
// sample. Their boundaries have at most maxLength moves. It reorders and truncates the sample's paths.
func (s sample) divide(n, maxLength int) (ranges []Range) {
	paths := s.paths
	if len(paths) < n {
		paths = append(paths, shallowPaths(s.problem.puzzle, n, maxLength)...)
	}
	for i, path := range paths {
		paths[i] = path[:max(min(len(path), maxLength), 0)]
	}
	slices.SortFunc(paths, slices.Compare)

	next := Range{Backwards: s.problem.direction == backwards}
	count := int64(min(n, len(paths)))
	for i := int64(1); i < count; i++ {
		boundary := paths[i*int64(len(paths))/count]
		if slices.Compare(boundary, next.From) > 0 { // a repeated boundary would give an empty range
			next.To = boundary
			ranges = append(ranges, next)
			next.From, next.To = boundary, nil
		}
	}
	return append(ranges, next)
}

// shallowPaths returns all the paths from p at the first depth that has at least count of them, or at
// maxLength if that is less. No path undoes a move.
func shallowPaths(p grid.Puzzle, count, maxLength int) [][]grid.Dir {
	moveTable := p.MoveTable()
	paths := [][]grid.Dir{nil}
	for length := 0; length < maxLength && len(paths) < count; length++ {
		var longer [][]grid.Dir
		for _, path := range paths {
			blank, last := p.Blank, grid.Dir(0)
			for _, last = range path {
				blank = moveTable.To(blank, last)
			}
			for move := range moveTable.MovesAfter(blank, last).All {
				longer = append(longer, append(slices.Clip(path), move))
			}
		}
		paths = longer
	}
	return paths
}
