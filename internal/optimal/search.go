package optimal

import (
	"math"
	"sync/atomic"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/pdb"
	"github.com/npuzzle/npuzzle/internal/pdb/prune"
	"github.com/npuzzle/npuzzle/internal/pdb/upgrade"
)

// A search is IDA* along one route, with one choice of tables.
type search struct {
	set     *pdb.Set
	route   route
	climb   *upgrade.Tracker // may be nil
	sampler *sampler         // may be nil

	bound int // this iteration looks for a solution of exactly so many moves
	tasks []*task
	taken atomic.Int64 // of the tasks, in this iteration
}

// newSearch returns a search of a route's share. The route must suit the set.
func newSearch(set *pdb.Set, r route) *search {
	s := &search{set: set, route: r}
	for _, path := range r.roots {
		p, state := r.puzzle.Clone(), int32(r.puzzle.Blank)
		for i := 0; i < len(path) && state != prune.Rejected; i++ {
			state = set.Pruner[state][path[i]-grid.Up]
			p.Move(path[i])
		}
		if state != prune.Rejected {
			root := &task{node: newNode(set, &p), path: path}
			root.node.state = state
			s.tasks = append(s.tasks, root)
		}
	}
	return s
}

// leastBound returns the first bound at which the search has anything to do.
func (s *search) leastBound() int {
	least := math.MaxInt32
	for _, t := range s.tasks {
		least = min(least, len(t.path)+t.node.estimate())
	}
	return least
}

// rehearse repeats cheap iterations, to cut and order the tasks for one at a bound. It goes no
// further than a fiftieth of that one's cost.
func (s *search) rehearse(w *job.Worker, bound int) error {
	for next := s.leastBound(); next <= bound-4; next += 2 {
		s.bound = next
		if err := s.iterate(w); err != nil {
			return err
		}
		if err := s.plan(w); err != nil {
			return err
		}
	}
	return nil
}

// iterate searches all the tasks, and returns nil if none holds a solution.
func (s *search) iterate(w *job.Worker) error {
	workers := 1
	if totalSize(s.tasks) >= teamSize {
		workers = len(s.tasks)
	}
	s.taken.Store(0)
	s.sampler.begin(s.route)
	err := w.Parallel(workers, func(w *job.Worker) error {
		d, err := newDescent(s, w)
		if err != nil {
			return err
		}
		defer d.release()
		return d.searchTasks()
	})
	if err == nil {
		s.sampler.end()
	}
	return err
}

// take returns a task that no worker has had in this iteration, or nil.
func (s *search) take() *task {
	if i := s.taken.Add(1) - 1; i < int64(len(s.tasks)) {
		return s.tasks[i]
	}
	return nil
}
