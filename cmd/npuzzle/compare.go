package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/draw"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/format"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/search"
)

var compareCommand = command{
	name:      "compare",
	arguments: "[BOARD|FILE|-]...",
	summary:   "Compare the textbook searches and heuristics",
	details: `With no arguments it reads standard input. It prints a table for each board or, with
--summary, the means for each optimal length. A search that exceeds --time or --memory is
marked in its row, and the others still run. The default rows are astar and idastar with
misplaced, manhattan, conflict and, for plain boards of up to 25 cells, pattern. bfs, dfs,
ids and ucs use no heuristic, so they have one row each.`,
	example: "npuzzle compare '8 6 7/2 5 4/3 0 1'",
	define: func(a *app, flags *pflag.FlagSet) runFunc {
		c := &compareRunner{app: a, searches: &search.Comparison{
			Algorithms: []search.Algorithm{search.AStar, search.IDAStar},
			TimeLimit:  10 * time.Second,
		}}
		c.boards.defineForReading(flags)
		c.solverFlags.define(flags)
		c.solverFlags.defineConventions(flags)
		c.records.define(flags)
		defineGroups(flags, &c.searches.Partitions)
		flags.Func("algorithms", "a comma-separated `LIST` of "+joinChoices(search.Algorithms),
			listOf(&c.searches.Algorithms, search.Algorithms...))
		flags.Func("heuristics", "a comma-separated `LIST` of "+joinChoices(search.Heuristics),
			listOf(&c.searches.Heuristics, search.Heuristics...))
		suggest(flags, "algorithms", search.Algorithms...)
		suggest(flags, "heuristics", search.Heuristics...)
		flags.Func("time", "limit each search to `DURATION` (default 10s)", duration(&c.searches.TimeLimit))
		flags.BoolVar(&c.summary, "summary", false, "print means for each optimal length, not a table for each board")
		flags.StringVar(&c.svgFile, "svg", "", "write a plot of the summary to `FILE`; implies --summary")
		return c.run
	},
}

// A compareRunner runs the compare command.
type compareRunner struct {
	*app
	boards      boardFlags
	solverFlags solverFlags
	records     recordFlags
	searches    *search.Comparison
	summary     bool
	svgFile     string
}

// A trialRecord is the record for one search of one board.
type trialRecord struct {
	Board string `json:"board"`
	search.Search
	Length      *int        `json:"length,omitempty"`
	LowerBound  int         `json:"lower_bound"`
	Expanded    int64       `json:"expanded"`
	Generated   int64       `json:"generated"`
	MaxFrontier int64       `json:"max_frontier"`
	Seconds     json.Number `json:"seconds"`
	Error       string      `json:"error,omitempty"`
	Cost        *int64      `json:"cost,omitempty"` // only for a board with costs
}

// A summaryRecord is the record for one row of --summary. It has no means if no board was solved.
type summaryRecord struct {
	Length int `json:"length"`
	search.Search
	Boards          int         `json:"boards"`
	Unsolved        int         `json:"unsolved"`
	Expanded        json.Number `json:"expanded,omitempty"`
	Generated       json.Number `json:"generated,omitempty"`
	MaxFrontier     json.Number `json:"max_frontier,omitempty"`
	BranchingFactor json.Number `json:"branching_factor,omitempty"`
	Moves           json.Number `json:"moves,omitempty"`
	Seconds         json.Number `json:"seconds,omitempty"`
	Cost            json.Number `json:"cost,omitempty"` // only if it differs from Moves
}

func (c *compareRunner) run(ctx context.Context, args []string) error {
	c.summary = c.summary || c.svgFile != ""
	columns := format.Columns[trialRecord]()
	if c.summary {
		columns = format.Columns[summaryRecord]()
	}
	files := append([]string{c.boards.goalText}, args...)
	err := cmp.Or(c.records.prepare(columns), c.checkOutput(c.svgFile, svgFormat, files),
		c.solverFlags.checkConventions(c.searches.Algorithms...), c.boards.parseGoal())
	if err != nil {
		return err
	}
	s := c.searches
	if len(s.Partitions) > 0 && s.Heuristics != nil && !slices.Contains(s.Heuristics, search.Pattern) {
		s.Heuristics = append(s.Heuristics, search.Pattern) // --groups implies it
	}
	s.Solver = c.newSolver(c.solverFlags)
	boards := c.boardsFrom(&c.boards, args)
	if c.summary {
		return c.summarise(ctx, boards)
	}
	return c.printTables(ctx, boards)
}

// trials yields the trials of b, and raises the exit status if --groups does not suit b or if no
// search solves it.
func (c *compareRunner) trials(ctx context.Context, b *npuzzle.Board) iter.Seq[search.Trial] {
	return func(yield func(search.Trial) bool) {
		solved := false
		for t := range c.searches.Trials(ctx, b) {
			solved = solved || t.Solved()
			if isUsageError(t.Err) {
				c.raiseStatus(statusBadInput)
			}
			if !yield(t) {
				return
			}
		}
		if !solved {
			c.raiseStatus(statusUnsolved)
		}
	}
}

// printTables prints a table for each board.
func (c *compareRunner) printTables(ctx context.Context, boards search.ReadFunc) error {
	separator := ""
	for item := range boards(ctx) {
		if item.Err == nil {
			item.Err = search.CheckSolvable(ctx, item.Board)
		}
		var err error
		if item.Err != nil {
			err = c.rejectBoard(&c.records, item)
		} else {
			err = c.printTable(ctx, item.Board, separator)
			separator = "\n"
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// trialLayout formats a row of a board's table. The last column is for a cost or an error.
const trialLayout = "%-9s  %-9s  %6v  %12v  %12v  %10v%s\n"

func (c *compareRunner) printTable(ctx context.Context, b *npuzzle.Board, separator string) error {
	if !c.records.wantsRecords() {
		costHeading := ""
		if format.HasCosts(b) {
			costHeading = "      cost"
		}
		heading := fmt.Sprintf(trialLayout, "algorithm", "heuristic", "length", "expanded", "generated", "time",
			costHeading)
		if err := c.print(separator + b.Line() + "\n" + heading); err != nil {
			return err
		}
	}
	for t := range c.trials(ctx, b) {
		if err := c.printTrial(b, t); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func (c *compareRunner) printTrial(b *npuzzle.Board, t search.Trial) error {
	stats, length := t.Solution.Stats, len(t.Solution.Moves)
	r := trialRecord{
		Board:       b.Line(),
		Search:      t.Search,
		LowerBound:  t.Solution.LowerBound,
		Expanded:    stats.Expanded,
		Generated:   stats.Generated,
		MaxFrontier: stats.MaxFrontier,
		Seconds:     elapsedSeconds(stats),
	}
	switch {
	case t.Solved():
		r.Length, r.Cost = &length, format.CostField(b, format.CostOf(b, t.Solution.Moves))
	case errors.Is(t.Err, npuzzle.ErrMemoryLimit):
		r.Error = "out of memory"
	default:
		r.Error = stopReason(t.Err)
	}
	if c.records.wantsRecords() {
		return printRecord(c.app, &c.records, r)
	}
	lengthText, remark := "-", "  "+r.Error
	if t.Solved() {
		lengthText, remark = strconv.Itoa(length), ""
	}
	if r.Cost != nil {
		remark = fmt.Sprintf("%10d", *r.Cost)
	}
	return c.print(fmt.Sprintf(trialLayout, t.Algorithm, t.Heuristic, lengthText,
		stats.Expanded, stats.Generated, milliseconds(stats.Elapsed.Seconds()), remark))
}

func milliseconds(seconds float64) string { return fmt.Sprintf("%.2fms", 1000*seconds) }

// summarise implements --summary. It works on several boards at a time. If ctx is cancelled, it
// prints the means of the boards that were finished.
func (c *compareRunner) summarise(ctx context.Context, boards search.ReadFunc) error {
	var summary search.Summary
	solver := c.searches.Solver
	addBoard := func(ctx context.Context, b *npuzzle.Board) (search.Solution, error) {
		solveCtx, cancel := context.WithTimeout(ctx, c.searches.TimeLimit)
		defer cancel()
		optimal, err := solver.Solve(solveCtx, b)
		if errors.Is(err, context.DeadlineExceeded) {
			err = errors.New("skipped, because its optimal length was not found within --time")
		}
		if err != nil {
			return search.Solution{}, err
		}
		trials := slices.Collect(c.trials(ctx, b))
		if ctx.Err() == nil {
			summary.Add(len(optimal.Moves), trials)
		}
		return search.Solution{}, ctx.Err()
	}
	reportSkipped := func(r search.Result) error {
		if r.Err == nil || errors.Is(r.Err, context.Canceled) {
			return nil
		}
		// Print no record, so that every record is a row of the summary.
		return c.rejectBoard(new(recordFlags), r.Item)
	}
	if err := search.RunBatch(ctx, boards, solver.Workers, addBoard, reportSkipped); err != nil {
		return err
	}
	if c.svgFile != "" {
		svg, err := draw.PlotSummary(summary.Rows())
		if err == nil {
			err = writeFile(c.svgFile, svg)
		}
		if err != nil {
			c.reportError(statusBadInput, fmt.Errorf("--svg: %w", err))
		}
	}
	if !c.records.wantsRecords() {
		return c.print(summaryTable(summary.Rows()))
	}
	for _, row := range summary.Rows() {
		if err := printRecord(c.app, &c.records, newSummaryRecord(row)); err != nil {
			return err
		}
	}
	return nil
}

func newSummaryRecord(row search.Row) summaryRecord {
	r := summaryRecord{Length: row.Length, Search: row.Search, Boards: row.Boards, Unsolved: row.Boards - row.Solved}
	if row.Solved > 0 {
		mean := row.Mean()
		r.Expanded = format.Decimal(mean.Expanded, 2)
		r.Generated = format.Decimal(mean.Generated, 2)
		r.MaxFrontier = format.Decimal(mean.MaxFrontier, 2)
		r.BranchingFactor = format.Decimal(mean.BranchingFactor, 4)
		r.Moves = format.Decimal(mean.Moves, 2)
		r.Seconds = format.Decimal(mean.Seconds, 6)
		if mean.Cost != mean.Moves {
			r.Cost = format.Decimal(mean.Cost, 2)
		}
	}
	return r
}

// summaryTable returns the rows as text under a heading, or "" if there are none.
func summaryTable(rows []search.Row) string {
	const (
		labelsLayout = "%6v  %-9s  %-9s  %6v  %8v"
		meansHeading = "    expanded   generated    frontier  branching     moves        time"
		meansLayout  = "%12.1f%12.1f%12.1f%11.2f%10.1f%12s"
	)
	if len(rows) == 0 {
		return ""
	}
	var text strings.Builder
	fmt.Fprintf(&text, labelsLayout+meansHeading, "length", "algorithm", "heuristic", "boards", "unsolved")
	hasCosts := slices.ContainsFunc(rows, func(row search.Row) bool { return newSummaryRecord(row).Cost != "" })
	if hasCosts {
		text.WriteString("        cost")
	}
	text.WriteString("\n")
	for _, row := range rows {
		fmt.Fprintf(&text, labelsLayout, row.Length, row.Algorithm, row.Heuristic, row.Boards, row.Boards-row.Solved)
		if row.Solved > 0 {
			mean := row.Mean()
			fmt.Fprintf(&text, meansLayout, mean.Expanded, mean.Generated, mean.MaxFrontier,
				mean.BranchingFactor, mean.Moves, milliseconds(mean.Seconds))
			if hasCosts {
				fmt.Fprintf(&text, "%12.1f", mean.Cost)
			}
		}
		text.WriteString("\n")
	}
	return text.String()
}
