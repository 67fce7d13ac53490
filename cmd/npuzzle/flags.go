package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/spf13/pflag"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/format"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/search"
)

// This file has the parsers for flag values, which are passed to FlagSet.Func, and the flags that
// several commands share. The flags for input and output are in input.go and output.go.

// isSet reports whether any of the named flags was given on the command line.
func isSet(flags *pflag.FlagSet, names ...string) bool {
	return slices.ContainsFunc(names, flags.Changed)
}

// choicesKey is the annotation of a flag that lists the values for shell completion.
const choicesKey = "choices"

// suggest gives shell completion the values of a flag that has been declared.
func suggest[Word ~string](flags *pflag.FlagSet, name string, choices ...Word) {
	flags.Lookup(name).Annotations = map[string][]string{choicesKey: strings.Split(joinChoices(choices), ", ")}
}

// defineChoice declares a flag whose value is one of the choices.
func defineChoice[Word ~string](flags *pflag.FlagSet, name, usage string, dst *Word, choices ...Word) {
	flags.Func(name, usage, oneOf(dst, choices...))
	suggest(flags, name, choices...)
}

// conflictError returns the error for two options that cannot be combined.
func conflictError(first, second string) error {
	return fmt.Errorf("%s cannot be used with %s", first, second)
}

// oneOf returns a parser for one of the choices, in upper or lower case.
func oneOf[Word ~string](dst *Word, choices ...Word) func(string) error {
	return func(text string) error {
		*dst = Word(strings.ToLower(text))
		if !slices.Contains(choices, *dst) {
			return errors.New("want one of " + joinChoices(choices))
		}
		return nil
	}
}

// listOf returns a parser for a non-empty list of the choices. Duplicates are ignored.
func listOf[Word ~string](dst *[]Word, choices ...Word) func(string) error {
	return func(text string) error {
		errList := errors.New("want a comma-separated list of " + joinChoices(choices))
		*dst = nil
		for item := range strings.FieldsFuncSeq(text, isListSeparator) {
			var word Word
			if oneOf(&word, choices...)(item) != nil {
				return errList
			}
			if !slices.Contains(*dst, word) {
				*dst = append(*dst, word)
			}
		}
		if len(*dst) == 0 {
			return errList
		}
		return nil
	}
}

func isListSeparator(r rune) bool { return r == ',' || unicode.IsSpace(r) }

func joinChoices[Word ~string](choices []Word) string {
	texts := make([]string, len(choices))
	for i, choice := range choices {
		texts[i] = string(choice)
	}
	return strings.Join(texts, ", ")
}

// intBetween returns a parser for an integer from low to high, inclusive.
func intBetween(dst *int, low, high int) func(string) error {
	return func(text string) (err error) {
		if *dst, err = strconv.Atoi(text); err != nil || *dst < low || *dst > high {
			return fmt.Errorf("want a whole number from %d to %d", low, high)
		}
		return nil
	}
}

// duration returns a parser for a duration that is not negative.
func duration(dst *time.Duration) func(string) error {
	return func(text string) (err error) {
		if *dst, err = time.ParseDuration(text); err != nil || *dst < 0 {
			return errors.New("want a duration with a unit, such as 500ms, 2s or 1m")
		}
		return nil
	}
}

var byteUnits = map[string]float64{
	"": 1, "b": 1, "kb": 1e3, "mb": 1e6, "gb": 1e9, "tb": 1e12,
	"k": 1 << 10, "m": 1 << 20, "g": 1 << 30, "t": 1 << 40,
	"kib": 1 << 10, "mib": 1 << 20, "gib": 1 << 30, "tib": 1 << 40,
}

// byteSize returns a parser for a positive number of bytes, with an optional unit.
func byteSize(dst *int64) func(string) error {
	return func(text string) error {
		number := strings.TrimRightFunc(text, unicode.IsLetter)
		count, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
		bytes := count * byteUnits[strings.ToLower(text[len(number):])] // 0 for an unknown unit
		if err != nil || bytes < 1 || bytes >= math.MaxInt64 {
			return errors.New("want a size such as 512MiB or 8GiB")
		}
		*dst = int64(bytes)
		return nil
	}
}

// solverFlags are the flags that configure a Solver. A zero field means the default.
type solverFlags struct {
	workers int
	memory  int64
	cache   string

	conventions npuzzle.Conventions
}

const (
	defaultMemory = 1 << 30
	maxWorkers    = 1024
)

func (f *solverFlags) define(flags *pflag.FlagSet) {
	flags.Func("memory", "use at most `SIZE` for tables and searches (default 1GiB)", byteSize(&f.memory))
	flags.Func("workers", "use `N` cores (default: all)", intBetween(&f.workers, 0, maxWorkers))
	f.defineCache(flags)
}

func (f *solverFlags) defineCache(flags *pflag.FlagSet) {
	flags.StringVar(&f.cache, "cache", "",
		"store tables in `DIR`, or nowhere if it is off (default: npuzzle in your cache directory)")
}

// defineConventions declares the flags for a course's conventions. Call checkConventions after parsing.
func (f *solverFlags) defineConventions(flags *pflag.FlagSet) {
	c := &f.conventions
	flags.Func("order", "try the blank's moves in this `ORDER`, such as UDLR", func(text string) (err error) {
		c.Order, err = npuzzle.ParseMoves(text)
		if err != nil || slices.Compare(slices.Sorted(slices.Values(c.Order)), search.DefaultOrder) != 0 {
			return errors.New("want each of U, L, R and D once, such as UDLR")
		}
		return nil
	})
	flags.BoolVar(&c.EarlyGoalTest, "early-goal-test", false,
		"for bfs and dfs, test for the goal when a node is generated")
	flags.BoolVar(&c.EarlyDuplicateTest, "early-duplicate-test", false,
		"for bfs and dfs, drop a child that is in the frontier or was expanded")
}

// checkConventions returns an error if one of the algorithms cannot follow the conventions.
func (f *solverFlags) checkConventions(algorithms ...search.Algorithm) error {
	for _, a := range algorithms {
		if c := f.conventions; (c.EarlyGoalTest || c.EarlyDuplicateTest) && !a.AllowsEarlyTests() {
			return fmt.Errorf("--early-goal-test and --early-duplicate-test are for bfs and dfs, not %s", a)
		}
	}
	return nil
}

// cacheDir returns the directory for table files, or "" if there is none.
func (f *solverFlags) cacheDir() string {
	if f.cache == "off" {
		return ""
	}
	if base, err := os.UserCacheDir(); f.cache == "" && err == nil {
		return filepath.Join(base, "npuzzle")
	}
	return f.cache
}

// newSolver returns the Solver that the flags describe, and limits the heap to match.
func (a *app) newSolver(f solverFlags) *npuzzle.Solver {
	s := &npuzzle.Solver{
		Workers:     cmp.Or(f.workers, runtime.GOMAXPROCS(0)),
		MaxMemory:   cmp.Or(f.memory, defaultMemory),
		CacheDir:    f.cacheDir(),
		Progress:    a.showProgress,
		Conventions: f.conventions,
	}
	if a.limitHeap != nil {
		a.limitHeap(s.MaxMemory)
	}
	return s
}

// defineSeed declares --seed. If the flag is not given, the generator has a random seed.
func defineSeed(flags *pflag.FlagSet, dst **rand.Rand) {
	*dst = rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64()))
	flags.Func("seed", "use the random seed `N`, which always gives the same boards", func(text string) error {
		seed, err := strconv.ParseInt(text, 10, 64)
		if err != nil {
			return errors.New("want a whole number that fits in a signed 64-bit integer")
		}
		*dst = rand.New(rand.NewPCG(uint64(seed), 0))
		return nil
	})
}

func defineNotation(flags *pflag.FlagSet, dst *format.Notation) {
	*dst = format.Blank
	defineChoice(flags, "notation", "how moves are written; `NAME` is blank (default), tile or number",
		dst, format.Blank, format.Tile, format.Number)
}

// defineStyle declares --notation and --compact. Call checkStyle after parsing.
func defineStyle(flags *pflag.FlagSet, dst *format.Style) {
	defineNotation(flags, &dst.Notation)
	flags.BoolVar(&dst.Compact, "compact", false, "write repeated moves with a count, as in U2LDR")
}

func checkStyle(s format.Style) error {
	if s.Compact && s.Notation == format.Number {
		return conflictError("--compact", "--notation number")
	}
	return nil
}

func defineMetric(flags *pflag.FlagSet, dst *format.Metric) {
	*dst = format.SingleTile
	defineChoice(flags, "metric", "how length is measured; `NAME` is single (default) for moves, or multi for slides",
		dst, format.SingleTile, format.MultiTile)
}

// defineGroups declares --groups, which adds a partition each time that it is given.
func defineGroups(flags *pflag.FlagSet, dst *[]search.Partition) {
	const usage = "the `TILES` of each pattern database, as in '1 2 3/4 5 6'; repeat for the maximum of several"
	flags.Func("groups", usage, func(text string) error {
		partition, err := parsePartition(text)
		*dst = append(*dst, partition)
		return err
	})
}

func parsePartition(text string) (partition search.Partition, err error) {
	errSyntax := errors.New("want tiles, numbered from 1, with a slash between groups, such as '1 2 3/4 5 6'")
	for groupText := range strings.SplitSeq(text, "/") {
		var group []int
		for word := range strings.FieldsFuncSeq(groupText, isListSeparator) {
			tile, err := strconv.Atoi(word)
			if err != nil || tile < 1 {
				return nil, errSyntax
			}
			group = append(group, tile)
		}
		if len(group) == 0 {
			return nil, errSyntax
		}
		partition = append(partition, group)
	}
	return partition, nil
}
