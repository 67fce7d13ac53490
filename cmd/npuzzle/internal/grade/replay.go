// Package grade judges a user's answer to a puzzle.
//
// An answer is read as moves (moves.go) or as the board after each move (boards.go), from an argument, a
// line of a file (lines.go) or a record (records.go).
//
// A [Replay] applies moves to a board and finds the first illegal one. An [Attempt] replays the same
// moves in two notations, to detect an answer that was written in the other one. [Attempt.Review]
// compares the answer with an optimal solution and finds the moves that were mistakes.
package grade

import (
	"fmt"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/format"
)

// A Replay applies moves to a board until one is illegal, and ignores all the moves after that.
// It is a Player. Set the exported fields before the first move.
type Replay struct {
	Board     *npuzzle.Board // modified by each legal move
	Notation  format.Notation
	Metric    format.Metric
	KeepMoves bool // whether to store the moves for Moves; there may be millions

	moves    npuzzle.Moves
	tried    int
	length   int
	lastMove npuzzle.Move
	illegal  string // why the last move tried was illegal, or "" if all were legal
}

// Moves returns the legal moves, as moves of the blank. It returns nil unless KeepMoves is set.
func (r *Replay) Moves() npuzzle.Moves { return r.moves }

// Tried returns the number of moves played, up to and including the first illegal one.
func (r *Replay) Tried() int { return r.tried }

// Length returns the length of the legal moves in r.Metric.
func (r *Replay) Length() int { return r.length }

// Solved reports whether every move was legal and the board is at its goal.
func (r *Replay) Solved() bool { return r.Verdict() == Solved }

// Play applies moves that are written as directions in r.Notation.
func (r *Replay) Play(directions npuzzle.Moves) {
	for i, m := range r.Notation.Convert(directions) {
		if r.illegal != "" {
			return
		}
		r.tried++
		switch {
		case r.Board.Move(m):
			r.record(m)
		case r.Notation == format.Tile:
			r.illegal = fmt.Sprintf("no tile can go %v", directions[i])
		default:
			r.illegal = fmt.Sprintf("the blank cannot go %v", directions[i])
		}
	}
}

// PlayTile moves a tile towards the blank. In the multi-tile metric the tile may push others ahead
// of it; otherwise it must be next to the blank.
func (r *Replay) PlayTile(m TileMove) {
	if r.illegal != "" {
		return
	}
	r.tried++
	if rows, cols := r.Board.Size(); m.Tile < 1 || m.Tile >= rows*cols {
		r.illegal = fmt.Sprintf("there is no tile %d", m.Tile)
		return
	}
	slide := r.Board.Slide(r.Board.Find(m.Tile))
	if r.illegal = r.checkSlide(m, slide); r.illegal != "" {
		_ = r.Board.Apply(slide.Inverse()) // undoing moves is always legal
		return
	}
	for _, move := range slide {
		r.record(move)
	}
}

// checkSlide returns why m is illegal, or "" if it is legal. slide is the moves that the blank makes
// to reach m's tile, and is empty if the two are not in the same row or column.
func (r *Replay) checkSlide(m TileMove, slide npuzzle.Moves) string {
	if len(slide) == 0 || len(slide) > 1 && r.Metric != format.MultiTile {
		return fmt.Sprintf("tile %d is not next to the blank", m.Tile)
	}
	blankDirection, tileDirection := slide[0], slide[0].Opposite()
	switch {
	case m.Direction == 0:
		return ""
	case r.Notation == format.Blank && m.Direction != blankDirection:
		return fmt.Sprintf("for tile %d the blank goes %v, not %v", m.Tile, blankDirection, m.Direction)
	case r.Notation != format.Blank && m.Direction != tileDirection:
		return fmt.Sprintf("tile %d can go only %v, not %v", m.Tile, tileDirection, m.Direction)
	}
	return ""
}

// record counts a legal move of the blank.
func (r *Replay) record(m npuzzle.Move) {
	if r.Metric != format.MultiTile || m != r.lastMove {
		r.length++
	}
	r.lastMove = m
	if r.KeepMoves {
		r.moves = append(r.moves, m)
	}
}

// A Verdict is the result of an answer, in one word.
type Verdict string

// The values of the field "verdict".
const (
	Solved     Verdict = "solved"
	Unfinished Verdict = "unfinished" // every move is legal, but the board is not at its goal
	Illegal    Verdict = "illegal"
	Unreadable Verdict = "unreadable" // the board or the answer could not be read, so there is no Replay
)

// Verdict says whether the moves solved the board, left it unsolved, or included an illegal move.
func (r *Replay) Verdict() Verdict {
	switch {
	case r.illegal != "":
		return Illegal
	case r.Board.IsWinner():
		return Solved
	}
	return Unfinished
}

// Describe returns the verdict as a sentence.
func (r *Replay) Describe() string {
	switch r.Verdict() {
	case Solved:
		return "solved in " + r.Metric.Count(r.length)
	case Unfinished:
		return fmt.Sprintf("not solved: after %s the board is %s",
			r.Metric.Count(r.length), format.Truncate(r.Board.Line()))
	}
	return fmt.Sprintf("move %d is illegal: %s", r.tried, r.illegal)
}
