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
	"cmp"
	"fmt"
	"slices"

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
	cost     int64
	lastMove npuzzle.Move
	illegal  string // why the last move tried was illegal, or "" if all were legal
}

// Moves returns the legal moves, as moves of the blank. It returns nil unless KeepMoves is set.
func (r *Replay) Moves() npuzzle.Moves { return r.moves }

// Tried returns the number of moves played, up to and including the first illegal one.
func (r *Replay) Tried() int { return r.tried }

// Length returns the length of the legal moves in r.Metric.
func (r *Replay) Length() int { return r.length }

// Cost returns the cost of the legal moves.
func (r *Replay) Cost() int64 { return r.cost }

// Solved reports whether every move was legal and the board is at its goal.
func (r *Replay) Solved() bool { return r.Verdict() == Solved }

// Play applies moves that are written as directions in r.Notation.
func (r *Replay) Play(directions npuzzle.Moves) {
	for i, m := range r.Notation.Convert(directions) {
		if r.illegal != "" {
			return
		}
		r.tried++
		switch cost := format.MoveAndCost(r.Board, m); {
		case cost > 0:
			r.record(m, cost)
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
	slides := slidesOf(r.Board, m.Tile, r.Metric)
	wanted := m.Direction
	if r.Notation != format.Blank {
		wanted = wanted.Opposite()
	}
	if wanted = cmp.Or(m.blank, wanted); len(slides) > 1 && wanted != 0 { // The tile repeats.
		i := slices.IndexFunc(slides, func(slide npuzzle.Moves) bool { return slide[0] == wanted })
		slides = slides[max(i, 0):][:1]
	}
	if r.illegal = r.checkSlides(m, slides); r.illegal == "" {
		for _, move := range slides[0] {
			r.record(move, format.MoveAndCost(r.Board, move))
		}
	}
}

// slidesOf returns the moves of the blank that would slide a tile in one step of the metric. There is a list
// for each direction in which it has a copy, and that takes the nearest.
func slidesOf(b *npuzzle.Board, tile int, metric format.Metric) (slides []npuzzle.Moves) {
	rows, cols := b.Size()
	steps := [...][2]int{npuzzle.Up: {-1, 0}, npuzzle.Left: {0, -1}, npuzzle.Right: {0, 1}, npuzzle.Down: {1, 0}}
	for m, step := range steps {
		row, col := b.Find(0)
		for length := 1; m > 0 && (length == 1 || metric == format.MultiTile); length++ {
			if row, col = row+step[0], col+step[1]; row < 0 || row >= rows || col < 0 || col >= cols {
				break
			}
			if b.At(row, col) == tile {
				slides = append(slides, slices.Repeat(npuzzle.Moves{npuzzle.Move(m)}, length))
				break
			}
		}
	}
	return slides
}

// checkSlides returns why m is illegal, or "" if it is legal, given the slides that would move its tile.
func (r *Replay) checkSlides(m TileMove, slides []npuzzle.Moves) string {
	switch {
	case len(slides) > 1:
		return fmt.Sprintf("several tiles are numbered %d; add the direction, as in %[1]dU", m.Tile)
	case len(slides) == 0 && (m.Tile == 0 || !slices.Contains(slices.Concat(r.Board.Rows()...), m.Tile)):
		return fmt.Sprintf("there is no tile %d", m.Tile)
	case len(slides) == 0:
		return fmt.Sprintf("tile %d is not next to the blank", m.Tile)
	}
	blankDirection, tileDirection := slides[0][0], slides[0][0].Opposite()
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
func (r *Replay) record(m npuzzle.Move, cost int) {
	r.cost += int64(cost)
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
		if format.HasCosts(r.Board) {
			return fmt.Sprintf("solved in %s, at a cost of %d", r.Metric.Count(r.length), r.cost)
		}
		return "solved in " + r.Metric.Count(r.length)
	case Unfinished:
		return fmt.Sprintf("not solved: after %s the board is %s",
			r.Metric.Count(r.length), format.Truncate(r.Board.Line()))
	}
	return fmt.Sprintf("move %d is illegal: %s", r.tried, r.illegal)
}
