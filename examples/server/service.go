package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/npuzzle/npuzzle"
)

// The limits on a request. Each is checked before the solver is called.
const (
	minSize, maxSize = 3, 6 // the number of rows, and of columns
	maxMoves         = 2000 // several times the length of a row-by-row solution at maxSize
)

// maxPars holds, for each size, the highest par that can be dealt quickly.
var maxPars = map[int]int{3: 31, 4: 60, 5: 50, 6: 80}

// errLimit means that a request is outside the limits of the service.
var errLimit = errors.New("outside the limits")

// A service answers the requests of all players. It keeps nothing about any game.
type service struct {
	solver     *npuzzle.Solver // shared, so that its tables and its limits on workers and memory are too
	hintBudget time.Duration   // includes any time spent waiting for one of the solver's workers
}

// prepare builds the pattern databases for 3x3 and 4x4, so that the first hints are as good as later
// ones. Those for 5x5 would take minutes, and larger boards have none.
func (s *service) prepare(ctx context.Context) error {
	for _, size := range []int{3, 4} {
		goal, err := npuzzle.New(size)
		if err != nil {
			return err
		}
		if err := s.solver.Prepare(ctx, goal); err != nil {
			return err
		}
	}
	return nil
}

type levelRequest struct {
	Size int     `json:"size"`
	Par  int     `json:"par"`  // the length of an optimal solution
	Seed *uint64 `json:"seed"` // optional; the same seed always gives the same board
}

type levelResponse struct {
	Board *npuzzle.Board `json:"board"`
}

// level deals a board of the requested size and par.
func (s *service) level(ctx context.Context, request levelRequest) (levelResponse, error) {
	goal, err := goalOfSize(request.Size)
	if err != nil {
		return levelResponse{}, err
	}
	if maxPar := maxPars[request.Size]; request.Par < 1 || request.Par > maxPar {
		return levelResponse{}, fmt.Errorf("%w: at this size, the par must be from 1 to %d", errLimit, maxPar)
	}
	var random *rand.Rand
	if request.Seed != nil {
		random = rand.New(rand.NewPCG(*request.Seed, 0))
	}
	board, err := s.solver.Deal(ctx, goal, random, request.Par)
	return levelResponse{Board: board}, err
}

type hintRequest struct {
	Board *npuzzle.Board `json:"board"`

	// Moves is optional. It is a solution of Board that the client has kept from an earlier hint. It is
	// not an npuzzle.Moves, so that its length is checked before any repeat count is expanded.
	Moves string `json:"moves"`
}

type hintResponse struct {
	Tile    int           `json:"tile,omitempty"` // the tile to move next; absent if the board is solved
	Moves   npuzzle.Moves `json:"moves"`          // the whole solution, as directions of the blank
	Optimal bool          `json:"optimal"`        // whether it is known that no solution is shorter
}

// hint returns a solution of the board. It is never longer than the one that the client sent, so a
// player who follows the hints always reaches the goal.
func (s *service) hint(ctx context.Context, request hintRequest) (hintResponse, error) {
	if err := checkBoard(request.Board); err != nil {
		return hintResponse{}, err
	}
	known, err := parseMoves(request.Moves)
	if err != nil {
		return hintResponse{}, err
	}
	var solution npuzzle.Solution
	if len(known) > 0 {
		solution, err = s.solver.Shorten(ctx, request.Board, known, s.hintBudget)
	} else {
		solution, err = s.solver.SolveWithin(ctx, request.Board, s.hintBudget)
	}
	response := hintResponse{Moves: solution.Moves, Optimal: solution.Optimal}
	if err != nil || len(solution.Moves) == 0 {
		return response, err
	}
	tiles, err := request.Board.TilesMoved(solution.Moves[:1])
	if err == nil {
		response.Tile = tiles[0]
	}
	return response, err
}

// goalOfSize returns the solved board of a size, if the service has that size.
func goalOfSize(size int) (*npuzzle.Board, error) {
	if size < minSize || size > maxSize {
		return nil, fmt.Errorf("%w: the size must be from %d to %d", errLimit, minSize, maxSize)
	}
	return npuzzle.New(size)
}

// checkBoard accepts only the shapes and the goal that the service deals. Any other would need pattern
// databases of its own, which could push the prepared ones out of memory.
func checkBoard(board *npuzzle.Board) error {
	if board == nil {
		return fmt.Errorf("%w: it is missing", npuzzle.ErrInvalidBoard)
	}
	rows, _ := board.Size()
	goal, err := goalOfSize(rows)
	if err == nil && !goal.Equal(board.Goal()) {
		err = fmt.Errorf("%w: the board must be square, with each tile once and no costs, "+
			"and its goal must place every tile with the blank last", errLimit)
	}
	return err
}

// parseMoves accepts only one letter for each move, so that the length of the text limits their number.
func parseMoves(text string) (npuzzle.Moves, error) {
	if len(text) > maxMoves || strings.Trim(text, "UDLR") != "" {
		return nil, fmt.Errorf("%w: the moves must be at most %d of the letters U, D, L and R", errLimit, maxMoves)
	}
	return npuzzle.ParseMoves(text)
}
