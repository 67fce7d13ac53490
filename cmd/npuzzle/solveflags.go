package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/spf13/pflag"

	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/format"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/search"
)

// solveFlags are the flags of the solve command.
type solveFlags struct {
	flags       *pflag.FlagSet
	boards      boardFlags
	solverFlags solverFlags
	printer     printer

	// For the fast solvers.
	optimal     bool
	budget      time.Duration // --time
	hasBudget   bool          // whether --time was given
	timeout     time.Duration // 0 for none
	journalFile string
	all         bool
	firstMoves  bool
	from        string

	// For the textbook searches.
	algorithm  search.Algorithm
	heuristic  search.Heuristic
	partitions []search.Partition
	weight     float64
	traceCount int
	dotFile    string
}

const defaultBudget = 2 * time.Second

func (f *solveFlags) define(a *app, flags *pflag.FlagSet) {
	*f = solveFlags{flags: flags, budget: defaultBudget, algorithm: search.Auto, heuristic: search.Conflict, weight: 1}
	f.boards.defineForReading(flags)
	f.solverFlags.define(flags)
	f.printer.define(a, flags)
	defineMetric(flags, &f.printer.metric)

	flags.BoolVar(&f.optimal, "optimal", false, "find an optimal solution, however long that takes")
	flags.Func("time", "find the best solution possible in `DURATION` for each board", duration(&f.budget))
	flags.Func("timeout", "give up on each board after `DURATION`, and print its lower bound", duration(&f.timeout))
	flags.StringVar(&f.journalFile, "journal", "", "with --optimal, save progress in `FILE` and resume from it")
	flags.BoolVar(&f.all, "all", false, "print every optimal solution")
	flags.BoolVar(&f.firstMoves, "first-moves", false, "add each move that starts an optimal solution")
	flags.StringVar(&f.from, "from", "", "shorten the solution `MOVES` (text or a file) within --time")

	defineChoice(flags, "algorithm",
		"the algorithm's `NAME`: auto (default; the fast solvers), "+joinChoices(search.Algorithms),
		&f.algorithm, append([]search.Algorithm{search.Auto}, search.Algorithms...)...)
	defineChoice(flags, "heuristic", "the heuristic's `NAME`: blind, misplaced, manhattan, conflict (default), pattern",
		&f.heuristic, search.Heuristics...)
	defineGroups(flags, &f.partitions)
	f.solverFlags.defineConventions(flags)
	flags.Func("weight", "multiply the heuristic by `W`, allowing solutions up to W times optimal", f.parseWeight)
	flags.Func("trace", "show the first `N` expansions on standard error", intBetween(&f.traceCount, 1, math.MaxInt32))
	flags.StringVar(&f.dotFile, "dot", "", "write the first expansions (--trace, or 50) to `FILE` as a Graphviz tree")
}

func (f *solveFlags) parseWeight(text string) (err error) {
	f.weight, err = strconv.ParseFloat(text, 64)
	if err != nil || f.weight < 1 || math.IsNaN(f.weight) || math.IsInf(f.weight, 0) {
		return errors.New("want a number of at least 1")
	}
	return nil
}

func (f *solveFlags) isTextbook() bool { return f.algorithm != search.Auto }

func (f *solveFlags) isTraced() bool { return f.traceCount > 0 || f.dotFile != "" }

// prepare fills in the defaults that depend on other flags, and checks that the flags are consistent.
func (f *solveFlags) prepare(args []string) error {
	f.optimal = f.optimal || f.firstMoves
	f.hasBudget = isSet(f.flags, "time")
	if err := f.chooseSearch(); err != nil {
		return err
	}
	f.printer.withFrontier = f.isTextbook()
	columns, files := solutionColumns(f.firstMoves), append([]string{f.boards.goalText, f.from, f.journalFile}, args...)
	return cmp.Or(f.checkConflicts(), f.printer.prepare(columns, append(files, f.dotFile)),
		f.printer.checkOutput(f.dotFile, dotFormat, files), f.boards.parseGoal())
}

// chooseSearch sets the algorithm and the heuristic if other flags imply them.
func (f *solveFlags) chooseSearch() error {
	hasHeuristicFlags := isSet(f.flags, "heuristic", "groups", "weight")
	needsTextbook := f.isTraced() || isSet(f.flags, "order")
	if !isSet(f.flags, "algorithm") && (hasHeuristicFlags || needsTextbook) {
		f.algorithm = search.AStar
	}
	if !isSet(f.flags, "heuristic") {
		if len(f.partitions) > 0 {
			f.heuristic = search.Pattern
		} else if !f.algorithm.IsInformed() {
			f.heuristic = search.Blind
		}
	}
	// An uninformed textbook search accepts --heuristic blind, because that changes nothing.
	onlyBlind := f.isTextbook() && f.heuristic == search.Blind && !isSet(f.flags, "groups", "weight")
	switch {
	case hasHeuristicFlags && !f.algorithm.IsInformed() && !onlyBlind:
		return errors.New("--heuristic, --groups and --weight need --algorithm greedy, astar or idastar")
	case len(f.partitions) > 0 && f.heuristic != search.Pattern:
		return fmt.Errorf("--groups needs --heuristic pattern, not %s", f.heuristic)
	case needsTextbook && !f.isTextbook():
		return errors.New("--order, --trace and --dot need one of these algorithms: " + joinChoices(search.Algorithms))
	}
	return f.solverFlags.checkConventions(f.algorithm)
}

// checkConflicts returns an error if the flags cannot be used together.
func (f *solveFlags) checkConflicts() error {
	type option struct {
		name string
		used bool
	}
	var (
		textbook   = option{"a textbook search", f.isTextbook()}
		suboptimal = option{string(f.algorithm), f.algorithm == search.DepthFirst || f.algorithm == search.Greedy}
		weighted   = option{"a --weight above 1", f.weight > 1}
		optimal    = option{"--optimal", f.optimal}
		budget     = option{"--time", f.hasBudget}
		timeout    = option{"--timeout", f.timeout > 0}
		multi      = option{"--metric multi", f.printer.metric == format.MultiTile}
		all        = option{"--all", f.all}
		first      = option{"--first-moves", f.firstMoves}
		from       = option{"--from", isSet(f.flags, "from")}
		journal    = option{"--journal", f.journalFile != ""}
		svg        = option{"--svg", f.printer.svgFile != ""}
	)
	// At most one option from each row may be used.
	for _, exclusive := range [][]option{
		{textbook, multi, all, from, journal},
		{first, budget},
		{first, all, from, journal},
		{budget, textbook, all},
		{budget, optimal},
		{from, optimal},
		{budget, timeout},
		{all, svg},
		{optimal, weighted},
		{optimal, suboptimal},
	} {
		if used := slices.DeleteFunc(exclusive, func(o option) bool { return !o.used }); len(used) > 1 {
			return conflictError(used[0].name, used[1].name)
		}
	}
	switch {
	case isSet(f.flags, "timeout") && f.timeout == 0:
		return errors.New("--timeout must be above 0")
	case journal.used && !f.optimal:
		return errors.New("--journal needs --optimal")
	}
	return nil
}
