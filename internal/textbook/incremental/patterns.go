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
	board   Board
	entries nodeState[pattern.Entry]
}

// NewPatterns returns the heuristic of a set's first view, for a board whose tiles are currently those of p.
func NewPatterns(b Board, p grid.Puzzle, pin *pdb.Pin) *Patterns {
	view := &pin.Set.Views[0]
	entries := nodeState[pattern.Entry]{perNode: len(view.Groups)}
	return &Patterns{pin: pin, view: view, start: p, board: b, entries: entries}
}

// Start implements Heuristic.
func (p *Patterns) Start() (sum int) {
	for _, group := range p.view.Groups {
		sum += int(group.Entry(&p.start).Distance)
	}
	return sum
}

// groupOn returns the group of the tile on a cell.
func (p *Patterns) groupOn(cell int) *pattern.Group {
	return &p.view.ByTile[p.board.Homes[p.board.Tiles[cell]]]
}

// After implements Heuristic.
func (p *Patterns) After(node Slot, h int, s Slide) int {
	group := p.groupOn(s.From)
	if group.Lookup == nil {
		return h
	}
	before := p.entries.at(node)[group.Slot]
	return h + int(group.Move(before, s.From, s.To).Distance-before.Distance)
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
