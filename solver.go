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
	"github.com/npuzzle/npuzzle/internal/optimal/conflict"
	"github.com/npuzzle/npuzzle/internal/optimal/deal"
	"github.com/npuzzle/npuzzle/internal/optimal/general"
	"github.com/npuzzle/npuzzle/internal/optimal/slides"
	"github.com/npuzzle/npuzzle/internal/pdb"
)

// A Solver solves boards, and keeps the pattern databases that it builds for them, so reuse it. Its calls
// share its limits on workers and memory, as docs/tables.md describes.
//
// The zero Solver is ready to use. A Solver is safe for concurrent use, but it must not be copied,
// and its fields must not be changed, after first use.
//
// A Solver never modifies the board that it is given. For an unsolvable board, it returns an error that
// wraps [ErrUnsolvable] without searching. When a call's context ends, the call stops within about 50 ms
// and returns the context's error.
type Solver struct {
	// Workers is the maximum number of goroutines that compute at the same time, across all calls.
	// If it is 0, GOMAXPROCS is used.
	Workers int

	// MaxMemory is the limit, in bytes, on pattern databases and running searches together. If it is 0,
	// the limit is 1 GiB. A call that cannot fit returns [ErrMemoryLimit]. Boards and solutions do not count.
	MaxMemory int64

	// CacheDir is a directory in which pattern databases are saved for later processes, which may share it.
	// If it is empty, the disk is not used. Failures are reported in Progress.Warning, and do not stop a search.
	CacheDir string

	// Progress, if not nil, is called a few times a second during a long call. It may run on any
	// goroutine, but never concurrently with itself. It must not call the Solver's methods.
	Progress func(Progress)

	// Trace, if not nil, is called before each node expansion in the five textbook searches: AStar,
	// IDAStar, BreadthFirst, DepthFirst and Greedy. It runs on the goroutine that called the search, and
	// does not affect the counts in Stats. It must not call the Solver's methods. To stop the search
	// early, cancel its context.
	Trace func(Expansion)

	// Conventions are the choices that a course may prescribe for those five searches.
	Conventions Conventions

	initOnce sync.Once // sets the fields up to dealer
	pool     *job.Pool
	tables   *pdb.Store
	optimal  *optimal.Engine
	general  *general.Engine
	slides   *slides.Engine
	dealer   *deal.Dealer

	lastPart atomic.Pointer[Part] // holds the board and best solution from the latest SolvePart
}

const (
	defaultMaxMemory = 1 << 30
	maxWorkers       = 1 << 10 // a larger Solver.Workers is reduced to this
)

// init validates the Solver's settings and, on first use, creates its worker pool and engines.
func (s *Solver) init() error {
	if s.Workers < 0 || s.MaxMemory < 0 {
		return fmt.Errorf("the Solver has Workers %d and MaxMemory %d, but neither may be negative",
			s.Workers, s.MaxMemory)
	}
	s.initOnce.Do(func() {
		workers := min(cmp.Or(s.Workers, runtime.GOMAXPROCS(0)), maxWorkers)
		s.pool = job.NewPool(workers, cmp.Or(s.MaxMemory, defaultMaxMemory))
		s.tables = pdb.NewStore(s.pool, s.CacheDir)
		s.optimal = optimal.New(s.tables)
		s.general = general.New(s.tables, s.optimal)
		s.slides = slides.New(s.tables)
		s.dealer = deal.New(s.optimal)
	})
	return nil
}

// optionsFor initialises the Solver and returns the job options for a call that concerns b. It
// returns an error if the Solver's settings are invalid, or if b is nil or the zero Board.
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

// optionsToSolve is like optionsFor, for a call that solves b. It also checks that b is solvable, and
// sets the initial lower bound.
func (s *Solver) optionsToSolve(b *Board) (job.Options, error) {
	options, err := s.optionsFor(b)
	if err != nil {
		return options, err
	}
	if err := b.checkSolvable(); err != nil {
		return options, err
	}
	if options.General = b.general(); options.General == nil {
		options.Bound = conflict.New(b.puzzle()).Estimate()
	}
	return options, nil
}

// optionsToSolvePlain is like optionsToSolve, for a feature that needs a plain board.
func (s *Solver) optionsToSolvePlain(b *Board, feature string) (job.Options, error) {
	options, err := s.optionsToSolve(b)
	if err == nil {
		err = b.goal.checkPlain(feature)
	}
	return options, err
}

// defaultSolver is used by the package-level functions. Those that may build pattern databases must
// defer trimDefaultSolver.
var defaultSolver Solver

// The settings of trimDefaultSolver. They are variables so that tests can change them.
var (
	defaultTrimDelay       = time.Minute
	defaultKeptBytes int64 = 32 << 20
)

// trimDefaultSolver schedules the release of the default solver's large tables, which would otherwise
// never be freed. The delay lets a series of calls reuse the tables instead of rebuilding them.
func trimDefaultSolver() { defaultSolver.tables.TrimAfter(defaultTrimDelay, defaultKeptBytes) }
