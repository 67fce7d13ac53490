package npuzzle

import (
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/textbook/incremental"
)

// This file keeps the counts of a textbook search, and connects it to the Solver's limits and Trace.

// A recorder is the part of a search that does not affect which node comes next.
type recorder struct {
	worker *job.Worker // reserves memory, and says when to stop
	tracer *tracer     // nil if the Solver has no Trace
	err    error       // why the search has stopped

	generated   int // since the last checkpoint
	batch, left int // the number of expansions from the last checkpoint to the next, and from now
	maxFrontier int
	lowerBound  cost          // the highest that has been recorded
	stack       job.CallStack // counts IDA*'s call stack against MaxMemory
}

// recordExpansion counts n, whose board is the search's board, as expanded.
func (s *search) recordExpansion(id nodeID, n node, frontierSize int) {
	if s.left--; s.left <= 0 {
		s.checkpoint(id, n, frontierSize)
	}
}

// checkpoint passes the counts to the worker, and stops the search if its context has ended. It runs only
// now and then, unless the Trace or the heuristic must see every node.
func (s *search) checkpoint(id nodeID, n node, frontierSize int) {
	if h := s.heuristic.stateful; h != nil {
		move := incremental.Slide{From: s.board.blank, To: s.moveTable.To(s.board.blank, grid.Dir(n.move).Opposite())}
		s.check(h.Save(s.worker, incremental.Slot(id), incremental.Slot(n.parent), move))
	}
	if s.tracer != nil {
		s.check(s.tracer.report(s, id, n, frontierSize))
	}
	expanded, generated := s.batch-s.left, s.generated
	s.batch, s.generated = 1, 0
	if s.tracer == nil && s.heuristic.stateful == nil && s.heuristic.admissible {
		const cellsPerBatch = 4096 // An expansion may take time in proportion to the cells.
		s.batch = cellsPerBatch / len(s.board.cells)
	}
	s.left = s.batch
	s.check(s.worker.Step(expanded, generated))
	if !s.heuristic.admissible { // Step checks the context only now and then, but a user's heuristic may be slow.
		s.check(s.worker.Err())
	}
}

// flushCounts passes the remaining counts to the worker, at the end of the search.
func (s *search) flushCounts() { s.worker.Count(s.batch-s.left, s.generated) }

// recordFrontierSize updates Stats.MaxFrontier.
func (s *search) recordFrontierSize(size int) { s.maxFrontier = max(s.maxFrontier, size) }

// recordDepth is recordFrontierSize for IDA*, whose frontier is its call stack.
func (s *search) recordDepth(depth nodeID) {
	if int(depth) > s.maxFrontier {
		s.growStack()
	}
}

func (s *search) growStack() {
	const frameWords = 32 // of visit
	s.maxFrontier++
	s.check(s.stack.Ensure(s.worker, s.maxFrontier, frameWords))
}

// recordLowerBound records that the search has expanded every node with a lower f than this.
// If f is admissible, that proves that no solution is cheaper.
func (s *search) recordLowerBound(f cost) {
	if f > s.lowerBound && s.heuristic.admissible && s.heuristic.weights == nil && !s.ignoresCost {
		s.lowerBound = f
		s.worker.Job.RaiseCostBound(f)
	}
}
