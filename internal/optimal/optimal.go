// Package optimal is IDA* tuned for boards of up to 25 cells. It takes the best of
// several sums of pattern tables, and prunes redundant moves with an automaton.
//
// Its pace is set by reads that miss the cache, so it expands boards in batches
// and reads the tables for a whole batch at once (expand.go, dive.go). A large
// iteration is cut into many subtrees, which the workers share out, taking first
// those that came nearest the goal last time (tasks.go).
package optimal

import (
	"context"
	"sync/atomic"

	"github.com/npuzzle/npuzzle/internal/crew"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/memory"
	"github.com/npuzzle/npuzzle/internal/tables"
)

// A Search holds what Run needs.
type Search struct {
	Set    *tables.Set
	Pool   *crew.Pool
	Budget *memory.Budget

	// Prove is called before each iteration: no solution is shorter than bound.
	// An error from it ends the search.
	Prove func(bound int) error

	// Tally is called by all the workers, with the work done since their last
	// call. An error from it ends the search.
	Tally func(expanded, generated int64) error
}

// An iteration looks for a solution of exactly bound moves.
type iteration struct {
	*Search
	bound    int
	tasks    []*task
	taken    atomic.Int64
	solution atomic.Pointer[[]grid.Dir]
}

// Run returns a shortest solution of p, which must be solvable, suit the set, and
// have no solution shorter than atLeast.
func (s *Search) Run(ctx context.Context, p grid.Puzzle, atLeast int) ([]grid.Dir, error) {
	tasks := []*task{{node: newNode(s.Set, &p)}}
	// Every solution has the parity of the estimate.
	bound := tasks[0].estimate()
	for bound < atLeast {
		bound += 2
	}
	for ; ; bound += 2 {
		if err := s.Prove(bound); err != nil {
			return nil, err
		}
		it := &iteration{Search: s, bound: bound, tasks: tasks}
		workers := 1
		if totalSize(tasks) >= teamSize {
			workers = len(tasks)
		}
		err := s.Pool.Team(ctx, workers, it.work)
		if solution := it.solution.Load(); solution != nil {
			return *solution, nil
		}
		if err != nil {
			return nil, err
		}
		tasks = it.plan()
	}
}

// take returns a task that no worker has had, or nil.
func (it *iteration) take() *task {
	if i := it.taken.Add(1) - 1; i < int64(len(it.tasks)) {
		return it.tasks[i]
	}
	return nil
}

func (it *iteration) found(path []grid.Dir) { it.solution.CompareAndSwap(nil, &path) }
