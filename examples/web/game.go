//go:build js

package main

import (
	"fmt"
	"slices"

	"github.com/npuzzle/npuzzle"
)

// A game is one board and the player's progress on it.
type game struct {
	address string // the part of the URL after "#", which identifies the game
	title   string // empty except for a daily puzzle
	start   *npuzzle.Board
	board   *npuzzle.Board
	saved   string // the progress as it was last loaded or saved
	progress
}

// progress is the part of a game that is saved in the browser.
type progress struct {
	Par      int             // the length of an optimal solution, or 0 if it is not known
	History  []npuzzle.Moves // one entry for each click or key press
	Assisted bool            // whether Solve made any of them
	Unaided  int             // if so, the number of entries before its first
	SavedAt  int64           // in milliseconds since 1970
}

func newGame(address string, start *npuzzle.Board, par int) *game {
	return &game{address: address, start: start, board: start.Clone(), progress: progress{Par: par}}
}

func (g *game) moveCount() int { return len(slices.Concat(g.History...)) }

// slide slides a tile towards the blank, with any tiles between them. It reports whether anything moved.
// Nothing does once the game is won.
func (g *game) slide(tile int) bool {
	if g.board.IsWinner() {
		return false
	}
	moves := g.board.Slide(g.board.Find(tile))
	if len(moves) > 0 {
		g.History = append(g.History, moves)
	}
	return len(moves) > 0
}

// move is like slide, for one move of the blank.
func (g *game) move(move npuzzle.Move) bool {
	tiles, err := g.board.TilesMoved(npuzzle.Moves{move})
	return err == nil && g.slide(tiles[0])
}

// assist makes a move for Solve.
func (g *game) assist(move npuzzle.Move) {
	if !g.Assisted {
		g.Assisted, g.Unaided = true, len(g.History)
	}
	g.move(move)
}

// undo takes back the last click or key press, and reports whether there was one.
func (g *game) undo() bool {
	last := len(g.History) - 1
	if last < 0 || g.board.Apply(g.History[last].Inverse()) != nil {
		return false
	}
	g.History = g.History[:last]
	g.Assisted = g.Assisted && last > g.Unaided
	return true
}

// restart takes back every move, and reports whether there was one.
func (g *game) restart() (moved bool) {
	for g.undo() {
		moved = true
	}
	return moved
}

// result describes a game that is won.
func (g *game) result() string {
	count := fmt.Sprintf("%d moves", g.moveCount())
	if g.moveCount() == 1 {
		count = "1 move"
	}
	switch {
	case g.Assisted:
		return "Finished with the solver's help, in " + count + "."
	case g.moveCount() == g.Par:
		return "Solved in " + count + ": par!"
	}
	return "Solved in " + count + "."
}

// goalName describes the goal, or returns "" if it is the usual one.
func (g *game) goalName() string {
	goal := g.board.Goal()
	rows, cols := goal.Size()
	is := func(layout npuzzle.Layout) bool {
		standard, err := npuzzle.NewRect(rows, cols, layout)
		return err == nil && goal.Equal(standard)
	}
	switch {
	case is(npuzzle.BlankLast):
		return ""
	case is(npuzzle.BlankFirst):
		return "the gap first"
	case is(npuzzle.Spiral):
		return "a spiral"
	}
	return "this pattern"
}
