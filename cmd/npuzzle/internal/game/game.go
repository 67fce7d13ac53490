// Package game implements the interactive puzzle of the play command.
//
// A [Game] has two interfaces: [Game.PlayLines] reads a command from each line of input, and
// [Game.PlayKeys] responds to single keys on a terminal.
package game

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/draw"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/format"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/grade"
)

// hintBudget is how long the solver may search for a hint or a solution.
const hintBudget = 500 * time.Millisecond

const nothingToUndo = "Nothing to undo."

// Options are the settings of a Game.
type Options struct {
	Notation format.Notation // of the player's moves and of hints
	Random   *rand.Rand      // the source of new boards
	Par      int             // the optimal length of each new board, or 0 for uniformly random boards
}

// A Game is a board and the moves that have been made on it.
type Game struct {
	options Options
	board   *npuzzle.Board
	history npuzzle.Moves
	solver  *npuzzle.Solver
	guide   *npuzzle.Guide
}

// New returns a game that starts from b. The game modifies b.
func New(b *npuzzle.Board, options Options) *Game {
	solver := new(npuzzle.Solver)
	return &Game{options: options, board: b, solver: solver, guide: solver.NewGuide(hintBudget)}
}

// Solvable reports whether the current board can reach its goal.
func (g *Game) Solvable() bool { return g.board.Solvable() }

// Shuffle starts again from a new board with the same size and goal. On error the game is unchanged.
func (g *Game) Shuffle(ctx context.Context) error {
	if g.options.Par == 0 {
		g.board.Shuffle(g.options.Random)
	} else {
		b, err := g.solver.Deal(ctx, g.board, g.options.Random, g.options.Par)
		if err != nil {
			return err
		}
		g.board = b
	}
	g.history = nil
	return nil
}

func shuffleFailed(err error) string { return fmt.Sprintf("No new game: %v.", err) }

// move moves the blank, skipping any move that would take it off the board.
func (g *Game) move(moves ...npuzzle.Move) {
	for _, m := range moves {
		if g.board.Move(m) {
			g.history = append(g.history, m)
		}
	}
}

// Play makes moves that are written as directions in the game's notation. It skips illegal ones.
func (g *Game) Play(directions npuzzle.Moves) { g.move(g.options.Notation.Convert(directions)...) }

// PlayTile slides a tile, and any tiles between it and the blank, towards the blank. It does nothing
// if that is illegal.
func (g *Game) PlayTile(m grade.TileMove) {
	r := grade.Replay{Board: g.board, Notation: g.options.Notation, Metric: format.MultiTile, KeepMoves: true}
	r.PlayTile(m)
	g.history = append(g.history, r.Moves()...)
}

// undo takes back the last move, and reports whether there was one.
func (g *Game) undo() bool {
	if len(g.history) == 0 {
		return false
	}
	last := len(g.history) - 1
	g.board.Move(g.history[last].Opposite())
	g.history = g.history[:last]
	return true
}

// solve returns a solution of the current board. If the board is already solved or has no solution,
// it returns a message for the player instead.
func (g *Game) solve(ctx context.Context) (solution npuzzle.Solution, refusal string) {
	solution, err := g.guide.Hint(ctx, g.board)
	switch {
	case err != nil:
		return solution, fmt.Sprintf("No solution: %v.", err)
	case len(solution.Moves) == 0:
		return solution, "The board is solved; try shuffle."
	}
	return solution, ""
}

// hint returns a message that gives the next move of a solution.
func (g *Game) hint(ctx context.Context) string {
	solution, refusal := g.solve(ctx)
	if refusal != "" {
		return refusal
	}
	cost := ""
	if format.HasCosts(g.board) {
		cost = fmt.Sprint(", at a cost of ", solution.Cost)
	}
	return fmt.Sprintf("Hint: %s (%s), %s to go%s.",
		strings.ToLower(g.format(solution.Moves[:1])),
		format.MoveAndDescribe(g.board.Clone(), solution.Moves[0]),
		format.Count(len(solution.Moves), "move"), cost)
}

// format writes moves from the current board in the game's notation.
func (g *Game) format(moves npuzzle.Moves) string {
	return format.Style{Notation: g.options.Notation}.Format(g.board, moves)
}

// adaptHelp rewrites help text, which is written for the blank's notation, for the game's notation.
func (g *Game) adaptHelp(help string) string {
	switch g.options.Notation {
	case format.Tile:
		return strings.Replace(help, "move the blank", "move a tile", 1)
	case format.Number:
		return strings.NewReplacer(
			"Type u, d, l or r to move the blank", "Type a tile's number to move it",
			"  u, d, l, r ", "  NUMBER      move that tile\n  u, d, l, r ",
		).Replace(help)
	}
	return help
}

// grid returns the board with a space after every cell, followed by an empty line.
func (g *Game) grid() string { return strings.Join(draw.PaddedRows(g.board), " \n") + " \n\n" }

func (g *Game) winMessage() string {
	message := "WINNING BOARD!!"
	if g.options.Par > 0 {
		message += fmt.Sprintf("\nYou took %s; par is %d.", format.Count(len(g.history), "move"), g.options.Par)
	}
	if format.HasCosts(g.board) {
		message += fmt.Sprintf("\nYour moves cost %d.", format.CostOf(g.board, g.history.Inverse()))
	}
	return message
}

// String returns what the player sees after a move: the board, and a message if it is solved.
func (g *Game) String() string {
	if g.board.IsWinner() {
		return g.grid() + g.winMessage() + "\n\n"
	}
	return g.grid()
}
