package npuzzle

import (
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/optimal"
	"github.com/npuzzle/npuzzle/internal/pdb"
)

// This file gives the external tests what they need of the package's internals.

// DefaultMemory is what a MaxMemory of 0 stands for.
const DefaultMemory = defaultMemory

// The Solver of the package-level functions, and the settings for dropping its tables.
var (
	DefaultSolver = &defaultSolver
	DefaultLinger = &defaultLinger
	DefaultKept   = &defaultKept
)

// PoolOf returns the workers and memory of a Solver with valid settings.
func PoolOf(s *Solver) *job.Pool {
	_ = s.init()
	return s.pool
}

// StoreOf returns the tables of a Solver that has been used.
func StoreOf(s *Solver) *pdb.Store { return s.tables }

// The checksum in a part's text, and the error for a zero Part.
var (
	Digest      = digest
	ErrZeroPart = errZeroPart
)

// BoardOf returns the board that a part was split from.
func BoardOf(p Part) *Board { return p.board }

// BestOf returns a pointer to a part's best solution.
func BestOf(p *Part) *Moves { return &p.best }

// ForgetLastPart makes SolvePart treat its next part as the first.
func ForgetLastPart(s *Solver) { s.lastPart.Store(nil) }

// RangeOf returns a pointer to a part's range of subtrees.
func RangeOf(p *Part) *optimal.Range { return &p.share }
