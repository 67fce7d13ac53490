package syntax

import (
	"bytes"
	"fmt"
	"slices"
)

// This file reads repeated tiles and partial goals. A grid that does not have each tile once is a mistake,
// unless it is a goal, or the start of one that is written out. So a parser cannot judge such a grid by itself.

// A Loose describes a grid that does not have each tile once, and has not been matched yet.
type Loose struct {
	Err *Error // what is wrong with it as an ordinary board

	// Letters has the lower-case letter on each cell, '*' for "*" or "?", and otherwise 0. Where it is not
	// 0, the grid's Tiles have the letter's value as a hex digit, or 0.
	Letters []byte
}

const letterX = 'x' - 'a' + 1

// Match returns a board and its goal as plain tiles and open cells, or an error if the goal names tiles that
// the board does not have. Both must have the same shape.
func Match(start, goal *Grid) (_, _ *Grid, err *Error) {
	if start.Loose == nil && goal.Loose == nil {
		return start, goal, nil
	}
	tiles := start.AsStart()
	switch cause := CheckBlanks(tiles.Tiles); {
	case cause == SeveralBlanks && goal.Loose != nil: // Repeats are meant, so only the blanks are wrong.
		return nil, nil, start.NewError(cause)
	case cause != "":
		return nil, nil, start.Loose.Err.plain()
	}
	wanted := goal.AsGoal(tiles)
	spare := map[uint16]int{}
	for _, tile := range tiles.Tiles {
		spare[tile]++
	}
	for cell, tile := range wanted.Tiles {
		if wanted.Open != nil && wanted.Open[cell] {
			continue
		}
		if spare[tile]--; spare[tile] >= 0 {
			continue
		}
		switch {
		case goal.Loose == nil:
			return nil, nil, start.Loose.Err.plain()
		case start.Loose == nil && wanted.Open == nil:
			return nil, nil, goal.Loose.Err.plain()
		case tile == 0:
			return nil, nil, goal.NewError("in the goal, " + SeveralBlanks)
		}
		return nil, nil, goal.NewError(TooMany(int(tile)))
	}
	return tiles, wanted, nil
}

// TooMany returns the cause of the error for a goal that names a tile too often.
func TooMany(tile int) string {
	return fmt.Sprintf("the goal has %s more often than the board does", TileName(tile))
}

// HasMarks reports whether g is loose, and has a mark that may be an open cell.
func (g *Grid) HasMarks() bool { return g.Loose != nil && bytes.ContainsAny(g.Loose.Letters, "*x") }

// AsStart returns the tiles of a grid that is a start. An x is a letter if the other tiles are, and if something
// else is the blank.
func (g *Grid) AsStart() *Grid {
	if g.Loose == nil {
		return g
	}
	hasOtherBlank := false
	for cell, letter := range g.Loose.Letters {
		hasOtherBlank = hasOtherBlank || letter == '*' || letter == 0 && g.Tiles[cell] == 0
	}
	start := g.spelled(g.IsLetters, g.IsLetters && hasOtherBlank)
	start.Open = nil
	return start
}

// AsGoal returns the tiles and the open cells of the goal of a start, whose letters it follows. Two or more
// marks are open cells, and so is one beside a written blank.
func (g *Grid) AsGoal(start *Grid) *Grid {
	if g.Loose == nil {
		return g
	}
	goal := g.spelled(start.IsLetters, start.IsLetters && slices.Contains(start.Tiles, letterX))
	if CheckBlanks(goal.Tiles) != SeveralBlanks || !slices.Contains(goal.Open, true) {
		goal.Open = nil
	}
	return goal
}

// spelled returns a copy of a loose grid in which letters are tiles from a for 1, if it has letters. Its open
// cells are those that have a mark, and hold 0.
func (g *Grid) spelled(hasLetters, xIsLetter bool) *Grid {
	result := *g
	result.Loose, result.Tiles, result.Open = nil, slices.Clone(g.Tiles), make([]bool, len(g.Tiles))
	for cell, letter := range g.Loose.Letters {
		switch {
		case letter == '*', letter == 'x' && !xIsLetter:
			result.Open[cell] = true
		case letter != 0 && (hasLetters || letter > 'f'):
			result.Tiles[cell] = uint16(letter-'a') + 1
		}
	}
	return &result
}

// plain returns a copy of e that offers no other reading.
func (e *Error) plain() *Error { return &Error{Position: e.Position, Cause: e.Cause, Kind: e.Kind} }
