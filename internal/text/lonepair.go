package text

import (
	"errors"
	"io"
	"slices"

	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// A lonePair watches for an input that is nothing but two bare boards of one size. Courses more often
// mean those as a start and its goal than as two puzzles.
type lonePair struct {
	isRuledOut bool
	returned   []syntax.Result // those that a pipe's writer was waiting for
}

// nextResult takes a result from the pairer. It holds back the first two while they may be a lone pair,
// except for a whole board that a pipe's writer may be waiting for.
func (s *Scanner) nextResult() (syntax.Result, bool) {
	l := &s.lonePair
	if l.isRuledOut || !s.RefusesLonePair || s.Pairs || s.HasDefaultGoal {
		return s.pairer.Next()
	}
	all := slices.Concat(l.returned, s.pairer.Waiting())
	l.isRuledOut = !s.freeform.IsBare() || !mayBeLonePair(all)
	switch {
	case l.isRuledOut:
	case errors.Is(s.err, io.EOF) && len(all) == 2:
		for range s.pairer.Waiting() {
			s.pairer.Next()
		}
		l.isRuledOut = true
		return syntax.Result{Err: all[1].Board.NewError("it is ambiguous whether this board is a second puzzle or " +
			"the goal of the first: use --pairs if it is the goal, or else name the goal of both with --goal")}, true
	case s.err != nil:
	case len(all) == 1 && s.sentEarly && s.pairer.Grids() == 1 && s.pairer.IsComplete(), len(l.returned) > 0:
		l.returned = all
	default:
		return syntax.Result{}, false
	}
	return s.pairer.Next()
}

// mayBeLonePair reports whether the results so far are at most two grids of one size, or two lists of
// which the second is a standard goal other than the default.
func mayBeLonePair(results []syntax.Result) bool {
	isNotBare := func(r syntax.Result) bool { return r.Err != nil || !r.Board.Goal.IsZero() }
	if len(results) > 2 || slices.ContainsFunc(results, isNotBare) {
		return false
	}
	if len(results) < 2 {
		return true
	}
	first, second := results[0].Board, results[1].Board
	is := func(layout string) bool { return slices.Equal(second.Tiles, second.Arrange(layout)) }
	return first.Shape == second.Shape && (first.IsMultiline && second.IsMultiline || is("first") || is("spiral"))
}
