// Package npuzzle plays and solves sliding-tile puzzles: the 8, 15 and 24 puzzles, and any
// rectangle from 2x2 to 256x256.
//
// [New] makes a solved NxN [Board]. Four methods move the blank, [Board.IsWinner] reports whether
// the board is solved, and a board prints as a grid:
//
//	board, err := npuzzle.New(3)
//	board.MoveUp() // also MoveDown, MoveLeft and MoveRight
//	board.MoveLeft()
//	fmt.Print(board)
//	// 1 2 3
//	// 4   5
//	// 7 8 6
//	fmt.Println(board.IsWinner()) // false
//
// [Solver.AStar] finds a shortest solution. The more accurate the heuristic, the fewer nodes it
// expands:
//
//	board = npuzzle.MustParse("7 2 4/5 0 6/8 3 1 -> first")
//	var solver npuzzle.Solver
//	solution, err := solver.AStar(ctx, board, npuzzle.Misplaced) // 26 moves, 31,953 nodes expanded
//	solution, err = solver.AStar(ctx, board, npuzzle.Manhattan)  // 26 moves, 1,488 nodes expanded
//
// To use the package, point your module at a checkout, as the README shows. In the checkout,
// "go test -bench ." times the two heuristics side by side.
//
// # Boards
//
// A board has tiles numbered from 1, a blank numbered 0, and a goal. A tile's home is its cell in
// the goal. [New] and [NewRect] make a solved board, and [FromRows] and [Parse] make any other. A
// [Reader] reads many boards, in most of the forms that people write or save them in.
// [Board.Shuffle] picks a uniformly random solvable board, and [Solver.Deal] picks one whose
// shortest solution has a given length.
//
// The goal is [BlankLast] unless you choose another [Layout] or a board of your own. The choice
// matters: half of all arrangements cannot reach a given goal, and books and papers disagree on
// where the blank belongs. [Board.Solvable] checks a board without searching.
//
// [Board.Line] writes a board and its goal on one line, which is also its form in JSON:
//
//	2 8 3/1 6 4/7 0 5 -> spiral
//
// # Costs and other goals
//
// [Board.SetCosts] gives each tile a cost, and the solvers then find the cheapest solution. [Only] makes a
// goal of some tiles, such as the first row. [FromStartAndGoal] allows tiles that repeat, as in a picture or a word.
//
// # Moves
//
// A [Move] is the direction in which the blank goes: [Up] swaps the blank with the tile above it,
// so that tile goes down. A move off the edge returns false and changes nothing. [Board.Slide]
// makes the moves for a click on a tile.
//
// # Heuristics
//
// A [Heuristic] is admissible if it never overestimates the number of moves left. [Misplaced],
// [Manhattan] and [LinearConflict] are admissible, and each is at least as accurate as the one
// before. [Solver.PatternDB] builds a pattern database, which is usually more accurate still.
// [HeuristicFunc] adapts a function of your own, [Max] combines several heuristics, and [Weighted]
// gives up the shortest solution for a faster search.
//
// # Choosing a solver
//
//   - [Solver.AStar] and [Solver.IDAStar] are the textbook algorithms, for any heuristic, with
//     counts that are the same on every run. A* expands the fewest nodes but stores them all;
//     IDA* stores only the current path.
//   - [Solver.Solve] finds a shortest solution as fast as it can. Use it on boards of up to 16
//     cells, or up to 25 if you can wait.
//   - [Solver.SolveWithin] returns the best solution that it finds in the time you allow, on a
//     board of any size.
//
// The functions [AStar], [Solve] and [SolveWithin] use default settings. A [Solver] of your own
// limits workers and memory, reports progress, and keeps its pattern databases between calls,
// and on disk if you give it a CacheDir.
//
// [Solver.Split] divides a search that would take hours into parts. Each [Part] can be solved on
// any machine, and [Merge] combines the results.
//
// # Studying search
//
// [Solver.BreadthFirst], [Solver.DepthFirst] and [Solver.Greedy] are A*'s loop with another
// frontier, and IDA* with [Blind] is iterative deepening. A Solver's Trace function receives each
// [Expansion], and [Stats] counts the work. [Solver.Audit] checks whether a heuristic is admissible
// and consistent, and gives a counterexample if it is not. To write a search of your own, use
// [Board.Successors] and a heuristic's Estimate method, as the RecursiveBestFirstSearch example does.
//
// # For games
//
// A game needs only [Board.Slide], [Solver.Deal] for levels and a [Guide] for hints, and no table
// files. In a browser, call the Solver from a goroutine of its own, and not from a JavaScript
// callback; the page then stays responsive while it works. examples/web has a complete game, and
// examples/server has a service for hints and levels.
//
// # For speed-solvers
//
// [Solver.FewestSlides] solves optimally in the multi-tile metric, where a push of several tiles
// counts as one move, and [Solver.SlidesWithin] finds few slides on a board of any size.
// [Solver.AllShortest] lists every shortest solution, and [Solver.Shorten] improves a solution of
// your own. [Moves.Opposite] and [Moves.Compact] write moves in speed-solvers' notation.
//
// # Errors and limits
//
// Use [errors.Is] to test for [ErrInvalidBoard], [ErrIllegalMove], [ErrUnsolvable],
// [ErrMemoryLimit], [ErrNoSuchBoard], [ErrIncomplete] or a context's error. An error in text is a
// [ParseError], which has the line and column.
//
// Only [MustParse] panics, and [Board.At], [Board.Find], [Board.Home] and [Board.Cost] with an argument
// out of range. If a function of yours panics, the panic reaches the goroutine that called the Solver,
// and the Solver remains usable.
//
// Importing the package builds nothing, prints nothing and touches no file.
package npuzzle
