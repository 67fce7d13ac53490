package npuzzle

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/npuzzle/npuzzle/internal/anytime"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/optimal"
	"github.com/npuzzle/npuzzle/internal/text/movetext"
	"github.com/npuzzle/npuzzle/internal/text/parttext"
)

// A Part is one piece of a proof, which is the exhaustive search that shows a solution to be optimal.
// [Solver.Split] divides a proof into parts, [Solver.SolvePart] searches them, in any order and on any
// machines, and [Merge] combines the results. The zero Part belongs to no proof.
//
// A part's text form is one self-contained line, which every later release will be able to read. It
// holds a format version, the board, the best solution known, the range of paths to search, any
// result, and a checksum. The checksum detects accidental damage, not forgery.
type Part struct {
	board         *Board
	splitID       string        // the same in all the parts of one split
	number, count int           // this is part number of count, counting from 1
	paths         optimal.Range // the paths that this part searches
	lowerBound    int           // proven for the board before the split
	best          Moves         // the shortest solution known
	done          bool          // paths has been searched, and holds no solution shorter than best
	stats         Stats         // the work on this part; in the first part, also the work of Split
}

var errZeroPart = errors.New("the zero Part belongs to no proof; make parts with Split or UnmarshalText")

// Done reports whether the part has been searched completely.
func (p Part) Done() bool { return p.done }

// Board returns a copy of the board that was split, or nil for the zero Part.
func (p Part) Board() *Board {
	if p.board == nil {
		return nil
	}
	return p.board.Clone()
}

// Index returns the part's number, counting from 1, and how many parts the split made. Both are 0 for
// the zero Part.
func (p Part) Index() (number, count int) { return p.number, p.count }

// Split divides the search for an optimal solution of b into at most n parts of similar size, and never
// more than 524,288. It first spends up to budget on finding a good solution and starting the proof
// that none is shorter. If the proof finishes in that time, Split returns a single part that is done.
//
// The board must be plain. The parts give a correct result whatever the budget, but they are quick to
// search only if Split's solution is optimal or nearly so. For a hard twenty-four puzzle, call
// [Solver.Prepare] first and allow ten seconds. Split can then choose the best search direction and pattern
// databases once, for all the parts.
func (s *Solver) Split(ctx context.Context, b *Board, n int, budget time.Duration) ([]Part, error) {
	options, err := s.optionsToSolvePlain(b, "splitting a search into parts")
	if err != nil {
		return nil, err
	}
	if n < 1 {
		return nil, fmt.Errorf("a proof cannot have %d parts; it needs 1 or more", n)
	}
	var ranges []optimal.Range
	found, err := solutionOf(s.pool.Run(ctx, options, func(w *job.Worker) (err error) {
		ranges, err = s.splitIntoRanges(w, b, min(n, parttext.MaxCount), min(max(budget, 0), anytime.MaxBudget))
		return err
	}))
	if err != nil {
		return nil, err
	}
	return newParts(ctx, b.Clone(), found, ranges)
}

// newParts returns a part for each of the ranges of board, given what the split found. There can be
// half a million ranges and tens of millions of moves, so it stops if ctx ends. A finished proof is
// returned regardless.
func newParts(ctx context.Context, board *Board, found Solution, ranges []optimal.Range) ([]Part, error) {
	if found.Optimal {
		ctx = context.WithoutCancel(ctx)
		ranges = []optimal.Range{{}} // the zero Range holds all paths
	}
	splitID, err := splitIDOf(ctx, board, found, ranges)
	if err != nil {
		return nil, err
	}
	parts := make([]Part, 0, len(ranges))
	for chunk := range slices.Chunk(ranges, rangesPerPoll) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for _, paths := range chunk {
			parts = append(parts, Part{
				board: board, splitID: splitID, number: len(parts) + 1, count: len(ranges), paths: paths,
				lowerBound: found.LowerBound, best: found.Moves, done: found.Optimal,
			})
		}
	}
	parts[0].stats = found.Stats
	return parts, nil
}

// rangesPerPoll is the number of ranges that Split handles between checks of its context.
const rangesPerPoll = 1 << 10

// splitIDOf returns a hash that tells a split from any other. Parts store it, and nothing computes it
// again, so it need not be the same in every release.
func splitIDOf(ctx context.Context, board *Board, found Solution, ranges []optimal.Range) (string, error) {
	const movesPerPoll = 1 << 16
	hash := sha256.New()
	// The ranges share their direction and views, and each starts where the previous one ends.
	hash.Write(fmt.Appendln(nil, board.Line(), found.LowerBound, ranges[0].Backwards, ranges[0].Views))
	for chunk := range slices.Chunk(found.Moves, movesPerPoll) {
		if err := ctx.Err(); err != nil {
			return "", err
		}
		hash.Write([]byte(chunk.String()))
	}
	var boundaries []byte
	for chunk := range slices.Chunk(ranges, rangesPerPoll) {
		if err := ctx.Err(); err != nil {
			return "", err
		}
		boundaries = boundaries[:0]
		for _, paths := range chunk {
			boundaries = append(append(boundaries, ';'), movetext.Format(paths.From)...)
		}
		hash.Write(boundaries)
	}
	return parttext.Checksum(string(hash.Sum(nil))), nil
}

// splitIntoRanges does the searching for Split, and leaves the best solution in w's job.
//
// A solution that is two moves too long makes the parts several times as expensive, so up to two fifths
// of the budget go to beam search. A quarter of that comes first, because the optimal solver plans with
// the solution's length. The rest comes last, so it is spent only if the proof has not finished. Every
// time limit below is measured from the start of the job.
func (s *Solver) splitIntoRanges(w *job.Worker, b *Board, n int, budget time.Duration) ([]optimal.Range, error) {
	p := b.puzzle()
	beamTime := min(budget/5*2, time.Minute)
	// This brief first attempt includes the optimal solver, and is enough for an easy board.
	if err := anytime.Solve(w, p, beamTime/20, s.optimal); err != nil {
		return nil, err
	}
	if err := anytime.Solve(w, p, beamTime/4, nil); err != nil {
		return nil, err
	}
	ranges, err := s.optimal.Split(w, p, n, w.Job.StartTime().Add(budget-beamTime*3/4))
	if err != nil {
		return nil, err
	}
	return ranges, anytime.Solve(w, p, budget, nil)
}

// SolvePart searches p using all the workers, and returns it done. A part that is already done is
// returned at once. On error, the returned part is the same as p, except that it records any shorter
// solution that was found.
//
// Consecutive calls for one board share the shortest solution in their parts, which leaves less to
// search. It therefore pays to pass the parts that are done too, before the others.
func (s *Solver) SolvePart(ctx context.Context, p Part) (Part, error) {
	if p.board == nil {
		return p, errZeroPart
	}
	options, err := s.optionsFor(p.board.Clone())
	if err != nil {
		return p, err
	}
	options.Bound = p.lowerBound
	// If an earlier part had a shorter solution of the same board, this part has less to search.
	best := p.best
	if last := s.lastPart.Load(); last != nil && len(last.best) < len(best) && last.board.Equal(p.board) {
		best = last.best
	}
	if p.done {
		s.lastPart.Store(&Part{board: p.board, best: best})
		return p, nil
	}
	p.best = best
	var inRange job.Result
	total, err := s.pool.Run(ctx, options, func(w *job.Worker) (err error) {
		// The search proves a lower bound for this range only, not for the board. Running it as a
		// subjob keeps that bound out of the reports to Progress.
		inRange, err = w.RunSubjob(job.Options{Bound: p.lowerBound}, func(w *job.Worker) error {
			w.Job.Offer(pathOf(p.best))
			return s.optimal.SolveRange(w, p.board.puzzle(), p.paths)
		})
		return err
	})
	if inRange.Solved && inRange.Length < len(p.best) {
		p.best = movesOf(inRange.Path)
	}
	s.lastPart.Store(&Part{board: p.board, best: p.best})
	if !inRange.Optimal() {
		return p, err
	}
	p.done = true
	p.stats = p.stats.plus(Stats{Expanded: total.Expanded, Generated: total.Generated, Elapsed: total.Elapsed})
	return p, nil
}

// Merge combines the parts of one split, and returns an optimal solution whose Stats are the sums over
// the parts. They may be in any order, and a part may appear more than once, whether done or not.
//
// If any part is missing or not done, the error wraps [ErrIncomplete] and lists those parts. Mixing the
// parts of different splits is an error, even if the splits are of the same board.
func Merge(parts []Part) (Solution, error) {
	if len(parts) == 0 {
		return Solution{}, fmt.Errorf("%w: there are no parts", ErrIncomplete)
	}
	ordered, err := orderParts(parts)
	if err != nil {
		return Solution{}, err
	}
	merged := Solution{LowerBound: parts[0].lowerBound}
	for _, p := range ordered {
		if p != nil {
			merged.Stats = merged.Stats.plus(p.stats)
		}
	}
	best := slices.MinFunc(parts, func(a, b Part) int { return len(a.best) - len(b.best) }).best
	if err := checkAllDone(ordered); err != nil {
		return merged, &parttext.IncompleteError{Err: err, Best: pathOf(best)}
	}
	if err := checkRangesCoverAllPaths(ordered); err != nil {
		return merged, err
	}
	// No range holds a solution shorter than its own part's best, so the shortest of those is optimal.
	merged.Moves, merged.Cost, merged.LowerBound, merged.Optimal = slices.Clone(best), len(best), len(best), true
	return merged, nil
}

// orderParts checks that the parts come from one split, and returns one entry for each of its parts, in
// order. The entry of a missing part is nil. Among duplicates, a part that is done is preferred.
func orderParts(parts []Part) ([]*Part, error) {
	first := parts[0]
	ordered := make([]*Part, first.count)
	for i := range parts {
		p := &parts[i]
		if p.board == nil {
			return nil, errZeroPart
		}
		if p.splitID != first.splitID || p.count != first.count || !p.board.Equal(first.board) {
			return nil, fmt.Errorf("part %d of split %s does not belong with part %d of split %s",
				p.number, p.splitID, first.number, first.splitID)
		}
		if earlier := ordered[p.number-1]; earlier == nil || (p.done && !earlier.done) {
			ordered[p.number-1] = p
		}
	}
	return ordered, nil
}

// checkAllDone returns an error that lists the parts that are missing or not done, if there are any.
func checkAllDone(ordered []*Part) error {
	var missing, notDone []int
	for i, p := range ordered {
		switch {
		case p == nil:
			missing = append(missing, i+1)
		case !p.done:
			notDone = append(notDone, i+1)
		}
	}
	var problems []string
	if len(missing) > 0 {
		problems = append(problems, "missing: "+parttext.FormatNumbers(missing))
	}
	if len(notDone) > 0 {
		problems = append(problems, "not done: "+parttext.FormatNumbers(notDone))
	}
	if len(problems) > 0 {
		return fmt.Errorf("%w: of %d parts, %s", ErrIncomplete, len(ordered), strings.Join(problems, "; "))
	}
	return nil
}

// checkRangesCoverAllPaths returns an error unless the first range starts at the first path, each
// other range starts where the previous one ends, and only the last has no upper limit.
func checkRangesCoverAllPaths(ordered []*Part) error {
	previous := optimal.Range{Backwards: ordered[0].paths.Backwards}
	for i, p := range ordered {
		adjacent := slices.Equal(p.paths.From, previous.To) && p.paths.Backwards == previous.Backwards
		isLast, isUnlimited := i == len(ordered)-1, len(p.paths.To) == 0
		if !adjacent || isLast != isUnlimited {
			return fmt.Errorf("part %d of split %s does not meet its neighbours", p.number, p.splitID)
		}
		previous = p.paths
	}
	return nil
}
