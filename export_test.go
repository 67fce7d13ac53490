package npuzzle

import (
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/pdb"
)

// This file exposes a few internals to the tests in package npuzzle_test.

// DefaultMaxMemory is the limit that applies when Solver.MaxMemory is 0.
const DefaultMaxMemory = defaultMaxMemory

// The Solver of the package-level functions, and the settings for freeing its tables.
var (
	DefaultSolver    = &defaultSolver
	DefaultTrimDelay = &defaultTrimDelay
	DefaultKeptBytes = &defaultKeptBytes
)

// PoolOf returns the worker pool of a Solver, whose settings must be valid.
func PoolOf(s *Solver) *job.Pool {
	_ = s.init()
	return s.pool
}

// StoreOf returns the pattern databases of a Solver, which must have been used already.
func StoreOf(s *Solver) *pdb.Store { return s.tables }
