package npuzzle

import (
	"errors"
	"fmt"

	"github.com/npuzzle/npuzzle/internal/optimal"
	"github.com/npuzzle/npuzzle/internal/pdb"
	"github.com/npuzzle/npuzzle/internal/text/parttext"
)

// This file reads and writes the text of a Part.

// MarshalText returns the part as one line of text, with no newline. docs/proofs.md specifies the
// format. It returns an error for the zero Part.
func (p Part) MarshalText() ([]byte, error) {
	if p.board == nil {
		return nil, errZeroPart
	}
	fields := parttext.Part{
		Board: p.board.Line(), SplitID: p.splitID, Number: p.number, Count: p.count, Done: p.done,
		Backwards: p.paths.Backwards, From: p.paths.From, To: p.paths.To,
		Partitions: convertPartitions[[]uint32](p.paths.Views),
		LowerBound: p.lowerBound, Best: pathOf(p.best),
		Expanded: p.stats.Expanded, Generated: p.stats.Generated, Elapsed: p.stats.Elapsed,
	}
	return []byte(parttext.Format(fields)), nil
}

// UnmarshalText reads a line that [Part.MarshalText] wrote. The text may be up to 64 MiB long, and
// surrounding white space is ignored. If the line is damaged, or its moves do not solve its board,
// UnmarshalText returns an error and leaves p unchanged.
func (p *Part) UnmarshalText(text []byte) error {
	fields, err := parttext.Parse(string(text))
	if err != nil {
		return err
	}
	board, err := Parse(fields.Board)
	if err != nil {
		return fmt.Errorf("%w: %w", parttext.ErrDamaged, err)
	}
	if board.Line() != fields.Board {
		return parttext.ErrNotCanonical
	}
	paths := optimal.Range{Backwards: fields.Backwards, From: fields.From, To: fields.To}
	paths.Views = convertPartitions[pdb.Partition](fields.Partitions)
	stats := Stats{Expanded: fields.Expanded, Generated: fields.Generated, Elapsed: fields.Elapsed}
	parsed := Part{
		board: board, splitID: fields.SplitID, number: fields.Number, count: fields.Count, paths: paths,
		lowerBound: fields.LowerBound, best: movesOf(fields.Best), done: fields.Done, stats: stats,
	}
	if err := parsed.checkConsistent(); err != nil {
		return fmt.Errorf("%w: %w", parttext.ErrDamaged, err)
	}
	*p = parsed
	return nil
}

// convertPartitions converts between the partitions of the solver and those of the text.
func convertPartitions[To ~[]ToGroup, From ~[]FromGroup, ToGroup, FromGroup ~uint32](
	partitions []From,
) (converted []To) {
	for _, partition := range partitions {
		groups := make(To, len(partition))
		for i, group := range partition {
			groups[i] = ToGroup(group)
		}
		converted = append(converted, groups)
	}
	return converted
}

// checkConsistent returns an error if the part's solution, bound or range does not fit its board.
func (p Part) checkConsistent() error {
	if err := p.board.goal.checkPlain("a proof"); err != nil {
		return err
	}
	replay := p.board.Clone()
	if replay.Apply(p.best) != nil || !replay.IsWinner() {
		return errors.New("its moves do not solve its board")
	}
	// The lengths of all of a board's solutions have the same parity, and so does every proven bound.
	if gap := len(p.best) - p.lowerBound; p.lowerBound < 0 || gap < 0 || gap%2 != 0 {
		return fmt.Errorf("its lower bound, %d, is inconsistent with a solution of %d moves", p.lowerBound, len(p.best))
	}
	return p.paths.Check(p.board.puzzle(), p.lowerBound)
}
