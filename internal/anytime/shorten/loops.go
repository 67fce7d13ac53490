package shorten

import (
	"math/bits"
	"slices"

	"github.com/npuzzle/npuzzle/internal/grid"
	"github.com/npuzzle/npuzzle/internal/job"
	"github.com/npuzzle/npuzzle/internal/job/memory"
)

const (
	// pollInterval is the number of moves hashed between checks for cancellation.
	pollInterval = 1 << 14

	// maxSlots limits the size of the hash table of visited boards.
	maxSlots = 1 << 22

	// maxProbes limits linear probing. After this many collisions an entry is overwritten, so the
	// table never fills up and never has to be cleared.
	maxProbes = 8
)

// RemoveLoops removes the loops from the job's best solution of p, and offers the result to the job.
// Its hash table has a limited size, so it may miss loops that are millions of moves long.
func RemoveLoops(w *job.Worker, p grid.Puzzle) error {
	moves, err := withoutLoops(w, p)
	if err != nil {
		return err
	}
	// A hash collision could have removed moves that were not a loop, so verify the result.
	solved, err := solves(w, p, moves)
	if solved {
		w.Job.Offer(moves)
	}
	return err
}

// RemoveGeneralLoops is [RemoveLoops] for the job's general puzzle, whose solutions the job verifies.
func RemoveGeneralLoops(w *job.Worker, p grid.General) error {
	moves, err := withoutLoops(w, grid.Puzzle{Shape: p.Shape, Tiles: p.Tiles, Blank: p.Blank})
	if err == nil {
		w.Job.Offer(moves)
	}
	return err
}

// withoutLoops returns the job's best solution without its loops. The tiles of p may repeat.
func withoutLoops(w *job.Worker, p grid.Puzzle) ([]grid.Dir, error) {
	path := w.Job.Result().Path
	result, err := newSimplePath(w, len(path))
	if err != nil {
		return nil, err
	}
	defer w.FreeBlock(result.hashBlock)
	board := p.Clone()
	for i, d := range path {
		to := board.Blank
		board.Move(d)
		tile, from := board.Tiles[to], board.Blank
		result.add(d, grid.ZobristKey(tile, from)^grid.ZobristKey(tile, to))
		if i%pollInterval == 0 {
			if err := w.Step(0, 0); err != nil {
				return nil, err
			}
		}
	}
	return result.moves, nil
}

// A simplePath is a sequence of moves that is cut back whenever it returns to an earlier board.
type simplePath struct {
	moves []grid.Dir

	// hashes[n] is the hash of the board after n moves, relative to the start. So hashes[0] is 0.
	hashes []uint64

	// hashBlock is the memory of hashes. It can take hundreds of megabytes, and unlike a slice, a
	// mapped block is not cleared all at once, which would delay cancellation.
	hashBlock *memory.Block

	// table is an open-addressing hash table of indexes into hashes, in which 0 marks an empty slot.
	// Entries become stale when the path is cut back, so each is checked against hashes before use.
	table []int32
}

// newSimplePath returns an empty path to which up to maxMoves moves can be added. The caller must
// free its hashBlock.
func newSimplePath(w *job.Worker, maxMoves int) (*simplePath, error) {
	moves, err := job.Make[grid.Dir](w, maxMoves)
	if err != nil {
		return nil, err
	}
	table, err := job.Make[int32](w, min(2<<bits.Len(uint(maxMoves)), maxSlots))
	if err != nil {
		return nil, err
	}
	hashes, err := w.NewBlock(maxMoves + 1)
	if err != nil {
		return nil, err
	}
	return &simplePath{moves: moves[:0], hashes: hashes.Words[:1], hashBlock: hashes, table: table}, nil
}

// add appends a move, or removes the loop that the move closes. The move changes the hash of the
// board by XOR with delta.
func (s *simplePath) add(d grid.Dir, delta uint64) {
	length := len(s.moves)
	hash := s.hashes[length] ^ delta
	slot := s.findSlot(hash)
	switch visit := int(s.table[slot]); {
	case hash == 0: // back at the start
		s.truncate(0)
	case visit <= length && s.hashes[visit] == hash:
		s.truncate(visit)
	case length > 0 && s.moves[length-1] == d.Opposite(): // the previous board's entry was overwritten
		s.truncate(length - 1)
	default:
		s.moves, s.hashes = append(s.moves, d), append(s.hashes, hash)
		s.table[slot] = int32(length + 1)
	}
}

// findSlot returns the slot of the table that holds a hash, or else the slot in which to store it.
func (s *simplePath) findSlot(hash uint64) uint64 {
	size := uint64(len(s.table))
	slot := hash % size
	for range maxProbes {
		visit := int(s.table[slot])
		if free := visit == 0 || visit > len(s.moves); free || s.hashes[visit] == hash {
			break
		}
		slot = (slot + 1) % size
	}
	return slot
}

// truncate keeps only the first n moves.
func (s *simplePath) truncate(n int) { s.moves, s.hashes = s.moves[:n], s.hashes[:n+1] }

// solves reports whether a path is legal on p and solves it.
func solves(w *job.Worker, p grid.Puzzle, path []grid.Dir) (bool, error) {
	const chunkSize = 4 * pollInterval // replaying a move is cheaper than hashing it
	p = p.Clone()
	moveTable := p.MoveTable()
	for chunk := range slices.Chunk(path, chunkSize) {
		for _, d := range chunk {
			if legal := moveTable.MovesAfter(p.Blank, 0); legal>>d&1 == 0 {
				return false, nil
			}
			p.SwapBlank(moveTable.To(p.Blank, d))
		}
		if err := w.Step(0, 0); err != nil {
			return false, err
		}
	}
	return p.IsSolved(), nil
}
