//go:build js

// Web is a sliding puzzle game that runs in a browser as WebAssembly.
//
// This file runs the player's actions. game.go has the rules, storage.go saves games, and open.go starts
// them from the menus and from links. events.go turns clicks and keys into actions, and page.go draws
// the game in index.html.
package main

import (
	"context"
	"errors"
	"fmt"
	"syscall/js"
	"time"

	"github.com/npuzzle/npuzzle"
)

const (
	hintBudget   = time.Second
	moveInterval = 160 * time.Millisecond // between moves when a solution is played back
	maxQueued    = 64                     // actions waiting to run
)

// An app is the state of the page. One goroutine runs its actions, one at a time. Event handlers only
// queue actions, because the page is frozen until a handler returns.
type app struct {
	actions       chan func()
	stop          context.CancelFunc // stops the latest hint or playback
	stopParSearch context.CancelFunc

	solver *npuzzle.Solver
	guide  *npuzzle.Guide
	game   *game // nil until the first action has opened one

	tiles     []js.Value // the element of each tile, indexed by its number
	menuInput input      // what the player last used on the menu that has the focus
}

// An action carries out one of the player's commands.
type action func(ctx context.Context) error

func main() {
	a := &app{
		actions: make(chan func(), maxQueued), stop: func() {}, stopParSearch: func() {}, solver: new(npuzzle.Solver),
	}
	a.addListeners()
	a.open(a.openAddress)
	if selectedOptions() != defaults { // the player used a menu while the game was loading
		a.dealSelected()
		focusBoard()
	}
	for run := range a.actions {
		run()
	}
}

// open queues an action that opens a game. Such an action is never cancelled.
func (a *app) open(act action) {
	a.stop()
	a.enqueue(context.Background(), act)
}

// play queues an action on the current game. The next action, or the Stop button, cancels its context.
func (a *app) play(act action) {
	a.stop()
	var ctx context.Context
	ctx, a.stop = context.WithCancel(context.Background())
	a.enqueue(ctx, act)
}

// enqueue queues an action, or drops it if the queue is full. It never blocks.
func (a *app) enqueue(ctx context.Context, act action) {
	select {
	case a.actions <- func() { a.run(ctx, act) }:
	default:
	}
}

// run runs an action and displays its result.
func (a *app) run(ctx context.Context, act action) {
	setBusy(true)
	if a.game != nil && a.game.load() { // another tab has played
		a.say("")
	}
	if err := act(ctx); errors.Is(err, context.Canceled) {
		a.say("Stopped.")
	} else if err != nil {
		a.say(err.Error())
	}
	a.update()
	if len(a.actions) == 0 { // otherwise the menus may show a choice that has yet to be dealt
		a.drawMenus()
		setBusy(false)
	}
}

// update saves and displays the game. On a board that is won, the result replaces any other message.
func (a *app) update() {
	element("unsaved").Set("hidden", a.game.save())
	if a.game.board.IsWinner() {
		a.say(a.game.result())
	}
	a.draw()
}

// moveAction returns an action that tries a move. If nothing moves, the message and the hint stay.
func (a *app) moveAction(try func(g *game) (moved bool)) action {
	return func(context.Context) error {
		if try(a.game) {
			a.say("")
		}
		return nil
	}
}

func (a *app) undo(context.Context) error {
	if a.game.undo() {
		a.say("")
	} else {
		a.say("Nothing to undo.")
	}
	return nil
}

// hint highlights the tile to move next.
func (a *app) hint(ctx context.Context) error {
	a.say("Thinking…")
	plan, err := a.guide.Hint(ctx, a.game.board)
	if err != nil || len(plan.Moves) == 0 {
		return err
	}
	tiles, err := a.game.board.TilesMoved(plan.Moves[:1])
	if err != nil {
		return err
	}
	a.say(fmt.Sprintf("Move %d %v; %d to go.", tiles[0], plan.Moves[0].Opposite(), len(plan.Moves)))
	a.highlight(tiles[0])
	return nil
}

// solve finds a solution and plays it back, one move at a time.
func (a *app) solve(ctx context.Context) error {
	a.say("Solving…")
	plan, err := a.guide.Hint(ctx, a.game.board)
	if err != nil {
		return err
	}
	for _, move := range plan.Moves {
		select {
		case <-time.After(moveInterval):
		case <-ctx.Done():
			return ctx.Err()
		}
		if a.game.load() { // another tab has played, so the plan is out of date
			return context.Canceled
		}
		a.game.assist(move)
		a.update()
	}
	return nil
}
