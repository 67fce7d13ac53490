package beam

// This file adapts the search to repeated tiles and partial goals, where a set of boards wins.
//
// The network needs one home for each tile, so it is not used. A board's score is a sum over the tiles that
// the goal names, of a function of the offset to the nearest home. Its rank adds the distance from the blank to
// a target, which is a nearby tile that is not at home. A board holds tile numbers in place of offsets.

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/npuzzle/npuzzle/internal/beam/network"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// SolveGeneral is like [Search.Solve] for a puzzle in which several boards win, in the single-tile metric. The
// moves may go on after a board that wins. The puzzle should come from [grid.General.Merged].
//
// If the search does not reach a goal, it gives each tile of its best board a home, and calls Solve for the rest.
func (s Search) SolveGeneral(w *job.Worker, p grid.General) ([]grid.Dir, error) {
	rest := p.Clone()
	moves, err := s.approach(w, &rest)
	if err != nil {
		return nil, err
	}
	s.Limit -= len(moves)
	result := outOfResources
	err = w.Stage(func(w *job.Worker) error {
		searcher, err := s.newGoalSetSearcher(w, rest.WithoutSurplus(rand.New(rand.NewPCG(s.Seed, 2))))
		if err != nil || rest.IsSolved() {
			return err
		}
		var more []grid.Dir
		more, result, err = searcher.search()
		moves = extend(moves, &rest, more)
		return err
	})
	if err != nil && !errors.Is(err, job.ErrMemoryLimit) || result == overLimit {
		return nil, err
	}
	if rest.IsSolved() {
		return moves, nil
	}
	ending, err := s.Solve(w, rest.Assign())
	if ending == nil {
		return nil, err
	}
	return grid.Extend(moves, ending...), err
}

// extend makes more moves on p, and appends them to moves.
func extend(moves []grid.Dir, p *grid.General, more []grid.Dir) []grid.Dir {
	for _, d := range more {
		p.Move(d)
	}
	return grid.Extend(moves, more...)
}

// approach makes the first moves on a large board with no open cells, and returns them. While the tiles are far
// from home, it matters little which home each has, and the network ranks boards better than a sum over tiles does.
func (s Search) approach(w *job.Worker, p *grid.General) ([]grid.Dir, error) {
	const maxSmallCells = 64
	if p.Cells() <= maxSmallCells || slices.Contains(p.Goal, grid.Open) {
		return nil, nil
	}
	plain := p.Assign()
	s.stopDistance = p.Cells() * 7 / 4
	if distance, _ := plain.ManhattanAndMisplaced(); distance <= s.stopDistance {
		return nil, nil
	}
	widths := newWidthController(w, job.Moves, s.Deadline)
	moves, _, err := s.runPhase(w, plain, direct.next(&tunings[job.Moves], plain), math.MaxInt32, widths)
	return extend(nil, p, moves), err
}

// A goalSet holds what a search needs to score the boards of a general puzzle.
type goalSet struct {
	*grid.Rules
	wanted    []network.Offset // by position, the tile that the goal names, or a wall
	tiles     []goalTile       // by a board's element
	blankHome int              // its position, or noPosition
	params    *goalSetParams
}

type goalTile struct {
	isNamed bool
	weight  int64 // its cost relative to the mean, in units of network.ScoreScale
}

// elementOf returns what a board holds for a tile, or a wall for grid.Open.
func elementOf(tile int) network.Offset { return network.Blank + network.Offset(tile) }

// newGoalSetSearcher is newSearcher for a general puzzle in which no named tile has a surplus.
func (s Search) newGoalSetSearcher(w *job.Worker, p grid.General) (*searcher, error) {
	plain := p.Assign()
	plain.Costs = nil
	searcher, err := s.newSearcher(w, plain, unguided, s.Limit, newWidthController(w, job.Moves, s.Deadline))
	if err != nil {
		return nil, err
	}
	g, tiles := searcher.geometry, len(p.Counts)+int(network.Blank)
	if err := w.Reserve(job.SizeOf[network.Offset](g.Positions) + job.SizeOf[goalTile](tiles)); err != nil {
		return nil, err
	}
	set := &goalSet{Rules: p.Rules, wanted: make([]network.Offset, g.Positions), tiles: make([]goalTile, tiles)}
	if set.params = &repeatsTuning; slices.Contains(p.Goal, grid.Open) {
		set.params = &partialTuning
	}
	var meanCost int64
	for _, tile := range p.Tiles {
		meanCost += int64(p.Costs[tile])
	}
	meanCost /= int64(p.Cells() - 1)
	random := rand.New(rand.NewPCG(s.Seed, 3))
	for tile := 1; tile < len(p.Counts); tile++ {
		const maxRelative = 8
		weight := min(network.ScoreScale*int64(p.Costs[tile])/meanCost, maxRelative*network.ScoreScale)
		set.tiles[elementOf(tile)] = goalTile{p.Named[tile] > 0, weight}
		g.byOffset[elementOf(tile)] = offsetInfo{key: random.Uint64() | 1}
	}
	g.OffsetStep, searcher.goalSet, searcher.patience = [8]network.Offset{}, set, direct.patience(p.Shape)/2
	start, board := &searcher.layer.nodes[0], searcher.layer.board(0)
	start.distance = 0
	for cell, tile := range p.Tiles {
		position := g.Position(cell)
		board[position], set.wanted[position] = elementOf(int(tile)), elementOf(int(p.Goal[cell]))
		distance, _ := searcher.termOf(board[position], position)
		start.distance += distance
	}
	if home := p.BlankHome(); home != grid.Open {
		set.blankHome = g.Position(home)
	}
	return searcher, nil
}

// termOf returns the distance from a position to the nearest home of a tile, and what that adds to the score.
func (s *searcher) termOf(tile network.Offset, position int) (distance int32, score int64) {
	t := &s.goalSet.tiles[tile]
	if !t.isNamed {
		return 0, 0
	}
	row, col := int(s.byPosition[position].row), int(s.byPosition[position].col)
	homeRow, homeCol := s.goalSet.NearestHome(uint16(tile-network.Blank), row, col)
	rows, cols := grid.Abs(row-homeRow), grid.Abs(col-homeCol)
	return int32(rows + cols), s.goalSet.params.tileScore(rows, cols)
}

// isMisplaced reports whether a position holds a tile that the goal names, and not there.
func (s *searcher) isMisplaced(board []network.Offset, position int) bool {
	return board[position] != s.goalSet.wanted[position] && s.goalSet.tiles[board[position]].isNamed
}

// nearestMisplaced returns the misplaced tile that is nearest to a position, and at most radius from it. If
// there is none, it returns noPosition.
func (s *searcher) nearestMisplaced(board []network.Offset, position, radius int) int {
	row, col := int(s.byPosition[position].row), int(s.byPosition[position].col)
	for distance := 1; distance <= radius; distance++ {
		for down := max(-distance, -row); down <= min(distance, s.Rows-1-row); down++ {
			across, centre := distance-grid.Abs(down), position+down*s.Stride
			if across <= col && s.isMisplaced(board, centre-across) {
				return centre - across
			}
			if col+across < s.Cols && s.isMisplaced(board, centre+across) {
				return centre + across
			}
		}
	}
	return noPosition
}

// chooseTarget returns the target for a board, given the one of its parent. It looks far only if that is at home.
// If no tile is misplaced, the target is the blank's home.
func (s *searcher) chooseTarget(board []network.Offset, at positions) uint16 {
	const nearby = 3
	radius, target := s.Rows+s.Cols, s.goalSet.blankHome
	if s.isMisplaced(board, int(at.target)) {
		radius, target = min(s.manhattan(at.blank, at.target)-1, nearby), int(at.target)
	}
	if nearest := s.nearestMisplaced(board, int(at.blank), radius); nearest != noPosition {
		target = nearest
	}
	return uint16(target)
}

// addGoalSetMoves is addMoves for a goal set.
func (s *searcher) addGoalSetMoves(slot int) (generated int, goal edge) {
	n, board, set := &s.layer.nodes[slot], s.layer.board(slot), s.goalSet
	n.target = s.chooseTarget(board, n.positions)
	for moves := n.moves; moves != 0; moves = moves.Rest() {
		d, to := moves.First()%8, int(n.blank)
		from, e := to+s.PositionStep[d], newEdge(slot, newStep(d, 1))
		tile := board[from]
		oldDistance, oldScore := s.termOf(tile, from)
		newDistance, newScore := s.termOf(tile, to)
		distance := n.distance + newDistance - oldDistance
		if distance == 0 && (set.blankHome == noPosition || set.blankHome == from) {
			return 0, e
		}
		if distance > s.maxDistance {
			continue
		}
		board[to], board[from] = tile, network.Blank
		target := s.chooseTarget(board, n.afterMove(from))
		board[to], board[from] = network.Blank, tile

		score := n.score + newScore - oldScore
		if newDistance >= oldDistance { // Any solution has the other moves, so only these add to the cost.
			score += set.tiles[tile].weight - network.ScoreScale
		}
		// The hash breaks ties, which would otherwise favour the children of a few boards.
		tieBreak := int64((n.hash + uint64(d)) * 0x9e3779b97f4a7c15 >> 52)
		walk := set.params.walkScore(s.manhattan(uint16(from), target))
		s.addRanked(e, score, score+walk+tieBreak)
	}
	return n.moves.Len(), noEdge
}

// beforeStep updates what only a search with costs or a goal set keeps, for a board in a slot that is about to
// make a step. The board is a copy of the one in the slot parent.
func (s *searcher) beforeStep(slot, parent int, step step) {
	if s.costing != nil {
		s.costing.slots[slot] = s.detoursAfter(parent, step.dir())
		return
	}
	n := &s.layer.nodes[slot]
	from := int(n.blank) + s.PositionStep[step.dir()%8]
	tile := s.layer.board(slot)[from]
	before, _ := s.termOf(tile, from)
	after, _ := s.termOf(tile, int(n.blank))
	n.distance += after - before
}
