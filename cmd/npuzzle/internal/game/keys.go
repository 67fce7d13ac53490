package game

import (
	"bytes"
	"context"
	"io"
	"time"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/draw"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/format"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/input"
)

const keysHelp = "Arrows move the blank.  h hint  s solve  z undo  n new game  q quit"

// The bytes that a terminal in raw mode sends for some keys.
const (
	ctrlC     = "\x03"
	ctrlD     = "\x04"
	backspace = "\x7f"
	escape    = '\x1b'
)

// keyDirections maps the arrow keys, in both of the encodings that terminals use, and the four
// letters to their directions.
var keyDirections = map[string]npuzzle.Move{
	"\x1b[A": npuzzle.Up, "\x1b[B": npuzzle.Down, "\x1b[C": npuzzle.Right, "\x1b[D": npuzzle.Left,
	"\x1bOA": npuzzle.Up, "\x1bOB": npuzzle.Down, "\x1bOC": npuzzle.Right, "\x1bOD": npuzzle.Left,
	"u": npuzzle.Up, "d": npuzzle.Down, "r": npuzzle.Right, "l": npuzzle.Left,
}

// PlayKeys runs the game on a terminal that is already in raw mode, and redraws the screen after each
// key. It returns when the player quits, the input ends or ctx is done. Ctrl-C sends no signal in
// raw mode, so PlayKeys reports whether that was how the player quit.
func (g *Game) PlayKeys(ctx context.Context, keyboard io.Reader, screen io.Writer) (interrupted bool, err error) {
	if err := g.redraw(screen, ""); err != nil {
		return false, err
	}
	for key := range input.Scan(ctx, keyboard, splitKeys) {
		if key.Err != nil || key.Text == ctrlC || key.Text == ctrlD || key.Text == "q" {
			return key.Text == ctrlC, key.Err
		}
		if err := g.redraw(screen, g.handleKey(ctx, screen, key.Text)); err != nil {
			return false, err
		}
	}
	return false, nil
}

// splitKeys is a bufio.SplitFunc that returns one key at a time: an escape sequence, or a single
// byte in lower case.
func splitKeys(data []byte, _ bool) (advance int, key []byte, err error) {
	if len(data) == 0 || len(data) == 1 && data[0] == escape {
		return 0, nil, nil
	}
	if isSequence := data[0] == escape && (data[1] == '[' || data[1] == 'O'); !isSequence {
		return 1, bytes.ToLower(data[:1]), nil
	}
	// After its two-byte prefix, a sequence has any number of parameter bytes and then a final byte.
	const prefix = 2
	parameters := bytes.IndexFunc(data[prefix:], func(r rune) bool { return r < '0' || r > '?' })
	if parameters < 0 {
		return 0, nil, nil
	}
	end := prefix + parameters + 1
	return end, data[:end], nil
}

// handleKey carries out a key's command, and returns any message for the player.
func (g *Game) handleKey(ctx context.Context, screen io.Writer, key string) (reply string) {
	switch key {
	case "h":
		return g.hint(ctx)
	case "s":
		solution, refusal := g.solve(ctx)
		g.animate(ctx, screen, solution.Moves)
		return refusal
	case "n":
		if err := g.Shuffle(ctx); err != nil {
			return shuffleFailed(err)
		}
	case "z", backspace:
		if !g.undo() {
			return nothingToUndo
		}
	default:
		if direction, ok := keyDirections[key]; ok {
			g.Play(npuzzle.Moves{direction})
		}
	}
	return ""
}

// animate makes the moves and shows them on the screen. It skips frames as needed to finish within a
// few seconds.
func (g *Game) animate(ctx context.Context, screen io.Writer, moves npuzzle.Moves) {
	const maxFrames, frameTime = 60, 70 * time.Millisecond
	movesPerFrame := 1 + len(moves)/maxFrames
	for i, m := range moves {
		g.move(m)
		if i%movesPerFrame != 0 || ctx.Err() != nil {
			continue
		}
		if g.redraw(screen, "") == nil {
			time.Sleep(frameTime)
		}
	}
}

// redraw shows the board, the number of moves, the keys and a reply.
func (g *Game) redraw(screen io.Writer, reply string) error {
	if reply == "" && g.board.IsWinner() && len(g.history) > 0 {
		reply = g.winMessage()
	}
	moves := format.Count(len(g.history), "move")
	return draw.Redraw(screen, g.grid()+moves+"\n"+g.adaptHelp(keysHelp)+"\n"+reply)
}
