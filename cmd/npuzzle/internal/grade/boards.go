package grade

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/format"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/input"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/text"
	"github.com/npuzzle/npuzzle/internal/text/movetext"
	"github.com/npuzzle/npuzzle/internal/text/source"
	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// ReadSolution is like Read, but also reads a solution that is given as its boards, with or without
// start. Each board must be one step in the metric from the one before, and is played as a tile.
//
// Boards and lists of tiles are both made of numbers. The text is read as boards only if it does not
// start with directions or with legal moves of tiles, and does start with boards of the right size.
func ReadSolution(ctx context.Context, in *source.Source, start *npuzzle.Board, m format.Metric, p Player) error {
	if startsWithMoves(in, start, m) || !startsWithBoards(in, start) {
		return Read(ctx, in, p)
	}
	path := boardPath{board: start.Clone(), metric: m, player: p}
	return path.read(ctx, in)
}

// peek returns a reader of the first part of in that consumes nothing.
func peek(in *source.Source) io.Reader {
	return io.LimitReader(&source.Lookahead{Source: in}, syntax.MaxText)
}

// startsWithMoves reports whether in starts with a direction, or with tiles that can move on start.
func startsWithMoves(in *source.Source, start *npuzzle.Board, m format.Metric) bool {
	errMoves, errIllegal := errors.New("these are moves"), errors.New("this tile cannot move")
	b, cells, tiles := start.Clone(), shapeOf(start).Cells(), 0
	err := movetext.Scan(peek(in), func(step movetext.Step) error {
		if tiles++; step.Tile == movetext.NoTile || tiles > 2*cells {
			return errMoves
		}
		slides := slidesOf(b, step.Tile, m)
		if len(slides) == 0 {
			return errIllegal
		}
		return b.Apply(slides[0])
	})
	return err == nil || errors.Is(err, errMoves)
}

// startsWithBoards reports whether in starts with a board of the same size as start. The second board
// counts too, so that a mistake in the first is reported as one, and so does a chain of boards on one line.
func startsWithBoards(in *source.Source, start *npuzzle.Board) bool {
	scanner := text.NewScanner(source.New(peek(in)))
	scanner.Size, scanner.HasDefaultGoal = shapeOf(start), true
	for range 2 {
		b, err := nextBoard(scanner, start)
		if err == nil && b.Shape == scanner.Size || errors.Is(err, syntax.ErrSecondArrow) {
			return true
		}
	}
	return false
}

// nextBoard is scanner.Next, but also accepts repeated tiles unless the puzzle is plain.
func nextBoard(scanner *text.Scanner, puzzle *npuzzle.Board) (syntax.Board, error) {
	b, err := scanner.Next()
	if err != nil && b.Grid != nil && !format.IsPlain(puzzle) && syntax.CheckBlanks(b.AsStart().Tiles) == "" {
		b.Grid, err = b.AsStart(), nil
	}
	if b.Goal.Grid != nil && b.Goal.Grid.Open != nil { // It cannot be a step.
		b.Goal = syntax.Goal{}
	}
	return b, err
}

// A boardPath follows a solution that is given as boards.
type boardPath struct {
	board  *npuzzle.Board // after the steps so far
	metric format.Metric
	player Player
	boards int // the number that have been read
	steps  int
}

func (p *boardPath) read(ctx context.Context, in *source.Source) error {
	goal, hasWords := p.board.Goal(), startsWithWords(in)
	scanner := text.NewScanner(in)
	scanner.Size, scanner.HasDefaultGoal = shapeOf(p.board), true
	var last syntax.Board
	for ctx.Err() == nil {
		b, err := nextBoard(scanner, p.board)
		if errors.Is(err, io.EOF) {
			return p.finish(last, hasWords)
		}
		if err != nil {
			return input.AsParseError(err, npuzzle.ErrInvalidBoard)
		}
		if err := p.add(b.Grid); err != nil {
			return err
		}
		// The scanner takes a board after an arrow for a goal. If it is not the goal, it is a step.
		if last = b; b.Goal.Grid != nil && !hasTiles(goal, b.Goal.Grid) {
			if err := p.add(b.Goal.Grid); err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}

// finish ends the path, whose last board is given. hasWords says whether there is text around the boards.
func (p *boardPath) finish(last syntax.Board, hasWords bool) error {
	// A last step that is called the goal was taken for the goal of the board before it. In the one-line
	// form of a board with its own goal, it is just that.
	if goal := last.Goal.Grid; goal != nil && !hasTiles(p.board, goal) {
		isOwnGoal := strings.Count(p.board.Line(), "/") >= goal.Rows
		if goal.Line > last.Line || goal.Line == last.Line && !isOwnGoal {
			return p.add(goal)
		}
	}
	if p.steps == 0 && hasWords && last.Grid != nil && !p.board.IsWinner() {
		err := last.NewError("this board is the start, and no other follows it")
		return input.AsParseError(err, npuzzle.ErrIllegalMove)
	}
	return nil
}

// startsWithWords reports whether the first lines of in have any word but the name of a goal.
func startsWithWords(in *source.Source) bool {
	head, _ := io.ReadAll(io.LimitReader(peek(in), 4<<10)) // The scanner reports any error.
	words := strings.FieldsFunc(string(head), func(r rune) bool { return !unicode.IsLetter(r) })
	return slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(grid.Layouts, word) })
}

// add plays the step that leads to next.
func (p *boardPath) add(next *syntax.Grid) error {
	if p.boards++; p.boards == 1 && hasTiles(p.board, next) {
		return nil
	}
	if next.Shape == shapeOf(p.board) {
		blank := slices.Index(next.Tiles, 0)
		row, col := blank/next.Cols, blank%next.Cols
		tile := p.board.At(row, col)
		if slide := p.board.Slide(row, col); p.metric.IsStep(slide) && hasTiles(p.board, next) {
			p.player.PlayTile(TileMove{Tile: tile, blank: slide[0]})
			p.steps++
			return nil
		}
	}
	previous := "the board before it"
	if p.boards == 1 {
		previous = "the start"
	}
	cause := fmt.Sprintf("this board is not one %s from %s", p.metric.Unit(), previous)
	return input.AsParseError(next.NewError(cause), npuzzle.ErrIllegalMove)
}

func shapeOf(b *npuzzle.Board) (shape grid.Shape) {
	shape.Rows, shape.Cols = b.Size()
	return shape
}

// hasTiles reports whether b has the arrangement g.
func hasTiles(b *npuzzle.Board, g *syntax.Grid) bool {
	if g.Shape != shapeOf(b) {
		return false
	}
	for cell, tile := range g.Tiles {
		if b.At(cell/g.Cols, cell%g.Cols) != int(tile) {
			return false
		}
	}
	return true
}
