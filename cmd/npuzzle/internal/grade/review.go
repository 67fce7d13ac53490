package grade

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/npuzzle/npuzzle"
)

// A Review compares an attempt with an optimal solution, in the attempt's metric.
type Review struct {
	Shortest *int   // the optimal length; nil if it was not found
	Mistakes []int  // the steps, numbered from 1, that did not get closer to the goal; nil if not found
	Summary  string // both of those as a sentence; "" on error
}

// Review finds the optimal length and the mistakes of an attempt that has kept its moves. It takes
// at most timeout, where 0 means no limit. On error, the result holds whatever was found before it.
func (a *Attempt) Review(ctx context.Context, s *npuzzle.Solver, timeout time.Duration) (Review, error) {
	if timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, timeout)
		defer cancel()
	}
	optimal, err := a.Metric.Solve(ctx, s, a.Start)
	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("the shortest is at least %s, but was out of reach in %v; give a longer --timeout",
			a.Metric.Count(optimal.LowerBound), timeout)
	} else if errors.Is(err, context.Canceled) {
		err = fmt.Errorf("the shortest is at least %s, but the search was interrupted",
			a.Metric.Count(optimal.LowerBound))
	}
	if err != nil {
		return Review{}, err
	}
	length := a.Metric.Length(optimal.Moves)
	summary := "the shortest is " + a.Metric.Count(length)

	mistakes, err := a.findMistakes(ctx, s, optimal.Moves)
	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("%s, but the mistakes were out of reach in %v; give a longer --timeout", summary, timeout)
	} else if errors.Is(err, context.Canceled) {
		err = fmt.Errorf("%s, but the search for mistakes was interrupted", summary)
	}
	if err != nil {
		return Review{Shortest: &length}, err
	}
	if len(mistakes) > 0 {
		summary += fmt.Sprintf(", and %s lost ground", listSteps(a.Metric.Unit(), mistakes))
	}
	return Review{Shortest: &length, Mistakes: mistakes, Summary: summary}, nil
}

// findMistakes returns the numbers of the steps (moves or slides) that did not reduce the distance
// to the goal. optimal is an optimal solution of a.Start. It is kept up to date as the board
// changes, so a new search is needed only when the attempt departs from it.
func (a *Attempt) findMistakes(ctx context.Context, s *npuzzle.Solver, optimal npuzzle.Moves) ([]int, error) {
	b, metric, mistakes := a.Start.Clone(), a.Metric, []int{}
	for number, rest := 1, a.moves; len(rest) > 0; number++ {
		distance := metric.Length(optimal)
		if stepsLeft := a.length - number + 1; a.Solved() && stepsLeft == distance {
			break // the rest of the attempt is optimal
		}
		step := metric.FirstStep(rest)
		rest = rest[len(step):]
		if err := b.Apply(step); err != nil {
			return nil, err
		}
		if len(optimal) > 0 && slices.Equal(step, metric.FirstStep(optimal)) {
			optimal = optimal[len(step):]
			continue
		}
		solution, err := metric.Solve(ctx, s, b)
		if err != nil {
			return nil, err
		}
		optimal = solution.Moves
		if metric.Length(optimal) >= distance {
			mistakes = append(mistakes, number)
		}
	}
	return mistakes, nil
}

// listSteps returns a phrase such as "move 2" or "slides 1, 4".
func listSteps(unit string, numbers []int) string {
	if len(numbers) > 1 {
		unit += "s"
	}
	texts := make([]string, len(numbers))
	for i, number := range numbers {
		texts[i] = strconv.Itoa(number)
	}
	return unit + " " + strings.Join(texts, ", ")
}
