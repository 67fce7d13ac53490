package incremental

import (
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/pdb"
	"github.com/npuzzle/npuzzle/internal/pdb/pattern"
)

// Patterns is the sum of a partition's tables. A table says only whether a move took
// its distance up or down, so each node remembers where it stands in every table.
type Patterns struct {
	pin     *pdb.Pin
	view    *pdb.View
	start   grid.Puzzle
	board   Board
	entries memo[pattern.Entry]
}

// NewPatterns returns the heuristic of a set's first view, for a board that is now p.
func NewPatterns(b Board, p grid.Puzzle, pin *pdb.Pin) *Patterns {
	view := &pin.Set.Views[0]
	return &Patterns{pin: pin, view: view, start: p, board: b, entries: memo[pattern.Entry]{each: len(view.Groups)}}
}

// Start implements Heuristic.
func (p *Patterns) Start() (sum int) {
	for _, group := range p.view.Groups {
		sum += int(group.Entry(&p.start).Distance)
	}
	return sum
}

// groupOn returns the group of the tile on a cell.
func (p *Patterns) groupOn(cell int) *pdb.Group {
	return &p.view.ByTile[p.board.Homes[p.board.Tiles[cell]]]
}

// After implements Heuristic.
func (p *Patterns) After(node Slot, h int, s Slide) int {
	group := p.groupOn(s.From)
	if group.Lookup == nil {
		return h
	}
	before := p.entries.at(node)[group.Slot]
	return h + int(group.Slide(before, s.From, s.To).Distance-before.Distance)
}

// Keep implements Keeper.
func (p *Patterns) Keep(w *job.Worker, node, parent Slot, s Slide) error {
	entries, err := p.entries.reach(w, node)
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
		entries[group.Slot] = group.Slide(entries[group.Slot], s.From, s.To)
	}
	return nil
}

// A memo has some items for each slot. It grows by slabs, so it never copies them.
type memo[Item pattern.Entry | int] struct {
	each  int
	slabs [][]Item
}

const slabSlots = 256

// at returns the items of a slot that has been reached.
func (m *memo[Item]) at(slot Slot) []Item {
	return m.slabs[slot/slabSlots][int(slot%slabSlots)*m.each:][:m.each]
}

// reach is at for a slot that may be new.
func (m *memo[Item]) reach(w *job.Worker, slot Slot) ([]Item, error) {
	if int(slot/slabSlots) == len(m.slabs) {
		if err := w.Reserve(job.SizeOf[Item](slabSlots*m.each) + job.SizeOf[[]Item](2)); err != nil {
			return nil, err
		}
		m.slabs = append(m.slabs, make([]Item, slabSlots*m.each))
	}
	return m.at(slot), nil
}
