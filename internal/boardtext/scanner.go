// Package boardtext reads boards as people write and save them. docs/input.md
// gives the rules. It has no parser for any one format, but a few steps that all share:
//
//   - decode the stream into lines of plain characters (decode.go);
//   - set comments, titles, labels and brackets aside (lines.go, titles.go, brackets.go);
//   - split what is left into rows of cells (cells.go);
//   - group the rows into blocks, less any header (block.go, header.go);
//   - find each block's shape and blank, and check its tiles (resolve.go, tiles.go, flat.go);
//   - pair boards with their goals (this file).
//
// Most doubts are settled by the fact that a board holds each tile once.
package boardtext

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/npuzzle/npuzzle/internal/grid"
)

// A Board is a grid, and the goal that the text names for it, if any.
type Board struct {
	*Grid
	Goal   *Grid  // of the same shape
	Layout string // "last", "first" or "spiral"
}

// A Scanner reads boards from a stream, and holds the text of only one at a time.
type Scanner struct {
	// Size is the shape of flat lists. Where a side is 0, it is found from the input.
	Size grid.Shape

	lines decoder
	err   error // final
	ready []result

	block
	nest
	seen       []bool // the block's tiles
	emptyLines int    // since the last line with anything on it

	indexed  bool       // lines start with an index
	flatSize grid.Shape // from the last header
	headers  int        // since the last board
	headerAt span       // the last of those

	// A board is held until it is known that no goal follows.
	held    *Grid
	failed  bool // the last block was a fault, so a goal that follows is void too
	prompt  bool // held came from one whole line, and must not wait on a pipe
	titled  bool // a title has called the next board the start
	patient bool // held is such a board, and waits even on a pipe
	goal    span // what said that the next block is a goal; zero if nothing did
}

type result struct {
	board Board
	fault *Fault
}

const tooMuchText = "a board may take at most 4 MiB of text"

// NewScanner returns a Scanner that reads from r.
func NewScanner(r io.Reader) *Scanner { return &Scanner{lines: decoder{source: source{Reader: r}}} }

// Next returns the next board. After a *Fault it can go on; any other error is
// final, and is io.EOF at the end.
func (s *Scanner) Next() (Board, error) {
	for len(s.ready) == 0 && s.err == nil {
		s.advance()
	}
	if len(s.ready) == 0 {
		return Board{}, s.err
	}
	next := s.ready[0]
	if s.ready = s.ready[1:]; next.fault != nil {
		return Board{}, next.fault
	}
	return next.board, nil
}

// advance reads a line.
func (s *Scanner) advance() {
	l, err := s.lines.line()
	switch {
	case err == nil:
		s.readLine(l)
		s.releaseIfIdle()
	case errors.Is(err, errLongLine):
		s.endBlock()
		s.deliver(nil, &Fault{Place{s.lines.number, 1}, tooMuchText})
	case errors.Is(err, io.EOF):
		s.endBlock()
		s.endGoal()
		s.release()
		if s.headerAt.line != nil {
			s.deliver(nil, s.headerAt.fault(fmt.Sprintf("no board follows the size or count %s", s.headerAt.quote())))
		}
		s.err = io.EOF
	default:
		// A block that the failure cut short could pass for a smaller board.
		if s.goal.line == nil && !s.patient {
			s.release()
		}
		s.err = err
	}
}

// releaseIfIdle gives a pipe's writer its answer without waiting for more: for a
// whole line at once, and for a grid after two empty lines.
func (s *Scanner) releaseIfIdle() {
	if len(s.rows) > 0 && s.goal.line == nil {
		s.release() // another board has begun
	}
	if !s.lines.idle() {
		return
	}
	if s.emptyLines >= 2 && s.depth == 0 && len(s.rows) > 0 && !s.spaced {
		if _, fault := s.resolve(); fault == nil {
			s.settlePromptly()
		}
	}
	if s.prompt && !s.patient && s.goal.line == nil {
		s.release()
	}
}

// deliver takes the outcome of a block.
func (s *Scanner) deliver(g *Grid, fault *Fault) {
	s.headers, s.headerAt = 0, span{}
	if s.goal.line != nil {
		s.deliverGoal(Board{Goal: g}, fault)
		return
	}
	s.release()
	s.held, s.failed, s.prompt, s.patient, s.titled = g, fault != nil, false, s.titled, false
	if fault != nil {
		s.ready = append(s.ready, result{fault: fault})
	}
}

// deliverGoal completes the held board. A fault in its goal is a fault in the board.
func (s *Scanner) deliverGoal(b Board, fault *Fault) {
	switch b.Grid = s.held; {
	case fault != nil:
	case s.held == nil:
		fault = s.goal.fault("this goal has no board before it")
	case b.Goal != nil && b.Goal.Shape != b.Shape:
		fault = &Fault{b.Goal.Place, fmt.Sprintf("the goal is %v, but the board is %v", b.Goal.Shape, b.Shape)}
	}
	if !s.failed {
		s.ready = append(s.ready, result{b, fault})
	}
	s.held, s.failed, s.goal = nil, false, span{}
}

// release lets the held board go with no goal.
func (s *Scanner) release() {
	if s.held != nil {
		s.ready, s.held = append(s.ready, result{board: Board{Grid: s.held}}), nil
	}
}

func (s *Scanner) title(text span) {
	s.endBlock()
	s.indexed, s.size = false, grid.Shape{}
	switch role := roleOf(text); {
	case role == goalTitle, role == maybeGoal && (s.held != nil || s.failed):
		s.expectGoal(text.trim(" \t"))
	case role == startTitle:
		s.endGoal()
		s.release()
		s.titled = true
	}
}

func (s *Scanner) expectGoal(at span) {
	if s.goal.line == nil {
		s.goal = at
	}
}

// endGoal reports a goal that was promised and never came.
func (s *Scanner) endGoal() {
	if s.goal.line != nil {
		s.deliverGoal(Board{}, s.goal.fault("no goal follows "+s.goal.quote()))
	}
}

func isLayout(text span) bool {
	return slices.Contains(layoutWords, strings.ToLower(text.trim(" \t,;}").text()))
}

// nameGoal gives the held board a goal by name.
func (s *Scanner) nameGoal(name span) {
	if isLayout(name) {
		s.deliverGoal(Board{Layout: strings.ToLower(name.text())}, nil)
	} else {
		s.deliverGoal(Board{}, name.fault("unknown goal "+name.quote()+": write last, first, spiral or a board"))
	}
}
