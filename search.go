package npuzzle

import (
	"context"
	"runtime"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/textbook/closedlist"
	"github.com/npuzzle/npuzzle/internal/textbook/incremental"
)

// This file has the small steps that astar.go and idastar.go are written in.

// A search is one run of a textbook algorithm.
type search struct {
	worker *job.Worker // counts, reserves memory, and says when to stop
	exits  grid.MoveTable

	// board is the search's own copy. Making a move on it and taking that back is far
	// cheaper than making a board for each node.
	board *Board

	heuristic incremental.Heuristic  // of board, as it stands, before any weight
	keeper    incremental.Keeper     // the same, if it is one
	costs     *incremental.CostTable // the same, if it is a sum over the tiles of a small board
	weights   []float64
	trusted   bool // the heuristic is this package's: it never overestimates

	// anySolution says that the search does not go by the length of a path. It then proves no
	// bound, and gains nothing by expanding a board again.
	anySolution bool

	bound    cost    // on f, in an iteration of IDA*
	ruledOut int     // no solution is shorter
	tracer   *tracer // nil with no Trace
}

// A nodeID names a node that has been expanded.
type nodeID uint32

// A cost is a value of f. It is a whole number, but a weight can take it beyond any int.
type cost = float64

// textbook runs an algorithm as a call of the Solver.
func (s *Solver) textbook(ctx context.Context, b *Board, h Heuristic, algorithm func(*search) error) (Solution, error) {
	options, err := s.optionsToSolve(b)
	if err == nil {
		err = checkHeuristic(h, b)
	}
	if err != nil {
		return Solution{LowerBound: options.Bound}, err
	}
	defer runtime.KeepAlive(h) // and with it any tables
	return solutionOf(s.pool.Run(ctx, options, func(w *job.Worker) error {
		const bytesPerCell = 8 // for the exits and the heuristic
		if err := w.Reserve(bytesPerCell * int64(len(b.cells))); err != nil {
			return err
		}
		search := newSearch(w, b, h)
		if s.Trace != nil {
			search.tracer = &tracer{trace: s.Trace}
		}
		return algorithm(search)
	}))
}

func newSearch(w *job.Worker, b *Board, h Heuristic) *search {
	s := &search{worker: w, exits: b.goal.MoveTable(), board: b.Clone()}
	h, s.weights = unweighted(h)
	s.heuristic, s.trusted = follow(h, s.board)
	s.keeper, _ = s.heuristic.(incremental.Keeper)
	if sum, ok := s.heuristic.(*incremental.Sum); ok {
		s.costs = sum.Table
	}
	return s
}

// A moveSet is some of the four moves.
type moveSet grid.Dirs

// all yields the moves, in the order up, left, right, down.
func (ms moveSet) all(yield func(Move) bool) {
	for rest := grid.Dirs(ms); rest != 0 && yield(Move(rest.First())); {
		rest = rest.Rest()
	}
}

// movesAfter returns the legal moves on a board, less the one that would undo the last.
func (s *search) movesAfter(b *Board, last Move) moveSet {
	return moveSet(s.exits.MovesAfter(b.blank, grid.Dir(last)))
}

// makeMove is [Board.Move] for a move that is known to be legal.
func (s *search) makeMove(b *Board, m Move) { b.moveBlank(s.exits.To(b.blank, grid.Dir(m))) }

// expand counts a node, which the board shows, as expanded, while so many others wait. It
// returns an error if the search must stop.
func (s *search) expand(id nodeID, n node, waiting int) error {
	if s.tracer != nil {
		if err := s.tracer.tell(s, id, n, waiting); err != nil {
			return err
		}
	}
	err := s.worker.Step(1, 0)
	if err == nil && !s.trusted {
		err = s.worker.Err() // a caller's heuristic may turn slow at any time
	}
	if err != nil || s.keeper == nil {
		return err
	}
	blank := s.board.blank
	made := incremental.Slide{From: blank, To: s.exits.To(blank, grid.Dir(n.move).Opposite())}
	return s.keeper.Keep(s.worker, incremental.Slot(id), incremental.Slot(n.parent), made)
}

// hAfter returns the estimate for a child of the node that is being expanded, and counts
// that child as generated. It leaves the board as it is.
func (s *search) hAfter(id nodeID, h int, m Move) int {
	s.worker.Count(0, 1)
	blank := s.board.blank
	slide := incremental.Slide{From: s.exits.To(blank, grid.Dir(m)), To: blank}
	if s.costs != nil {
		return h + s.costs.Change(s.board.cells[slide.From], slide)
	}
	return s.heuristic.After(incremental.Slot(id), h, slide)
}

// isGoal reports whether a board, whose estimate is h, is solved. A trusted heuristic is 0
// at the goal, which spares most boards the comparison.
func (s *search) isGoal(b *Board, h int) bool { return (h == 0 || !s.trusted) && b.IsWinner() }

// weighted returns h under the heuristic's weights, if it has any.
func (s *search) weighted(h int) cost { return weigh(h, s.weights) }

// plainSum returns the heuristic if it is Blind, Misplaced or Manhattan with no weight, or else nil.
func (s *search) plainSum() *incremental.Sum {
	if sum, ok := s.heuristic.(*incremental.Sum); ok && len(s.weights) == 0 {
		return sum
	}
	return nil
}

// ruleOutBelow records that the search has tried everything with a lesser f. That proves a
// bound only if f never overestimates.
func (s *search) ruleOutBelow(f int) {
	if f > s.ruledOut && s.trusted && len(s.weights) == 0 && !s.anySolution {
		s.ruledOut = f
		s.worker.Job.RaiseBound(f)
	}
}

// offer makes some moves the call's answer.
func (s *search) offer(moves Moves) { s.worker.Job.Offer(pathOf(moves)) }

// An exploredSet, or closed list, holds the boards that have been expanded, and the best way
// to each.
type exploredSet struct{ boards *closedlist.Explored }

func (s *search) newExploredSet() exploredSet {
	boards := closedlist.NewExplored(s.worker, len(s.board.cells), &s.exits)
	boards.KeepFirst = s.anySolution
	return exploredSet{boards}
}

// add records that a node leads to a board, unless a way as short is known. It reports
// whether it did.
func (e exploredSet) add(b *Board, n node) (id nodeID, improved bool, err error) {
	way := closedlist.Edge{Parent: closedlist.ID(n.parent), Move: grid.Dir(n.move), Depth: n.g}
	stored, improved, err := e.boards.AddBoard(b.cells, way)
	return nodeID(stored), improved, err
}

// recall sets a board to one in the set.
func (e exploredSet) recall(id nodeID, b *Board) {
	b.blank = e.boards.Recall(closedlist.ID(id), b.cells)
}

// depthOf returns the number of moves from the start to a board in the set.
func (e exploredSet) depthOf(id nodeID) int { return e.boards.Edge(closedlist.ID(id)).Depth }

// pathTo returns the moves from the start to a board in the set.
func (e exploredSet) pathTo(id nodeID) Moves { return movesOf(e.boards.Path(closedlist.ID(id))) }

// expect says that an edge is about to leave the frontier, and expectLater that it will do so
// a little later. They only start reads from memory early.
func (e exploredSet) expect(next edge) {
	e.boards.Expect(closedlist.ID(next.parent()), grid.Dir(next.move()))
}

func (e exploredSet) expectLater(later edge) { e.boards.ExpectRecall(closedlist.ID(later.parent())) }

func (e exploredSet) free() { e.boards.Free() }
