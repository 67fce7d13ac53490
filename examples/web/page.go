//go:build js

package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"syscall/js"
)

var (
	window   = js.Global()
	document = window.Get("document")
)

// element returns the element of index.html that has the given ID.
func element(id string) js.Value { return document.Call("getElementById", id) }

// setText replaces an element's content. The text is never interpreted as HTML.
func setText(id, text string) { element(id).Set("textContent", text) }

// setBusy marks whether an action is running.
func setBusy(busy bool) { element("game").Call("setAttribute", "aria-busy", busy) }

// focusBoard takes the focus from a menu or a button, which would otherwise get the player's next key.
func focusBoard() { element("board").Call("focus") }

// These use the browser's storage, through the functions of the same names in index.html.
func loadItem(key string) string      { return window.Call("loadItem", key).String() }
func saveItem(key, value string) bool { return window.Call("saveItem", key, value).Bool() }
func removeItem(key string)           { window.Call("removeItem", key) }
func itemKeys() []string              { return strings.Fields(window.Call("itemKeys").String()) }

// currentAddress returns the part of the page's URL after "#".
func currentAddress() string {
	return strings.TrimPrefix(window.Get("location").Get("hash").String(), "#")
}

func replaceAddress(address string) { window.Get("history").Call("replaceState", nil, "", "#"+address) }

// pushAddress changes the address, and keeps any different one for the Back button.
func pushAddress(address string) {
	if address != currentAddress() {
		window.Get("history").Call("pushState", nil, "", "#"+address)
	}
}

func menus() []js.Value { return []js.Value{element("size"), element("level")} }

// selectedOptions returns the options that the menus show, with the default for one that shows "other".
func selectedOptions() options {
	o := defaults
	if side, err := strconv.Atoi(element("size").Get("value").String()); err == nil {
		o.side = side
	}
	if level, err := strconv.Atoi(element("level").Get("value").String()); err == nil {
		o.level = level
	}
	return o
}

// drawMenus makes the menus describe the current game.
func (a *app) drawMenus() {
	size, level := "other", "other"
	rows, cols := a.game.board.Size()
	if levels, ok := pars[rows]; ok && rows == cols {
		size = strconv.Itoa(rows)
		if i := slices.Index(levels, a.game.Par); i >= 0 {
			level = strconv.Itoa(i)
		}
	}
	setText("other-size", fmt.Sprintf("%d × %d", rows, cols))
	element("size").Set("value", size)
	element("level").Set("value", level)
}

// createTiles sets the page up for the current game, with an element for each tile.
func (a *app) createTiles() {
	const firstHue, hueRange = 20, 200 // in degrees; a tile's colour shows the row in which it belongs
	b := a.game.board
	rows, cols := b.Size()
	container := element("board")
	container.Call("replaceChildren")
	container.Get("style").Call("setProperty", "--rows", rows)
	container.Get("style").Call("setProperty", "--cols", cols)
	a.tiles = make([]js.Value, rows*cols)
	for tile := 1; tile < len(a.tiles); tile++ {
		homeRow, _ := b.Home(tile)
		div := document.Call("createElement", "div")
		div.Set("textContent", tile)
		div.Get("dataset").Set("tile", tile)
		div.Get("style").Call("setProperty", "--hue", firstHue+hueRange*homeRow/(rows-1))
		container.Call("append", div)
		a.tiles[tile] = div
	}
	setText("title", a.game.title)
	goalName := a.game.goalName()
	element("goal").Set("hidden", goalName == "")
	setText("goal-name", goalName)
	setText("goal-tiles", b.Goal().String())
}

// draw updates the counters and sets each tile's row and column. The style sheet animates the change.
func (a *app) draw() {
	b := a.game.board
	for tile := 1; tile < len(a.tiles); tile++ {
		row, col := b.Find(tile)
		a.tiles[tile].Get("style").Call("setProperty", "--row", row)
		a.tiles[tile].Get("style").Call("setProperty", "--col", col)
	}
	element("board").Call("setAttribute", "aria-label", "The board, row by row: "+b.Line())
	element("board").Get("classList").Call("toggle", "won", b.IsWinner())
	setText("moves", strconv.Itoa(a.game.moveCount()))
	par := "?"
	if a.game.Par > 0 {
		par = strconv.Itoa(a.game.Par)
	}
	setText("par", par)
}

// say displays a message. It clears any hint, whose text was the previous message.
func (a *app) say(message string) {
	const noTile = 0
	setText("message", message)
	a.highlight(noTile)
}

// highlight marks one tile as the hint, and unmarks the others.
func (a *app) highlight(hinted int) {
	for tile := 1; tile < len(a.tiles); tile++ {
		a.tiles[tile].Get("classList").Call("toggle", "hinted", tile == hinted)
	}
}
