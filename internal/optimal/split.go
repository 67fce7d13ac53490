package optimal

import (
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// Split works on a proof until a time, and then cuts the rest into at most n shares of like size.
// It cuts where the last whole iteration would have been cut evenly, since the next have the same
// shape. Its error is that of the worker; if the proof ends, the job stops it.
func (e *Engine) Split(w *job.Worker, p grid.Puzzle, n int, until time.Time) ([]Range, error) {
	const perShare, mostSamples, sampleBytes = 64, 1 << 19, 96
	samples := int(max(min(perShare*int64(n), mostSamples, w.MemoryShare()/4/sampleBytes), 2))
	pr := &proof{engine: e, puzzle: p, route: newRoute(p, false), sampler: &sampler{room: samples}}
	pr.sampler.last.route = pr.route
	err := w.StageUntil(until, func(w *job.Worker) error {
		if err := w.Reserve(2 * sampleBytes * int64(samples)); err != nil {
			return err
		}
		return pr.run(w)
	})
	if err != nil && !errors.Is(err, job.ErrMemoryLimit) {
		return nil, err
	}
	last := pr.sampler.last
	shares := last.cut(min(n, mostSamples), min(w.Job.Result().Bound, longestEnd)-1)
	if last.route.backwards == pr.route.backwards {
		for i := range shares {
			shares[i].Views = pr.views
		}
	}
	return shares, nil
}

// cut returns at most n shares with equal parts of the sample, and ends of at most so many moves.
func (s sample) cut(n, longest int) (shares []Range) {
	paths := s.paths
	if len(paths) < n {
		paths = append(paths, firstPaths(s.route.puzzle, n, longest)...)
	}
	for i, path := range paths {
		paths[i] = path[:max(min(len(path), longest), 0)]
	}
	slices.SortFunc(paths, slices.Compare)
	share := Range{Backwards: s.route.backwards}
	cuts := int64(min(n, len(paths)))
	for i := int64(1); i < cuts; i++ {
		if end := paths[i*int64(len(paths))/cuts]; slices.Compare(end, share.From) > 0 {
			share.To = end
			shares = append(shares, share)
			share.From, share.To = end, nil
		}
	}
	return append(shares, share)
}

// firstPaths returns all the paths of the least length that has so many, or else of the longest.
func firstPaths(p grid.Puzzle, count, longest int) [][]grid.Dir {
	exits := p.MoveTable()
	paths := [][]grid.Dir{nil}
	for length := 0; length < longest && len(paths) < count; length++ {
		var longer [][]grid.Dir
		for _, path := range paths {
			blank, last := p.Blank, grid.Dir(0)
			for _, last = range path {
				blank = exits.To(blank, last)
			}
			for d := range exits.MovesAfter(blank, last).All {
				longer = append(longer, append(slices.Clip(path), d))
			}
		}
		paths = longer
	}
	return paths
}

// A sampler keeps the paths to an even sample of the boards that an iteration expands. Between
// begin and end it is safe for concurrent use. A nil sampler ignores both.
type sampler struct {
	room int
	last sample // of the last whole iteration

	seen, stride atomic.Int64
	mu           sync.Mutex
	now          sample
}

type sample struct {
	route route
	paths [][]grid.Dir
}

func (s *sampler) begin(r route) {
	if s != nil {
		s.now = sample{route: r}
		s.seen.Store(0)
		s.stride.Store(1)
	}
}

// end keeps the sample, unless it is from the rehearsal of a search that had come much further.
func (s *sampler) end() {
	if s != nil && (s.now.route.backwards != s.last.route.backwards || 2*len(s.now.paths) >= len(s.last.paths)) {
		s.last = s.now
	}
}

// due counts a batch of boards, and returns the places of those to add.
func (s *sampler) due(boards int) (places []int) {
	stride := s.stride.Load()
	after := s.seen.Add(int64(boards))
	before := after - int64(boards)
	for next := (before + stride - 1) / stride * stride; next < after; next += stride {
		places = append(places, int(next-before))
	}
	return places
}

// add keeps a path. When the room is full, it keeps every other one, and takes half as many.
func (s *sampler) add(path []grid.Dir) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.now.paths = append(s.now.paths, slices.Clone(path[:min(len(path), longestEnd)]))
	if paths := s.now.paths; len(paths) >= s.room {
		for i := range len(paths) / 2 {
			paths[i] = paths[2*i]
		}
		s.now.paths = paths[:len(paths)/2]
		s.stride.Store(2 * s.stride.Load())
	}
}
