package slides

import (
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/pdb/slidetable"
)

// maxViews is the maximum number of views per search: two tables for each of the two orientations.
const maxViews = 4

// A view adapts a table for use as an admissible heuristic by the search of one orientation.
//
// The table may belong to the other orientation. From the search's point of view, it then covers the
// solutions that end along a column. A solution that ends along a row becomes one of those if an empty
// slide is appended, so the table overestimates by at most one, and the view subtracts that.
type view struct {
	table      *slidetable.Table
	tableCell  [MaxCells]uint8 // maps a cell of the search's orientation to the table's
	transposed slidetable.Axis // 1 if the table belongs to the other orientation; XORed with an axis
	excess     int             // the amount by which the table may overestimate

	// slides[axis][cell] lists the table's slides for an axis and a blank's cell of the search's
	// orientation. All the views of a search list corresponding slides in the same order.
	slides [2][MaxCells][]slidetable.Slide
}

// newView returns the view that the orientation searched has of a table built for the orientation
// owner. The shape is that of the original puzzle.
func newView(searched, owner *orientation, shape grid.Shape, table *slidetable.Table) view {
	v := view{table: table}
	for cell := range shape.Cells() {
		v.tableCell[searched.symmetry.Cell(shape, cell)] = uint8(owner.symmetry.Cell(shape, cell))
	}
	if searched != owner {
		v.transposed, v.excess = 1, 1
	}
	cols := searched.puzzle.Cols
	for from := range shape.Cells() {
		for to := range shape.Cells() {
			slide := table.SlideBetween[v.tableCell[from]][v.tableCell[to]]
			switch {
			case to == from:
			case to/cols == from/cols:
				v.slides[slidetable.AlongRow][from] = append(v.slides[slidetable.AlongRow][from], slide)
			case to%cols == from%cols:
				v.slides[slidetable.AlongColumn][from] = append(v.slides[slidetable.AlongColumn][from], slide)
			}
		}
	}
	return v
}

// lookUp returns the abstract state of p, which is in the search's orientation, and the table's distance
// for that state if the next slide is along axis.
func (v *view) lookUp(p *grid.Puzzle, axis slidetable.Axis) (state slidetable.Board, distance uint8) {
	for cell, home := range p.Tiles {
		state = state.With(int(v.tableCell[cell]), v.table.Goal.At(int(v.tableCell[home])))
	}
	return state, uint8(v.table.Distance(state, v.tableCell[p.Blank], axis^v.transposed))
}
