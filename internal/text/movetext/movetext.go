// Package movetext reads and writes lists of moves. docs/input.md describes the forms for users.
//
// [Scan] reads a list in one pass, with a bounded look ahead, so its memory use does not depend on the
// length of the list. Letters and words may be in either case, and moves need no separator.
//
//	line      = [ fence ] [ bullet ] [ label ] { item | separator } [ comment ]
//	item      = [ index ] [ phrase ] ( direction [ count ] | tile [ direction ] ) [ "." ]
//	direction = "U" | "L" | "R" | "D" | "up" | "left" | "right" | "down" | arrow
//	count     = a decimal number from 1 to 255, directly after its direction
//	tile      = a decimal number
//	label     = a few words, and ":" or "="
//	index     = "1.", "1)", "Step 1" or "Move 1:", and so on in sequence
//	phrase    = "move", "slide the blank", "move tile" and the like
//	separator = white space, a comma, a semicolon, a quote, a bracket, "*", "`", "->" or an ANSI colour
//	comment   = "#" and the rest of the line
//
// Any other word is an error, so moves are never picked out of prose.
//
// scanner.go splits the text into tokens (token.go), and markup.go reads those that only introduce moves.
// list.go decides what depends on the neighbouring tokens: whether a number is a tile or the length of
// the list, and whether a right arrow is a move or a separator.
//
// [Parse] and [Format] accept any move type that has the values of [grid.Dir], so that a long list
// need not be copied to change its type.
package movetext

import (
	"bufio"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/text/source"
	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// MaxMoves is the length of the longest list that [Scan] and [Parse] accept.
const MaxMoves = 128_000_000

// MaxCount is the largest repeat count, which is the longest straight run on any board.
const MaxCount = grid.MaxSide - 1

// A Step is one item of a list. Either all the steps of a list name a tile, or none does.
type Step struct {
	Dir   grid.Dir // 0 if a tile is given without a direction
	Count int      // how many times the move is made; 1 for a tile
	Tile  int      // the tile's number, or NoTile
	syntax.Position
}

// NoTile is the Tile of a step that is only a direction.
const NoTile = -1

// Scan calls emit for each step in text, which must have been decoded by package source. It stops at
// the first error, which is a *[syntax.Error] unless it came from text or from emit.
func Scan(text io.Reader, emit func(Step) error) error {
	return scan(bufio.NewReaderSize(text, pieceSize), emit)
}

// Parse reads a list of directions. Text with no moves gives an empty list. A list that names tiles is
// an error, because only a board can show which moves those are. Any error is a *[syntax.Error].
func Parse[Move ~uint8](text string) ([]Move, error) {
	// Short text gets a short buffer, which still holds each decoded line whole.
	buffer := bufio.NewReaderSize(source.FromString(text), min(pieceSize, utf8.UTFMax*len(text)))

	// The first pass only counts, so that a list that is too long allocates nothing large.
	total := 0
	err := scan(buffer, func(step Step) error {
		if total += step.Count; step.Tile != NoTile {
			return step.NewError(fmt.Sprintf(`"%d" is not a move: a tile means nothing without a board`, step.Tile))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	moves := make([]Move, 0, total)
	buffer.Reset(source.FromString(text))
	err = scan(buffer, func(step Step) error {
		for range step.Count {
			moves = append(moves, Move(step.Dir))
		}
		return nil
	})
	return moves, err
}

// Format returns the [Letter] of each move, as in "UULDR".
func Format[Move ~uint8](moves []Move) string {
	letters := make([]byte, len(moves))
	for i, m := range moves {
		letters[i] = Letter(grid.Dir(m))
	}
	return string(letters)
}

// Letter returns 'U', 'L', 'R' or 'D', or '?' if d is not a direction.
func Letter(d grid.Dir) byte { return "?ULRD?"[min(d, grid.Down+1)] }
