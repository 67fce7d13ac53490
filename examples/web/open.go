//go:build js

package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/url"
	"time"

	"github.com/npuzzle/npuzzle"
)

// This file has the actions that open a game. Every game has an address, which is either "board=LINE" or
// "daily=DATE". Nothing else is read from the URL, so a link cannot give a false par or a false daily puzzle.

// options are the settings of the two menus.
type options struct{ side, level int }

// pars holds the par, which is the length of an optimal solution, for each side and difficulty level.
var pars = map[int][]int{3: {8, 16, 24}, 4: {12, 26, 44}, 5: {16, 34, 70}, 6: {20, 40, 80}}

// defaults are the options of the daily puzzle and of a first game. index.html selects them too.
var defaults = options{side: 4, level: 1}

const (
	maxSide   = 8               // the most rows or columns that fit on a phone's screen
	parBudget = 5 * time.Second // for finding the par of a board from a link
)

// openNew returns an action that starts a random game. The Back button then leads to the previous one.
func (a *app) openNew(o options) action {
	return func(ctx context.Context) error {
		g, err := a.randomGame(ctx, o)
		if err == nil {
			pushAddress(g.address)
			a.show(g)
		}
		return err
	}
}

// openDaily starts or continues today's puzzle.
func (a *app) openDaily(ctx context.Context) error {
	pushAddress("daily=" + today())
	return a.openAddress(ctx)
}

func today() string { return time.Now().UTC().Format(time.DateOnly) }

// openAddress starts or continues the game in the page's URL or, if that has none, the last game played.
// If there is no such game, it starts a random one.
func (a *app) openAddress(ctx context.Context) error {
	address := currentAddress()
	isLink := address != ""
	if !isLink {
		address = loadItem(lastGameKey)
	}
	g, problem := a.gameAt(ctx, address)
	if problem == nil {
		g.load()
	}
	if problem != nil || !isLink && g.board.IsWinner() {
		var err error
		if g, err = a.randomGame(ctx, defaults); err != nil {
			return err
		}
	}
	replaceAddress(g.address)
	a.show(g)
	if problem != nil && isLink {
		a.say(fmt.Sprintf("That link's %v, so here is a new game.", problem))
	} else if g.title != "" && g.address != "daily="+today() {
		a.say("Today has a new puzzle. Press Daily to play it.")
	}
	return nil
}

// gameAt returns the start of the game at an address. An error says, in a player's words, what is wrong.
func (a *app) gameAt(ctx context.Context, address string) (*game, error) {
	params, _ := url.ParseQuery(address) // a malformed parameter is treated as missing
	if params.Has("daily") {
		return a.dailyGame(ctx, params.Get("daily"))
	}
	b, err := npuzzle.Parse(params.Get("board"))
	switch rows, cols := b.Size(); {
	case err != nil:
		return nil, errors.New("board is incomplete or mistyped")
	case max(rows, cols) > maxSide:
		return nil, fmt.Errorf("board is larger than %d × %d", maxSide, maxSide)
	case !isOrdinary(b):
		return nil, errors.New("board has tile costs, repeated tiles or a partial goal, which this page cannot play")
	case !b.Solvable():
		return nil, errors.New("board is impossible to solve")
	case b.IsWinner():
		return nil, errors.New("board is already solved")
	}
	return newGame(addressOf(b), b, 0), nil
}

// isOrdinary reports whether b has each tile from 1 once, at a cost of 1, and a goal that places them all.
func isOrdinary(b *npuzzle.Board) bool {
	ordinary, err := npuzzle.FromRows(b.Rows())
	return err == nil && ordinary.SetGoal(b.Goal()) == nil && ordinary.Equal(b)
}

func addressOf(b *npuzzle.Board) string { return "board=" + url.QueryEscape(b.Line()) }

// randomGame deals a board that has no saved game. If it finds none, it continues one that has.
func (a *app) randomGame(ctx context.Context, o options) (g *game, err error) {
	const maxDeals = 100 // an easy level has few boards
	for range maxDeals {
		b, par, err := a.deal(ctx, o, nil)
		if err != nil {
			return nil, err
		}
		if g = newGame(addressOf(b), b, par); !g.load() {
			break
		}
	}
	return g, nil
}

// dailyGame returns the puzzle for a date. A seed gives the same board on every machine, so seeding with
// the date gives every player the same puzzle.
func (a *app) dailyGame(ctx context.Context, date string) (*game, error) {
	day, err := time.Parse(time.DateOnly, date)
	if err != nil {
		return nil, errors.New("date is incomplete or mistyped")
	}
	if date > today() {
		return nil, errors.New("daily puzzle is not out yet")
	}
	b, par, err := a.deal(ctx, defaults, rand.New(rand.NewPCG(uint64(day.Year()), uint64(day.YearDay()))))
	if err != nil {
		return nil, err
	}
	g := newGame("daily="+date, b, par)
	g.title = "Daily puzzle, " + day.Format("2 January 2006") + " (UTC)"
	return g, nil
}

// deal returns a board and its par. If random is nil, the board is different each time.
func (a *app) deal(ctx context.Context, o options, random *rand.Rand) (b *npuzzle.Board, par int, err error) {
	a.say("Dealing…")
	goal, err := npuzzle.New(o.side)
	if err != nil {
		return nil, 0, err
	}
	par = pars[o.side][o.level]
	b, err = a.solver.Deal(ctx, goal, random, par)
	return b, par, err
}

// show makes g the current game. If its par is not known, a search for it runs while the player plays.
func (a *app) show(g *game) {
	a.game, a.guide = g, a.solver.NewGuide(hintBudget)
	saveItem(lastGameKey, g.address)
	a.say("")
	a.createTiles()
	a.stopParSearch()
	if g.Par > 0 {
		return
	}
	var ctx context.Context
	ctx, a.stopParSearch = context.WithTimeout(context.Background(), parBudget)
	go func() {
		if solution, err := a.solver.Solve(ctx, g.start); err == nil {
			a.enqueue(context.Background(), func(context.Context) error {
				g.Par = len(solution.Moves)
				return nil
			})
		}
	}()
}
