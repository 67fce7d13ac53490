package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/npuzzle/npuzzle"
)

var checkCommand = command{
	name:      "check",
	arguments: "BOARD|FILE MOVES|FILE|-",
	summary:   "Replay moves on a board",
	details: `It says solved (exit status 0), not solved, or which move is illegal (both 1).
Moves are letters or words, with counts: UULDR, "u2 l d r", "up, left".`,
	example: "npuzzle check '2 8 3/1 6 4/7 0 5 -> spiral' UULDR",
	define: func(a *app, flags *flag.FlagSet) action {
		c := &checking{app: a}
		c.boards.define(flags)
		c.boards.defineSize(flags, flatSize)
		c.notation.define(flags)
		return c.run
	},
}

// checking is a run of the check command.
type checking struct {
	*app
	boards   boardFlags
	notation notation
}

// A replay follows the moves under one notation.
type replay struct {
	notation notation
	board    *npuzzle.Board
	made     int
	illegal  npuzzle.Move // as written; 0 while all have been legal
}

func (r *replay) play(written npuzzle.Moves) {
	for i, m := range r.notation.convert(written) {
		if r.illegal != 0 {
			return
		}
		if r.made++; !r.board.Move(m) {
			r.illegal = written[i]
		}
	}
}

func (r *replay) solved() bool { return r.illegal == 0 && r.board.IsWinner() }

func (r *replay) verdict() string {
	switch {
	case r.solved():
		return "solved in " + count(r.made, "move")
	case r.illegal == 0:
		return fmt.Sprintf("not solved: after %s the board is %s", count(r.made, "move"), brief(r.board.Line()))
	case r.notation == tileNotation:
		return fmt.Sprintf("move %d is illegal: no tile can go %v", r.made, r.illegal)
	}
	return fmt.Sprintf("move %d is illegal: the blank cannot go %v", r.made, r.illegal)
}

func (c *checking) run(ctx context.Context, args []string) error {
	if len(args) != 2 || args[0] == "-" && args[1] == "-" {
		return errors.New("check takes a board and its moves, each in quotes if it has spaces; only one can be -")
	}
	if err := c.boards.settle(ctx); err != nil {
		return err
	}
	b, err := c.boards.only(ctx, c.in, args[0])
	if err != nil {
		return err
	}
	asked, other := &replay{notation: blankNotation, board: b}, &replay{notation: tileNotation, board: b.Clone()}
	if c.notation == tileNotation {
		asked, other = other, asked
	}
	text, err := open(c.in, args[1])
	if err != nil {
		return err
	}
	defer func() { _ = text.Close() }() // it was only read
	if err := readMoves(ctx, text, asked.play, other.play); err != nil {
		return text.blame(args[1], err)
	}
	verdict := asked.verdict() + "\n"
	if !asked.solved() {
		c.raise(statusUnsolved)
		if other.solved() {
			verdict += fmt.Sprintf("the moves do solve it under --notation %s\n", other.notation)
		}
	}
	return c.print(verdict)
}

// readMoves parses a list a piece at a time, so that its length costs no memory.
func readMoves(ctx context.Context, r io.Reader, players ...func(npuzzle.Moves)) error {
	line, column, total := 1, 1, 0
	for piece := range pieces(ctx, r, splitMoves) {
		if piece.err != nil {
			return piece.err
		}
		// Moves are ASCII, so this is all that UTF-16 needs.
		text := strings.NewReplacer("\x00", "", "\xff\xfe", "", "\xfe\xff", "").Replace(piece.text)
		moves, err := npuzzle.ParseMoves(text)
		if fault := (*npuzzle.ParseError)(nil); errors.As(err, &fault) {
			if fault.Line == 1 {
				fault.Column += column - 1
			}
			fault.Line += line - 1
			return fault
		}
		if total += len(moves); total > mostMoves {
			return fmt.Errorf("line %d: the list goes beyond %d moves", line, mostMoves)
		}
		for _, play := range players {
			play(moves)
		}
		if end := strings.LastIndexByte(text, '\n'); end >= 0 {
			line, column, text = line+strings.Count(text, "\n"), 1, text[end+1:]
		}
		column += utf8.RuneCountInString(text)
	}
	return ctx.Err()
}

// splitMoves cuts after the last line or, in a long one, before its last move. A
// move's letter stands only at the start of a word, so that splits none.
func splitMoves(data []byte, atEOF bool) (advance int, token []byte, err error) {
	end := bytes.LastIndexByte(data, '\n') + 1
	if atEOF {
		end = len(data)
	} else if beforeComment, _, _ := bytes.Cut(data, []byte("#")); end == 0 {
		end = bytes.LastIndexAny(beforeComment, "udlrUDLR")
	}
	if end <= 0 {
		return 0, nil, nil
	}
	return end, data[:end], nil
}
