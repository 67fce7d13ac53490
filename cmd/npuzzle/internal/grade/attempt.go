package grade

import (
	"context"
	"fmt"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/format"
	"github.com/npuzzle/npuzzle/internal/text/source"
)

// An Attempt is a user's answer for one board. The embedded Replay follows it in the notation that
// the user asked for. Confusing the blank's direction with the tile's is a common mistake, so a
// second Replay follows it with the directions reversed.
type Attempt struct {
	Replay
	Start *npuzzle.Board // the board before the first move

	reversed Replay
}

// NewAttempt returns an Attempt with no moves yet. It never modifies start.
func NewAttempt(start *npuzzle.Board, n format.Notation, m format.Metric, keepMoves bool) *Attempt {
	other := format.Tile
	if n == format.Tile {
		other = format.Blank
	}
	return &Attempt{
		Replay:   Replay{Board: start.Clone(), Notation: n, Metric: m, KeepMoves: keepMoves},
		Start:    start,
		reversed: Replay{Board: start.Clone(), Notation: other, Metric: m},
	}
}

// Read plays the solution in text, which may be given as moves or as boards.
func (a *Attempt) Read(ctx context.Context, text *source.Source) error {
	return ReadSolution(ctx, text, a.Start, a.Metric, a)
}

// Play applies directions in both notations.
func (a *Attempt) Play(directions npuzzle.Moves) {
	a.Replay.Play(directions)
	a.reversed.Play(directions)
}

// PlayTile moves a tile in both notations.
func (a *Attempt) PlayTile(m TileMove) {
	a.Replay.PlayTile(m)
	a.reversed.PlayTile(m)
}

// NotationHint suggests the other notation if the moves solve the board only in that one.
// Otherwise it returns "".
func (a *Attempt) NotationHint() string {
	if a.Solved() || !a.reversed.Solved() {
		return ""
	}
	return fmt.Sprintf("the moves do solve it under --notation %s", a.reversed.Notation)
}
