package npuzzle

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Line returns the one-line form of b, which [Parse] reads back: rows parted by
// "/", and after "->" the goal, unless that is [BlankLast].
//
//	2 8 3/1 6 4/7 0 5 -> spiral
//
// Boards are equal exactly if their lines are, so a line can be a map key.
func (b *Board) Line() string {
	if !b.exists() {
		return ""
	}
	line := appendRows(nil, b.cells, b.goal.Cols)
	switch layout, named := b.goal.layout(); {
	case !named:
		line = appendRows(append(line, " -> "...), b.goal.cells, b.goal.Cols)
	case layout != BlankLast:
		line = append(line, " -> "+layout...)
	}
	return string(line)
}

func appendRows(line []byte, cells []uint16, cols int) []byte {
	for cell, tile := range cells {
		switch {
		case cell%cols > 0:
			line = append(line, ' ')
		case cell > 0:
			line = append(line, '/')
		}
		line = strconv.AppendUint(line, uint64(tile), 10)
	}
	return line
}

// MarshalText returns the one-line form that [Board.Line] gives. The zero Board is an error.
func (b *Board) MarshalText() ([]byte, error) {
	if !b.exists() {
		return nil, errNoBoard
	}
	return []byte(b.Line()), nil
}

// noMarshalByValue keeps a Board from being lost in silence. An encoder that has a Board by
// value cannot call MarshalText, so it goes through the exported fields, and with none it
// would write {}. This gives it one, which refuses. The field is named after the method so
// that the method hides it from everyone else. (A MarshalText on the value would panic for
// a nil *Board.)
type noMarshalByValue struct{ MarshalText boardByValue }

type boardByValue struct{}

func (boardByValue) MarshalText() ([]byte, error) {
	return nil, invalid("a Board cannot be marshalled by value; hold a *Board")
}

// String returns the tiles as a grid, with a gap for the blank. Cells are as
// wide as the largest tile, and each row ends in a newline with no space before
// it. The goal is not shown; [Board.Line] has it.
func (b *Board) String() string {
	if !b.exists() {
		return ""
	}
	width := len(strconv.Itoa(len(b.cells) - 1))
	var text strings.Builder
	for _, row := range b.tiles {
		labels := make([]string, len(row))
		for col, tile := range row {
			if tile != 0 {
				labels[col] = strconv.Itoa(int(tile))
			}
			labels[col] = strings.Repeat(" ", width-len(labels[col])) + labels[col]
		}
		text.WriteString(strings.TrimRight(strings.Join(labels, " "), " "))
		text.WriteByte('\n')
	}
	return text.String()
}

// MarshalText returns the word that [Move.String] gives. An illegal value is an error.
func (m Move) MarshalText() ([]byte, error) {
	if !m.valid() {
		return nil, fmt.Errorf("%w: %v is no direction", ErrIllegalMove, m)
	}
	return []byte(m.String()), nil
}

// MarshalText returns the letters that [Moves.String] gives. An illegal value
// among the moves is an error.
func (ms Moves) MarshalText() ([]byte, error) {
	if i := slices.IndexFunc(ms, func(m Move) bool { return !m.valid() }); i >= 0 {
		return nil, fmt.Errorf("%w: move %d is %v, which is no direction", ErrIllegalMove, i+1, ms[i])
	}
	return []byte(ms.String()), nil
}

// Compact returns a letter for each run of one direction, with its count if that is not 1, as in
// "U2LDR". [ParseMoves] reads it.
func (ms Moves) Compact() string {
	var text []byte
	for len(ms) > 0 {
		run := 1
		for run < len(ms) && ms[run] == ms[0] {
			run++
		}
		text = append(text, ms[0].letter())
		if run > 1 {
			text = strconv.AppendInt(text, int64(run), 10)
		}
		ms = ms[run:]
	}
	return string(text)
}
