package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/distinct"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/format"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/grade"
)

var shuffleCommand = command{
	name:    "shuffle",
	summary: "Print random solvable boards, one per line",
	details: `By default every solvable, unsolved board is equally likely. --moves makes a random walk
from the goal instead. --length prints --count boards at each exact distance from the
goal. It repeats a board only after all the others at that distance, and with --unique
never. Above 10 cells, those boards are not uniformly random among all of their length.`,
	example: "npuzzle shuffle --size 3 --count 5 | npuzzle solve",
	define: func(a *app, flags *pflag.FlagSet) runFunc {
		s := &shuffleRunner{app: a, count: 1, walkLength: -1}
		s.boards.defineForCreating(flags)
		s.solverFlags.define(flags)
		s.records.define(flags)
		defineSeed(flags, &s.random)
		defineStyle(flags, &s.style)
		flags.Func("count", "print `N` boards (default 1)", intBetween(&s.count, 0, math.MaxInt32))
		flags.Func("moves", "make `N` random moves from the goal, never undoing the previous one",
			intBetween(&s.walkLength, 0, grade.MaxMoves))
		flags.Func("length", "print boards whose optimal solution has `N` moves; N may be a range: 2-24 or 2-24/2",
			s.lengths.parse)
		flags.BoolVar(&s.unique, "unique", false, "with --length, never repeat a board, even if that prints fewer")
		flags.BoolVar(&s.scramble, "scramble", false, "after each board, print moves that produce it from the goal")
		return s.run
	},
}

// scrambleBudget is the time spent on finding a short scramble for a uniformly random board.
const scrambleBudget = 20 * time.Millisecond

// A shuffleRunner runs the shuffle command.
type shuffleRunner struct {
	*app
	boards      boardFlags
	solverFlags solverFlags
	records     recordFlags
	random      *rand.Rand
	style       format.Style
	count       int
	walkLength  int // --moves, or -1 if it was not given
	lengths     lengthRange
	unique      bool
	scramble    bool
	solver      *npuzzle.Solver
}

// A shuffleRecord is the record for a generated board. Its JSON names must never change.
type shuffleRecord struct {
	Board  string `json:"board"`
	Length *int   `json:"length,omitempty"` // only with --length
}

func (s *shuffleRunner) run(ctx context.Context, _ []string) error {
	if err := errors.Join(s.prepare(), s.boards.parseGoal()); err != nil {
		return err
	}
	goal, err := s.boards.solvedBoard()
	if err != nil {
		return err
	}
	if s.scramble && !s.isWalk() && format.IsPartial(goal) {
		return errors.New("--scramble needs --moves if the goal is partial, since several boards could be its start")
	}
	s.solver = s.newSolver(s.solverFlags)
	if s.lengths.isSet() {
		return s.printByLength(ctx, goal)
	}
	return s.printRandom(ctx, goal)
}

// prepare checks that the flags are consistent, and sets the columns for CSV.
func (s *shuffleRunner) prepare() error {
	switch {
	case s.isWalk() && s.lengths.isSet():
		return conflictError("--moves", "--length")
	case s.unique && !s.lengths.isSet():
		return errors.New("--unique needs --length")
	case !s.scramble && (s.style.Compact || s.style.Notation != format.Blank):
		return errors.New("--notation and --compact need --scramble")
	case s.scramble && s.records.wantsRecords():
		return conflictError("--scramble", "--json or --csv")
	}
	columns := []string{"board"}
	if s.lengths.isSet() {
		columns = format.Columns[shuffleRecord]()
	}
	return cmp.Or(checkStyle(s.style), s.records.prepare(columns))
}

func (s *shuffleRunner) isWalk() bool { return s.walkLength >= 0 }

// printRandom prints uniformly random boards, or the ends of random walks.
func (s *shuffleRunner) printRandom(ctx context.Context, goal *npuzzle.Board) (err error) {
	out := bufio.NewWriter(s.stdout)
	for i := 0; i < s.count && err == nil && ctx.Err() == nil; i++ {
		b := goal.Clone()
		var walk npuzzle.Moves
		if s.isWalk() {
			walk = b.Scramble(s.random, s.walkLength)
		} else {
			b.Shuffle(s.random)
		}
		err = s.writeBoard(ctx, out, shuffledBoard{Board: b, walk: walk})
	}
	return cmp.Or(out.Flush(), err)
}

// printByLength implements --length. Its output is not buffered, because each board may take a long
// time to find.
func (s *shuffleRunner) printByLength(ctx context.Context, goal *npuzzle.Board) error {
	generator := &distinct.Generator{Solver: s.solver, Goal: goal, Random: s.random, Repeat: !s.unique}
	for length := s.lengths.first; length <= s.lengths.last && s.count > 0; length += s.lengths.step {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		printed := 0
		for b, err := range generator.Boards(ctx, length) {
			if err != nil {
				return s.reportUnsolved(ctx, err)
			}
			if err := s.writeBoard(ctx, s.stdout, shuffledBoard{Board: b, length: &length}); err != nil {
				return err
			}
			printed++
			if printed == s.count || ctx.Err() != nil {
				break
			}
		}
	}
	return nil
}

// A shuffledBoard is a generated board, with what is known about it.
type shuffledBoard struct {
	*npuzzle.Board
	walk   npuzzle.Moves // with --moves, the moves that produced it
	length *int          // with --length, the length of its optimal solution
}

func (s *shuffleRunner) writeBoard(ctx context.Context, out io.Writer, b shuffledBoard) error {
	text, err := s.formatBoard(ctx, b)
	if err != nil {
		return err
	}
	s.clearProgress()
	_, err = io.WriteString(out, text)
	return err
}

// formatBoard returns a board's line or record.
func (s *shuffleRunner) formatBoard(ctx context.Context, b shuffledBoard) (string, error) {
	switch {
	case s.records.wantsRecords():
		return format.Encode(&s.records.encoder, shuffleRecord{Board: b.Line(), Length: b.length})
	case s.scramble:
		scramble, err := s.findScramble(ctx, b.Board, b.walk)
		return strings.TrimSpace(b.Line()+"  # "+s.style.Format(b.Goal(), scramble)) + "\n", err
	}
	return b.Line() + "\n", nil
}

// findScramble returns moves that lead from the goal to b: the walk, or else the inverse of a solution.
func (s *shuffleRunner) findScramble(ctx context.Context, b *npuzzle.Board, walk npuzzle.Moves) (npuzzle.Moves, error) {
	var solution npuzzle.Solution
	var err error
	switch {
	case s.isWalk():
		return walk, nil
	case s.lengths.isSet():
		solution, err = s.solver.Solve(ctx, b)
	default:
		solution, err = s.solver.SolveWithin(ctx, b, scrambleBudget)
	}
	return solution.Moves.Inverse(), err
}

// A lengthRange is the value of --length: FIRST, FIRST-LAST or FIRST-LAST/STEP.
type lengthRange struct{ first, last, step int }

var lengthRangeSyntax = regexp.MustCompile(`^(\d+)(?:-(\d+)(?:/(\d+))?)?$`)

func (r *lengthRange) isSet() bool { return r.step > 0 }

func (r *lengthRange) parse(text string) error {
	errSyntax := errors.New("want a length (20), an increasing range (2-24), or a range with a step (2-24/2)")
	match := lengthRangeSyntax.FindStringSubmatch(text)
	if match == nil {
		return errSyntax
	}
	number := func(digits string, defaultValue int) int {
		if digits == "" {
			return defaultValue
		}
		n, _ := strconv.Atoi(digits)   // on overflow, Atoi returns the largest int
		return min(n, math.MaxInt32/2) // so that adding the step cannot overflow
	}
	r.first = number(match[1], 0)
	r.last = number(match[2], r.first)
	r.step = number(match[3], 1)
	if r.last < r.first || r.step == 0 {
		return errSyntax
	}
	return nil
}
