package proof

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/npuzzle/npuzzle"
)

// This file saves the progress of a long optimal search in a file, so that the search can
// resume after an interruption or a crash.
//
// The search is split into parts. The journal first lists every part as open, and then lists each
// part again when it is done, or when it was stopped after finding a shorter solution. Lines are only
// ever appended, so a crash can damage only the last one. One process at a time may use a journal.

// maxParts balances the work that a crash loses against the cost of starting each part.
const maxParts = 500

// A Journal is the open journal of one board.
type Journal struct {
	file   *os.File
	unlock func() // nil if the journal is not locked
	warn   func(error)
	board  *npuzzle.Board
	parts  []npuzzle.Part // the latest state of each part, as BySplit orders them; nil until the search is split
}

// A WriteError reports that progress could not be saved.
type WriteError struct{ error }

// OpenJournal locks and reads the journal of b, or creates an empty one. It removes an incomplete last line.
// If the file is in use or is not a usable journal of b, it returns an error and leaves it unchanged.
//
// The journal calls warn for problems that do not stop the search, such as a damaged line or a file
// system that has no locks.
func OpenJournal(name string, b *npuzzle.Board, warn func(error)) (*Journal, error) {
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", name)
	}
	file, err := os.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return nil, err
	}
	j := &Journal{file: file, warn: warn, board: b}
	if j.unlock, err = lock(name); errors.Is(err, errLocked) {
		return nil, errors.Join(fmt.Errorf("%s is %w", name, err), j.Close())
	} else if err != nil {
		warn(fmt.Errorf("%s cannot be locked, so make sure that no other process uses it: %w", name, err))
	}
	if err := j.load(); err != nil {
		return nil, errors.Join(err, j.Close())
	}
	return j, nil
}

// Close closes the journal's file and releases its lock.
func (j *Journal) Close() error {
	err := j.file.Close()
	if j.unlock != nil {
		j.unlock()
		j.unlock = nil
	}
	return err
}

// Solve searches the parts that are not yet done, saving each as it finishes, and returns an optimal
// solution. It gives up after timeout, where 0 means no limit. On error, the Solution holds the lower
// bound and the shortest solution in the journal; it has no moves if the search was not yet split.
//
// If the journal is empty, Solve first spends splitBudget, or half of timeout if that is less, on
// splitting the search. The timeout never stops the split, so that even a very short run saves it.
func (j *Journal) Solve(
	ctx context.Context, s *npuzzle.Solver, splitBudget, timeout time.Duration,
) (npuzzle.Solution, error) {
	searchCtx := ctx
	if timeout > 0 {
		var cancel context.CancelFunc
		searchCtx, cancel = context.WithTimeout(ctx, timeout)
		defer cancel()
		splitBudget = min(splitBudget, timeout/2)
	}
	resumed := j.parts != nil
	if !resumed {
		if err := j.split(ctx, s, splitBudget); err != nil {
			return npuzzle.Solution{}, err
		}
	}
	finished, err := j.solveParts(searchCtx, s)
	if resumed && finished == 0 && errors.Is(err, context.DeadlineExceeded) {
		j.warn(errors.New("no part was finished, and a part always starts from its beginning; give a longer --timeout"))
	}
	solution, mergeErr := Merge(j.parts)
	return solution, cmp.Or(err, mergeErr)
}

// split divides the search into parts, and saves them.
func (j *Journal) split(ctx context.Context, s *npuzzle.Solver, budget time.Duration) error {
	parts, err := s.Split(ctx, j.board, maxParts, budget)
	if err != nil {
		return err
	}
	j.parts = parts
	return j.save(parts...)
}

// solveParts searches the open parts in order until one fails, and returns how many it finished.
func (j *Journal) solveParts(ctx context.Context, s *npuzzle.Solver) (finished int, err error) {
	for i, part := range j.parts {
		solved, err := s.SolvePart(ctx, part)
		if part.Done() {
			continue
		}
		if solved.Done() || j.isImprovedBy(solved) {
			j.parts[i] = solved
			err = cmp.Or(j.save(solved), err)
		}
		if err != nil {
			return finished, err
		}
		finished++
	}
	return finished, nil
}

// isImprovedBy reports whether a part has a shorter solution than any in the journal.
func (j *Journal) isImprovedBy(part npuzzle.Part) bool {
	known, _ := Merge(j.parts)
	found, _ := Merge([]npuzzle.Part{part})
	return len(found.Moves) < len(known.Moves)
}

// save appends parts to the file and flushes it to disk.
func (j *Journal) save(parts ...npuzzle.Part) error {
	if err := cmp.Or(j.writeLines(parts), j.file.Sync(), j.checkNotReplaced()); err != nil {
		return WriteError{fmt.Errorf("--journal: %w", err)}
	}
	return nil
}

// writeLines appends a line for each part. Only its last write ends with a newline, so that load can
// tell a list that a crash cut short from a complete one that has since lost its last lines.
func (j *Journal) writeLines(parts []npuzzle.Part) error {
	for i, part := range parts {
		text, err := part.MarshalText()
		if err != nil {
			return err
		}
		if i > 0 {
			text = append([]byte{'\n'}, text...)
		}
		if i == len(parts)-1 {
			text = append(text, '\n')
		}
		if _, err := j.file.Write(text); err != nil {
			return err
		}
	}
	return nil
}

// checkNotReplaced returns an error if the journal's name no longer refers to the open file, because
// whatever is appended after that is lost.
func (j *Journal) checkNotReplaced() error {
	info, err := j.file.Stat()
	if err == nil && !isNamed(info, j.file.Name()) {
		return fmt.Errorf("%s was removed or replaced during the search", j.file.Name())
	}
	return err
}
