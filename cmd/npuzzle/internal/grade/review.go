package grade

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/npuzzle/npuzzle"
	"github.com/npuzzle/npuzzle/cmd/npuzzle/internal/format"
)

// A Review compares an attempt with optimal play. A step is a move or a slide, as the attempt's metric
// has it, and steps are numbered from 1.
type Review struct {
	Shortest *int   // the optimal length, or the least cost if the tiles have costs; nil if it was not found
	Mistakes []int  // the steps that were judged and did not get closer to the goal; nil if none was judged
	From     int    // the first step that was judged, if some were and others were not; otherwise 0
	Summary  string // the findings as a sentence; "" if there are none beyond what the error says
}

// Review finds the optimal length and the mistakes of an attempt that has kept its moves. It takes at
// most timeout, where 0 means no limit. On error, the result holds whatever was found before it.
//
// It judges the steps from the last to the first, because a board is easier to solve the closer it is to
// the goal. The end of an attempt is thus reviewed even if its start is too hard to solve.
func (a *Attempt) Review(ctx context.Context, s *npuzzle.Solver, timeout time.Duration) (Review, error) {
	if timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, timeout)
		defer cancel()
	}
	distance := func(b *npuzzle.Board) (int, error) { return a.Metric.Distance(ctx, s, b) }
	return (&reviewer{Attempt: a, distance: distance, timeout: timeout}).review()
}

// A reviewer is the state of one review.
type reviewer struct {
	*Attempt
	distance func(*npuzzle.Board) (int, error) // the optimal length, or on error a lower bound
	timeout  time.Duration                     // only for messages

	startDone     chan struct{} // closed once the next two fields are set
	startDistance int
	startErr      error
}

// review returns the results of [Attempt.Review].
func (r *reviewer) review() (Review, error) {
	// The start is solved meanwhile, because it may be easier than some later boards.
	r.startDone = make(chan struct{})
	go func() {
		defer close(r.startDone)
		r.startDistance, r.startErr = r.distance(r.Start)
	}()
	mistakes, unjudged, err := r.findMistakes()
	<-r.startDone

	var review Review
	if r.startErr == nil {
		review.Shortest = &r.startDistance
	}
	switch {
	case err == nil && r.startErr == nil:
		review.Mistakes, review.Summary = mistakes, r.describeBest("")
		if len(mistakes) > 0 {
			review.Summary += ", and " + r.describe(mistakes)
		}
		return review, nil
	case unjudged < r.length:
		review.Mistakes, review.From = mistakes, unjudged+1
		review.Summary = fmt.Sprintf("from %s %d on, %s", r.Metric.Unit(), review.From, r.describe(mistakes))
	}
	return review, r.explain(cmp.Or(r.startErr, err))
}

// findMistakes returns the steps that start no optimal solution, in order. On error, it
// also returns the number of steps at the start that it has not judged.
func (r *reviewer) findMistakes() (mistakes []int, unjudged int, err error) {
	mistakes = []int{}
	defer func() { slices.Reverse(mistakes) }()
	b, moves := r.Board.Clone(), r.moves
	distanceAfter := func(steps int) (int, error) {
		if steps > 0 {
			return r.distance(b)
		}
		<-r.startDone
		return r.startDistance, r.startErr
	}
	after, err := distanceAfter(r.length)
	spent := int64(r.length) // on the steps that have not been judged
	if r.Metric != format.MultiTile {
		spent = r.cost
	}
	for unjudged = r.length; err == nil && unjudged > 0; unjudged-- {
		if r.isStartAt(int64(after) + spent) {
			return mistakes, 0, nil // each of the earlier steps must have got closer
		}
		step := r.Metric.LastStep(moves)
		moves = moves[:len(moves)-len(step)]
		var cost int // of the step; a slide is only judged on a board where every move costs 1
		for _, m := range step {
			cost = format.MoveAndCost(b, m.Opposite())
		}
		spent -= int64(cost)
		before, err := distanceAfter(unjudged - 1)
		if err != nil {
			return mistakes, unjudged, err
		}
		if after > before-cost {
			mistakes = append(mistakes, unjudged)
		}
		after = before
	}
	return mistakes, unjudged, err
}

// isStartAt reports whether the start is already known to be at the given distance from the goal.
func (r *reviewer) isStartAt(distance int64) bool {
	select {
	case <-r.startDone:
		return r.startErr == nil && int64(r.startDistance) == distance
	default:
		return false
	}
}

// describe returns a phrase such as "moves 1, 4 did not get closer to the goal".
func (r *reviewer) describe(mistakes []int) string {
	unit, right, wrong := r.Metric.Unit(), " got closer to the goal", " did not get closer to the goal"
	if format.HasCosts(r.Start) {
		right, wrong = " started a cheapest solution", " started no cheapest solution"
	}
	if len(mistakes) == 0 {
		return "every " + unit + right
	}
	if len(mistakes) > 1 {
		unit += "s"
	}
	numbers := make([]string, len(mistakes))
	for i, number := range mistakes {
		numbers[i] = strconv.Itoa(number)
	}
	return unit + " " + strings.Join(numbers, ", ") + wrong
}

// describeBest returns a phrase such as "the shortest is at least 12 moves", given the words before the number.
func (r *reviewer) describeBest(qualifier string) string {
	if format.HasCosts(r.Start) {
		return fmt.Sprint("the least cost is ", qualifier, r.startDistance)
	}
	return "the shortest is " + qualifier + r.Metric.Count(r.startDistance)
}

// explain turns the error that ended the review early into one that says what is known.
func (r *reviewer) explain(err error) error {
	exact, bound := r.describeBest(""), r.describeBest("at least ")
	timedOut, interrupted := errors.Is(err, context.DeadlineExceeded), errors.Is(err, context.Canceled)
	switch knowsStart := r.startErr == nil; {
	case timedOut && knowsStart:
		return fmt.Errorf("%s, but the review was not finished in %v; give a longer --timeout", exact, r.timeout)
	case timedOut:
		return fmt.Errorf("%s, but it was not found in %v; give a longer --timeout", bound, r.timeout)
	case interrupted && knowsStart:
		return fmt.Errorf("%s, but the search for mistakes was interrupted", exact)
	case interrupted:
		return fmt.Errorf("%s, but the search was interrupted", bound)
	}
	return err
}
