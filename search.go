package npuzzle

import (
	"context"
	"iter"
	"runtime"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/textbook/closedlist"
)

// This file has the steps that astar.go and idastar.go are written with. The steps whose names
// begin with "record" only keep counts and results: they do not affect which node comes next.

// A search is one run of a textbook algorithm.
type search struct {
	// board is the board of the current node. Making a move on one board and undoing it is
	// much cheaper than allocating a board for each node.
	board     *Board
	moveTable grid.MoveTable
	heuristic *evaluator // of board

	// ignoresPathLength is set for depth-first and greedy search. They prove no lower bound, and
	// gain nothing from expanding a board again when they find a shorter path to it.
	ignoresPathLength bool

	bound      cost        // IDA*'s bound on f in the current iteration, or 0 in a graph search
	lowerBound int         // the highest that has been recorded
	worker     *job.Worker // counts nodes, reserves memory, and says when to stop
	tracer     *tracer     // nil if the Solver has no Trace
}

// A nodeID identifies a node that has been expanded.
type nodeID = closedlist.ID

// A cost is a value of f. It is a whole number, but a weight can make it too large for an int.
type cost = float64

// runTextbook checks the arguments of a textbook algorithm, and runs it within the Solver's limits.
func (s *Solver) runTextbook(
	ctx context.Context, b *Board, h Heuristic, algorithm func(*search) error,
) (Solution, error) {
	options, err := s.optionsToSolve(b)
	if err == nil {
		err = checkHeuristic(h, b)
	}
	if err != nil {
		return Solution{LowerBound: options.Bound}, err
	}
	defer runtime.KeepAlive(h) // a pattern database is freed once h is unreachable
	return solutionOf(s.pool.Run(ctx, options, func(w *job.Worker) error {
		search, err := newSearch(w, b, h)
		if err != nil {
			return err
		}
		if s.Trace != nil {
			search.tracer = &tracer{trace: s.Trace}
		}
		return algorithm(search)
	}))
}

// newSearch returns a search that starts from a copy of b.
func newSearch(w *job.Worker, b *Board, h Heuristic) (*search, error) {
	cells := len(b.cells)
	if err := w.Reserve(job.SizeOf[uint16](cells) + job.SizeOf[grid.Dirs](cells) + evaluatorBytes(cells)); err != nil {
		return nil, err
	}
	board := b.Clone()
	return &search{board: board, moveTable: b.goal.MoveTable(), heuristic: newEvaluator(h, board), worker: w}, nil
}

// start returns the first node. Call it before making any move.
func (s *search) start() node { return node{g: 0, h: s.heuristic.start()} }

// isGoal reports whether b, the board of n, is solved. An admissible heuristic is 0 at the goal,
// so most boards need no comparison.
func (s *search) isGoal(n node, b *Board) bool {
	return (n.h == 0 || !s.heuristic.admissible) && b.IsWinner()
}

// makeMove makes a legal move on the search's board.
func (s *search) makeMove(m Move) { s.board.moveBlank(s.moveTable.To(s.board.blank, grid.Dir(m))) }

// expand generates the successors of n in the order up, left, right, down, and leaves out the move
// that would undo n's own. It yields an error instead if memory runs out. The search's board must
// be n's board whenever the loop asks for the next child.
func (s *search) expand(id nodeID, n node) iter.Seq2[node, error] {
	return func(yield func(node, error) bool) {
		blank, last := s.board.blank, grid.Dir(n.move)
		if err := s.heuristic.saveState(s.worker, id, n.parent, s.moveTable.To(blank, last.Opposite())); err != nil {
			yield(node{}, err)
			return
		}
		for moves := s.moveTable.MovesAfter(blank, last); moves != 0; moves = moves.Rest() {
			move := moves.First()
			h := s.heuristic.afterMove(id, n.h, s.moveTable.To(blank, move))
			if !yield(node{parent: id, move: Move(move), g: n.g + 1, h: h}, nil) {
				return
			}
		}
	}
}

// recordExpansion counts n as expanded and reports it to any Trace, for which it needs
// frontierSize. It returns an error if the search has been cancelled or its time is up.
func (s *search) recordExpansion(id nodeID, n node, frontierSize int) error {
	if s.tracer != nil {
		if err := s.tracer.report(s, id, n, frontierSize); err != nil {
			return err
		}
	}
	if err := s.worker.Step(1, 0); err != nil || s.heuristic.admissible {
		return err
	}
	// Step checks the context only now and then, but a user's heuristic may be slow at any time.
	return s.worker.Err()
}

// recordGenerated counts one generated node.
func (s *search) recordGenerated() { s.worker.Count(0, 1) }

// recordFrontierSize updates Stats.MaxFrontier.
func (s *search) recordFrontierSize(size int) { s.worker.RecordFrontierSize(size) }

// recordLowerBound records that the search has expanded every node with a lower f than this.
// If f is admissible, that proves that no solution is shorter.
func (s *search) recordLowerBound(f int) {
	if f > s.lowerBound && s.heuristic.admissible && len(s.heuristic.weights) == 0 && !s.ignoresPathLength {
		s.lowerBound = f
		s.worker.Job.RaiseBound(f)
	}
}

// recordSolution makes the moves the result of the call.
func (s *search) recordSolution(moves Moves) { s.worker.Job.Offer(pathOf(moves)) }

// An exploredSet, or closed list, holds the boards that have been expanded, with the shortest
// known path to each. Call free when the search is over.
type exploredSet struct{ boards *closedlist.Explored }

func newExploredSet(s *search) exploredSet {
	boards := closedlist.NewExplored(s.worker, len(s.board.cells), &s.moveTable)
	boards.KeepFirst = s.ignoresPathLength
	return exploredSet{boards}
}

// add stores n and its board b, unless the set has a path to b that is as short.
func (e exploredSet) add(n node, b *Board) (id nodeID, added bool, err error) {
	return e.boards.AddBoard(b.cells, closedlist.Edge{Parent: n.parent, Move: grid.Dir(n.move), Depth: n.g})
}

// loadBoard sets b to the board of n, by making n's move on its parent's board.
// If n is the start, b must already be its board.
func (e exploredSet) loadBoard(n node, b *Board) {
	if n.g > 0 {
		b.blank = e.boards.LoadChild(n.parent, grid.Dir(n.move), b.cells)
	}
}

// pathTo returns the moves from the start to a board in the set.
func (e exploredSet) pathTo(id nodeID) Moves { return movesOf(e.boards.Path(id)) }

func (e exploredSet) free() { e.boards.Free() }
