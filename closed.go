package npuzzle

import (
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/nodes"
)

// An edge names an open board by its closed parent and the move from there.
type edge uint32

func newEdge(parent nodes.ID, move grid.Dir) edge { return edge(parent)<<2 | edge(move-grid.Up) }

func (e edge) parent() nodes.ID { return nodes.ID(e >> 2) }
func (e edge) move() grid.Dir   { return grid.Up + grid.Dir(e&3) }

// A closedSet holds the boards that A* has expanded, packed, and sets the
// search's one working board to each in turn.
type closedSet struct {
	*nodes.Store
	packing *nodes.Packing
	board   *Board
	key     nodes.Key // of board
	shown   nodes.ID  // the node that board is
}

func newClosedSet(s *search) *closedSet {
	packing := nodes.NewPacking(len(s.board.cells))
	store := nodes.NewStore(packing.Words(), s.lease, s.poll)
	return &closedSet{Store: store, packing: packing, board: s.board, key: packing.Pack(s.board.cells)}
}

// enter sets the board to the far end of e, or at depth 0 leaves it at the start.
// It closes that board, and reports whether no way to it so short was known.
func (c *closedSet) enter(e edge, depth int) (id nodes.ID, better bool, err error) {
	var arrival nodes.Arrival
	if b := c.board; depth > 0 {
		arrival = nodes.Arrival{Parent: e.parent(), Move: e.move(), Depth: depth}
		if c.shown != arrival.Parent {
			copy(c.key, c.Key(arrival.Parent))
			b.blank = c.packing.Unpack(c.key, b.cells)
		}
		to, from := b.blank, b.blank+b.goal.Offset(arrival.Move)
		c.packing.Slide(c.key, b.moveBlank(from), from, to)
	}
	c.shown, better, err = c.Reach(c.key, arrival)
	return c.shown, better, err
}
