package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/pflag"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/draw"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/format"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/grade"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/input"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/proof"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/search"
)

var solveCommand = command{
	name:      "solve",
	arguments: "[BOARD|FILE|-]...",
	summary:   "Solve each board",
	details: `With no arguments it reads standard input. By default, boards of up to 16 cells are
solved optimally, and larger ones get the best solution found in two seconds; --time and
--optimal change that. --metric multi minimises slides instead of moves, at any size.
The flags of the textbook searches imply astar if there is no --algorithm. Each letter
of a solution is the direction in which the blank moves.`,
	example: "npuzzle solve '2 8 3/1 6 4/7 0 5 -> spiral'",
	define: func(a *app, flags *pflag.FlagSet) runFunc {
		s := &solveRunner{app: a}
		s.define(a, flags)
		return s.run
	},
}

const (
	// maxOptimalCells is the number of cells in the largest board that is solved optimally by default.
	maxOptimalCells = 16
	// defaultTreeSize is the number of expansions that --dot draws if --trace is not given.
	defaultTreeSize = 50
)

// A solveRunner runs the solve command.
type solveRunner struct {
	*app
	solveFlags
	solver *npuzzle.Solver
	tracer *search.Tracer // nil without --trace or --dot
}

func (s *solveRunner) run(ctx context.Context, args []string) error {
	if err := s.prepare(args); err != nil {
		return err
	}
	s.solver = s.newSolver(s.solverFlags)
	boards := s.boardsFrom(&s.boards, args)
	emit := func(r search.Result) error { return s.printer.printResult(ctx, r) }
	switch {
	case s.journalFile != "":
		return s.solveWithJournal(ctx, args)
	case isSet(s.flags, "from"):
		return s.shorten(ctx, args)
	case s.all:
		return s.listAllSolutions(ctx, boards)
	case s.isTraced():
		return s.solveTraced(ctx, boards)
	case s.hasBudget:
		return search.RunBatch(ctx, boards, 1, s.solve, emit) // one at a time, so each board has all the cores
	}
	return search.RunBatch(ctx, boards, s.solver.Workers, s.solve, emit)
}

// withTimeout applies --timeout, if it was given.
func (s *solveRunner) withTimeout(ctx context.Context) (context.Context, context.CancelFunc) {
	if s.timeout == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, s.timeout)
}

// solve solves one board as the flags say.
func (s *solveRunner) solve(ctx context.Context, b *npuzzle.Board) (found search.Solution, err error) {
	ctx, cancel := s.withTimeout(ctx)
	defer cancel()
	if found.Solution, err = s.runSolver(ctx, b); err == nil && s.firstMoves {
		found.FirstMoves, err = search.FirstMoves(ctx, s.solver, b, s.printer.metric, found.Solution)
	}
	return found, err
}

// runSolver runs the solver that the flags select.
func (s *solveRunner) runSolver(ctx context.Context, b *npuzzle.Board) (npuzzle.Solution, error) {
	metric := s.printer.metric
	optimalByDefault := !s.hasBudget && cellCount(b) <= maxOptimalCells
	switch {
	case s.isTextbook():
		return s.solveTextbook(ctx, b)
	case s.optimal || optimalByDefault:
		return metric.Solve(ctx, s.solver, b)
	}
	return metric.SolveWithin(ctx, s.solver, b, s.budget)
}

func (s *solveRunner) solveTextbook(ctx context.Context, b *npuzzle.Board) (npuzzle.Solution, error) {
	if s.heuristic == search.Pattern {
		// Do not build pattern databases for a board that cannot be solved.
		if err := search.CheckSolvable(ctx, b); err != nil {
			return npuzzle.Solution{}, err
		}
	}
	h, err := s.heuristic.Build(ctx, s.solver, b, s.partitions)
	if err != nil {
		return npuzzle.Solution{}, err
	}
	h = npuzzle.Weighted(h, s.weight)
	if s.tracer != nil {
		s.tracer.Heuristic = h
	}
	return s.algorithm.Run(ctx, s.solver, b, h)
}

// solveTraced implements --trace and --dot. It solves one board at a time, to keep traces apart.
func (s *solveRunner) solveTraced(ctx context.Context, boards search.ReadFunc) error {
	s.tracer = &search.Tracer{
		Algorithm: s.algorithm,
		Order:     s.solver.Conventions.Order,
		Log:       func(text string) { s.writeStderr(text, false) },
		LogFirst:  s.traceCount,
	}
	if s.dotFile != "" {
		s.tracer.KeepFirst = cmp.Or(s.traceCount, defaultTreeSize)
	}
	s.solver.Trace = s.tracer.Observe
	return search.RunSequentially(ctx, boards, s.solve, func(r search.Result) error {
		// --dot draws the first board that was searched, whether or not it was solved.
		if s.tracer.KeepFirst > 0 && (r.Err == nil || len(s.tracer.Kept) > 0) {
			s.writeTree(r)
			s.tracer.KeepFirst, s.tracer.Kept = 0, nil
		}
		return s.printer.printResult(ctx, r)
	})
}

func (s *solveRunner) writeTree(r search.Result) {
	tree := draw.Tree{Algorithm: s.algorithm, Expansions: s.tracer.Kept, Solution: r.Solution.Moves}
	if r.Err == nil {
		tree.Goal, tree.Cost = r.Board.Clone(), r.Solution.Cost
		_ = tree.Goal.Apply(tree.Solution) // A solution is always legal.
	}
	if err := writeFile(s.dotFile, tree.DOT()); err != nil {
		s.reportError(statusBadInput, fmt.Errorf("--dot: %w", err))
	}
}

// solveWithJournal implements --journal.
func (s *solveRunner) solveWithJournal(ctx context.Context, args []string) error {
	item, err := s.boards.One(ctx, s.stdin, args...)
	if err != nil {
		return err
	}
	b := item.Board
	if item.Err = search.CheckSolvable(ctx, b); item.Err != nil {
		return s.rejectBoard(&s.printer.records, item)
	}
	if !format.IsPlain(b) {
		return errors.New("--journal is not available for tile costs, repeated tiles or partial goals")
	}
	j, err := proof.OpenJournal(s.journalFile, b, s.warn)
	if err != nil {
		return fmt.Errorf("--journal: %w", err)
	}
	reported := watchProgress(s.solver, b)
	solution, err := j.Solve(ctx, s.solver, defaultSplitBudget, s.timeout)
	if err != nil && solution.Moves == nil { // it stopped before the split was saved
		solution = *reported
	}
	return errors.Join(s.printer.printProof(ctx, item, solution, err), j.Close())
}

// shorten implements --from.
func (s *solveRunner) shorten(ctx context.Context, args []string) error {
	if s.from == "-" && (len(args) == 0 || args[0] == "-") {
		return errors.New("the board and --from cannot both be on standard input")
	}
	item, err := s.boards.One(ctx, s.stdin, args...)
	if err != nil {
		return err
	}
	b := item.Board
	const keepMoves = true
	attempt := grade.NewAttempt(b, s.printer.style.Notation, format.SingleTile, keepMoves)
	if err := grade.ReadMoves(ctx, s.stdin, s.from, attempt); err != nil {
		return fmt.Errorf("--from: %w", err)
	}
	if !attempt.Solved() {
		return fmt.Errorf("--from: %s", format.Join("; ", attempt.Describe(), attempt.NotationHint()))
	}
	searchCtx, cancel := s.withTimeout(ctx)
	defer cancel()
	solution, err := s.solver.Shorten(searchCtx, b, attempt.Moves(), s.budget)
	return s.printer.printSearch(ctx, item, solution, err)
}

// listAllSolutions implements --all. It prints each solution as it is found, so it solves one board
// at a time.
func (s *solveRunner) listAllSolutions(ctx context.Context, boards search.ReadFunc) error {
	for item := range boards(ctx) {
		if err := s.listSolutions(ctx, item); err != nil {
			return err
		}
	}
	return nil
}

func (s *solveRunner) listSolutions(ctx context.Context, item input.Item) error {
	if item.Err != nil {
		return s.rejectBoard(&s.printer.records, item)
	}
	searchCtx, cancel := s.withTimeout(ctx)
	defer cancel()
	start, lowerBound := time.Now(), search.InitialBound(s.solver, item.Board)
	for moves, err := range s.solver.AllShortest(searchCtx, item.Board) {
		lowerBound = max(lowerBound, len(moves))
		solution := npuzzle.Solution{Moves: moves, Cost: len(moves), Optimal: true, LowerBound: lowerBound}
		solution.Stats.Elapsed = time.Since(start)
		if err := s.printer.printSearch(ctx, item, solution, err); err != nil {
			return err
		}
	}
	return nil
}
