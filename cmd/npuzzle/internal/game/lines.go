package game

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/draw"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/format"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/grade"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/input"
	"github.com/npuzzle/npuzzle/internal/text/source"
)

// Commands describes the commands that PlayLines accepts.
const Commands = `  u, d, l, r  move the blank up, down, left or right; a line may have several
  hint        show the next move of a solution
  solve       make all its moves
  undo        take back the last move
  shuffle     deal a new game
  help        show this list
  done        end the game`

const (
	prompt    = "Enter command (u,d,l,r):"
	shortHelp = "Type u, d, l or r to move the blank, or hint, solve, undo, shuffle, help or done."
)

// PlayLines runs the game with one command on each line of in, ignoring case and spaces. It returns
// at the command "done", at the end of the input, or when ctx is done.
func (g *Game) PlayLines(ctx context.Context, in io.Reader, out io.Writer) error {
	if _, err := io.WriteString(out, g.grid()+"Enter command or 'done' to finish\n"+prompt); err != nil {
		return err
	}
	for line := range input.Scan(ctx, in, bufio.ScanLines) {
		if line.Err != nil || normalise(line.Text) == "done" {
			return line.Err
		}
		reply := g.handleLine(ctx, line.Text)
		if ctx.Err() != nil {
			break
		}
		if _, err := io.WriteString(out, reply+prompt); err != nil {
			return err
		}
	}
	if draw.IsTerminal(out) {
		// End the prompt's line, so that the shell's own prompt starts on a new one.
		_, err := io.WriteString(out, "\n")
		return err
	}
	return nil
}

// normalise returns a line in lower case, without spaces.
func normalise(line string) string { return strings.ToLower(strings.Join(strings.Fields(line), "")) }

// handleLine carries out one command and returns the reply.
func (g *Game) handleLine(ctx context.Context, line string) string {
	switch command := normalise(line); command {
	case "help":
		return g.adaptHelp(Commands) + "\n"
	case "hint":
		return g.hint(ctx) + "\n"
	case "solve":
		solution, refusal := g.solve(ctx)
		if refusal != "" {
			return refusal + "\n"
		}
		reply := fmt.Sprintf("%s  # %s\n", g.format(solution.Moves), format.SingleTile.Describe(g.board, solution))
		g.move(solution.Moves...)
		return reply + g.String()
	case "undo":
		if !g.undo() {
			return nothingToUndo + "\n"
		}
	case "shuffle":
		if err := g.Shuffle(ctx); err != nil {
			return shuffleFailed(err) + "\n"
		}
	default:
		directions, err := npuzzle.ParseMoves(command)
		if err == nil && len(directions) > 0 {
			g.Play(directions)
		} else if !g.playTiles(ctx, line) {
			return g.adaptHelp(shortHelp) + "\n"
		}
	}
	return g.String()
}

// playTiles moves the tiles that a line lists, and reports whether the line was such a list. Tiles
// are accepted only in the number notation.
func (g *Game) playTiles(ctx context.Context, line string) bool {
	if g.options.Notation != format.Number {
		return false
	}
	// Read the line on a copy first, so that a syntax error leaves the board unchanged.
	dryRun := &grade.Replay{Board: g.board.Clone(), Notation: format.Number, Metric: format.MultiTile}
	if grade.Read(ctx, source.FromString(line), dryRun) != nil || dryRun.Tried() == 0 {
		return false
	}
	return grade.Read(ctx, source.FromString(line), g) == nil
}
