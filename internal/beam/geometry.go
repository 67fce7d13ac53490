package beam

import (
	"math/rand/v2"

	"github.com/npuzzle/npuzzle/internal/beam/network"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// A geometry holds the lookup tables for one metric, shape, goal and phase. See [network.Layout] for
// the meaning of offsets and positions.
type geometry struct {
	network.Layout
	metric     job.Metric
	scorer     *network.Scorer
	movesAfter [8]grid.Dirs // by the direction of a step: the directions that the next one may have
	byOffset   []offsetInfo
	byPosition []positionInfo
}

// An offsetInfo describes a tile at a given offset from its goal cell. It is zero for walls and the blank.
type offsetInfo struct {
	cost     int64  // the distance cost, before the tile's weight is applied
	key      uint64 // a tile's Zobrist key is the product of its offset's key and its position's key
	distance int32  // the Manhattan distance
	toGoal   int32  // the position of the tile's goal cell minus the tile's position
}

// A positionInfo describes a cell of the board. It is zero for walls.
type positionInfo struct {
	key        uint64 // see offsetInfo.key
	tileWeight int32  // multiplies the distance cost of the tile that belongs here
	row, col   uint8
	moves      grid.Dirs // the legal moves when the blank is here
}

// tileWeightBits is the number of fractional bits in positionInfo.tileWeight.
const tileWeightBits = 8

// noPosition means that there is no such tile. Position 0 is always a wall.
const noPosition = 0

// geometryBytes returns the memory that newGeometry reserves.
func geometryBytes(layout network.Layout) int64 {
	return network.ScorerBytes(layout) +
		job.SizeOf[offsetInfo](layout.Offsets) + job.SizeOf[positionInfo](layout.Positions)
}

// newGeometry returns the tables for boards whose blank belongs on the cell blankGoal.
func (s Search) newGeometry(
	w *job.Worker, layout network.Layout, blankGoal int, params *phaseParams,
) (g *geometry, err error) {
	if err := w.Reserve(network.ScorerBytes(layout)); err != nil {
		return nil, err
	}
	g = &geometry{Layout: layout, metric: s.Metric, scorer: s.Network.NewScorer(layout, blankGoal)}
	for d := grid.Up; d <= grid.Down; d++ {
		g.movesAfter[d] = ^grid.Dirs(1 << d.Opposite())
		if s.Metric == job.Slides {
			g.movesAfter[d] &^= 1 << d
		}
	}
	if g.byOffset, err = job.Make[offsetInfo](w, layout.Offsets); err != nil {
		return nil, err
	}
	if g.byPosition, err = job.Make[positionInfo](w, layout.Positions); err != nil {
		return nil, err
	}
	s.fillTables(g, params)
	return g, nil
}

// fillTables fills in g.byOffset and g.byPosition. A non-zero seed perturbs the tiles' weights
// slightly, which is what makes searches with different seeds diverge.
func (s Search) fillTables(g *geometry, params *phaseParams) {
	const jitter = 0.05
	random := rand.New(rand.NewPCG(s.Seed, 0))
	weightByLine := make([]float64, max(g.Rows, g.Cols))
	for line := range weightByLine {
		weightByLine[line] = params.tileWeight(g.Shape, line) * (1 << tileWeightBits)
	}
	moveTable := g.MoveTable()
	for cell := range g.Cells() {
		row, col := cell/g.Cols, cell%g.Cols
		weight := weightByLine[max(row, col)]
		if s.Seed != 0 {
			weight *= 1 + jitter*(2*random.Float64()-1)
		}
		g.byPosition[g.Position(cell)] = positionInfo{
			key:        random.Uint64() | 1, // odd, so that multiplying by it loses no bits
			tileWeight: int32(weight),
			row:        uint8(row),
			col:        uint8(col),
			moves:      moveTable.MovesAfter(cell, 0),
		}
		// The cells' coordinates, with every combination of signs, are exactly the possible offsets.
		cost := params.distanceCost(s.Network, row, col)
		for _, offset := range [...][2]int{{row, col}, {row, -col}, {-row, col}, {-row, -col}} {
			g.byOffset[g.EncodeOffset(offset[0], offset[1])] = offsetInfo{
				cost:     cost,
				key:      random.Uint64() | 1,
				distance: int32(row + col),
				toGoal:   int32(offset[0]*g.Stride + offset[1]),
			}
		}
	}
}

// moveTile returns the changes in a board's Manhattan distance and distance cost when the blank moves in
// direction d onto the position from, whose tile has the given offset.
func (g *geometry) moveTile(offset network.Offset, from int, d grid.Dir) (distance int32, cost int64) {
	before, after := &g.byOffset[offset], &g.byOffset[offset+g.OffsetStep[d%8]]
	weight := int64(g.byPosition[from+int(before.toGoal)].tileWeight)
	return after.distance - before.distance, (after.cost - before.cost) * weight >> tileWeightBits
}

// cellsAhead returns the number of cells between a position and the edge of the board in direction d.
func (g *geometry) cellsAhead(position uint16, d grid.Dir) int {
	row, col := int(g.byPosition[position].row), int(g.byPosition[position].col)
	return [8]int{grid.Up: row, grid.Left: col, grid.Right: g.Cols - 1 - col, grid.Down: g.Rows - 1 - row}[d%8]
}

// manhattan returns the Manhattan distance between two positions.
func (g *geometry) manhattan(a, b uint16) int {
	p, q := &g.byPosition[a], &g.byPosition[b]
	return grid.Abs(int(p.row)-int(q.row)) + grid.Abs(int(p.col)-int(q.col))
}

// goalOf returns the goal position of the tile at a position, or noPosition for a wall or the blank.
func (g *geometry) goalOf(board []network.Offset, position int) int {
	if board[position] <= network.Blank {
		return noPosition
	}
	return position + int(g.byOffset[board[position]].toGoal)
}

// findTile returns the position of the tile whose goal position is goal. It checks the position hint
// and its neighbours before scanning the whole board.
func (g *geometry) findTile(board []network.Offset, goal, hint int) int {
	for _, step := range g.PositionStep[:grid.Down+1] { // the first step is 0
		if g.goalOf(board, hint+step) == goal {
			return hint + step
		}
	}
	for position := 0; ; position++ {
		if g.goalOf(board, position) == goal {
			return position
		}
	}
}
