package slides

import (
	"sync"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/pdb/slidetable"
)

const mostViews = 4

// A view is a table, as a lower bound for one side.
//
// A table of the other side serves too. A solution that ends along a row also ends along a column,
// with one more slide that moves nothing. So that table's distance is at most one too many.
type view struct {
	table    *slidetable.Table
	cells    [MaxCells]uint8 // the table's cell for each of the side's
	swap     slidetable.Axis // 1 if the table has rows for the side's columns
	discount int
	slides   [2][MaxCells][]slidetable.Slide // by the side's axis and cell, in the same order in every view
}

// newView returns the view, from one side, of a table that is for the same side or for the other.
func newView(from, of *side, shape grid.Shape, table *slidetable.Table) view {
	v := view{table: table}
	for cell := range shape.Cells() {
		v.cells[from.turn.Cell(shape, cell)] = uint8(of.turn.Cell(shape, cell))
	}
	if from != of {
		v.swap, v.discount = 1, 1
	}
	cols := from.puzzle.Cols
	for cell := range shape.Cells() {
		for to := range shape.Cells() {
			slide := table.Between[v.cells[cell]][v.cells[to]]
			switch {
			case to == cell:
			case to/cols == cell/cols:
				v.slides[slidetable.AlongRow][cell] = append(v.slides[slidetable.AlongRow][cell], slide)
			case to%cols == cell%cols:
				v.slides[slidetable.AlongColumn][cell] = append(v.slides[slidetable.AlongColumn][cell], slide)
			}
		}
	}
	return v
}

// see returns the colours of a side's puzzle, and their distance if the next slide is along an axis.
func (v *view) see(p *grid.Puzzle, axis slidetable.Axis) (colours slidetable.Word, distance uint8) {
	for cell, home := range p.Tiles {
		colours |= slidetable.Word(v.table.Goal.At(int(v.cells[home]))) << (4 * v.cells[cell])
	}
	return colours, uint8(v.table.Distance(colours, v.cells[p.Blank], axis^v.swap))
}

const (
	// batchSize is how many boards are expanded together, so that their reads overlap.
	batchSize = 64
	// A board of 2x8 has up to seven children. A child is its parent's place times this, plus its slide's.
	perParent = 8
)

// A level has the children of one batch.
type level struct {
	children  [perParent * batchSize]node
	alive     [perParent * batchSize]uint16 // the children that no view has yet ruled out
	lines     [perParent * batchSize]slidetable.Line
	addresses [perParent * batchSize]uint64
}

var levels = sync.Pool{New: func() any { return new(level) }}

// expand returns those children of a batch that every view leaves within the slides left. The
// batch starts at base in its level.
func (s *search) expand(parents []node, base, left int, l *level) (kept []node, generated int) {
	axis := axisWith(left)
	own := &s.views[0].slides[axis%2]
	for i := range parents {
		for j := range own[parents[i].blank%MaxCells] {
			l.alive[generated] = uint16(i*perParent + j)
			generated++
		}
	}
	alive := l.alive[:generated]
	for i := range s.views {
		alive = s.views[i].filter(parents, alive, i%mostViews, axis, left, l)
	}
	for i, child := range alive {
		n := &l.children[i]
		*n = l.children[child]
		n.parent = uint16(base) + child/perParent
		n.blank = own[parents[child/perParent].blank%MaxCells][child%perParent].To
	}
	return l.children[:len(alive)], generated
}

// filter works out the living children as the view with an index sees them, and drops those that are too far.
func (v *view) filter(parents []node, alive []uint16, index int, axis slidetable.Axis, left int, l *level) []uint16 {
	const size = uint16(len(l.children))
	table, slides, next := v.table, &v.slides[axis%2], axis.Other()^v.swap
	index %= mostViews
	lines, addresses := l.lines[:len(alive)], l.addresses[:len(alive)]
	for i, child := range alive {
		parent := &parents[child/perParent]
		slide := &slides[parent.blank%MaxCells][child%perParent]
		colours := slide.Apply(parent.colours[index])
		l.children[child%size].colours[index] = colours
		lines[i] = table.Line(colours, slide.To, next)
	}
	for i, line := range lines {
		addresses[i] = table.Locate(line, next)
	}
	for i, address := range addresses {
		addresses[i] = uint64(table.Bit(address))
	}
	count, limit := 0, left-1+v.discount
	for i, child := range alive {
		distance := parents[child/perParent].distances[index]
		distance += 2*(uint8(addresses[i])^slidetable.Nearer(int(distance))) - 1
		l.children[child%size].distances[index] = distance
		alive[count] = child
		count += int(uint32(int(distance)-limit) >> 31) // 1 if it is within, with no branch
	}
	return alive[:count]
}
