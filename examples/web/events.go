//go:build js

package main

import (
	"context"
	"strconv"
	"strings"
	"syscall/js"

	"github.com/npuzzle/npuzzle"
)

var (
	// arrowKeys maps each arrow key to a move of the blank. The key gives the direction of the tile,
	// so the blank moves in the opposite direction.
	arrowKeys = map[string]npuzzle.Move{
		"arrowup": npuzzle.Down, "arrowdown": npuzzle.Up, "arrowleft": npuzzle.Right, "arrowright": npuzzle.Left,
	}

	// buttonKeys maps each of the other keys to the ID of the button that it presses.
	buttonKeys = map[string]string{"n": "deal", "u": "undo", "h": "hint", "s": "solve", "escape": "stop"}
)

// An input is a way to use a menu.
type input int

const (
	noInput input = iota
	pointer
	keyboard
)

// on adds an event listener to target.
func on(target js.Value, event string, handle func(event js.Value)) {
	target.Call("addEventListener", event, js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		return nil
	}))
}

// addListeners connects the page's controls to the actions, and enables the buttons.
func (a *app) addListeners() {
	for id, press := range map[string]func(){
		"deal":    a.dealSelected,
		"daily":   func() { a.open(a.openDaily) },
		"undo":    func() { a.play(a.undo) },
		"restart": func() { a.play(a.moveAction((*game).restart)) },
		"hint":    func() { a.play(a.hint) },
		"solve":   func() { a.play(a.solve) },
		"stop":    func() { a.stop() },
	} {
		element(id).Set("disabled", false)
		on(element(id), "click", func(event js.Value) {
			press()
			if event.Get("detail").Int() > 0 { // it is 0 if a key pressed the button
				focusBoard()
			}
		})
	}
	for _, menu := range menus() {
		on(menu, "change", func(js.Value) {
			a.dealSelected()
			if a.menuInput != keyboard {
				focusBoard()
			}
		})
		on(menu, "pointerdown", func(js.Value) { a.menuInput = pointer })
		on(menu, "blur", func(js.Value) { a.menuInput = noInput })
	}
	on(window, "hashchange", func(js.Value) { a.open(a.openAddress) })
	on(window, "storage", func(js.Value) { // Every action starts by loading what another tab has saved.
		a.enqueue(context.Background(), func(context.Context) error { return nil })
	})
	on(element("board"), "click", a.handleBoardClick)
	on(document, "keydown", a.handleKey)
}

// dealSelected starts a game with the options that the menus show now.
func (a *app) dealSelected() { a.open(a.openNew(selectedOptions())) }

func (a *app) handleBoardClick(event js.Value) {
	tile, err := strconv.Atoi(event.Get("target").Get("dataset").Get("tile").String())
	if err != nil { // the click was not on a tile
		return
	}
	clicked := a.game // another game may be opened before the action runs
	a.play(a.moveAction(func(g *game) bool { return g == clicked && g.slide(tile) }))
}

func (a *app) handleKey(event js.Value) {
	// A player who tabs to a menu needs its keys. One who clicked it, and changed nothing, wants to play.
	if event.Get("target").Get("tagName").String() == "SELECT" && a.menuInput != pointer {
		a.menuInput = keyboard
		return
	}
	if event.Get("ctrlKey").Truthy() || event.Get("metaKey").Truthy() || event.Get("altKey").Truthy() {
		return
	}
	key := strings.ToLower(event.Get("key").String())
	if move, ok := arrowKeys[key]; ok {
		event.Call("preventDefault")
		a.play(a.moveAction(func(g *game) bool { return g.move(move) }))
	} else if id, ok := buttonKeys[key]; ok && (id == "undo" || !event.Get("repeat").Truthy()) {
		event.Call("preventDefault")
		element(id).Call("click")
	}
}
