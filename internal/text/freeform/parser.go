package freeform

import (
	"fmt"
	"slices"
	"strings"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/text/pairing"
	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// A Parser reads lines of free-form text, and passes the grids, titles and errors in them to a Pairer.
// It holds the text of only one board at a time.
type Parser struct {
	// Size is the shape of flat lists. Where a side is 0, it is found from the input.
	Size grid.Shape

	pairer *pairing.Pairer

	// The state of each stage.
	refusing bool // the lines of a format that has been refused
	gathered gathering
	nest     nest
	block    block
	counts   counts

	seen       tileSet // the block's tiles
	emptyLines int     // since the last line with anything on it

	indexed  bool       // lines start with an index
	flatSize grid.Shape // from the last header
	headerAt span       // the last header, if no board has come since
}

// NewParser returns a Parser that sends what it reads to pairer.
func NewParser(pairer *pairing.Pairer) *Parser { return &Parser{pairer: pairer} }

// ReadLine reads a line that has no line end.
func (s *Parser) ReadLine(number int, text string) { s.respell(newLine(number, text)) }

// IsBetweenBoards reports whether the lines so far have no bearing on how the next grid is read.
// Another parser may then read the next line without a call of EndSection.
func (s *Parser) IsBetweenBoards() bool {
	return !s.refusing && len(s.gathered.lines) == 0 && s.nest.depth == 0 && len(s.block.rows) == 0 &&
		s.block.size == grid.Shape{} && s.block.state == sound && len(s.counts.above) == 0 && s.headerAt.line == nil
}

// EndSection ends any board that is under way, because another parser will read the next board.
func (s *Parser) EndSection() {
	s.flush()
	s.endBlock()
	s.headerAt, s.counts.above = span{}, nil
}

// Finish ends the input, for the Pairer as well.
func (s *Parser) Finish() {
	s.flush()
	s.endBlock()
	s.pairer.Finish()
	if s.headerAt.line != nil {
		s.pairer.AddError(s.headerAt.fault(fmt.Sprintf("no board follows the size or count %s", s.headerAt.quote())))
	}
	s.pairer.AddError(s.counts.verify(s.pairer.Grids()))
}

// SendEarly gives the writer of a pipe its answer without waiting for more input: for a whole line at
// once, and for a grid after two empty lines or at the start of the next.
func (s *Parser) SendEarly() {
	b := &s.block
	if s.emptyLines >= 2 && s.nest.depth == 0 && len(b.rows) > 0 && !b.spaced {
		if _, fault := s.resolve(); fault == nil {
			s.settlePromptly()
		}
	}
	if s.pairer.IsComplete() || len(b.rows) > 0 && noteOf(b.rows).line == nil {
		s.pairer.SendEarly()
	}
}

// interrupt ends whatever is under way, and reports a fault in place of a board.
func (s *Parser) interrupt(fault *syntax.Error) {
	s.flush()
	s.endBlock()
	s.deliver(nil, fault)
}

// deliver takes the outcome of a block.
func (s *Parser) deliver(g *syntax.Grid, fault *syntax.Error) {
	s.headerAt = span{}
	if unexplained := s.counts.explain(g, s.pairer.Grids()+1); unexplained != nil {
		g, fault = nil, unexplained
	}
	s.pairer.AddGrid(g, fault)
}

// title takes some words that stand between boards.
func (s *Parser) title(text span) {
	s.endBlock()
	s.indexed = false
	s.block.size = grid.Shape{}
	s.announce(roleOf(text), text.trim(" \t"))
}

func (s *Parser) announce(role pairing.Role, text span) {
	s.pairer.AddTitle(pairing.Title{Role: role, Position: text.position(), Quoted: text.quote()})
}

func isLayout(text span) bool {
	return slices.Contains(syntax.Layouts, strings.ToLower(text.trim(" \t,;}").text()))
}

// takeName takes a goal that is given by name.
func (s *Parser) takeName(name span) {
	if isLayout(name) {
		s.pairer.AddGoal(syntax.Goal{Layout: strings.ToLower(name.text())}, nil)
	} else {
		s.pairer.AddGoal(syntax.Goal{}, name.fault("unknown goal "+name.quote()+": write last, first, spiral or a board"))
	}
}
