// Package journal saves the progress of a long optimal search in a file, so that the search can
// resume after an interruption or a crash.
//
// The search is split into parts. The journal first lists every part as open, and then lists each
// part again when it is done. Lines are only ever appended, so a crash can damage only the last one.
package journal

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/message"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/partfile"
)

// maxParts balances the work that a crash loses against the cost of starting each part.
const maxParts = 500

// A Journal is the open journal of one board.
type Journal struct {
	file  *os.File
	board *npuzzle.Board
	parts []npuzzle.Part // the latest state of each part, in order; nil until the search is split
}

// A WriteError reports that progress could not be saved.
type WriteError struct{ error }

// Open reads the journal of b, or creates an empty one. It removes an incomplete last line, and calls
// warn for any other damaged line. If the file is not a usable journal of b, Open returns an error
// and leaves it unchanged.
func Open(name string, b *npuzzle.Board, warn func(error)) (*Journal, error) {
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", name)
	}
	file, err := os.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return nil, err
	}
	j := &Journal{file: file, board: b}
	if err := j.load(warn); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return j, nil
}

// Close closes the journal's file.
func (j *Journal) Close() error { return j.file.Close() }

// load sets j.parts from the file, and prepares the file for appending.
func (j *Journal) load(warn func(error)) error {
	text, err := io.ReadAll(j.file)
	if err != nil {
		return err
	}
	lines := slices.Collect(partfile.Read(bytes.NewReader(text), j.file.Name()))
	lacksNewline := len(text) > 0 && text[len(text)-1] != '\n'
	keepBytes := len(text)
	if lacksNewline && len(lines) > 0 {
		if last := lines[len(lines)-1]; last.Err != nil && partfile.IsPartialLine(last.Text, j.board) {
			keepBytes = bytes.LastIndexByte(text, '\n') + 1
			lines = lines[:len(lines)-1]
		}
	}
	if j.parts, err = j.latestParts(lines, warn); err != nil {
		return err
	}
	if j.parts == nil {
		keepBytes = 0 // the list of open parts was never completed, so start again
	}
	if keepBytes < len(text) {
		// Truncate by name, because Windows cannot truncate a file that is open for appending.
		return os.Truncate(j.file.Name(), int64(keepBytes))
	}
	if lacksNewline {
		_, err = j.file.WriteString("\n")
	}
	return err
}

// latestParts returns each part in its most advanced state. It returns nil if the lines are only
// the beginning of the list of open parts, and an error if parts are missing for any other reason.
func (j *Journal) latestParts(lines []partfile.Line, warn func(error)) ([]npuzzle.Part, error) {
	if len(lines) == 0 {
		return nil, nil
	}
	firstValid := slices.IndexFunc(lines, func(l partfile.Line) bool { return l.Err == nil })
	if firstValid < 0 {
		return nil, lines[0].Err
	}
	first := lines[firstValid]
	if b := first.Part.Board(); !b.Equal(j.board) {
		return nil, fmt.Errorf("%s is the journal of another board, %s", j.file.Name(), message.Truncate(b.Line()))
	}

	var parts []npuzzle.Part
	seen, damaged := map[int]bool{}, false
	for _, line := range lines {
		if line.Err != nil {
			damaged = true
			warn(line.Err)
			continue
		}
		if err := line.CheckSameSplit(first); err != nil {
			return nil, err
		}
		number, count := line.Part.Index()
		parts = append(parts, make([]npuzzle.Part, max(count-len(parts), 0))...)
		seen[number] = true
		if !parts[number-1].Done() {
			parts[number-1] = line.Part
		}
	}
	switch missing := len(parts) - len(seen); {
	case missing == 0:
		return parts, nil
	case damaged || slices.ContainsFunc(parts, npuzzle.Part.Done):
		return nil, fmt.Errorf("%s lacks %d of its %d parts, so the search cannot resume from it",
			j.file.Name(), missing, len(parts))
	}
	return nil, nil
}

// Solve searches the parts that are not yet done, saving each as it finishes, and returns an optimal
// solution. If the journal is empty, Solve first spends splitBudget on splitting the search. On
// error, the Solution holds the lower bound proven so far.
func (j *Journal) Solve(ctx context.Context, s *npuzzle.Solver, splitBudget time.Duration) (npuzzle.Solution, error) {
	var err error
	if j.parts == nil {
		if j.parts, err = s.Split(ctx, j.board, maxParts, splitBudget); err != nil {
			return npuzzle.Solution{LowerBound: npuzzle.LinearConflict.Estimate(j.board)}, err
		}
		err = j.save(j.parts...)
	}
	for i := 0; i < len(j.parts) && err == nil; i++ {
		if j.parts[i].Done() {
			continue
		}
		if j.parts[i], err = s.SolvePart(ctx, j.parts[i]); err == nil {
			err = j.save(j.parts[i])
		}
	}
	solution, mergeErr := npuzzle.Merge(j.parts)
	return solution, cmp.Or(err, mergeErr)
}

// save appends parts to the file and flushes it to disk.
func (j *Journal) save(parts ...npuzzle.Part) error {
	if err := errors.Join(partfile.Write(j.file, parts...), j.file.Sync()); err != nil {
		return WriteError{fmt.Errorf("--journal: %w", err)}
	}
	return nil
}
