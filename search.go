package npuzzle

import (
	"cmp"
	"context"
	"iter"
	"runtime"

	"github.com/npuzzle/npuzzle/internal/closedlist"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/textbook/incremental"
	"github.com/npuzzle/npuzzle/internal/textbook/successor"
)

// This file has the steps that astar.go and idastar.go are written with. The steps whose names
// begin with "record" only keep counts and results: they do not affect which node comes next.
//
// No step returns an error, so that the loops can read as they do in a book. If memory runs out or the
// context ends, a step calls search.check, which unwinds the search as far as search.run.

// A search is one run of a textbook algorithm.
type search struct {
	// board is the board of the current node. Making a move on one board and undoing it is
	// much cheaper than allocating a board for each node.
	board     *Board
	homes     []home    // of its goal
	heuristic evaluator // of board
	explored  exploredSet

	moveTable  grid.MoveTable
	successors successor.Table // the moves from each cell, in the order in which they are tried

	bound, nextBound cost  // IDA*'s bound on f, and the lowest f that has exceeded it
	path             Moves // IDA*'s solution

	// ignoresCost is set for the searches that do not look for the cheapest path. They prove no lower bound, and
	// gain nothing from expanding a board again when they find a cheaper path to it.
	ignoresCost bool

	recorder
}

// A nodeID identifies a node that has been expanded.
type nodeID = closedlist.ID

// A cost is a value of g, h or f. It has 64 bits on every platform.
type cost = int64

// An algorithm returns the moves that solve a search's board.
type algorithm func(*search) Moves

// runTextbook checks the arguments of an informed search, and runs it within the Solver's limits.
func (s *Solver) runTextbook(ctx context.Context, b *Board, h Heuristic, a algorithm) (Solution, error) {
	if s.Conventions.EarlyGoalTest || s.Conventions.EarlyDuplicateTest {
		return Solution{}, errEarlyTest
	}
	return s.runSearch(ctx, b, h, a)
}

// runSearch is like runTextbook, but allows every convention.
func (s *Solver) runSearch(ctx context.Context, b *Board, h Heuristic, a algorithm) (Solution, error) {
	options, err := s.optionsToSolve(b)
	if err == nil {
		err = cmp.Or(checkHeuristic(h, b), s.Conventions.check())
	}
	if err != nil {
		return Solution{LowerBound: costToInt(options.InitialBound())}, err
	}
	defer runtime.KeepAlive(h) // a pattern database is freed once h is unreachable
	search := new(search)
	if s.Trace != nil {
		search.tracer = &tracer{trace: s.Trace}
	}
	solution, err := solutionOf(s.pool.Run(ctx, options, func(w *job.Worker) error {
		return search.run(w, b, h, s.Conventions.Order, func() { w.Job.Offer(pathOf(a(search))) })
	}))
	solution.Stats.MaxFrontier = int64(search.maxFrontier)
	return solution, err
}

// run sets s up to search from a copy of b, and calls body. It returns the error that stopped it, if any.
func (s *search) run(w *job.Worker, b *Board, h Heuristic, order Moves, body func()) (err error) {
	s.worker = w
	defer func() {
		if err = s.err; err != nil { // Any other panic is the caller's own, and goes on.
			_ = recover()
		}
		s.flushCounts()
		s.explored.free()
	}()
	cells := len(b.cells)
	s.check(w.Reserve(job.SizeOf[uint16](cells) + job.SizeOf[grid.Dirs](cells) + evaluatorBytes(cells)))
	s.board, s.homes, s.moveTable = b.Clone(), b.goal.homes, b.goal.MoveTable()
	s.heuristic, s.explored = newEvaluator(h, s.board), newExploredSet(s)
	s.successors, err = job.Make[[Down + 1]successor.List](w, cells)
	s.check(err)
	s.setOrder(order)
	body()
	return nil
}

// check stops the search if err is not nil.
func (s *search) check(err error) {
	if err != nil {
		s.err = err
		panic(err)
	}
}

// setOrder sets the order in which moves are tried. If that is empty, it is up, left, right, down.
func (s *search) setOrder(order Moves) {
	dirs := [4]grid.Dir{grid.Up, grid.Left, grid.Right, grid.Down}
	copy(dirs[:], pathOf(order))
	s.successors.Fill(s.board.goal.Shape, dirs)
}

// start returns the first node. Call it before making any move.
func (s *search) start() node { return node{g: 0, h: s.heuristic.Start()} }

// isGoal reports whether the board, which is that of n, is solved. An admissible heuristic is 0 at the
// goal, so most boards need no comparison.
func (s *search) isGoal(n node) bool {
	return (n.h == 0 || !s.heuristic.admissible) && s.board.IsWinner()
}

// children generates the nodes that the legal moves lead to, except the move back to n's parent. The
// board must be that of n, whose ID is id, whenever a child is generated.
func (s *search) children(id nodeID, n node) iter.Seq[node] {
	return func(yield func(node) bool) {
		blank := s.board.blank
		for moves := s.successors[blank][n.move]; moves != 0; moves = moves.Rest() {
			s.generated++
			move, offset := moves.First()
			cell := blank + offset
			tile := s.board.cells[cell]
			child := node{parent: id, move: Move(move), g: n.g + cost(s.homes[tile].cost)}
			if table := s.heuristic.table; table != nil { // the same as the call below, but inlined
				child.h = n.h + table.Change(tile, cell, blank)
			} else {
				child.h = s.heuristic.After(incremental.Slot(id), n.h, incremental.Slide{From: cell, To: blank})
			}
			if !yield(child) {
				return
			}
		}
	}
}

// makeMove makes a legal move on the board, and undoMove takes it back.
func (s *search) makeMove(m Move) { s.board.moveBlank(s.moveTable.To(s.board.blank, grid.Dir(m))) }
func (s *search) undoMove(m Move) { s.makeMove(Move(grid.Dir(m).Opposite())) }

// An exploredSet, or closed list, holds the boards that have been expanded, with the cheapest
// known path to each.
type exploredSet struct {
	search *search
	boards *closedlist.Explored
}

func newExploredSet(s *search) exploredSet {
	packing := closedlist.NewPacking(len(s.board.cells))
	return exploredSet{s, closedlist.NewExplored(s.worker, packing, &s.moveTable, s.board.goal.hasCosts())}
}

// add stores n and the search's board, unless the set has a path to that board that is as cheap.
func (e exploredSet) add(n node) (id nodeID, added bool) {
	e.boards.KeepFirst = e.search.ignoresCost
	edge := closedlist.Edge{Parent: n.parent, Move: grid.Dir(n.move), Cost: n.g}
	id, added, err := e.boards.AddBoard(e.search.board.cells, edge)
	e.search.check(err)
	return id, added
}

// loadBoard sets the search's board to that of n, by making n's move on its parent's board.
// If n is the start, the board must already be its own.
func (e exploredSet) loadBoard(n node) {
	if b := e.search.board; n.move != 0 {
		b.blank = e.boards.LoadChild(n.parent, grid.Dir(n.move), b.cells)
	}
}

// pathTo returns the moves from the start to a board in the set.
func (e exploredSet) pathTo(id nodeID) Moves { return movesOf(e.boards.Path(id)) }

func (e exploredSet) free() {
	if e.boards != nil {
		e.boards.Free()
	}
}
