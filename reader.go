package npuzzle

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"
)

// A Reader reads many boards from a stream, one to a line, in the form that
// [Board.Line] gives. "#" starts a comment.
type Reader struct {
	// Goal is for boards that name none; nil means BlankLast.
	Goal Goal

	lines *bufio.Scanner
	line  int
}

// NewReader returns a Reader that reads from r.
func NewReader(r io.Reader) *Reader {
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, 4<<20)
	return &Reader{lines: lines}
}

// Read returns the next board. After a *[ParseError], the next call goes on with
// the following board. Any other error is final, and is [io.EOF] at the end.
func (r *Reader) Read() (*Board, error) {
	for r.lines != nil && r.lines.Scan() {
		r.line++
		if text, _, _ := strings.Cut(r.lines.Text(), "#"); strings.TrimSpace(text) != "" {
			b, err := r.board(text)
			if err != nil {
				return nil, &ParseError{Line: r.line, Column: 1, Err: err}
			}
			return b, nil
		}
	}
	if r.lines != nil && r.lines.Err() != nil {
		return nil, r.lines.Err()
	}
	return nil, io.EOF
}

func (r *Reader) board(text string) (*Board, error) {
	start, named, hasGoal := strings.Cut(text, "->")
	b, err := fromLine(start)
	if err != nil {
		return nil, err
	}
	goal := r.Goal
	if strings.Contains(named, "/") {
		if goal, err = fromLine(named); err != nil {
			return nil, err
		}
	} else if hasGoal {
		goal = Layout(strings.TrimSpace(named))
	}
	return b, b.SetGoal(goal)
}

func fromLine(text string) (*Board, error) {
	var rows [][]int
	for part := range strings.SplitSeq(text, "/") {
		var row []int
		for _, word := range strings.Fields(part) {
			tile, err := strconv.Atoi(word)
			if err != nil {
				return nil, invalid(fmt.Sprintf("%q is not a tile", word))
			}
			row = append(row, tile)
		}
		rows = append(rows, row)
	}
	return FromRows(rows)
}
