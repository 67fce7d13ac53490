package npuzzle

import (
	"errors"
	"fmt"
	"slices"
)

// Conventions are the choices that a course may prescribe for the textbook searches. They change the
// counts, and which of several equally good solutions is found. The zero value tries the moves in the
// order up, left, right, down, and tests a node only when it leaves the frontier.
type Conventions struct {
	// Order lists the four moves in the order in which they are tried. [Solver.DepthFirst] then expands
	// the first of them first, and so generates them in reverse. Unless Order is empty, a search returns
	// an error if it does not have each move once.
	Order Moves

	// EarlyGoalTest tests for the goal when a node is generated. It is for [Solver.BreadthFirst] and
	// [Solver.DepthFirst]; the other searches return an error.
	EarlyGoalTest bool

	// EarlyDuplicateTest drops a child that is in the frontier or has been expanded. The child still counts
	// as generated. It is for the same two searches, and about doubles their memory.
	EarlyDuplicateTest bool
}

var errEarlyTest = errors.New("the early goal and duplicate tests are only for breadth-first and depth-first search")

func (c Conventions) check() error {
	if len(c.Order) > 0 && !slices.Equal(slices.Sorted(slices.Values(c.Order)), Moves{Up, Left, Right, Down}) {
		return fmt.Errorf("the order of moves is %v, but must have each of U, L, R and D once", c.Order)
	}
	return nil
}

// graphSearch runs a graph search with the early tests that c asks for.
func (c Conventions) graphSearch(s *search, f frontier) Moves {
	if !c.EarlyGoalTest && !c.EarlyDuplicateTest {
		return s.graphSearch(f)
	}
	early := &earlyFrontier{frontier: f, Conventions: c, search: s, reached: newExploredSet(s)}
	defer early.reached.free()
	return s.graphSearch(early)
}

// An earlyFrontier tests each node when it is pushed, and passes on those that the search still needs.
type earlyFrontier struct {
	frontier
	Conventions
	search  *search
	reached exploredSet // every board that has been pushed
	goal    *node       // once it has been generated
}

func (e *earlyFrontier) push(n node) {
	s := e.search
	if e.goal != nil {
		s.generated-- // The search would have stopped before this sibling of the goal.
		return
	}
	s.board.Move(n.move) // The board is the parent's, and the start has no move.
	defer s.board.Move(n.move.Opposite())
	if e.EarlyGoalTest && s.board.IsWinner() {
		goal := n
		e.goal = &goal
		return
	}
	if e.EarlyDuplicateTest {
		if _, isNew := e.reached.add(node{}); !isNew {
			return
		}
	}
	e.frontier.push(n)
}

func (e *earlyFrontier) pop() node {
	if e.goal != nil {
		return *e.goal
	}
	return e.frontier.pop()
}
