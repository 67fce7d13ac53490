package npuzzle

import (
	"cmp"
	"fmt"
	"runtime"
	"sync"
	"time"

	"github.com/npuzzle/npuzzle/internal/crew"
	"github.com/npuzzle/npuzzle/internal/memory"
	"github.com/npuzzle/npuzzle/internal/tables"
)

// A Solution is a solver's answer. Beside an error it has no Moves, but still has
// its LowerBound and Stats.
type Solution struct {
	// Moves takes the board to its goal.
	Moves Moves
	// Optimal says that no solution is shorter. Proofs rest only on this package's
	// own heuristics, so under a caller's or a weighted one, a shortest solution
	// may have Optimal false.
	Optimal bool
	// LowerBound is proven: no solution has fewer moves.
	LowerBound int
	// Stats says what the search cost.
	Stats Stats
}

// Stats counts a search's work, over all its iterations.
type Stats struct {
	Expanded  int64         // boards whose successors were asked for; never the goal
	Generated int64         // successors made, duplicates too; not the start, nor the undoing of a move
	Elapsed   time.Duration // the whole call, with any wait for tables or workers
}

// Progress is a report on a call that is under way.
type Progress struct {
	Board       *Board   // the caller's, to tell concurrent calls apart
	Best        Solution // so far; it may have no moves yet
	Done, Total int64    // while a table is built; otherwise 0
	Warning     error    // a table could not be saved, or a saved one was damaged
}

// A Solver solves boards within shared limits on workers and memory. It owns the
// pattern tables that it builds: keep it to reuse them, and drop it to free them.
//
// The zero Solver is ready, and safe for concurrent use. Do not copy it or change
// its fields after first use.
//
// Its methods never change the board that they are given, and return an error
// that wraps [ErrUnsolvable] before any search. They notice the end of their
// context within about 50 ms, and return its error.
type Solver struct {
	// Workers is how many goroutines compute at a time, for all calls together.
	// Calls take turns, so a short one does not wait for a long one. 0 means GOMAXPROCS.
	Workers int

	// MaxMemory is the bytes for tables and running searches together. A call that
	// cannot stay within it returns [ErrMemoryLimit]. Boards and returned moves are
	// not counted, nor is garbage that the runtime has yet to collect. 0 means 1 GiB.
	MaxMemory int64

	// CacheDir is a folder, made if need be, where tables are kept from one process
	// to the next. Many processes may share it. A damaged file is built again, and a
	// folder that cannot be written costs only the saving; each is a
	// Progress.Warning. "" means that nothing is read from or written to disk.
	CacheDir string

	// Progress, if not nil, is called a few times a second during long work, from
	// any goroutine but never twice at once. It must not call the Solver.
	Progress func(Progress)

	setUp     sync.Once
	pool      *crew.Pool
	budget    *memory.Budget
	tables    *tables.Store
	reporting sync.Mutex // held around Progress
}

const (
	defaultMemory = 1 << 30
	mostWorkers   = 1 << 10
)

func (s *Solver) init() error {
	if s.Workers < 0 || s.MaxMemory < 0 {
		return fmt.Errorf("the Solver has Workers %d and MaxMemory %d, but neither may be negative", s.Workers, s.MaxMemory)
	}
	s.setUp.Do(func() {
		s.pool = crew.NewPool(min(cmp.Or(s.Workers, runtime.GOMAXPROCS(0)), mostWorkers))
		s.budget = memory.NewBudget(cmp.Or(s.MaxMemory, defaultMemory))
		s.tables = tables.NewStore(s.pool, s.budget, s.CacheDir)
	})
	return nil
}

// defaultSolver serves the package-level functions, each of which defers trimDefault.
var defaultSolver Solver

// trimDefault keeps a program that holds no Solver from holding large tables.
func trimDefault() {
	const kept = 32 << 20
	defaultSolver.tables.Trim(kept)
}
