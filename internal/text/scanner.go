package text

import (
	"errors"
	"io"
	"strings"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/text/freeform"
	"github.com/npuzzle/npuzzle/internal/text/oneline"
	"github.com/npuzzle/npuzzle/internal/text/pairing"
	"github.com/npuzzle/npuzzle/internal/text/records"
	"github.com/npuzzle/npuzzle/internal/text/source"
	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// A Scanner reads boards from a stream, and holds the text of only one at a time.
type Scanner struct {
	// Size is the shape of flat lists. Where a side is 0, it is found from the input.
	Size grid.Shape
	// Pairs makes every second board the goal of the one before.
	Pairs bool
	// HasDefaultGoal is true if the caller has chosen the goal of boards that give none. Skipped text that
	// may have been meant as a goal is then no error.
	HasDefaultGoal bool
	// IsGoal is true if the whole input is a goal.
	IsGoal bool
	// ReadsAnswers is true if the caller reads the answers of records, which are otherwise skipped.
	ReadsAnswers bool
	// RefusesLonePair makes it an error if the whole input is two boards that are more likely a start
	// and its goal. It has no effect with Pairs or HasDefaultGoal.
	RefusesLonePair bool
	// NextSource, if not nil, is called under Pairs if the input ends after its first board. If it returns
	// another source, reading goes on there with that board's goal.
	NextSource func() *source.Source

	source    *source.Source
	pairer    pairing.Pairer
	freeform  *freeform.Parser
	json      records.JSONReader
	csv       records.CSVReader
	lonePair  lonePair
	sentEarly bool  // the last step did not read, but sent what a pipe's writer may be waiting for
	err       error // the error that ended the input
}

// NewScanner returns a Scanner that reads from src.
func NewScanner(src *source.Source) *Scanner {
	s := &Scanner{source: src}
	s.freeform = freeform.NewParser(&s.pairer)
	s.json.Source = src
	s.csv.Source = src
	return s
}

// Next returns the next board. After a *[syntax.Error] the next call continues with the following board;
// the Record of the result is then still set, and so is the rest if the error has a Grid. Any other error
// is final, and is io.EOF at the end of the input.
func (s *Scanner) Next() (syntax.Board, error) {
	s.pairer.ByOrder, s.pairer.HasDefaultGoal = s.Pairs, s.HasDefaultGoal
	s.freeform.Size, s.freeform.IsGoal = s.Size, s.IsGoal
	s.json.Fields = records.FieldParser{Size: s.Size, ReadsAnswers: s.ReadsAnswers, Parse: parseField}
	s.csv.Fields = s.json.Fields
	for {
		result, ok := s.nextResult()
		switch {
		case ok && result.Err != nil && result.Err.Grid != nil:
			return result.Board, result.Err
		case ok && result.Err != nil:
			return syntax.Board{Record: result.Board.Record}, result.Err
		case ok:
			return result.Board, nil
		case s.err != nil:
			return syntax.Board{}, s.err
		}
		if s.sentEarly = s.source.MayBlock() && !s.json.HasPending() && !s.sentEarly; s.sentEarly {
			s.freeform.SendEarly()
		} else if err := s.step(); err != nil {
			s.handle(err)
		}
	}
}

// step reads one line or one record. Its errors are those of the source.
func (s *Scanner) step() error {
	if !s.freeform.IsInBraces() {
		if results, ok, err := s.json.Read(); ok || err != nil {
			s.addRecords(results)
			return err
		}
	}
	peeked, err := s.source.PeekLine(0)
	if err != nil {
		return err
	}
	line, at := string(peeked), s.source.Position()
	b, isOneLine := oneline.Parse(line, at)
	if (!isOneLine || s.csv.IsActive()) && !s.freeform.IsInBraces() {
		if results, ok, err := s.csv.Read(line); ok || err != nil {
			s.addRecords(results)
			return err
		}
	}
	s.source.Consume(len(line))
	if s.lonePair.isRuledOut = s.lonePair.isRuledOut || isOneLine; isOneLine && s.freeform.IsBetweenBoards() {
		s.pairer.AddBoard(b, nil)
	} else {
		s.freeform.ReadLine(at.Line, strings.TrimSuffix(line, "\n"))
	}
	return nil
}

func (s *Scanner) addRecords(results []records.Result) {
	for _, r := range results {
		s.freeform.EndSection()
		s.lonePair.isRuledOut = true
		if r.GoalAt != nil {
			s.pairer.AddTitle(pairing.Title{Role: pairing.Goal, Position: *r.GoalAt})
			s.pairer.AddGoal(r.Board.Goal, r.Err)
		} else {
			s.pairer.AddBoard(r.Board, r.Err)
		}
	}
}

// handle deals with an error of the source.
func (s *Scanner) handle(err error) {
	switch {
	case errors.Is(err, source.ErrTooLong):
		s.freeform.EndSection()
		s.pairer.AddBoard(syntax.Board{}, s.source.Position().NewError(syntax.TooMuchText))
		s.source.SkipLine()
	case errors.Is(err, io.EOF) && s.continueInNextSource():
	case errors.Is(err, io.EOF):
		s.freeform.Finish()
		s.err = io.EOF
	default:
		// A grid that the failure has cut short could pass for a smaller board, so it is not finished.
		s.pairer.SendEarly()
		s.err = err
	}
}

func (s *Scanner) continueInNextSource() bool {
	if !s.Pairs || s.NextSource == nil {
		return false
	}
	if s.freeform.EndSection(); s.pairer.Grids() != 1 || !s.pairer.ExpectsGoal() {
		return false
	}
	next := s.NextSource()
	if next != nil {
		s.source, s.json.Source, s.csv = next, next, records.CSVReader{Source: next, Fields: s.csv.Fields}
	}
	return next != nil
}

// Parse reads text that must hold exactly one board.
func Parse(text string) (syntax.Board, *syntax.Error) {
	if b, ok := oneline.Parse(text, syntax.Position{Line: 1, Column: 1}); ok {
		return b, nil
	}
	s := NewScanner(source.FromString(text))
	var results []syntax.Result
	for len(results) < 2 {
		var r syntax.Result
		var err error
		if r.Board, err = s.Next(); err != nil && !errors.As(err, &r.Err) {
			break
		}
		results = append(results, r)
	}
	return syntax.Only("the text", results)
}

// parseField reads the boards in one field of a record.
func parseField(text string, size grid.Shape) []syntax.Result {
	if b, ok := oneline.Parse(text, syntax.Position{Line: 1, Column: 1}); ok {
		return []syntax.Result{{Board: b}}
	}
	var pairer pairing.Pairer
	parser := freeform.NewParser(&pairer)
	parser.Size, parser.IsField = size, true
	for i, line := range strings.Split(text, "\n") {
		parser.ReadLine(i+1, strings.TrimSuffix(line, "\r"))
	}
	parser.Finish()
	return pairer.Waiting()
}
