package input

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/message"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/notation"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/stream"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/text"
	"github.com/npuzzle/npuzzle/internal/text/source"
	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// ErrOnlyABoard means that the argument of Records holds boards that are not records, and so have no answers.
var ErrOnlyABoard = errors.New("a board was given without its moves")

// Records yields the board and the answer of each CSV or JSON record in arg, until ctx is done. A bad
// record is yielded as an error, and reading continues.
func (r *BoardReader) Records(ctx context.Context, stdin io.Reader, arg string) iter.Seq[Answer] {
	return stream.Cancellable(ctx, func(yield func(Answer) bool) {
		in, err := Open(stdin, arg)
		if err != nil {
			yield(Answer{Item: Item{Err: err}})
			return
		}
		defer func() { _ = in.Close() }() // nothing was written, so nothing can be lost
		scanner := text.NewScanner(source.New(in))
		scanner.Size, scanner.Pairs = grid.Shape{Rows: r.Rows, Cols: r.Cols}, r.Pairs
		hasRecords := false
		for first := true; ; first = false {
			record, err := scanner.Next()
			if errors.Is(err, io.EOF) {
				if !first {
					return
				}
				err = errors.New("no board found")
			}
			var answer Answer
			hasRecords = hasRecords || record.IsRecord
			switch {
			case err != nil:
				answer.Err = in.wrapError(notation.AsParseError(err, npuzzle.ErrInvalidBoard))
			case !hasRecords:
				answer.Err = ErrOnlyABoard
			default:
				answer = r.answerOf(record, in.Name)
			}
			if fatal := err != nil && !errors.As(err, new(*syntax.Error)); !yield(answer) || fatal {
				return
			}
		}
	})
}

// answerOf returns the board and the answer of a record from the named source.
func (r *BoardReader) answerOf(record syntax.Board, sourceName string) (a Answer) {
	var field syntax.Field
	if a.Board, a.Err = r.boardOf(record); a.Err == nil {
		field, a.Err = answerField(record.Answers)
	}
	if a.Err != nil {
		a.Err = fmt.Errorf("%s: line %d: %w", sourceName, record.Line, a.Err)
		return a
	}
	a.text = answerText(field)
	a.origin = fmt.Sprintf("%s: line %d: in the field %s", sourceName, field.Line, syntax.Quote(field.Name))
	return a
}

// boardOf returns the board of a record. Its goal is r.Goal unless the record gives another.
func (r *BoardReader) boardOf(record syntax.Board) (*npuzzle.Board, error) {
	b, err := newBoard(record.Grid)
	goal := r.Goal
	switch {
	case err != nil:
	case record.Goal.Grid != nil:
		goal, err = newBoard(record.Goal.Grid)
	case record.Goal.Layout != "":
		goal = npuzzle.Layout(record.Goal.Layout)
	}
	if err == nil && goal != nil {
		err = b.SetGoal(goal)
	}
	if err != nil {
		return nil, err
	}
	return b, nil
}

func newBoard(g *syntax.Grid) (*npuzzle.Board, error) {
	tiles := make([]int, len(g.Tiles))
	for cell, tile := range g.Tiles {
		tiles[cell] = int(tile)
	}
	return npuzzle.FromRows(slices.Collect(slices.Chunk(tiles, g.Cols)))
}

// answerField returns the field that holds a record's answer. If there are several, they must agree.
func answerField(fields []syntax.Field) (syntax.Field, error) {
	if len(fields) == 0 {
		return syntax.Field{}, errors.New(`the board has no field named "moves", "answer" or "solution"; ` +
			"add one, or give the moves as a second argument")
	}
	differs := func(f syntax.Field) bool { return strings.TrimSpace(f.Text) != strings.TrimSpace(fields[0].Text) }
	if !slices.ContainsFunc(fields, differs) {
		return fields[0], nil
	}
	var names []string
	for _, f := range fields {
		names = append(names, syntax.Quote(f.Name))
	}
	return syntax.Field{}, fmt.Errorf("it is ambiguous which field is the answer: %s; keep only one",
		message.Truncate(strings.Join(names, " or ")))
}

// answerText returns the text of a field. A JSON list is read as it is written, unless its strings have
// escapes. Python writes arrows as those.
func answerText(field syntax.Field) string {
	var items []string
	if strings.Contains(field.Text, `\`) && json.Unmarshal([]byte(field.Text), &items) == nil &&
		!slices.Contains(items, "") {
		return strings.Join(items, ",\n")
	}
	return field.Text
}
