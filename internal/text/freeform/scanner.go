package freeform

import (
	"errors"
	"fmt"
	"io"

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
	// Pairs makes every second board the goal of the one before.
	Pairs bool

	err error // final

	// The state of each stage.
	lines    decoder
	refusing bool // the lines of a format that has been refused
	table    *table
	gathered gathering
	nest     nest
	block    block
	counts   counts
	pairing  pairing

	seen       tileSet // the block's tiles
	emptyLines int     // since the last line with anything on it

	indexed  bool       // lines start with an index
	flatSize grid.Shape // from the last header
	headerAt span       // the last header, if no board has come since
}

const tooMuchText = "a board may take at most 4 MiB of text"

// NewScanner returns a Scanner that reads from r.
func NewScanner(r io.Reader) *Scanner { return &Scanner{lines: decoder{source: source{Reader: r}}} }

// Next returns the next board. After an *[Error] the next call continues; any other error is
// final, and is io.EOF at the end.
func (s *Scanner) Next() (Board, error) {
	p := &s.pairing
	p.byOrder = s.Pairs
	for len(p.ready) == 0 && s.err == nil {
		s.advance()
	}
	if len(p.ready) == 0 {
		return Board{}, s.err
	}
	next := p.ready[0]
	p.ready = p.ready[1:]
	if next.fault != nil {
		return Board{}, next.fault
	}
	return next.board, nil
}

// advance reads a line.
func (s *Scanner) advance() {
	l, err := s.lines.line()
	switch {
	case err == nil:
		s.respell(l)
		if s.lines.idle() {
			s.answerPipe()
		}
	case errors.Is(err, errLongLine):
		s.interrupt(&Error{Position{s.lines.number, 1}, tooMuchText})
	case errors.Is(err, io.EOF):
		s.finish()
		s.err = io.EOF
	default:
		// A block that the failure cut short could pass for a smaller board.
		s.pairing.releaseUnlessPatient()
		s.err = err
	}
}

// interrupt ends whatever is under way, and reports a fault in place of a board.
func (s *Scanner) interrupt(fault *Error) {
	s.flush()
	s.endBlock()
	s.deliver(nil, fault)
}

func (s *Scanner) finish() {
	s.flush()
	s.endBlock()
	s.pairing.finish()
	if s.headerAt.line != nil {
		s.pairing.report(s.headerAt.fault(fmt.Sprintf("no board follows the size or count %s", s.headerAt.quote())))
	}
	s.pairing.report(s.counts.verify())
}

// answerPipe gives a pipe's writer its answer without waiting for more: for a whole line at once,
// and for a grid after two empty lines or at the start of the next.
func (s *Scanner) answerPipe() {
	b := &s.block
	if s.emptyLines >= 2 && s.nest.depth == 0 && len(b.rows) > 0 && !b.spaced {
		if _, fault := s.resolve(); fault == nil {
			s.settlePromptly()
		}
	}
	if s.pairing.isWhole || len(b.rows) > 0 && noteOf(b.rows).line == nil {
		s.pairing.releaseUnlessPatient()
	}
}

// deliver takes the outcome of a block.
func (s *Scanner) deliver(g *Grid, fault *Error) {
	s.headerAt = span{}
	if unexplained := s.counts.explain(g); unexplained != nil {
		g, fault = nil, unexplained
	}
	s.pairing.take(g, fault)
}

// title takes some words that stand between boards.
func (s *Scanner) title(text span) {
	s.endBlock()
	s.indexed = false
	s.block.size = grid.Shape{}
	s.pairing.announce(text)
}
