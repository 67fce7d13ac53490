//go:build js

// Web is a sliding puzzle game that runs in a browser as WebAssembly. This file has the game's state
// and the player's actions, and page.go connects them to the page.
package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/url"
	"strconv"
	"syscall/js"
	"time"

	"github.com/npuzzle/npuzzle"
)

const (
	maxSide      = 8 // the most rows or columns that fit on a phone's screen
	hintBudget   = time.Second
	moveInterval = 160 * time.Millisecond // between moves when a solution is played back
	maxQueued    = 64                     // actions waiting to run

	dailySide  = 4
	dailyLevel = 1
)

// pars holds the par, which is the length of an optimal solution, for each board size and each of the
// three difficulty levels.
var pars = map[int][3]int{3: {8, 16, 24}, 4: {12, 26, 44}, 5: {16, 34, 70}, 6: {20, 40, 80}}

// A game is the state of the page. One goroutine runs its actions, one at a time. Event handlers only
// queue actions, because the page is frozen until a handler returns.
type game struct {
	actions chan action
	cancel  context.CancelFunc // cancels the running action

	solver  *npuzzle.Solver
	guide   *npuzzle.Guide
	board   *npuzzle.Board
	history []npuzzle.Moves // one entry for each click or key press
	par     int             // 0 if unknown
	tiles   []js.Value      // the element of each tile, indexed by its number
}

// An action carries out one of the player's commands, and returns the message to display.
type action func(ctx context.Context) (message string, err error)

func main() {
	g := &game{actions: make(chan action, maxQueued), cancel: func() {}, solver: new(npuzzle.Solver)}
	g.guide = g.solver.NewGuide(hintBudget)
	placeholder, _ := npuzzle.New(4) // the size is valid
	g.start(placeholder, 0)
	g.addListeners()
	g.enqueue(g.loadFromURL)
	for act := range g.actions {
		g.run(act)
	}
}

// run runs an action and displays its result.
func (g *game) run(act action) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	g.cancel = cancel
	setBusy(true)
	message, err := act(ctx)
	switch {
	case errors.Is(err, context.Canceled):
		message = "Stopped."
	case err != nil:
		message = err.Error()
	}
	g.draw()
	showMessage(message)
	setBusy(false)
}

// enqueue cancels the running action and queues a new one. It never blocks.
func (g *game) enqueue(act action) {
	g.cancel()
	select {
	case g.actions <- act:
	default: // the queue is full, so drop the action
	}
}

// start begins a game on b.
func (g *game) start(b *npuzzle.Board, par int) {
	g.board, g.par, g.history = b, par, nil
	g.createTiles()
	g.draw()
}

// newGame starts a random game of the selected size and difficulty.
func (g *game) newGame(ctx context.Context) (string, error) {
	side, level := selectedOptions()
	return "", g.deal(ctx, side, level, nil)
}

// daily starts today's puzzle. A seed gives the same board on every machine, so seeding with the date
// gives every player the same puzzle.
func (g *game) daily(ctx context.Context) (string, error) {
	today := time.Now().UTC()
	random := rand.New(rand.NewPCG(uint64(today.Year()), uint64(today.YearDay())))
	return "The puzzle of " + today.Format("2 January 2006") + ".", g.deal(ctx, dailySide, dailyLevel, random)
}

// deal starts a game on a new board of the given size and difficulty, and stores the board in the
// page's URL so that it can be shared. If random is nil, the board is different each time.
func (g *game) deal(ctx context.Context, side, level int, random *rand.Rand) error {
	showMessage("Dealing…")
	goal, err := npuzzle.New(side)
	if err != nil {
		return err
	}
	par := pars[side][level]
	b, err := g.solver.Deal(ctx, goal, random, par)
	if err != nil {
		return err
	}
	g.start(b, par)
	params := url.Values{"board": {b.Line()}, "par": {strconv.Itoa(par)}}
	window.Get("history").Call("replaceState", nil, "", "#"+params.Encode())
	return nil
}

// loadFromURL starts the game stored in the URL's fragment, or a new game if there is no fragment.
func (g *game) loadFromURL(ctx context.Context) (string, error) {
	const prefix = "The board in the address cannot be played: "
	hash := window.Get("location").Get("hash").String()
	if len(hash) <= len("#") {
		return g.newGame(ctx)
	}
	params, _ := url.ParseQuery(hash[1:]) // a malformed parameter is treated as missing
	b, err := npuzzle.Parse(params.Get("board"))
	if err != nil {
		return prefix + err.Error() + ".", nil
	}
	if rows, cols := b.Size(); max(rows, cols) > maxSide {
		return fmt.Sprintf("%sthis page shows at most %d rows and columns.", prefix, maxSide), nil
	}
	if !b.Solvable() {
		return prefix + "no moves reach its goal.", nil
	}
	par, _ := strconv.Atoi(params.Get("par")) // the par is optional
	g.start(b, max(par, 0))
	return "", nil
}

// moveCount returns the number of moves made so far.
func (g *game) moveCount() (count int) {
	for _, moves := range g.history {
		count += len(moves)
	}
	return count
}

// record adds moves that have just been made to the history. It returns a message if the player has
// solved the board, and otherwise "".
func (g *game) record(moves npuzzle.Moves) string {
	if len(moves) > 0 {
		g.history = append(g.history, moves)
		g.highlight(noTile)
	}
	switch {
	case !g.board.IsWinner() || g.history == nil:
		return ""
	case g.moveCount() == g.par:
		return fmt.Sprintf("Solved in %d moves: par!", g.par)
	}
	return fmt.Sprintf("Solved in %d moves.", g.moveCount())
}

// slideTile slides a tile towards the blank, with any tiles between them, if they share a row or column.
func (g *game) slideTile(tile int) string {
	if tile >= len(g.tiles) { // the click was queued during a game on a larger board
		return ""
	}
	return g.record(g.board.Slide(g.board.Find(tile)))
}

// moveBlank makes a move, if it is legal.
func (g *game) moveBlank(move npuzzle.Move) string {
	if !g.board.Move(move) {
		return g.record(nil)
	}
	return g.record(npuzzle.Moves{move})
}

// undo takes back the last click or key press.
func (g *game) undo(context.Context) (string, error) {
	last := len(g.history) - 1
	if last < 0 {
		return "Nothing to undo.", nil
	}
	moves := g.history[last]
	g.history = g.history[:last]
	g.highlight(noTile)
	return "", g.board.Apply(moves.Inverse())
}

// hint highlights the tile to move next.
func (g *game) hint(ctx context.Context) (string, error) {
	showMessage("Thinking…")
	plan, err := g.guide.Hint(ctx, g.board)
	if err != nil {
		return "", err
	}
	if len(plan.Moves) == 0 {
		return "It is solved.", nil
	}
	tiles, err := g.board.TilesMoved(plan.Moves[:1])
	if err != nil {
		return "", err
	}
	g.highlight(tiles[0])
	return fmt.Sprintf("Move %d %v; %d to go.", tiles[0], plan.Moves[0].Opposite(), len(plan.Moves)), nil
}

// solve finds a solution and plays it back, one move at a time.
func (g *game) solve(ctx context.Context) (string, error) {
	showMessage("Solving…")
	plan, err := g.guide.Hint(ctx, g.board)
	if err != nil {
		return "", err
	}
	message := "It is solved."
	for _, move := range plan.Moves {
		message = g.moveBlank(move)
		g.draw()
		select {
		case <-time.After(moveInterval):
		case <-ctx.Done():
			return "", ctx.Err()
		}
	}
	return message, nil
}
