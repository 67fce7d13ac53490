package npuzzle

import (
	"errors"
	"fmt"

	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/optimal/deal"
)

// Errors returned by this package wrap these values. Test for them with [errors.Is].
var (
	// ErrInvalidBoard means that the given rows, text, size or goal do not describe a board.
	ErrInvalidBoard = errors.New("invalid board")
	// ErrIllegalMove means that a move would take the blank off the board, or is not a direction.
	// From [Solver.Shorten], it can also mean that the moves do not solve the board.
	ErrIllegalMove = errors.New("illegal move")
	// ErrUnsolvable means that no sequence of moves takes a board to its goal.
	ErrUnsolvable = errors.New("unsolvable board")
	// ErrMemoryLimit means that a call needs more memory than its Solver's MaxMemory allows.
	ErrMemoryLimit = job.ErrMemoryLimit
	// ErrIncomplete means that some of the parts that [Merge] needs are missing or not done.
	ErrIncomplete = errors.New("incomplete proof")
	// ErrNoSuchBoard means that no board has the solution length that was passed to [Solver.Deal].
	ErrNoSuchBoard = deal.ErrNoSuchBoard
)

// A ParseError reports a mistake in the text of a board or of a list of moves.
type ParseError struct {
	Line, Column int   // where the mistake is, counted from 1; columns count characters, not bytes
	Err          error // wraps ErrInvalidBoard or ErrIllegalMove
}

// Error returns the position of the mistake, followed by its cause.
func (e *ParseError) Error() string {
	return fmt.Sprintf("line %d, column %d: %v", e.Line, e.Column, e.Err)
}

// Unwrap returns e.Err.
func (e *ParseError) Unwrap() error { return e.Err }

var errNoBoard = invalidBoard("it is nil or the zero Board; make one with New, NewRect, FromRows or Parse")

// invalidBoard returns an error that wraps ErrInvalidBoard.
func invalidBoard(cause string) error { return fmt.Errorf("%w: %s", ErrInvalidBoard, cause) }

// illegalMove returns the error for m, the move at index i of a list, which could not be made.
func illegalMove(i int, m Move) error {
	if !m.valid() {
		return fmt.Errorf("%w: move %d is %v, which is not a direction", ErrIllegalMove, i+1, m)
	}
	return fmt.Errorf("%w: move %d takes the blank %v, off the board", ErrIllegalMove, i+1, m)
}
