package npuzzle

import (
	"cmp"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/optimal"
	"github.com/npuzzle/npuzzle/internal/optimal/deal"
	"github.com/npuzzle/npuzzle/internal/optimal/slides"
	"github.com/npuzzle/npuzzle/internal/pdb"
)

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

	// MaxMemory is the bytes for tables and running searches together. When they run
	// out, the call that wants most returns [ErrMemoryLimit], and smaller ones wait for
	// room. Boards and solutions are not counted, nor is the making of SolveWithin's
	// first answer, nor garbage that the runtime has yet to collect. 0 means 1 GiB.
	//
	// On Linux large tables lie outside Go's heap, so GOMEMLIMIT does not count them.
	MaxMemory int64

	// CacheDir is a folder, made if need be, where tables are kept from one process
	// to the next. Many processes may share it. A damaged file is built again, and a
	// folder that cannot be written costs only the saving; each is a
	// Progress.Warning. "" means that nothing is read from or written to disk.
	CacheDir string

	// Progress, if not nil, is called a few times a second during long work, from
	// any goroutine but never twice at once. It must not call the Solver. Searches go
	// on meanwhile, and if it is slow it misses reports that are out of date, but no
	// warning. A call returns only after its last report, and if Progress panics,
	// that call panics on its caller's goroutine.
	Progress func(Progress)

	// Trace, if not nil, is called before each expansion of the five textbook searches, on the
	// goroutine that called the search. It changes no count. To stop early, cancel the context.
	// It must not call the Solver.
	Trace func(Expansion)

	setUp   sync.Once
	pool    *job.Pool
	tables  *pdb.Store
	optimal *optimal.Engine
	slides  *slides.Engine
	dealer  *deal.Dealer

	lastPart atomic.Pointer[Part] // that SolvePart had
}

const (
	defaultMemory = 1 << 30
	mostWorkers   = 1 << 10
)

func (s *Solver) init() error {
	if s.Workers < 0 || s.MaxMemory < 0 {
		return fmt.Errorf("the Solver has Workers %d and MaxMemory %d, but neither may be negative",
			s.Workers, s.MaxMemory)
	}
	s.setUp.Do(func() {
		workers := min(cmp.Or(s.Workers, runtime.GOMAXPROCS(0)), mostWorkers)
		s.pool = job.NewPool(workers, cmp.Or(s.MaxMemory, defaultMemory))
		s.tables = pdb.NewStore(s.pool, s.CacheDir)
		s.optimal = optimal.New(s.tables)
		s.slides = slides.New(s.tables)
		s.dealer = deal.New(s.pool, s.optimal)
	})
	return nil
}

// defaultSolver serves the package-level functions. Those that make tables defer trimDefault.
var defaultSolver Solver

// trimDefault keeps a program that holds no Solver from holding large tables for good.
// It waits, since the next hard board would otherwise have to build them again.
func trimDefault() { defaultSolver.tables.TrimAfter(defaultLinger, defaultKept) }

// These are variables only for the tests.
var (
	defaultLinger       = time.Minute
	defaultKept   int64 = 32 << 20
)

// optionsFor checks the solver and that there is a board, and describes a call about it.
func (s *Solver) optionsFor(b *Board) (job.Options, error) {
	var options job.Options
	if err := s.init(); err != nil {
		return options, err
	}
	if !b.exists() {
		return options, errNoBoard
	}
	if s.Progress != nil {
		options.OnReport = func(r job.Report) {
			best, _ := solutionOf(r.Best, nil)
			s.Progress(Progress{Board: b, Best: best, Done: r.Done, Total: r.Total, Warning: r.Warning})
		}
	}
	return options, nil
}

// optionsToSolve is optionsFor a call that is to solve b.
func (s *Solver) optionsToSolve(b *Board) (job.Options, error) {
	options, err := s.optionsFor(b)
	if err == nil {
		err = b.checkSolvable()
	}
	if err == nil {
		options.Bound = LinearConflict.Estimate(b)
	}
	return options, err
}
