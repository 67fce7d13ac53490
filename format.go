package npuzzle

import (
	"fmt"
	"strconv"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/text/movetext"
	"github.com/npuzzle/npuzzle/internal/text/oneline"
	"github.com/npuzzle/npuzzle/internal/text/syntax"
)

// Line returns b on one line, in a form that [Parse] reads back. Rows are separated by "/". The goal
// follows "->", unless it is [BlankLast], with "*" for [Any]. Any costs come last, as "heavy" if each tile costs
// its number, and otherwise as a list of those that are not 1:
//
//	2 8 3/1 6 4/7 0 5 -> spiral
//	2 3 6/1 0 7/4 8 5 costs heavy
//	6 4 1/2 8 3/0 7 5 -> 1 2 3/* * */* * * costs 4=30 8=30
//
// Two boards are equal if and only if their lines are equal, so a line can serve as a map key.
func (b *Board) Line() string {
	if !b.exists() {
		return ""
	}
	var goal syntax.Goal
	if b.goal.layout == "" {
		a := b.goal.arrangement()
		goal.Grid = &syntax.Grid{Tiles: a.numbers, Open: a.open}
	} else if b.goal.layout != BlankLast {
		goal.Layout = string(b.goal.layout)
	}
	return oneline.Format(&syntax.Grid{Shape: b.goal.Shape, Tiles: b.goal.numbers(b.cells)}, goal, b.goal.costsText())
}

// costsText returns the costs as they are written, or nil if they are all 1.
func (g *goalState) costsText() *syntax.Costs {
	if !g.hasCosts() {
		return nil
	}
	costs := &syntax.Costs{IsHeavy: true}
	for tile, cost := range g.rules.Costs {
		number := g.number(uint16(tile))
		if costs.IsHeavy = costs.IsHeavy && int(cost) == number; cost > 1 {
			costs.Listed = append(costs.Listed, syntax.TileCost{Tile: number, Cost: int(cost)})
		}
	}
	return costs
}

// MarshalText returns the same text as [Board.Line], which is therefore also a board's form in JSON.
// It returns an error for a nil or zero Board.
func (b *Board) MarshalText() ([]byte, error) {
	if !b.exists() {
		return nil, errNoBoard
	}
	return []byte(b.Line()), nil
}

// noMarshalByValue is embedded in Board to make encoding a Board by value an error.
//
// Board.MarshalText has a pointer receiver, so that it accepts a nil *Board. An encoder that holds a
// Board by value cannot call it, and would silently write {} for a struct with no exported fields. This
// struct gives Board one exported field, whose encoding fails. The field is named MarshalText so that
// the method of the same name hides it from all other code.
type noMarshalByValue struct{ MarshalText failingMarshaler }

type failingMarshaler struct{}

func (failingMarshaler) MarshalText() ([]byte, error) {
	return nil, invalidBoard("a Board cannot be marshalled by value; use a *Board")
}

var moveNames = [...]string{Up: "up", Left: "left", Right: "right", Down: "down"}

// String returns "up", "left", "right" or "down". Any other value is written in the form "Move(7)".
func (m Move) String() string {
	if !m.valid() {
		return fmt.Sprintf("Move(%d)", uint8(m))
	}
	return moveNames[m]
}

// MarshalText returns the same word as [Move.String]. If m is not one of the four moves, it returns
// an error that wraps [ErrIllegalMove].
func (m Move) MarshalText() ([]byte, error) {
	if !m.valid() {
		return nil, fmt.Errorf("%w: %v is not a direction", ErrIllegalMove, m)
	}
	return []byte(m.String()), nil
}

// String returns one letter for each move, as in "UULDR". A value that is not one of the four moves
// is written as "?".
func (ms Moves) String() string { return movetext.Format(ms) }

// Compact is like [Moves.String], but writes a run of equal moves as a letter and a count, as in
// "U2LDR". No count is above 255. [ParseMoves] reads this form too.
func (ms Moves) Compact() string {
	var text []byte
	for len(ms) > 0 {
		run := 1
		for run < min(len(ms), movetext.MaxCount) && ms[run] == ms[0] {
			run++
		}
		text = append(text, movetext.Letter(grid.Dir(ms[0])))
		if run > 1 {
			text = strconv.AppendInt(text, int64(run), 10)
		}
		ms = ms[run:]
	}
	return string(text)
}

// MarshalText returns the same letters as [Moves.String]. If any value is not one of the four moves,
// it returns an error that wraps [ErrIllegalMove].
func (ms Moves) MarshalText() ([]byte, error) {
	for i, m := range ms {
		if !m.valid() {
			return nil, illegalMove(i, m)
		}
	}
	return []byte(ms.String()), nil
}
