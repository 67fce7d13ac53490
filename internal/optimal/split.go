package optimal

import (
	"errors"
	"slices"
	"time"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/pdb"
)

const (
	samplesPerRange = 64      // the number of sampled paths that Split aims to have for each range
	maxSamples      = 1 << 19 // limits the size of the sample, and therefore the number of ranges
	pathsPerPoll    = 1 << 10 // the number of paths handled between checks for cancellation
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
	var views []pdb.Partition
	if sample.problem.direction == s.problem.direction { // views apply to one direction only
		views = s.views
	}
	return sample.divide(w, min(n, maxSamples), maxLength, views)
}

// divide returns at most n adjacent ranges that cover all paths and contain equal shares of the
// sample. They have the given views, and their boundaries have at most maxLength moves. It reorders
// and truncates the sample's paths.
func (s sample) divide(w *job.Worker, n, maxLength int, views []pdb.Partition) ([]Range, error) {
	paths := s.paths
	for i, path := range paths {
		paths[i] = path[:max(min(len(path), maxLength), 0)]
	}
	if err := sortPaths(w, paths); err != nil {
		return nil, err
	}
	if len(paths) < n {
		shallow, err := shallowPaths(w, s.problem.puzzle, n, maxLength)
		if err != nil {
			return nil, err
		}
		if paths, err = mergePaths(w, paths, shallow); err != nil {
			return nil, err
		}
	}

	next := Range{Backwards: s.problem.direction == backwards, Views: views}
	count := min(n, len(paths))
	ranges := make([]Range, 0, count)
	for i := 1; i < count; i++ {
		if err := poll(w, i); err != nil {
			return nil, err
		}
		boundary := paths[int64(i)*int64(len(paths))/int64(count)]
		if slices.Compare(boundary, next.From) > 0 { // a repeated boundary would give an empty range
			next.To = boundary
			ranges = append(ranges, next)
			next.From, next.To = boundary, nil
		}
	}
	return append(ranges, next), nil
}

// poll checks for cancellation if i, the number of paths that a loop has handled, is a multiple of
// pathsPerPoll.
func poll(w *job.Worker, i int) error {
	if i%pathsPerPoll != 0 {
		return nil
	}
	return w.Step(0, 0)
}

// sortPaths sorts paths in lexicographic order. On error, their order is unspecified.
func sortPaths(w *job.Worker, paths [][]grid.Dir) (err error) {
	comparisons := 0
	slices.SortFunc(paths, func(a, b []grid.Dir) int {
		if err != nil {
			return 0 // SortFunc cannot be stopped, but it finishes in linear time if all items are equal
		}
		comparisons++
		err = poll(w, comparisons)
		return slices.Compare(a, b)
	})
	return err
}

// mergePaths merges two sorted lists of paths into a new one.
func mergePaths(w *job.Worker, a, b [][]grid.Dir) ([][]grid.Dir, error) {
	merged := make([][]grid.Dir, len(a)+len(b))
	for i := range merged {
		if err := poll(w, i); err != nil {
			return nil, err
		}
		if len(b) == 0 || len(a) > 0 && slices.Compare(a[0], b[0]) <= 0 {
			merged[i], a = a[0], a[1:]
		} else {
			merged[i], b = b[0], b[1:]
		}
	}
	return merged, nil
}

// shallowPaths returns all the paths from p at the first depth that has at least count of them, or at
// maxLength if that is less. No path undoes a move. The paths are in lexicographic order.
func shallowPaths(w *job.Worker, p grid.Puzzle, count, maxLength int) ([][]grid.Dir, error) {
	moveTable := p.MoveTable()
	paths, blanks := [][]grid.Dir{nil}, []int{p.Blank} // blanks holds the blank's cell after each path
	for length := 1; length <= maxLength && len(paths) < count; length++ {
		// The start has up to four moves, and every other board up to three.
		capacity := 3*len(paths) + 1
		longer, longerBlanks := make([][]grid.Dir, 0, capacity), make([]int, 0, capacity)
		buffer := make([]grid.Dir, 0, capacity*length) // the moves of the longer paths, end to end
		for i, path := range paths {
			if err := poll(w, i); err != nil {
				return nil, err
			}
			last := grid.Dir(0)
			if len(path) > 0 {
				last = path[len(path)-1]
			}
			for move := range moveTable.MovesAfter(blanks[i], last).All {
				buffer = append(append(buffer, path...), move)
				longer = append(longer, slices.Clip(buffer[len(buffer)-length:]))
				longerBlanks = append(longerBlanks, moveTable.To(blanks[i], move))
			}
		}
		paths, blanks = longer, longerBlanks
	}
	return paths, nil
}
