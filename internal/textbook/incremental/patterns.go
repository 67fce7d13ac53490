package incremental

import (
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/pdb"
	"github.com/npuzzle/npuzzle/internal/pdb/pattern"
)

// Patterns is an additive pattern database heuristic. A table says only whether a move raised or
// lowered its distance, so Patterns stores each node's entry in every table.
type Patterns struct {
	pin     *pdb.Pin
	view    *pdb.View
	start   grid.Puzzle
	tiles   []uint16 // on each cell; shared with the search
	homes   []uint16 // the goal cell of each tile
	entries nodeState[pattern.Entry]
}

// NewPatterns returns the heuristic of a set's first view, for a board whose tiles are currently those of p.
func NewPatterns(tiles []uint16, p grid.Puzzle, pin *pdb.Pin) *Patterns {
	view := &pin.Set.Views[0]
	entries := nodeState[pattern.Entry]{perNode: len(view.Groups)}
	homes := make([]uint16, len(tiles))
	for cell, tile := range tiles {
		homes[tile] = p.Tiles[cell]
	}
	return &Patterns{pin: pin, view: view, start: p, tiles: tiles, homes: homes, entries: entries}
}

// Start implements Heuristic.
func (p *Patterns) Start() (sum int64) {
	for _, group := range p.view.Groups {
		sum += int64(group.Entry(&p.start).Distance)
	}
	return sum
}

// groupOn returns the group of the tile on a cell.
func (p *Patterns) groupOn(cell int) *pattern.Group {
	return &p.view.ByTile[p.homes[p.tiles[cell]]]
}

// After implements Heuristic.
func (p *Patterns) After(node Slot, h int64, s Slide) int64 {
	group := p.groupOn(s.From)
	if group.Lookup == nil {
		return h
	}
	before := p.entries.at(node)[group.Slot]
	return h + int64(group.Move(before, s.From, s.To).Distance-before.Distance)
}

// Save implements Stateful.
func (p *Patterns) Save(w *job.Worker, node, parent Slot, s Slide) error {
	entries, err := p.entries.ensure(w, node)
	if err != nil {
		return err
	}
	if node == 0 {
		for _, group := range p.view.Groups {
			entries[group.Slot] = group.Entry(&p.start)
		}
		return nil
	}
	copy(entries, p.entries.at(parent))
	if group := p.groupOn(s.To); group.Lookup != nil {
		entries[group.Slot] = group.Move(entries[group.Slot], s.From, s.To)
	}
	return nil
}
