package npuzzle

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/npuzzle/npuzzle/internal/anytime"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/optimal"
)

// A Part is a share of one proof, done or not. [Solver.Split] makes them, [Solver.SolvePart] does
// them, in any order and on any machines, and [Merge] puts them together.
//
// Its text form is one line that stands alone, and that every later release will read: a format
// version, the board, the best solution known, which share it is, any result, and a checksum.
// The checksum guards against accidents, not forgery. The zero Part belongs to no proof.
type Part struct {
	board         *Board
	split         string // names the split
	number, count int    // from 1
	share         optimal.Range
	bound         int   // that was proven before the split
	best          Moves // if the part is done, its share has none shorter
	done          bool
	stats         Stats // of this part; those of the first include the split's
}

// Done reports whether the part has been searched to its end.
func (p Part) Done() bool { return p.done }

var errZeroPart = errors.New("the zero Part belongs to no proof; make parts with Split or UnmarshalText")

// mostParts is more than any proof has a use for.
const mostParts = 1 << 19

// Split spends up to budget on a good solution and the first of the proof, and cuts the proof that
// none is shorter into at most n parts of like size. It makes no more than 524,288. If the proof
// ends meanwhile, it returns one part, done.
//
// The parts are right whatever the budget, but they are quick only if the solution is a shortest
// one or nearly. For a hard twenty-four puzzle, call [Solver.Prepare] first and allow ten seconds:
// the direction and the tables that suit the board are then chosen once for all the parts.
func (s *Solver) Split(ctx context.Context, b *Board, n int, budget time.Duration) ([]Part, error) {
	options, err := s.optionsToSolve(b)
	if err != nil {
		return nil, err
	}
	if n < 1 {
		return nil, fmt.Errorf("a proof cannot have %d parts; it needs 1 or more", n)
	}
	budget = min(max(budget, 0), anytime.MaxBudget)
	var shares []optimal.Range
	found, err := solutionOf(s.pool.Run(ctx, options, func(w *job.Worker) (err error) {
		// A solution two moves too long makes the parts several times as costly, so beams get what
		// time they can use: some first, for the proof to plan by, and more once it seems to be long.
		p, beams := b.puzzle(), min(budget/5*2, time.Minute)
		if err := anytime.Solve(w, p, beams/20, s.optimal); err != nil { // an easy board ends here
			return err
		}
		if err := anytime.Solve(w, p, beams/4, nil); err != nil {
			return err
		}
		shares, err = s.optimal.Split(w, p, min(n, mostParts), w.Job.StartTime().Add(budget-beams*3/4))
		if err != nil {
			return err
		}
		return anytime.Solve(w, p, budget, nil)
	}))
	if err != nil {
		return nil, err
	}
	if found.Optimal {
		shares = []optimal.Range{{}}
	}
	whole := Part{board: b.Clone(), count: len(shares), bound: found.LowerBound, best: found.Moves, done: found.Optimal}
	whole.split = whole.nameSplit(shares)
	parts := make([]Part, len(shares))
	for i, share := range shares {
		parts[i] = whole
		parts[i].number = i + 1
		parts[i].share = share
	}
	parts[0].stats = found.Stats
	return parts, nil
}

// SolvePart searches a part with all the workers, and returns it done. A done part comes straight
// back. Beside an error it returns the part as it was, but for any shorter solution that it has found.
func (s *Solver) SolvePart(ctx context.Context, p Part) (Part, error) {
	if p.board == nil {
		return p, errZeroPart
	}
	options, err := s.optionsFor(p.board.Clone())
	if err != nil || p.done {
		return p, err
	}
	options.Bound = p.bound
	// If an earlier part found a shorter solution than the split did, this one has less to prove.
	if last := s.lastPart.Load(); last != nil && len(last.best) < len(p.best) && last.board.Equal(p.board) {
		p.best = last.best
	}
	var share job.Result
	whole, err := s.pool.Run(ctx, options, func(w *job.Worker) (err error) {
		// The share's bound is not the board's, so it must not reach Progress.
		share, err = w.RunSubjob(job.Options{Bound: p.bound}, func(w *job.Worker) error {
			w.Job.Offer(pathOf(p.best))
			return s.optimal.SolveRange(w, p.board.puzzle(), p.share)
		})
		return err
	})
	if share.Solved {
		p.best = movesOf(share.Path)
	}
	s.lastPart.Store(&Part{board: p.board, best: p.best})
	if p.done = share.Optimal(); !p.done {
		return p, err
	}
	p.stats = p.stats.plus(Stats{Expanded: whole.Expanded, Generated: whole.Generated, Elapsed: whole.Elapsed})
	return p, nil
}

func (s Stats) plus(t Stats) Stats {
	s.Expanded += t.Expanded
	s.Generated += t.Generated
	s.Elapsed += t.Elapsed
	return s
}

// Merge returns the proven shortest solution from the parts of one split. It takes them in any
// order, and repeats too, done or not. Its Stats are their sums.
//
// If any part is missing or not done, the error wraps [ErrIncomplete] and says which. Parts of
// different splits are an error, even if they are of one board.
func Merge(parts []Part) (Solution, error) {
	if len(parts) == 0 {
		return Solution{}, fmt.Errorf("%w: there are no parts", ErrIncomplete)
	}
	first := parts[0]
	byNumber := make([]*Part, first.count+1)
	for i := range parts {
		p := &parts[i]
		if p.board == nil {
			return Solution{}, errZeroPart
		}
		if p.split != first.split || p.count != first.count || !p.board.Equal(first.board) {
			return Solution{}, fmt.Errorf("part %d of split %s does not belong with part %d of split %s",
				p.number, p.split, first.number, first.split)
		}
		if had := byNumber[p.number]; had == nil || p.done && !had.done {
			byNumber[p.number] = p
		}
	}
	merged := Solution{LowerBound: first.bound}
	var missing, open []int
	for number, p := range byNumber[1:] {
		switch {
		case p == nil:
			missing = append(missing, number+1)
			continue
		case !p.done:
			open = append(open, number+1)
		}
		merged.Stats = merged.Stats.plus(p.stats)
	}
	if len(missing)+len(open) > 0 {
		gaps := slices.Concat(describeParts("missing", missing), describeParts("not done", open))
		return merged, fmt.Errorf("%w: of %d parts, %s", ErrIncomplete, first.count, strings.Join(gaps, "; "))
	}
	if err := checkSharesMeet(byNumber[1:]); err != nil {
		return merged, err
	}
	// Each part has shown that its share has nothing shorter than its own best, so none has
	// anything shorter than the best of all.
	best := slices.MinFunc(byNumber[1:], func(a, b *Part) int { return len(a.best) - len(b.best) }).best
	return Solution{Moves: slices.Clone(best), Optimal: true, LowerBound: len(best), Stats: merged.Stats}, nil
}

// checkSharesMeet sees that the parts, which are in order, leave no path out.
func checkSharesMeet(parts []*Part) error {
	last := optimal.Range{Backwards: parts[0].share.Backwards}
	for i, p := range parts {
		isLast := i == len(parts)-1
		follows := slices.Equal(p.share.From, last.To) && p.share.Backwards == last.Backwards
		if !follows || isLast != (len(p.share.To) == 0) {
			return fmt.Errorf("part %d of split %s does not meet its neighbours", p.number, p.split)
		}
		last = p.share
	}
	return nil
}

// describeParts lists rising numbers as ranges after a label. It returns nothing for none.
func describeParts(label string, numbers []int) []string {
	const mostRanges = 40
	var ranges []string
	for len(numbers) > 0 && len(ranges) < mostRanges {
		run := 1
		for run < len(numbers) && numbers[run] == numbers[0]+run {
			run++
		}
		text := fmt.Sprint(numbers[0])
		if run > 1 {
			text += fmt.Sprint(-numbers[run-1])
		}
		ranges, numbers = append(ranges, text), numbers[run:]
	}
	if ranges == nil {
		return nil
	}
	text := label + ": " + strings.Join(ranges, ",")
	if len(numbers) > 0 {
		text += fmt.Sprintf(" and %d more", len(numbers))
	}
	return []string{text}
}
