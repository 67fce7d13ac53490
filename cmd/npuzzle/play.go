package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"sync"
	"syscall"

	"github.com/spf13/pflag"
	"golang.org/x/term"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/draw"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/game"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/grade"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/input"
)

var playCommand = command{
	name:      "play",
	arguments: "[BOARD|FILE]",
	summary:   "Play the game",
	details:   game.Commands,
	example:   "npuzzle play --size 3 --shuffle --keys",
	define: func(a *app, flags *pflag.FlagSet) runFunc {
		p := &playRunner{app: a}
		p.boards.defineForCreating(flags)
		p.boards.definePairs(flags)
		defineNotation(flags, &p.options.Notation)
		defineSeed(flags, &p.options.Random)
		flags.BoolVar(&p.shuffle, "shuffle", false, "start from a uniformly random board instead of the goal")
		flags.Func("length", "start from a random board whose optimal solution (its par) has `N` moves",
			intBetween(&p.options.Par, 1, grade.MaxMoves))
		flags.BoolVar(&p.keys, "keys", false, "on a terminal, move with the arrow keys, without pressing Enter")
		return p.run
	},
}

// A playRunner runs the play command.
type playRunner struct {
	*app
	boards        boardFlags
	options       game.Options
	shuffle, keys bool
}

func (p *playRunner) run(ctx context.Context, args []string) error {
	b, err := p.startingBoard(ctx, args)
	if err != nil {
		return err
	}
	g := game.New(b, p.options)
	if p.shuffle || p.options.Par > 0 {
		if err := g.Shuffle(ctx); err != nil {
			return p.reportUnsolved(ctx, err)
		}
	}
	if !g.Solvable() {
		p.warn(errors.New("no moves take this board to its goal; check --goal, or shuffle"))
	}
	if p.keys {
		if keyboard, ok := p.stdin.(*os.File); ok && input.IsTerminal(keyboard) && draw.IsTerminal(p.stdout) {
			return p.playFullScreen(ctx, g, keyboard)
		}
		p.warn(errors.New("--keys needs a terminal; reading one command per line instead"))
	}
	return g.PlayLines(ctx, p.stdin, p.stdout)
}

func (p *playRunner) startingBoard(ctx context.Context, args []string) (*npuzzle.Board, error) {
	if err := p.boards.parseGoal(); err != nil {
		return nil, err
	}
	switch {
	case len(args) == 0:
		return p.boards.solvedBoard()
	case p.options.Par > 0:
		return nil, errors.New("--length generates its own board, so give --size and --goal instead of a board")
	}
	item, err := p.boards.One(ctx, nil, args...) // standard input is for the player's commands
	return item.Board, err
}

// playFullScreen runs the game with the terminal in raw mode, and restores it however the game ends.
func (p *playRunner) playFullScreen(ctx context.Context, g *game.Game, keyboard *os.File) error {
	// SIGQUIT would otherwise kill the process with the terminal still in raw mode.
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGQUIT)
	defer stop()

	mode, err := term.MakeRaw(int(keyboard.Fd()))
	if err != nil {
		return err
	}
	restore := sync.OnceValue(func() error {
		return errors.Join(term.Restore(int(keyboard.Fd()), mode), p.print(draw.LeaveFullScreen))
	})
	restoreQuietly := func() { _ = restore() }
	p.restoreTerminal.Store(&restoreQuietly)
	defer p.restoreTerminal.Store(nil)
	defer restoreQuietly() // in case of a panic

	interrupted := false
	if err = p.print(draw.EnterFullScreen); err == nil {
		interrupted, err = g.PlayKeys(ctx, keyboard, p.stdout)
	}
	if interrupted || ctx.Err() != nil {
		p.raiseStatus(statusInterrupted)
	}
	// Leaving the full screen erases it, so print the final board again.
	return errors.Join(err, restore(), p.print(g.String()))
}
