//go:build js

package main

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"
)

// This file saves each game in the browser's storage, under its address. All tabs share that storage, so a tab
// loads its game before each action, and saves it afterwards only if the action changed it.

const (
	lastGameKey   = "last" // the key for the address of the game that was opened last
	maxSavedGames = 100
)

// load continues the game from its saved progress, if that is new and valid. It reports whether it did.
func (g *game) load() bool {
	text := loadItem(g.address)
	if text == "" || text == g.saved {
		return false
	}
	g.saved = text
	var p progress
	board := g.start.Clone()
	if json.Unmarshal([]byte(text), &p) != nil || board.Apply(slices.Concat(p.History...)) != nil {
		return false
	}
	p.Par = cmp.Or(g.Par, p.Par)
	g.board, g.progress = board, p
	return true
}

// save stores the game's progress if it has changed. It returns false if the browser refuses.
func (g *game) save() bool {
	if g.encode() == g.saved {
		return true
	}
	if g.saved == "" {
		removeOldGames()
	}
	g.SavedAt = time.Now().UnixMilli()
	if !saveItem(g.address, g.encode()) {
		return false
	}
	g.saved = g.encode()
	return true
}

func (p *progress) encode() string {
	text, _ := json.Marshal(p) // it fails only for a move that does not exist
	return string(text)
}

// removeOldGames makes space for one more game. It removes those that have no moves first, and then the oldest.
func removeOldGames() {
	addresses := slices.DeleteFunc(itemKeys(), func(key string) bool { return key == lastGameKey })
	if len(addresses) < maxSavedGames {
		return
	}
	games := map[string]progress{}
	for _, address := range addresses {
		var p progress
		_ = json.Unmarshal([]byte(loadItem(address)), &p) // a damaged game has no moves
		games[address] = p
	}
	slices.SortFunc(addresses, func(a, b string) int {
		p, q := games[a], games[b]
		return cmp.Or(min(len(q.History), 1)-min(len(p.History), 1), cmp.Compare(q.SavedAt, p.SavedAt))
	})
	for _, address := range addresses[maxSavedGames-1:] {
		removeItem(address)
	}
}
