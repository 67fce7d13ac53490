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

	source    *source.Source
	pairer    pairing.Pairer
	freeform  *freeform.Parser
	json      records.JSONReader
	csv       records.CSVReader
	sentEarly bool  // the last step did not read, but sent what a pipe's writer may be waiting for
	err       error // the error that ended the input
}

// NewScanner returns a Scanner that reads from src.
func NewScanner(src *source.Source) *Scanner {
	s := &Scanner{source: src}
	s.freeform = freeform.NewParser(&s.pairer)
	s.json.Source = src
	s.csv.Source, s.csv.OtherLine = src, s.freeform.ReadLine
	return s
}

// Next returns the next board. After a *[syntax.Error] the next call continues with the following
// board. Any other error is final, and is io.EOF at the end of the input.
func (s *Scanner) Next() (syntax.Board, error) {
	s.pairer.ByOrder = s.Pairs
	s.freeform.Size = s.Size
	s.json.Fields = records.FieldParser{Size: s.Size, Parse: parseField}
	s.csv.Fields = s.json.Fields
	for {
		result, ok := s.pairer.Next()
		switch {
		case ok && result.Err != nil:
			return syntax.Board{}, result.Err
		case ok:
			return result.Board, nil
		case s.err != nil:
			return syntax.Board{}, s.err
		}
		if s.sentEarly = s.source.MayBlock() && !s.sentEarly; s.sentEarly {
			s.freeform.SendEarly()
		} else if err := s.step(); err != nil {
			s.handle(err)
		}
	}
}

// step reads one line or one record. Its errors are those of the source.
func (s *Scanner) step() error {
	if results, ok, err := s.json.Read(); ok || err != nil {
		s.csv.Flush()
		s.addRecords(results)
		return err
	}
	peeked, err := s.source.PeekLine(0)
	if err != nil {
		return err
	}
	line, at := string(peeked), s.source.Position()
	if s.freeform.IsBetweenBoards() && !s.csv.ExpectsRecord() {
		if b, ok := oneline.Parse(line, at); ok {
			s.source.Consume(len(line))
			s.pairer.AddBoard(b, nil)
			return nil
		}
	}
	results, err := s.csv.Read(line) // It passes any other line to the free-form parser.
	s.addRecords(results)
	return err
}

func (s *Scanner) addRecords(results []records.Result) {
	for _, r := range results {
		s.freeform.EndSection()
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
	s.csv.Flush()
	switch {
	case errors.Is(err, source.ErrTooLong):
		s.freeform.EndSection()
		s.pairer.AddBoard(syntax.Board{}, s.source.Position().NewError(syntax.TooMuchText))
		s.source.SkipLine()
	case errors.Is(err, io.EOF):
		s.freeform.Finish()
		s.err = io.EOF
	default:
		// A grid that the failure has cut short could pass for a smaller board, so it is not finished.
		s.pairer.SendEarly()
		s.err = err
	}
}

// Parse reads text that must hold exactly one board.
func Parse(text string) (syntax.Board, *syntax.Error) {
	if b, ok := oneline.Parse(text, syntax.Position{Line: 1, Column: 1}); ok {
		return b, nil
	}
	s := NewScanner(source.FromString(text))
	return only("the text", func() (pairing.Result, bool) {
		var result pairing.Result
		var err error
		result.Board, err = s.Next()
		return result, err == nil || errors.As(err, &result.Err)
	})
}

// parseField reads the board in one field of a record.
func parseField(text string, size grid.Shape) (syntax.Board, *syntax.Error) {
	if b, ok := oneline.Parse(text, syntax.Position{Line: 1, Column: 1}); ok {
		return b, nil
	}
	var pairer pairing.Pairer
	parser := freeform.NewParser(&pairer)
	parser.Size = size
	for i, line := range strings.Split(text, "\n") {
		parser.ReadLine(i+1, strings.TrimSuffix(line, "\r"))
	}
	parser.Finish()
	return only(syntax.Quote(text), pairer.Next)
}

// only returns the one result that next yields. The subject names the text in a message.
func only(subject string, next func() (pairing.Result, bool)) (syntax.Board, *syntax.Error) {
	first, ok := next()
	if !ok {
		return syntax.Board{}, syntax.Position{Line: 1, Column: 1}.NewError(subject + " holds no board")
	}
	if first.Err != nil {
		return syntax.Board{}, first.Err
	}
	second, ok := next()
	switch {
	case !ok:
		return first.Board, nil
	case second.Err != nil:
		return syntax.Board{}, second.Err
	}
	return syntax.Board{}, second.Board.NewError("a second board starts here; use a Reader to read several")
}
