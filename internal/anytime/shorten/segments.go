package shorten

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/npuzzle/npuzzle/internal/beam"
	"github.com/npuzzle/npuzzle/internal/beam/network"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

// segmentLengths holds the segment length, in moves, of each pass in a cycle. Even a narrow beam
// solves a short segment optimally, but a long segment has more moves to save.
var segmentLengths = [...]int{40, 100, 250, 600}

const (
	// shortLengths is the number of segmentLengths that are worth trying at the minimum width.
	shortLengths = 2

	minBeamWidth = 8
	maxBeamWidth = 1 << 16
)

// A segment is a run of consecutive moves in a solution.
type segment struct {
	moves []grid.Dir
	blank int        // the blank's cell before the first move
	given []grid.Dir // the moves before any improvement
}

// ImproveSegments makes repeated passes over the job's best solution of p until the deadline, and
// offers the result of each pass to the job.
func ImproveSegments(w *job.Worker, p grid.Puzzle, deadline time.Time, random *rand.Rand) error {
	for pass := 0; time.Now().Before(deadline); pass++ {
		// Divide the workers' time among the passes left in this cycle, and one more.
		passesLeft := len(segmentLengths) - pass%len(segmentLengths)
		passTime := w.TimeUntil(deadline) * time.Duration(w.Pool().Workers()) / time.Duration(passesLeft+1)

		search := beam.Search{Network: network.Trained()}
		width := beam.AffordableWidth(job.Moves, grid.Shape{}, len(w.Job.Result().Path), passTime)
		search.Width = int(min(max(width, minBeamWidth), maxBeamWidth))
		length := segmentLengths[pass%len(segmentLengths)]
		if search.Width == minBeamWidth {
			length = segmentLengths[pass%shortLengths]
		}
		err := w.Stage(func(w *job.Worker) error { return runPass(w, p, search, length, deadline, random) })
		if err != nil {
			return err
		}
	}
	return nil
}

// runPass splits the job's best solution into segments of the given length, improves as many as it
// can before the deadline, and offers the joined result. It starts at a random segment, so that
// passes that run out of time do not all work on the same part of the solution.
func runPass(
	w *job.Worker, p grid.Puzzle, search beam.Search, length int, deadline time.Time, random *rand.Rand,
) error {
	path := w.Job.Result().Path
	joined, err := job.Make[grid.Dir](w, len(path))
	if err != nil {
		return err
	}
	// The beam searches allocate the replacement segments, which are shorter in total than the path.
	if err := w.Reserve(job.SizeOf[grid.Dir](len(path))); err != nil {
		return err
	}
	segments, err := split(w, p, path, length, random)
	if err != nil {
		return err
	}
	first := random.IntN(max(len(segments), 1))
	err = w.StageUntil(deadline, func(w *job.Worker) error {
		return w.ForEach(len(segments), len(segments), func(w *job.Worker, i int) error {
			return segments[(first+i)%len(segments)].improve(w, p.Shape, search)
		})
	})
	if errors.Is(err, context.Canceled) { // only after a deadline is the result still wanted
		return err
	}
	if general := w.Job.General(); general != nil {
		keepCheaper(general.Clone(), segments)
	}
	w.Job.Offer(join(joined[:0], segments))
	return err
}

// keepCheaper undoes the improvements that have made a segment shorter but dearer. It makes the moves on p.
func keepCheaper(p grid.General, segments []segment) {
	for i, s := range segments {
		var saving int64
		for _, d := range s.given {
			saving += p.Move(d)
		}
		if len(s.moves) == len(s.given) {
			continue
		}
		for _, d := range slices.Backward(s.moves) {
			saving -= p.Move(d.Opposite())
		}
		for _, d := range s.moves {
			p.Move(d)
		}
		if saving < 0 {
			segments[i].moves = s.given
		}
	}
}

// join appends the segments' moves to path, and cancels opposite moves where two segments meet. It
// runs after the deadline and may have tens of millions of moves to append, so it copies the rest of
// each segment without looking at it.
func join(path []grid.Dir, segments []segment) []grid.Dir {
	for _, s := range segments {
		moves := s.moves
		for len(path) > 0 && len(moves) > 0 && path[len(path)-1] == moves[0].Opposite() {
			path, moves = path[:len(path)-1], moves[1:]
		}
		path = append(path, moves...)
	}
	return path
}

// split cuts a solution of p into segments of the given length. The first segment is shortened at
// random, so that the boundaries differ from one pass to the next.
func split(w *job.Worker, p grid.Puzzle, path []grid.Dir, length int, random *rand.Rand) ([]segment, error) {
	const partialSegments = 2 // the first and the last
	segments, err := job.Make[segment](w, len(path)/length+partialSegments)
	if err != nil {
		return nil, err
	}
	segments = segments[:0]
	blank, moveTable := p.Blank, p.MoveTable()
	for n := 1 + random.IntN(length); len(path) > 0; n = length {
		moves := path[:min(n, len(path))]
		path = path[len(moves):]
		segments = append(segments, segment{moves, blank, moves})
		for _, d := range moves {
			blank = moveTable.To(blank, d)
		}
		if err := w.Step(0, 0); err != nil {
			return nil, err
		}
	}
	return segments, nil
}

// improve replaces the segment's moves if the search finds a shorter sequence with the same effect.
func (s *segment) improve(w *job.Worker, shape grid.Shape, search beam.Search) error {
	box, blank := s.boundingBox(shape)
	if box.Cells() > beam.MaxCells {
		return nil
	}
	// Apply the moves to a solved board. Any solution of the result undoes them, so its inverse has
	// the same effect as they do.
	p := grid.Solved(box, blank)
	p.Move(s.moves...)
	search.Limit = len(s.moves) - job.Moves.Stride()
	solution, err := search.Solve(w, p)
	if solution != nil {
		grid.Reverse(solution)
		s.moves = solution
	}
	return err
}

// boundingBox returns the size of a rectangle that contains the blank's path with a margin around
// it, and the cell of that rectangle on which the path starts.
func (s *segment) boundingBox(shape grid.Shape) (box grid.Shape, start int) {
	const margin = 4 // the beam search crops what it does not need
	row, col := s.blank/shape.Cols, s.blank%shape.Cols
	top, bottom, left, right := row, row, col, col
	blank := s.blank
	for _, d := range s.moves {
		blank += shape.Offset(d)
		top, bottom = min(top, blank/shape.Cols), max(bottom, blank/shape.Cols)
		left, right = min(left, blank%shape.Cols), max(right, blank%shape.Cols)
	}
	top, bottom = max(top-margin, 0), min(bottom+margin, shape.Rows-1)
	left, right = max(left-margin, 0), min(right+margin, shape.Cols-1)
	box = grid.Shape{Rows: bottom - top + 1, Cols: right - left + 1}
	return box, (row-top)*box.Cols + col - left
}
