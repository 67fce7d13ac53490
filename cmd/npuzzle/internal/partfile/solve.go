package partfile

import (
	"cmp"
	"context"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/text/parttext"
)

// Solve is like [npuzzle.Solver.SolvePart] for a part that is open, but it also takes a known solution
// of the part's board. If that is shorter than the part's own, there is less to search. Solve returns
// the part and the shortest solution known, even on error.
func Solve(
	ctx context.Context, s *npuzzle.Solver, part npuzzle.Part, known npuzzle.Moves,
) (npuzzle.Part, npuzzle.Moves, error) {
	fields, err := fieldsOf(part)
	if err == nil && len(known) < len(fields.Best) {
		fields.Best = convertMoves[grid.Dir](known)
		err = part.UnmarshalText([]byte(parttext.Format(fields)))
	}
	if err != nil {
		return part, known, err
	}
	part, searchErr := s.SolvePart(ctx, part)
	best, err := Solution(part)
	if err != nil {
		best = known
	}
	return part, best, cmp.Or(searchErr, err)
}

// Solution returns the shortest solution that a part holds.
func Solution(part npuzzle.Part) (npuzzle.Moves, error) {
	fields, err := fieldsOf(part)
	return convertMoves[npuzzle.Move](fields.Best), err
}

func fieldsOf(part npuzzle.Part) (parttext.Part, error) {
	text, err := part.MarshalText()
	if err != nil {
		return parttext.Part{}, err
	}
	return parttext.Parse(string(text))
}

// convertMoves converts between the public and the internal type of a move, which have the same values.
func convertMoves[To, From npuzzle.Move | grid.Dir](moves []From) []To {
	converted := make([]To, len(moves))
	for i, m := range moves {
		converted[i] = To(m)
	}
	return converted
}
