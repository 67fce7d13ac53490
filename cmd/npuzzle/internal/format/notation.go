package format

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/npuzzle/npuzzle"
)

// This file reads, writes and counts moves in the ways that the --notation, --compact and
// --metric flags select.
//
// The library always describes a move by the direction in which the blank goes. Players often give
// the direction of the tile instead, or the tile's number.

// A Notation is a way of writing a move.
type Notation string

// The values of --notation.
const (
	Blank  Notation = "blank"  // the direction in which the blank moves
	Tile   Notation = "tile"   // the direction in which the tile moves
	Number Notation = "number" // the number of the tile that moves
)

// Convert translates moves of the blank into directions in this notation. It is its own inverse.
func (n Notation) Convert(moves npuzzle.Moves) npuzzle.Moves {
	if n == Tile {
		return moves.Opposite()
	}
	return moves
}

// A Style says how to write a list of moves.
type Style struct {
	Notation Notation
	Compact  bool // write a repeated direction with a count, as in U2LDR; not for Number
}

// Format returns moves as text. They must be legal on b, which is not modified.
func (s Style) Format(b *npuzzle.Board, moves npuzzle.Moves) string {
	switch {
	case s.Compact:
		return s.Notation.Convert(moves).Compact()
	case s.Notation != Number:
		return s.Notation.Convert(moves).String()
	}
	var text []byte
	b = b.Clone()
	for _, m := range moves {
		row, col := b.Find(0)
		b.Move(m)
		tile := b.At(row, col)
		if text = strconv.AppendInt(text, int64(tile), 10); isNextTo(b, row, col, tile) {
			text = append(text, npuzzle.Moves{m.Opposite()}.String()...) // The number alone would be ambiguous.
		}
		text = append(text, ' ')
	}
	return strings.TrimSuffix(string(text), " ")
}

// isNextTo reports whether a cell has a copy of a tile beside it.
func isNextTo(b *npuzzle.Board, row, col, tile int) bool {
	rows, cols := b.Size()
	return row > 0 && b.At(row-1, col) == tile || row+1 < rows && b.At(row+1, col) == tile ||
		col > 0 && b.At(row, col-1) == tile || col+1 < cols && b.At(row, col+1) == tile
}

// MoveAndDescribe makes the legal move m on b, and returns what the tile did, as in "tile 6 down".
func MoveAndDescribe(b *npuzzle.Board, m npuzzle.Move) string {
	row, col := b.Find(0)
	b.Move(m)
	return fmt.Sprintf("tile %d %v", b.At(row, col), m.Opposite())
}

// FormatChoices returns moves that are each legal on b by themselves: a letter or a tile for each.
func (n Notation) FormatChoices(b *npuzzle.Board, moves npuzzle.Moves) string {
	texts, separator := make([]string, len(moves)), ""
	for i := range moves {
		texts[i] = Style{Notation: n}.Format(b, moves[i:i+1])
	}
	if n == Number {
		separator = " "
	}
	return strings.Join(texts, separator)
}
