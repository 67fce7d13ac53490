package main

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"fmt"
	"strconv"
	"strings"

	"github.com/npuzzle/npuzzle"
)

var playCommand = command{
	name:      "play",
	arguments: "[BOARD|FILE]",
	summary:   "Play the game",
	details:   gameHelp,
	example:   "npuzzle play '4 1 3/7 2 6/0 5 8'",
	define: func(a *app, _ *flag.FlagSet) action {
		return func(ctx context.Context, args []string) error {
			b, err := npuzzle.New(4)
			if len(args) > 1 {
				return errors.New("play takes one board; put it in quotes")
			}
			if len(args) == 1 {
				b, err = new(boardFlags).only(nil, args[0])
			}
			if err != nil {
				return err
			}
			return a.converse(ctx, b)
		}
	},
}

const (
	gameHelp = "u, d, l and r move the blank; done ends the game."
	prompt   = "Enter command (u,d,l,r):"
)

func (a *app) converse(ctx context.Context, b *npuzzle.Board) error {
	if err := a.print(draw(b) + "Enter command or 'done' to finish\n" + prompt); err != nil {
		return err
	}
	for lines := bufio.NewScanner(a.in); lines.Scan() && ctx.Err() == nil; {
		if strings.EqualFold(strings.TrimSpace(lines.Text()), "done") {
			break
		}
		reply := gameHelp + "\n"
		if m := new(npuzzle.Move); m.UnmarshalText(lines.Bytes()) == nil {
			b.Move(*m)
			if reply = draw(b); b.IsWinner() {
				reply += "WINNING BOARD!!\n\n"
			}
		}
		if err := a.print(reply + prompt); err != nil {
			return err
		}
	}
	return nil
}

// draw returns the board with a space after every cell, and an empty line below.
func draw(b *npuzzle.Board) string {
	rows, cols := b.Size()
	width := cols * (len(strconv.Itoa(rows*cols-1)) + 1)
	var text strings.Builder
	for row := range strings.Lines(b.String()) {
		fmt.Fprintf(&text, "%-*s\n", width, strings.TrimSuffix(row, "\n"))
	}
	return text.String() + "\n"
}
