package npuzzle

import (
	"errors"
	"fmt"

	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/optimal/deal"
)

// The kinds of error that a caller can tell apart with [errors.Is].
var (
	// ErrInvalidBoard says that some rows, text, size or goal make no board.
	ErrInvalidBoard = errors.New("invalid board")
	// ErrIllegalMove says that a move leaves the board, or is no move at all.
	ErrIllegalMove = errors.New("illegal move")
	// ErrUnsolvable says that no moves take a board to its goal.
	ErrUnsolvable = errors.New("unsolvable board")
	// ErrMemoryLimit says that a call needs more than its Solver's MaxMemory.
	ErrMemoryLimit = job.ErrMemoryLimit
	// ErrIncomplete says that [Merge] lacks some parts of a proof, or that they are not done.
	ErrIncomplete = errors.New("incomplete proof")
	// ErrNoSuchBoard says that no board has the length that [Solver.Deal] was asked for.
	ErrNoSuchBoard = deal.ErrNoSuchBoard
)

// A ParseError is a fault in the text of a board or of a list of moves.
type ParseError struct {
	Line, Column int   // of the fault, from 1; columns count characters
	Err          error // wraps ErrInvalidBoard or ErrIllegalMove
}

// Error gives the place, then the cause.
func (e *ParseError) Error() string {
	return fmt.Sprintf("line %d, column %d: %v", e.Line, e.Column, e.Err)
}

// Unwrap returns the cause.
func (e *ParseError) Unwrap() error { return e.Err }

var errNoBoard = invalid("it is nil or the zero Board; make one with New, NewRect, FromRows or Parse")

// invalid returns an error that wraps ErrInvalidBoard.
func invalid(cause string) error { return fmt.Errorf("%w: %s", ErrInvalidBoard, cause) }
