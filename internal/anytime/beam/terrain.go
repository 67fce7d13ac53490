package beam

import (
	"math/rand/v2"

	"github.com/npuzzle/npuzzle/internal/anytime/network"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// A terrain is what a run looks up about its shape and goal.
type terrain struct {
	network.Layout
	scorer *network.Scorer
	ways   []way
	places []place
}

type way struct {
	cost     int64
	key      uint64 // times that of a place, it is a tile's Zobrist key
	distance int32
	home     int32 // what it adds to the tile's place
}

type place struct {
	key      uint64
	urgency  int32 // of the tile that belongs here
	row, col uint8
	exits    grid.Dirs
}

// urgencyBits is the precision of an urgency.
const urgencyBits = 8

func (s Search) terrainBytes(layout network.Layout) int64 {
	return layout.Bytes() + job.SizeOf[way](layout.Ways) + job.SizeOf[place](layout.Places)
}

// newTerrain works a tactic out for a puzzle. A seed other than 0 makes some tiles a little more
// urgent than others, so that beams with different seeds take different ways.
func (s Search) newTerrain(p grid.Puzzle, tactic *tactic) *terrain {
	const jitter = 0.05
	layout := network.NewLayout(p.Shape)
	t := &terrain{
		Layout: layout,
		scorer: s.Network.NewScorer(layout, p.BlankHome()),
		ways:   make([]way, layout.Ways),
		places: make([]place, layout.Places),
	}
	random := rand.New(rand.NewPCG(s.Seed, 0))
	urgencies := make([]float64, max(t.Rows, t.Cols))
	for line := range urgencies {
		urgencies[line] = tactic.urgencyOf(t.Shape, line) * (1 << urgencyBits)
	}
	exits := t.MoveTable()
	for cell := range t.Cells() {
		row, col := cell/t.Cols, cell%t.Cols
		urgency := urgencies[max(row, col)]
		if s.Seed != 0 {
			urgency *= 1 + jitter*(2*random.Float64()-1)
		}
		t.places[t.Place(cell)] = place{
			key:     random.Uint64() | 1,
			urgency: int32(urgency),
			row:     uint8(row),
			col:     uint8(col),
			exits:   exits.MovesAfter(cell, 0),
		}
		cost := tactic.wayCost(s.Network, row, col)
		for _, offset := range [...][2]int{{row, col}, {row, -col}, {-row, col}, {-row, -col}} {
			t.ways[t.Way(offset[0], offset[1])] = way{
				cost:     cost,
				key:      random.Uint64() | 1,
				distance: int32(row + col),
				home:     int32(offset[0]*t.Stride + offset[1]),
			}
		}
	}
	return t
}

// apart returns the steps between two places.
func (t *terrain) apart(a, b uint16) int {
	p, q := &t.places[a], &t.places[b]
	return grid.Abs(int(p.row)-int(q.row)) + grid.Abs(int(p.col)-int(q.col))
}

// homeOf returns the home of the tile on a place, or 0 if there is no tile.
func (t *terrain) homeOf(board []network.Way, place int) int {
	if board[place] <= network.Blank {
		return 0
	}
	return place + int(t.ways[board[place]].home)
}

// find returns the place of the tile that has a home. It looks first on and beside a likely place.
func (t *terrain) find(board []network.Way, home, likely int) int {
	for _, step := range t.PlaceStep[:grid.Down+1] {
		if t.homeOf(board, likely+step) == home {
			return likely + step
		}
	}
	for place := 0; ; place++ {
		if t.homeOf(board, place) == home {
			return place
		}
	}
}
