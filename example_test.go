package npuzzle_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/npuzzle/npuzzle"
)

// Make a board, move some tiles, and let A* find the way back.
func Example() {
	board, err := npuzzle.New(3)
	if err != nil {
		log.Fatal(err)
	}
	board.MoveUp() // the blank moves up
	board.MoveLeft()
	board.MoveDown()
	fmt.Print(board)

	solution, err := npuzzle.AStar(board)
	if err != nil {
		log.Fatal(err)
	}
	for _, move := range solution.Moves {
		board.Move(move)
	}
	fmt.Println(solution.Moves, board.IsWinner())
	// Output:
	// 1 2 3
	// 4 8 5
	// 7   6
	// URD true
}

func Example_playing() {
	board, err := npuzzle.New(4)
	if err != nil {
		log.Fatal(err)
	}
	board.MoveUp()
	board.MoveLeft()
	fmt.Print(board)
	fmt.Println("won:", board.IsWinner())

	board.MoveRight()
	fmt.Println("off the edge:", board.MoveRight())
	board.MoveDown()
	fmt.Println("won:", board.IsWinner())
	// Output:
	//  1  2  3  4
	//  5  6  7  8
	//  9 10    11
	// 13 14 15 12
	// won: false
	// off the edge: false
	// won: true
}

// The eight puzzle of the textbooks, step by step.
func ExampleAStar() {
	board := npuzzle.MustParse("2 8 3/1 6 4/7 0 5 -> spiral")
	solution, err := npuzzle.AStar(board)
	if err != nil {
		log.Fatal(err)
	}
	for _, move := range solution.Moves {
		row, col := board.Find(0)
		board.Move(move)
		fmt.Println("tile", board.At(row, col), move.Opposite())
	}
	fmt.Print(board)
	// Output:
	// tile 6 down
	// tile 8 down
	// tile 2 right
	// tile 1 up
	// tile 8 left
	// 1 2 3
	// 8   4
	// 7 6 5
}

// Both find a shortest solution, but the more accurate heuristic expands far fewer nodes.
func Example_misplacedAgainstManhattan() {
	board := npuzzle.MustParse("7 2 4/5 0 6/8 3 1 -> first")
	var solver npuzzle.Solver
	for _, h := range []npuzzle.Classic{npuzzle.Misplaced, npuzzle.Manhattan} {
		solution, err := solver.AStar(context.Background(), board, h)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s: estimate %d, %d moves, %d nodes expanded\n",
			h, h.Estimate(board), len(solution.Moves), solution.Stats.Expanded)
	}
	// Output:
	// misplaced: estimate 8, 26 moves, 31953 nodes expanded
	// manhattan: estimate 18, 26 moves, 1488 nodes expanded
}

// Moving a tile costs its number. Uniform-cost search is A* with no heuristic: it finds the same cost, but
// expands far more nodes.
func ExampleBoard_SetCosts() {
	board := npuzzle.MustParse("2 3 6/1 0 7/4 8 5")
	if err := board.SetCosts(func(tile int) int { return tile }); err != nil {
		log.Fatal(err)
	}
	var solver npuzzle.Solver
	for _, h := range []npuzzle.Classic{npuzzle.Blind, npuzzle.Manhattan} {
		solution, err := solver.AStar(context.Background(), board, h)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s: %v, %d nodes expanded\n", h, solution, solution.Stats.Expanded)
	}
	// Output:
	// blind: RDLURULLDDRR (12 moves, cost 63, optimal), 6688 nodes expanded
	// manhattan: RDLURULLDDRR (12 moves, cost 63, optimal), 55 nodes expanded
}

// The first four pieces of a picture are plain sky, so they have one number, and any order of them wins.
func ExampleFromStartAndGoal() {
	const sky = 1
	picture := [][]int{{sky, sky, sky}, {sky, 5, 6}, {7, 8, 0}}
	board, err := npuzzle.FromStartAndGoal([][]int{{sky, 5, sky}, {7, sky, 6}, {0, sky, 8}}, picture)
	if err != nil {
		log.Fatal(err)
	}
	solution, err := npuzzle.Solve(context.Background(), board)
	if err != nil {
		log.Fatal(err)
	}
	if err := board.Apply(solution.Moves); err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(solution.Moves), "moves; won:", board.IsWinner())
	fmt.Print(board)
	// Output:
	// 10 moves; won: true
	// 1 1 1
	// 1 5 6
	// 7 8
}

// A tutorial in stages: the first row, then the first column as well, and then the rest.
func ExampleOnly() {
	board := npuzzle.MustParse("6 4 1/2 8 3/0 7 5")
	guide := new(npuzzle.Solver).NewGuide(time.Minute)
	for _, goal := range []npuzzle.Goal{
		npuzzle.Only(npuzzle.BlankLast, 1, 2, 3),
		npuzzle.Only(npuzzle.BlankLast, 1, 2, 3, 4, 7),
		npuzzle.BlankLast,
	} {
		if err := board.SetGoal(goal); err != nil {
			log.Fatal(err)
		}
		for !board.IsWinner() {
			hint, err := guide.Hint(context.Background(), board)
			if err != nil {
				log.Fatal(err)
			}
			board.Move(hint.Moves[0])
		}
		if _, stage, isPartial := strings.Cut(board.Line(), " -> "); isPartial {
			fmt.Println("reached", stage)
		}
	}
	fmt.Println("solved:", board.Rows())
	// Output:
	// reached 1 2 3/* * */* * *
	// reached 1 2 3/4 * */7 * *
	// solved: [[1 2 3] [4 5 6] [7 8 0]]
}

// A custom heuristic: a tile outside its home row must move at least once,
// and one outside its home column once more.
func ExampleHeuristicFunc() {
	outOfLine := npuzzle.HeuristicFunc(func(b *npuzzle.Board) (moves int) {
		rows, cols := b.Size()
		for tile := 1; tile < rows*cols; tile++ {
			row, col := b.Find(tile)
			homeRow, homeCol := b.Home(tile)
			if row != homeRow {
				moves++
			}
			if col != homeCol {
				moves++
			}
		}
		return moves
	})
	var solver npuzzle.Solver
	solution, err := solver.AStar(context.Background(), npuzzle.MustParse("7 2 4/5 0 6/8 3 1 -> first"), outOfLine)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(solution.Moves), "moves")
	// Output: 26 moves
}

func ExampleSolve_fifteenPuzzle() {
	board := npuzzle.MustParse("5 1 7 3/9 2 11 4/15 13 0 8/14 6 10 12")
	solution, err := npuzzle.Solve(context.Background(), board)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(solution.Moves), "moves, optimal:", solution.Optimal)
	// Output: 26 moves, optimal: true
}

func ExampleSolve_unsolvable() {
	_, err := npuzzle.Solve(context.Background(), npuzzle.MustParse("2 8 3/1 6 4/7 0 5"))
	fmt.Println(errors.Is(err, npuzzle.ErrUnsolvable))
	fmt.Println(err)
	// Output:
	// true
	// unsolvable board: no moves reach its goal; it is solvable for the goal "spiral"
}

// A random 6x6 board is too hard to solve optimally, but the lower bound found so far is valid.
func ExampleSolve_deadline() {
	board, err := npuzzle.New(6)
	if err != nil {
		log.Fatal(err)
	}
	board.Shuffle(rand.New(rand.NewPCG(1, 2)))

	ctx, cancel := context.WithTimeout(context.Background(), 200*time.Millisecond)
	defer cancel()
	solution, err := npuzzle.Solve(ctx, board)
	fmt.Println(err)
	fmt.Println("the bound has risen:", solution.LowerBound > npuzzle.LinearConflict.Estimate(board))
	// Output:
	// context deadline exceeded
	// the bound has risen: true
}

func ExampleSolveWithin() {
	board, err := npuzzle.New(10)
	if err != nil {
		log.Fatal(err)
	}
	board.Shuffle(nil)
	solution, err := npuzzle.SolveWithin(context.Background(), board, 50*time.Millisecond)
	if err != nil {
		log.Fatal(err)
	}
	if err := board.Apply(solution.Moves); err != nil {
		log.Fatal(err)
	}
	fmt.Println("solved:", board.IsWinner(), "optimal:", solution.Optimal)
	// Output: solved: true optimal: false
}

// A hint button. The player ignores the first hint, and the guide updates its plan.
func ExampleGuide() {
	board := npuzzle.MustParse("1 2 3/4 0 6/7 5 8")
	guide := new(npuzzle.Solver).NewGuide(time.Second)
	for turn := 1; !board.IsWinner(); turn++ {
		plan, err := guide.Hint(context.Background(), board)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("hint: %v, %d to go\n", plan.Moves[0], len(plan.Moves))
		if turn == 1 {
			board.MoveLeft()
		} else {
			board.Move(plan.Moves[0])
		}
	}
	// Output:
	// hint: down, 2 to go
	// hint: right, 3 to go
	// hint: down, 2 to go
	// hint: right, 1 to go
}

// One optimal search in four parts. Each could be sent to another machine as a line of text.
func ExampleSolver_Split() {
	ctx, solver := context.Background(), new(npuzzle.Solver)
	parts, err := solver.Split(ctx, npuzzle.MustParse("8 6 7/2 5 4/3 0 1"), 4, 0)
	if err != nil {
		log.Fatal(err)
	}
	for i, part := range parts {
		if _, err := npuzzle.Merge(parts); i == 2 {
			fmt.Println(err)
		}
		if parts[i], err = solver.SolvePart(ctx, part); err != nil {
			log.Fatal(err)
		}
	}
	solution, err := npuzzle.Merge(parts)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(solution.Moves), solution.Optimal)
	// Output:
	// incomplete proof: of 4 parts, not done: 3-4
	// 31 true
}

// Speed-solvers count a push of several tiles as one, and write where the tiles go.
func ExampleSolver_FewestSlides() {
	board := npuzzle.MustParse("0 2 3 4/1 6 7 8/5 10 11 12/9 13 14 15")
	solution, err := new(npuzzle.Solver).FewestSlides(context.Background(), board)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(solution.Moves.Opposite().Compact(), "is", solution.Moves.Slides(), "slides")
	// Output: U3L3 is 2 slides
}

func ExampleSolver_SlidesWithin() {
	board, err := npuzzle.New(7)
	if err != nil {
		log.Fatal(err)
	}
	board.Shuffle(nil)
	solution, err := new(npuzzle.Solver).SlidesWithin(context.Background(), board, 50*time.Millisecond)
	if err != nil {
		log.Fatal(err)
	}
	if err := board.Apply(solution.Moves); err != nil {
		log.Fatal(err)
	}
	fmt.Println("solved:", board.IsWinner(), "fewer slides than moves:", solution.Moves.Slides() < len(solution.Moves))
	// Output: solved: true fewer slides than moves: true
}

func ExampleSolver_AllShortest() {
	board := npuzzle.MustParse("0 3/2 1")
	for moves, err := range new(npuzzle.Solver).AllShortest(context.Background(), board) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(moves)
	}
	// Output:
	// RDLURD
	// DRULDR
}

func ExampleSolver_Shorten() {
	board := npuzzle.MustParse("2 8 3/1 6 4/7 0 5 -> spiral")
	mine, err := npuzzle.ParseMoves("L R U R L U L D R")
	if err != nil {
		log.Fatal(err)
	}
	solution, err := new(npuzzle.Solver).Shorten(context.Background(), board, mine, time.Second)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(solution.Moves)
	// Output: UULDR
}

func ExampleBoard_TilesMoved() {
	board := npuzzle.MustParse("2 8 3/1 6 4/7 0 5 -> spiral")
	tiles, err := board.TilesMoved(npuzzle.Moves{npuzzle.Up, npuzzle.Up, npuzzle.Left})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(tiles)
	// Output: [6 8 2]
}

func ExampleSolver_BreadthFirst() {
	board := npuzzle.MustParse("2 8 3/1 6 4/7 0 5 -> spiral")
	solution, err := new(npuzzle.Solver).BreadthFirst(context.Background(), board)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(solution.Moves, solution.Optimal)
	fmt.Println("expanded:", solution.Stats.Expanded, "largest frontier:", solution.Stats.MaxFrontier)
	// Output:
	// UULDR true
	// expanded: 33 largest frontier: 28
}

// Depth-first search finds a solution, but rarely a short one.
func ExampleSolver_DepthFirst() {
	board := npuzzle.MustParse("2 8 3/1 6 4/7 0 5 -> spiral")
	solution, err := new(npuzzle.Solver).DepthFirst(context.Background(), board)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(solution.Moves), "moves, where 5 would do")
	// Output: 2335 moves, where 5 would do
}

// The shortest solution has 26 moves, and A* expands 1,488 boards to find it.
func ExampleSolver_Greedy() {
	board := npuzzle.MustParse("7 2 4/5 0 6/8 3 1 -> first")
	solution, err := new(npuzzle.Solver).Greedy(context.Background(), board, npuzzle.Manhattan)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(solution.Moves), "moves after", solution.Stats.Expanded, "expansions")
	// Output: 60 moves after 431 expansions
}

// IDA* with no heuristic is iterative deepening.
func Example_iterativeDeepening() {
	board := npuzzle.MustParse("2 8 3/1 6 4/7 0 5 -> spiral")
	solution, err := new(npuzzle.Solver).IDAStar(context.Background(), board, npuzzle.Blind)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(solution.Moves, solution.Optimal, solution.Stats.Generated)
	// Output: UULDR true 126
}

// Trace shows each node that A* expands.
func ExampleExpansion() {
	solver := npuzzle.Solver{Trace: func(e npuzzle.Expansion) {
		fmt.Printf("%d from %d: g=%d h=%d, frontier %d\n", e.Number, e.Parent, e.G, e.H, e.Frontier)
	}}
	board := npuzzle.MustParse("2 8 3/1 6 4/7 0 5 -> spiral")
	if _, err := solver.AStar(context.Background(), board, npuzzle.Misplaced); err != nil {
		log.Fatal(err)
	}
	// Output:
	// 1 from 0: g=0 h=4, frontier 0
	// 2 from 1: g=1 h=3, frontier 2
	// 3 from 2: g=2 h=3, frontier 4
	// 4 from 2: g=2 h=3, frontier 5
	// 5 from 4: g=3 h=2, frontier 6
	// 6 from 5: g=4 h=1, frontier 6
}

func ExampleSolution_BranchingFactor() {
	board := npuzzle.MustParse("7 2 4/5 0 6/8 3 1 -> first")
	for _, h := range []npuzzle.Classic{npuzzle.Misplaced, npuzzle.Manhattan} {
		solution, err := new(npuzzle.Solver).AStar(context.Background(), board, h)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s: %.2f\n", h, solution.BranchingFactor())
	}
	// Output:
	// misplaced: 1.45
	// manhattan: 1.27
}

// The maximum of two pattern databases is more accurate than either one.
func ExampleMax() {
	ctx, solver := context.Background(), new(npuzzle.Solver)
	board := npuzzle.MustParse("8 6 7/2 5 4/3 0 1")
	byRows, err := solver.PatternDB(ctx, board, []int{1, 2, 3}, []int{4, 5, 6}, []int{7, 8})
	if err != nil {
		log.Fatal(err)
	}
	byColumns, err := solver.PatternDB(ctx, board, []int{1, 4, 7}, []int{2, 5, 8}, []int{3, 6})
	if err != nil {
		log.Fatal(err)
	}
	for _, h := range []npuzzle.Heuristic{byRows, byColumns, npuzzle.Max(byRows, byColumns)} {
		solution, err := solver.AStar(ctx, board, h)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(solution.Stats.Expanded, "expanded; optimal:", solution.Optimal)
	}
	// Output:
	// 1564 expanded; optimal: true
	// 1522 expanded; optimal: true
	// 784 expanded; optimal: true
}

// Three levels of a game. The same seed gives them to every player.
func ExampleSolver_Deal() {
	goal, err := npuzzle.New(3)
	if err != nil {
		log.Fatal(err)
	}
	solver, random := new(npuzzle.Solver), rand.New(rand.NewPCG(1, 0))
	for _, par := range []int{5, 15, 25} {
		level, err := solver.Deal(context.Background(), goal, random, par)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(level.Line(), "par", par)
	}
	// Output:
	// 1 2 3/5 7 6/4 0 8 par 5
	// 7 1 5/4 6 2/8 0 3 par 15
	// 8 2 4/5 3 0/6 1 7 par 25
}

// gaschnig counts the moves that would solve a board if any tile could jump to the blank.
func gaschnig(b *npuzzle.Board) (jumps int) {
	tiles, goal := slices.Concat(b.Rows()...), slices.Concat(b.Goal().Rows()...)
	for ; !slices.Equal(tiles, goal); jumps++ {
		blank := slices.Index(tiles, 0)
		from := slices.Index(tiles, goal[blank]) // the tile that belongs there
		for cell := 0; from == blank; cell++ {   // or, if the blank is at home, any that is not
			if tiles[cell] != goal[cell] {
				from = cell
			}
		}
		tiles[blank], tiles[from] = tiles[from], 0
	}
	return jumps
}

// Is Gaschnig's heuristic admissible on the 2x4 puzzle, and how accurate is it?
func ExampleSolver_Audit() {
	goal, err := npuzzle.NewRect(2, 4, npuzzle.BlankLast)
	if err != nil {
		log.Fatal(err)
	}
	audit, err := new(npuzzle.Solver).Audit(context.Background(), goal, npuzzle.HeuristicFunc(gaschnig), 0)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("boards:", audit.Boards, "all:", audit.Complete)
	fmt.Println("admissible:", audit.Overestimated == nil, "consistent:", audit.Inconsistent == nil)
	fmt.Printf("mean estimate %.1f, of a true %.1f\n", audit.Mean, audit.TrueMean)
	// Output:
	// boards: 20160 all: true
	// admissible: true consistent: true
	// mean estimate 7.0, of a true 22.7
}
