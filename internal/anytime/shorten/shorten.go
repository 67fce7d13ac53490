// Package shorten improves a solution without solving its board again.
//
// # Outline
//
//   - [CutLoops] drops the moves between two visits to one board, which Zobrist hashing finds.
//   - [Stretches] cuts the solution into stretches, and has a beam look for a shorter way to do
//     what each does. A stretch touches only the cells round the blank's way, so that is a small
//     puzzle however large the board is.
//
// # Costs
//
// CutLoops takes up to 24 bytes and some tens of nanoseconds a move. Stretches takes a beam's
// time for each move.
package shorten

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/npuzzle/npuzzle/internal/anytime/beam"
	"github.com/npuzzle/npuzzle/internal/anytime/network"
	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
)

const stepEvery = 1 << 14 // moves

// RemoveLoops offers the job its best solution of p, without the loops. In a solution of millions of
// moves it may miss some that are longer than that.
func RemoveLoops(w *job.Worker, p grid.Puzzle) error {
	const mostSlots = 1 << 22
	path := w.Job.Result().Path
	slots := min(2<<bits.Len(uint(len(path))), mostSlots)
	if err := w.Reserve(9*int64(len(path)) + job.SizeOf[int32](slots)); err != nil {
		return err
	}
	kept := make([]grid.Dir, 0, len(path))
	hashes := make([]uint64, 1, len(path)+1) // of the board after so many of those
	visits := make([]int32, slots)           // by hash: a place in hashes, perhaps out of date
	board := p.Clone()
	for i, d := range path {
		to := board.Blank
		board.Move(d)
		hash := hashes[len(kept)] ^ key(board.Tiles[to], to) ^ key(board.Tiles[to], board.Blank)
		// A slot that is taken passes to the next, but only a few times, so that none need be cleared.
		const probes = 8
		slot := hash % uint64(slots)
		for range probes {
			if at := int(visits[slot]); at == 0 || at > len(kept) || hashes[at] == hash {
				break
			}
			slot = (slot + 1) % uint64(slots)
		}
		switch at := int(visits[slot]); {
		case hash == 0:
			kept, hashes = kept[:0], hashes[:1]
		case at <= len(kept) && hashes[at] == hash:
			kept, hashes = kept[:at], hashes[:at+1]
		case len(kept) > 0 && kept[len(kept)-1] == d.Opposite():
			kept, hashes = kept[:len(kept)-1], hashes[:len(kept)]
		default:
			kept, hashes = append(kept, d), append(hashes, hash)
			visits[slot] = int32(len(kept))
		}
		if i%stepEvery == 0 {
			if err := w.Step(0, 0); err != nil {
				return err
			}
		}
	}
	// Two boards could share a hash.
	solved, err := solves(w, p, kept)
	if solved {
		w.Job.Offer(kept)
	}
	return err
}

// key is the Zobrist key of a tile on a cell, by the finaliser of SplitMix64.
func key(tile uint16, cell int) uint64 {
	x := uint64(tile)<<16 | uint64(cell) + 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// solves reports whether a path is legal on p and solves it.
func solves(w *job.Worker, p grid.Puzzle, path []grid.Dir) (bool, error) {
	p = p.Clone()
	exits := p.MoveTable()
	for part := range slices.Chunk(path, 4*stepEvery) {
		for _, d := range part {
			if exits.MovesAfter(p.Blank, 0)>>d&1 == 0 {
				return false, nil
			}
			p.SwapBlank(exits.To(p.Blank, d))
		}
		if err := w.Step(0, 0); err != nil {
			return false, err
		}
	}
	return p.IsSolved(), nil
}

// A stretch is some moves of a solution, and the blank's cell before them.
type stretch struct {
	moves []grid.Dir
	blank int
}

// ImproveSegments goes over the job's best solution of p again and again until a time, and offers each
// that is shorter.
func ImproveSegments(w *job.Worker, p grid.Puzzle, until time.Time, random *rand.Rand) error {
	// Short stretches are solved perfectly by a narrow beam, and long ones have more to gain.
	lengths := [...]int{40, 100, 250, 600}
	const passes, narrowest = len(lengths), 8
	for pass := 0; time.Now().Before(until); pass++ {
		path := w.Job.Result().Path
		search := beam.Search{Network: network.Trained()}
		share := w.TimeUntil(until) * time.Duration(w.Pool().Workers()) / time.Duration(passes-pass%passes+1)
		search.Width = int(min(max(search.AffordableWidth(grid.Shape{}, len(path), share), narrowest), 1<<16))
		length := lengths[pass%passes]
		if search.Width == narrowest {
			length = lengths[pass%2]
		}
		err := w.Stage(func(w *job.Worker) error { return makePass(w, p, search, length, until, random) })
		if err != nil {
			return err
		}
	}
	return nil
}

// makePass solves each stretch again, from one at random, and keeps what it has gained by a time.
func makePass(w *job.Worker, p grid.Puzzle, search beam.Search, length int, until time.Time, random *rand.Rand) error {
	path := w.Job.Result().Path
	if err := w.Reserve(2*int64(len(path)) + job.SizeOf[stretch](len(path)/length+2)); err != nil {
		return err
	}
	var stretches []stretch
	blank, exits := p.Blank, p.MoveTable()
	for rest, next := path, 1+random.IntN(length); len(rest) > 0; next = length {
		moves := rest[:min(next, len(rest))]
		stretches, rest = append(stretches, stretch{moves, blank}), rest[len(moves):]
		for _, d := range moves {
			blank = exits.To(blank, d)
		}
		if err := w.Step(0, 0); err != nil {
			return err
		}
	}
	first := random.IntN(max(len(stretches), 1))
	err := w.StageUntil(until, func(w *job.Worker) error {
		return w.ForEach(len(stretches), len(stretches), func(w *job.Worker, i int) error {
			return stretches[(first+i)%len(stretches)].solveAgain(w, p.Shape, search)
		})
	})
	joined := make([]grid.Dir, 0, len(path))
	for _, s := range stretches {
		joined = grid.Extend(joined, s.moves...)
	}
	w.Job.Offer(joined)
	return err
}

// solveAgain replaces the stretch's moves, if the search finds fewer that do the same.
func (s *stretch) solveAgain(w *job.Worker, shape grid.Shape, search beam.Search) error {
	const margin = 4 // of which the beam takes what it needs
	row, col := s.blank/shape.Cols, s.blank%shape.Cols
	top, bottom, left, right := row, row, col, col
	blank := s.blank
	for _, d := range s.moves {
		blank += shape.Offset(d)
		top, bottom = min(top, blank/shape.Cols), max(bottom, blank/shape.Cols)
		left, right = min(left, blank%shape.Cols), max(right, blank%shape.Cols)
	}
	top, left = max(top-margin, 0), max(left-margin, 0)
	box := grid.Shape{Rows: min(bottom+margin+1, shape.Rows) - top, Cols: min(right+margin+1, shape.Cols) - left}
	if box.Cells() > beam.MaxCells {
		return nil
	}
	// A solution of the board that the moves make from a solved one undoes them.
	p := grid.Solved(box, (row-top)*box.Cols+col-left)
	p.Move(s.moves...)
	search.Limit = len(s.moves) - 2
	back, err := search.Solve(w, p)
	if back != nil {
		grid.Reverse(back)
		s.moves = back
	}
	return err
}
