package optimal

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// A sample holds the paths to evenly spaced nodes among those that one iteration expanded.
type sample struct {
	problem problem
	paths   [][]grid.Dir
}

// A sampler collects a sample of each iteration, from which Split chooses its boundaries. It keeps
// one node in every stride, and doubles the stride whenever the sample is full, so it does not need
// to know the size of the iteration in advance.
//
// The methods pick and add are safe for concurrent use. The methods beginIteration and endIteration
// must be called while no worker is searching, and do nothing on a nil sampler.
type sampler struct {
	capacity  int    // the maximum number of paths in a sample
	completed sample // the sample of the latest iteration that ran to its end

	seen   atomic.Int64 // the number of nodes expanded in the current iteration
	stride atomic.Int64

	// mu guards current.paths, and serialises changes to stride, during an iteration. It is held
	// only while add updates them.
	mu      sync.Mutex
	current sample
}

// newSampler returns a sampler whose completed sample is an empty one of p.
func newSampler(p problem, capacity int) *sampler {
	const minCapacity = 2 // a full sample must have a half to keep
	return &sampler{capacity: max(capacity, minCapacity), completed: sample{problem: p}}
}

// samplerBytes returns the memory that a sampler with the given capacity needs for its two samples.
func samplerBytes(capacity int) int64 {
	const samples, typicalPathLength = 2, 72
	pathBytes := job.SizeOf[[]grid.Dir](1) + job.SizeOf[grid.Dir](typicalPathLength)
	return samples * int64(capacity) * pathBytes
}

// reserve reserves the memory for full samples in w's current scope. The paths cannot be reserved as
// they are allocated, because they outlive the scopes of the workers that add them.
func (s *sampler) reserve(w *job.Worker) error { return w.Reserve(samplerBytes(s.capacity)) }

// beginIteration starts a new sample, for an iteration on p.
func (s *sampler) beginIteration(p problem) {
	if s == nil {
		return
	}
	s.current = sample{problem: p}
	s.seen.Store(0)
	s.stride.Store(1)
}

// endIteration makes the current sample the completed one, unless it is less than half the size of a
// completed sample in the same direction. Such a sample comes from a warm-up iteration after a
// restart, and says less about the tree than the one that it would replace.
func (s *sampler) endIteration() {
	if s == nil {
		return
	}
	reversed := s.current.problem.direction != s.completed.problem.direction
	if reversed || 2*len(s.current.paths) >= len(s.completed.paths) {
		s.completed = s.current
	}
}

// pick counts a batch of n expanded nodes, and returns the indexes within the batch of those whose
// paths the caller should add.
func (s *sampler) pick(n int) (indexes []int) {
	stride := s.stride.Load()
	end := s.seen.Add(int64(n))
	start := end - int64(n)
	firstMultiple := (start + stride - 1) / stride * stride
	for i := firstMultiple; i < end; i += stride {
		indexes = append(indexes, int(i-start))
	}
	return indexes
}

// add copies path into the current sample. If that fills the sample, it discards every second path
// and doubles the stride.
func (s *sampler) add(path []grid.Dir) {
	path = slices.Clone(path[:min(len(path), boundaryLimit)])
	s.mu.Lock()
	defer s.mu.Unlock()
	s.current.paths = append(s.current.paths, path)
	if paths := s.current.paths; len(paths) >= s.capacity {
		for i := range len(paths) / 2 {
			paths[i] = paths[2*i]
		}
		s.current.paths = paths[:len(paths)/2]
		s.stride.Store(2 * s.stride.Load())
	}
}
