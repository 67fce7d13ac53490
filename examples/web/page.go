//go:build js

package main

import (
	"context"
	"strconv"
	"syscall/js"

	"github.com/npuzzle/npuzzle"
)

var (
	window   = js.Global()
	document = window.Get("document")

	// arrowKeys maps each arrow key to a move of the blank. The key gives the direction of the tile,
	// so the blank moves in the opposite direction.
	arrowKeys = map[string]npuzzle.Move{
		"ArrowUp": npuzzle.Down, "ArrowDown": npuzzle.Up, "ArrowLeft": npuzzle.Right, "ArrowRight": npuzzle.Left,
	}

	// buttonKeys maps each of the other keys to the ID of the button that it presses.
	buttonKeys = map[string]string{"n": "deal", "u": "undo", "h": "hint", "s": "solve", "Escape": "stop"}
)

// element returns the element of index.html that has the given ID.
func element(id string) js.Value { return document.Call("getElementById", id) }

// showMessage displays a message. It is inserted as text, never as HTML, because it may quote the URL.
func showMessage(message string) { element("message").Set("textContent", message) }

// setBusy marks whether an action is running.
func setBusy(busy bool) { element("game").Call("setAttribute", "aria-busy", busy) }

// selectedOptions returns the board size and the difficulty level that the menus show.
func selectedOptions() (side, level int) {
	side, _ = strconv.Atoi(element("size").Get("value").String()) // every option is a number
	return side, element("level").Get("selectedIndex").Int()
}

// on adds an event listener to target.
func on(target js.Value, event string, handle func(event js.Value)) {
	target.Call("addEventListener", event, js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		return nil
	}))
}

// addListeners connects the page's controls to the game's actions.
func (g *game) addListeners() {
	buttons := map[string]action{"deal": g.newGame, "daily": g.daily, "undo": g.undo, "hint": g.hint, "solve": g.solve}
	for id, act := range buttons {
		on(element(id), "click", func(js.Value) { g.enqueue(act) })
	}
	on(element("stop"), "click", func(js.Value) { g.cancel() })
	on(element("size"), "change", func(js.Value) { g.enqueue(g.newGame) })
	on(element("level"), "change", func(js.Value) { g.enqueue(g.newGame) })
	on(window, "hashchange", func(js.Value) { g.enqueue(g.loadFromURL) })
	on(element("board"), "click", g.handleBoardClick)
	on(document, "keydown", g.handleKey)
}

func (g *game) handleBoardClick(event js.Value) {
	tile, err := strconv.Atoi(event.Get("target").Get("dataset").Get("tile").String())
	if err != nil { // the click was not on a tile
		return
	}
	g.enqueue(func(context.Context) (string, error) { return g.slideTile(tile), nil })
}

func (g *game) handleKey(event js.Value) {
	hasModifier := event.Get("ctrlKey").Truthy() || event.Get("metaKey").Truthy() || event.Get("altKey").Truthy()
	inMenu := event.Get("target").Get("tagName").String() == "SELECT"
	if hasModifier || inMenu { // leave the key to the browser
		return
	}
	key := event.Get("key").String()
	if move, ok := arrowKeys[key]; ok {
		event.Call("preventDefault")
		g.enqueue(func(context.Context) (string, error) { return g.moveBlank(move), nil })
	} else if id, ok := buttonKeys[key]; ok {
		element(id).Call("click")
	}
}

// createTiles sizes the page's board to match the game's, and creates an element for each tile.
func (g *game) createTiles() {
	const firstHue, hueRange = 20, 200 // in degrees; a tile's colour shows the row in which it belongs
	rows, cols := g.board.Size()
	container := element("board")
	container.Call("replaceChildren")
	container.Get("style").Call("setProperty", "--rows", rows)
	container.Get("style").Call("setProperty", "--cols", cols)
	if _, inMenu := pars[rows]; inMenu && rows == cols {
		element("size").Set("value", rows)
	}
	g.tiles = make([]js.Value, rows*cols)
	for tile := 1; tile < len(g.tiles); tile++ {
		homeRow, _ := g.board.Home(tile)
		div := document.Call("createElement", "div")
		div.Set("textContent", tile)
		div.Get("dataset").Set("tile", tile)
		div.Get("style").Call("setProperty", "--hue", firstHue+hueRange*homeRow/(rows-1))
		container.Call("append", div)
		g.tiles[tile] = div
	}
}

// draw updates the counters and sets each tile's row and column. The style sheet animates the change.
func (g *game) draw() {
	for tile := 1; tile < len(g.tiles); tile++ {
		row, col := g.board.Find(tile)
		g.tiles[tile].Get("style").Call("setProperty", "--row", row)
		g.tiles[tile].Get("style").Call("setProperty", "--col", col)
	}
	element("board").Call("setAttribute", "aria-label", "The board, row by row: "+g.board.Line())
	element("board").Get("classList").Call("toggle", "won", g.board.IsWinner())
	element("moves").Set("textContent", g.moveCount())
	par := "?"
	if g.par > 0 {
		par = strconv.Itoa(g.par)
	}
	element("par").Set("textContent", par)
}

// noTile is the argument to highlight that clears the hint.
const noTile = 0

// highlight marks one tile as the hint, and unmarks the others.
func (g *game) highlight(hinted int) {
	for tile := 1; tile < len(g.tiles); tile++ {
		g.tiles[tile].Get("classList").Call("toggle", "hinted", tile == hinted)
	}
}
